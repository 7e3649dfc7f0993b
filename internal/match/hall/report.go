package hall

import (
	"time"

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
	// Kicked are those whose seat the game's rules have taken here.
	Kicked   []sessioncore.PlayerID
	Backfill bool
	// Played is how long the match has ticked here, in whole seconds.
	Played time.Duration
	// Withheld is the last tick that has left something for [Match.Release].
	Withheld uint32
	// Result is set once, and is nil until then. It is Final once the game's durable jobs have finished and its last
	// snapshots have gone out.
	Result *tickhallv1.Result
	Final  bool

	// These are brought up to date once a second.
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

// amend changes the report, and wakes its reader.
func (m *Match) amend(edit func(*Report)) {
	m.mu.Lock()
	edit(&m.report)
	m.mu.Unlock()
	wait.Signal(m.changed)
}

// updateReport follows a turn in which so many ticks have run.
func (m *Match) updateReport(ticks int) {
	s := m.server
	seated := 0
	for range s.Players() {
		seated++
	}
	if seated != len(m.report.Seats) || m.reseated || m.backfill != s.Backfill() {
		m.reseated, m.backfill = false, s.Backfill()
		m.amend(func(r *Report) {
			r.Seats, r.LastPlayer, r.Kicked, r.Backfill = s.Seats(), m.lastPlayer, s.Kicked(), m.backfill
		})
	}
	if int(s.Tick())%s.TickRate() < ticks {
		clear(m.joins)
		forgetExpired(m.entries)
		m.amend(func(r *Report) { r.Connected, r.Played = len(m.links), m.since(m.firstTick).Truncate(time.Second) })
	}
	if tick := m.outputs.latest(); tick > m.report.Withheld {
		m.amend(func(r *Report) { r.Withheld = tick })
	}
}

// since returns the match's own time since a tick.
func (m *Match) since(tick uint32) time.Duration {
	return time.Duration(m.server.Tick()-tick) * time.Second / time.Duration(m.server.TickRate())
}
