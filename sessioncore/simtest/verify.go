package simtest

import (
	"fmt"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore"
)

// Verify fails the test unless each entity on each connected client equals the server's at that entity's confirmed
// tick. That must hold at any moment, on any link. It passes over ticks that the server no longer remembers, and so
// does not apply just after [Match.Recover].
func (m *Match) Verify() {
	m.t.Helper()
	for _, p := range m.Players {
		if p.conn != nil {
			m.must(p.verify(p.Stage.Records()))
		}
	}
}

func (p *Player) verify(records []sessioncore.Record) error {
	for _, got := range records {
		if want, ok := p.match.Server.RecordAt(got.ID, got.Tick); ok && got.Diff(want) != "" {
			return fmt.Errorf("on player %d's client at tick %d, %s", p.ID, got.Tick, got.Diff(want))
		}
	}
	return nil
}

// Converge makes every link perfect, reconnects those who still have a seat, and fails the test unless every client
// soon holds just the entities that the server means it to, each up to date and equal to the server's.
func (m *Match) Converge() {
	m.t.Helper()
	for _, p := range m.Players {
		p.Link, p.FrameRate, p.nextFrame = Link{}, float64(2*m.Server.TickRate()), m.now
		if p.conn == nil {
			p.Reconnect()
		}
	}
	behind, end := slices.Clone(m.Players), m.now+20*time.Second
	for len(behind) > 0 {
		timeLeft := m.advance(end)
		behind = slices.DeleteFunc(behind, func(p *Player) bool {
			if timeLeft && p.lastFrame != m.now {
				return false
			}
			err := p.converged()
			if !timeLeft {
				m.must(err)
			}
			return err == nil
		})
	}
}

func (p *Player) converged() error {
	if p.conn == nil {
		return nil
	}
	server, records := p.match.Server, p.Stage.Records()
	var ids []uint32
	for _, record := range records {
		if _, ok := server.RecordAt(record.ID, record.Tick); !ok || record.Tick != server.Tick() {
			return fmt.Errorf("player %d has %s %d of tick %d, which is not the server's present", p.ID, record.Class, record.ID, record.Tick)
		}
		ids = append(ids, uint32(record.ID))
	}
	slices.Sort(ids)
	if want := engine.ServerOf(server).InView(uint32(p.ID)); len(ids) == 0 || !slices.Equal(ids, want) {
		return fmt.Errorf("player %d has the entities %v, and should have %v", p.ID, ids, want)
	}
	if pending := engine.PendingCollection(p.Stage); pending != "" {
		return fmt.Errorf("player %d still lacks the items of %s", p.ID, pending)
	}
	return p.verify(records)
}
