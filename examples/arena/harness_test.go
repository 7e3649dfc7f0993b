package arena_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/examples/arena/bot"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var distant = simtest.Link{RTT: 150 * time.Millisecond}

// quiet returns a match on a map without turrets, in which everybody carries one weapon.
func quiet(t *testing.T, level string, weapon arena.Weapon) *simtest.Match {
	return simtest.New(t, arena.Game, simtest.Config{
		Seed:   1,
		Server: sessioncore.ServerConfig{Settings: map[string]string{"map": level, "turrets": "off"}},
		Jobs:   func(*sessioncore.Work) (any, error) { return arena.Profile{Loadout: weapon}, nil },
	})
}

// player is a client whose input a test holds.
type player struct {
	*simtest.Player
	match *simtest.Match
	input arena.Input
}

func join(m *simtest.Match, team int) *player {
	p := &player{Player: m.Join(sessioncore.Seat{Team: team}, distant), match: m}
	arena.Controls.Collect(p.Stage, func() arena.Input { return p.input })
	m.Run(3 * time.Second)
	return p
}

func steer(p *simtest.Player, random *rand.Rand) { bot.Steer(p.Stage, random) }

// body returns the player's fighter as the server has it.
func (p *player) body() arena.Body {
	_, body, _ := arena.Fighters.OwnedBy(p.match.Server, p.ID)
	return body
}

// walk goes through some tiles, each in a straight line from the last.
func (p *player) walk(tiles ...arena.Tile) {
	for _, tile := range tiles {
		p.match.RunUntil(20*time.Second, func() bool {
			_, shown, _ := arena.Fighters.OwnedBy(p.Stage, p.ID)
			way := tile.Centre().Sub(shown.Position)
			p.input.Move = way.ClampLen(1)
			return way.Len() < 0.2
		})
	}
	p.input.Move = geom.Vec2{}
	p.match.Run(time.Second)
}

// aimAt points at another player's fighter as it is drawn.
func (p *player) aimAt(other *player) {
	_, from, _ := arena.Fighters.OwnedBy(p.Stage, p.ID)
	_, to, _ := arena.Fighters.OwnedBy(p.Stage, other.ID)
	p.input.Aim = to.Position.Sub(from.Position).Angle()
}

// faceOff puts two enemies at the ends of an open lane of the pit.
func faceOff(t *testing.T, weapon arena.Weapon) (m *simtest.Match, a, b *player) {
	m = quiet(t, "pit", weapon)
	a, b = join(m, 0), join(m, 1)
	a.walk(arena.Tile{X: 2, Y: 2}, arena.Tile{X: 7, Y: 2})
	b.walk(arena.Tile{X: 18, Y: 3}, arena.Tile{X: 12, Y: 3}, arena.Tile{X: 12, Y: 2})
	a.aimAt(b)
	return m, a, b
}

// heard collects the events of one kind that a stage is shown.
func heard[T any](event *sessioncore.Event[T], stage *sessioncore.Stage) *[]T {
	all := new([]T)
	event.On(stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, value T) { *all = append(*all, value) })
	return all
}

func shows[G, I any](stage *sessioncore.Stage, class *sessioncore.Class[G, I], owner sessioncore.PlayerID) bool {
	_, _, ok := class.OwnedBy(stage, owner)
	return ok
}
