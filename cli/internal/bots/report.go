package bots

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Report is what `bots --json` prints. docs/commands.md defines each field.
type Report struct {
	Players        int            `json:"players"`
	Joined         int            `json:"joined"`
	Dropped        int            `json:"dropped"`
	Matches        int            `json:"matches"`
	Outcomes       map[string]int `json:"outcomes"`
	Snapshots      uint64         `json:"snapshots"`
	Corrections    uint64         `json:"corrections"`
	RequestsOK     int            `json:"requests_ok"`
	RequestsFailed int            `json:"requests_failed"`
	DownBytes      float64        `json:"down_bytes_per_player_second"`
	UpBytes        float64        `json:"up_bytes_per_player_second"`
	LongestGapMs   int64          `json:"longest_gap_ms"`
	LongestWaitMs  int64          `json:"longest_wait_ms"`
	Reconnects     int            `json:"reconnects"`
	Handoffs       int            `json:"handoffs"`
	Recoveries     int            `json:"recoveries"`
	WebSocketShare float64        `json:"websocket_share"`
	Mispredictions []Field        `json:"mispredictions"`
}

// tally accumulates the counts of a report.
type tally struct {
	Report
	played, tunnelled  time.Duration
	bytesDown, bytesUp uint64
	matches            map[string]*matchTally
	ranking            ranking
}

// matchTally counts a match's moves once, however many bots followed them.
type matchTally struct {
	handoffs, recoveries int
	outcome              tickhallv1.Outcome
}

func newTally(players int) tally {
	return tally{Report: Report{Players: players}, matches: map[string]*matchTally{}, ranking: ranking{}}
}

func (t *tally) match(id string) *matchTally {
	if t.matches[id] == nil {
		t.matches[id] = &matchTally{}
	}
	return t.matches[id]
}

func (t *tally) report() Report {
	r := t.Report
	r.Matches, r.Outcomes, r.Mispredictions = len(t.matches), map[string]int{}, t.ranking.sorted()
	for _, m := range t.matches {
		r.Handoffs += m.handoffs
		r.Recoveries += m.recoveries
		if m.outcome != 0 {
			r.Outcomes[strings.ToLower(strings.TrimPrefix(m.outcome.String(), "OUTCOME_"))]++
		}
	}
	if seconds := t.played.Seconds(); seconds > 0 {
		r.DownBytes, r.UpBytes = math.Round(float64(t.bytesDown)/seconds), math.Round(float64(t.bytesUp)/seconds)
		r.WebSocketShare = t.tunnelled.Seconds() / seconds
	}
	return r
}

func (r Report) String() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "bots\t%d of %d joined, %d dropped\n", r.Joined, r.Players, r.Dropped)
	fmt.Fprintf(w, "matches\t%d (hand-offs %d, recoveries %d, reconnects %d)\n", r.Matches, r.Handoffs, r.Recoveries, r.Reconnects)
	fmt.Fprintf(w, "snapshots\t%d, %.1f%% corrected, at most %d ms apart\n",
		r.Snapshots, 100*float64(r.Corrections)/float64(max(r.Snapshots, 1)), r.LongestGapMs)
	fmt.Fprintf(w, "requests\t%d answered, %d not\n", r.RequestsOK, r.RequestsFailed)
	fmt.Fprintf(w, "bandwidth\t%.0f B/s down and %.0f B/s up for each player\n", r.DownBytes, r.UpBytes)
	if r.WebSocketShare > 0 {
		fmt.Fprintf(w, "gateway\t%.0f%% of the play went over WebSocket\n", 100*r.WebSocketShare)
	}
	printRanking(w, r.Mispredictions)
	w.Flush()
	return text.String()
}
