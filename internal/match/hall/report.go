package hall

import (
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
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
	Kicked   []uint32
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
	Connected  int
	Properties map[string]string
	Sample     Sample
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
	// A seat that only awaits a move's outcome changes no count, so the seats are also listed once a second.
	newSecond := int(s.Tick())%s.TickRate() < ticks
	if seated != len(m.report.Seats) || m.reseated || newSecond || m.backfill != s.Backfill() {
		m.reseated, m.backfill = false, s.Backfill()
		seats := s.Seats()
		m.noteAccounts(seats)
		m.amend(func(r *Report) {
			r.Seats, r.LastPlayer, r.Kicked, r.Backfill = seats, m.lastPlayer, engine.ServerOf(s).Kicked(), m.backfill
			if r.Played == 0 {
				r.Properties = engine.ServerOf(s).Properties()
			}
		})
	}
	if newSecond {
		clear(m.joins)
		m.forgetEntries()
		m.amend(func(r *Report) {
			r.Connected, r.Played, r.Properties = len(m.links), m.since(m.firstTick).Truncate(time.Second), engine.ServerOf(s).Properties()
		})
	}
	if tick := m.outputs.latest(); tick > m.report.Withheld {
		m.amend(func(r *Report) { r.Withheld = tick })
	}
}

// noteAccounts keeps players from watching their own match.
func (m *Match) noteAccounts(seats []sessioncore.Seat) {
	if m.slot.extras.Spectators == 0 {
		return
	}
	accounts := map[string]bool{}
	for _, seat := range seats {
		accounts[seat.Account] = true
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.accounts = accounts
}

// since returns the match's own time since a tick.
func (m *Match) since(tick uint32) time.Duration {
	return time.Duration(m.server.Tick()-tick) * time.Second / time.Duration(m.server.TickRate())
}
