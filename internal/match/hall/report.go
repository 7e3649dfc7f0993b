package hall

import (
	"strings"

	"github.com/tickhall/tickhall/internal/base/wait"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// Report is what the world outside needs to know of a match. It is a state and not a series of events, so a
// reader that falls behind, or takes over from another, misses nothing.
type Report struct {
	// Seats are those that players hold. Any other up to LastPlayer has been given up.
	Seats      []sessioncore.Seat
	LastPlayer sessioncore.PlayerID
	Backfill   bool
	// Result is set once, and is nil until then.
	Result *tickhallv1.Result

	// These are brought up to date once a second, without a signal on [Match.Changed].
	Connected int
	Sample    Sample
}

// Report returns the latest report, which is shared: change nothing in it.
func (m *Match) Report() Report {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.report
}

// Changed wakes one reader when the report has changed.
func (m *Match) Changed() <-chan struct{} { return m.changed }

// End stops the match with a result, unless it already has one.
func (m *Match) End(outcome tickhallv1.Outcome, reason string) {
	m.setResult(&tickhallv1.Result{Outcome: outcome, Reason: reason})
	m.Stop()
}

func (m *Match) setResult(result *tickhallv1.Result) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.report.Result != nil || m.ctx.Err() != nil {
		return
	}
	result.MatchId, result.Epoch, result.Reason = m.room.id, m.epoch, strings.ToValidUTF8(result.Reason, "?")
	result.Game, result.Version = m.hall.config.Game.Name(), m.hall.config.Game.Version()
	m.report.Result = result
	wait.Signal(m.changed)
	wait.Signal(m.wanted)
}

func (m *Match) updateReport(ticks int) {
	s := m.server
	seated := 0
	for range s.Players() {
		seated++
	}
	if seated != len(m.report.Seats) || m.reseated || m.backfill != s.Backfill() {
		m.reseated, m.backfill = false, s.Backfill()
		m.mu.Lock()
		m.report.Seats, m.report.LastPlayer, m.report.Backfill = s.Seats(), m.lastPlayer, m.backfill
		m.mu.Unlock()
		wait.Signal(m.changed)
	}
	if int(s.Tick())%s.TickRate() < ticks {
		clear(m.joins)
		m.forgetEntries()
		m.mu.Lock()
		m.report.Connected = len(m.links)
		m.mu.Unlock()
	}
	if result := s.Result(); result != nil {
		if m.ending == 0 {
			m.setResult(convertResult(result))
		}
		// Half a second more lets the last snapshots and events arrive and be shown.
		if m.ending += ticks; m.ending > s.TickRate()/2 && len(m.jobs) == 0 {
			m.Stop()
		}
	}
}

func convertResult(r *sessioncore.Result) *tickhallv1.Result {
	result := &tickhallv1.Result{Outcome: tickhallv1.Outcome_OUTCOME_FINISHED, Reason: r.Reason, Payload: r.Payload}
	if r.Abandoned {
		result.Outcome = tickhallv1.Outcome_OUTCOME_ABANDONED
	}
	for _, p := range r.Players {
		result.Players = append(result.Players, &tickhallv1.PlayerResult{
			Player: uint32(p.Player), Rank: uint32(p.Rank), Score: p.Score, Payload: p.Payload,
		})
	}
	return result
}

// ResultFor returns a result as one player may see it: without the others' payloads or the text of a panic.
func ResultFor(player sessioncore.PlayerID, whole *tickhallv1.Result) *tickhallv1.Result {
	result := &tickhallv1.Result{
		Outcome: whole.Outcome, Reason: whole.Reason, Payload: whole.Payload,
		MatchId: whole.MatchId, Game: whole.Game, Version: whole.Version, Epoch: whole.Epoch,
	}
	if result.Outcome == tickhallv1.Outcome_OUTCOME_CRASHED {
		result.Reason = "the game's code failed on the server, whose log has the cause"
	}
	for _, p := range whole.Players {
		seen := &tickhallv1.PlayerResult{Player: p.Player, Rank: p.Rank, Score: p.Score}
		if p.Player == uint32(player) {
			seen.Payload = p.Payload
		}
		result.Players = append(result.Players, seen)
	}
	return result
}
