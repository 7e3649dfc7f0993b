package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/durationpb"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	watchEvery = time.Second
	// unknown stands for a figure that a match has yet to report, after its start or a move.
	unknown = "?"
)

// statusCommand shows the fleet as the lobby sees it.
type statusCommand struct {
	Match    string        `arg:"" optional:"" help:"Show this match alone, with its players' accounts."`
	JSON     bool          `env:"TICKHALL_JSON" name:"json" help:"Print one JSON object on a line."`
	Watch    bool          `env:"TICKHALL_WATCH" help:"Show it again every second, until Ctrl-C."`
	Operator operatorFlags `embed:""`
}

func (c *statusCommand) Run(ctx context.Context, k *kong.Context) error {
	lobby, err := newLobbyClient(c.Operator.Lobby, c.Operator.LobbyCA)
	if err != nil {
		return err
	}
	defer lobby.close()
	for first := true; ; first = false {
		var status tickhallv1.GetStatusResponse
		err := lobby.call(ctx, tickhallv1grpc.OperatorService_GetStatus_FullMethodName, c.Operator.OperatorKey,
			&tickhallv1.GetStatusRequest{MatchId: c.Match}, &status)
		if err == nil {
			err = c.print(k.Stdout, &status)
		} else if code := sessioncore.CodeOf(err); !first && ctx.Err() == nil && (code == 0 || code == sessioncore.CodeUnavailable) {
			slog.Warn("no status for now", "error", err) // a watch is most wanted while things are down
			err = nil
		}
		if err != nil || !c.Watch {
			return err
		}
		select {
		case <-time.After(watchEvery):
		case <-ctx.Done():
			return nil
		}
	}
}

func (c *statusCommand) print(out io.Writer, status *tickhallv1.GetStatusResponse) error {
	var text bytes.Buffer
	if c.JSON {
		encoded, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(status)
		if err == nil {
			err = json.Compact(&text, encoded) // protojson varies its spaces on purpose
		}
		if err == nil {
			_, err = fmt.Fprintln(out, &text)
		}
		return err
	}
	if c.Watch && isTerminal(out) {
		text.WriteString("\x1b[H\x1b[2J")
	}
	if c.Watch {
		fmt.Fprintf(&text, "%s\n\n", time.Now().Format(time.DateTime))
	}
	if c.Match == "" {
		text.WriteString(formatFleet(status) + "\n")
	}
	text.WriteString(formatMatches(status.Matches))
	_, err := text.WriteTo(out)
	return err
}

// formatFleet has a table of processes and one of queues.
func formatFleet(status *tickhallv1.GetStatusResponse) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "PROCESS\tADDRESS\tMATCHES\tSEATS\tPLAYERS\tTICK LOAD\tREGION\tVERSION\tSTATE")
	for _, p := range status.Processes {
		state := "open"
		if p.Draining {
			state = "draining"
		} else if p.Overloaded {
			state = "overloaded"
		}
		connected, tickLoad := fmt.Sprint(p.Connected), fmt.Sprintf("%.1f%%", 100*p.TickLoad)
		if p.UnreportedMatches > 0 {
			connected, tickLoad = unknown, unknown
		}
		printRow(w, p.Name, p.Address, p.Matches, fmt.Sprintf("%d/%d", p.Load, p.Capacity), connected, tickLoad, p.Region, p.Version, state)
	}
	fmt.Fprintln(w, "\nQUEUE\tWAITING\tLONGEST WAIT\tUSUAL WAIT")
	for _, q := range status.Queues {
		printRow(w, q.Name, q.Players, q.LongestWait.AsDuration().Round(time.Second), q.UsualWait.AsDuration().Round(100*time.Millisecond))
	}
	w.Flush()
	return text.String()
}

func formatMatches(matches []*tickhallv1.MatchStatus) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "MATCH\tQUEUE\tPROCESS\tCONNECTED\tAGE\tTICK\tLONGEST TICK\tSTATE")
	for _, m := range matches {
		state := "starting"
		if m.Running {
			state = "running"
		}
		if m.Persistent {
			state += ", world " + m.RoomId
		} else if m.RoomId != "" {
			state += ", room " + m.RoomId
		}
		connected := unknown
		if m.TickTime != nil {
			connected = fmt.Sprint(m.Connected)
		}
		printRow(w, m.Id, m.Queue, cmp.Or(m.Process, "-"), fmt.Sprintf("%s/%d", connected, m.Players),
			max(time.Since(m.CreateTime.AsTime()), 0).Round(time.Second), milliseconds(m.TickTime), milliseconds(m.LongestTickTime), state)
		if len(m.Seats) > 0 {
			fmt.Fprintln(w, "\nPLAYER\tTEAM\tACCOUNT\tTICKET\tNAME\tLINK")
		}
		for _, s := range m.Seats {
			printRow(w, s.Player, s.Team, s.Account, s.TicketId, strconv.Quote(s.DisplayName), describeLink(s.Link))
		}
	}
	w.Flush()
	return text.String()
}

func describeLink(link *tickhallv1.LinkStatus) string {
	switch {
	case link == nil:
		return unknown
	case !link.Connected:
		return "not connected"
	}
	return fmt.Sprintf("%d ms, %.1f%% loss", link.RoundTrip.AsDuration().Milliseconds(), 100*link.Loss)
}

func milliseconds(d *durationpb.Duration) string {
	if d == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f ms", d.AsDuration().Seconds()*1000)
}
