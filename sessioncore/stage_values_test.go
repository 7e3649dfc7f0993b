package sessioncore_test

import (
	"math"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type gauge struct {
	Health float64 `net:"min=0,max=100,step=1/4,interpolate"`
	Wide   float64 `net:"interpolate"`
	Narrow float32 `net:"interpolate"`
}

func (g gauge) valid() bool {
	return g.Health >= 0 && g.Health <= 100 && math.Abs(g.Wide) <= math.MaxFloat64 && math.Abs(float64(g.Narrow)) <= math.MaxFloat32
}

var gauges = sc.NewClass[gauge, struct{}]("gauge")

func TestWhatIsDrawnIsFiniteAndWithinItsRange(t *testing.T) {
	t.Parallel()
	var s script
	var id sc.EntityID
	m := start(t, variant{Rules: sc.Rules{Tick: s.tick, Parts: []sc.Part{gauges}}}, distant)
	p := m.Players[0]
	var drawn gauge
	p.AfterFrame = func() {
		drawn, _ = gauges.Get(p.Stage, id)
		if !drawn.valid() {
			t.Fatalf("%+v was drawn", drawn)
		}
	}
	s.do(m, func(server *sc.Authority) {
		id = gauges.Spawn(server, 0, gauge{100, math.Inf(1), math.MaxFloat32}, struct{}{}).ID
	})
	m.Run(time.Second)
	empty := gauge{0, -math.MaxFloat64, -math.MaxFloat32}
	s.do(m, func(server *sc.Authority) {
		g, _ := gauges.Edit(server, id)
		*g.Global = empty
	})
	m.RunUntil(time.Second, func() bool { return m.Server.Tick()%2 == 0 })
	p.Link.Loss = 1
	m.Run(100 * time.Millisecond)
	p.Link.Loss = 0
	m.Run(2 * time.Second)
	if drawn != empty {
		t.Errorf("it came to rest at %+v", drawn)
	}
}

func TestAnyNumberOfTeleportsIsAJump(t *testing.T) {
	t.Parallel()
	// The calls on each of the two ticks between snapshots.
	for _, calls := range [][2]int{{8, 0}, {0, 8}, {16, 0}, {56, 0}, {4, 4}, {1, 7}, {8, 8}} {
		m := start(t, variant{Rules: sc.Rules{
			Start: func(server *sc.Authority) { crates.Spawn(server, 0, cargo{}, secret{}) },
			Tick: func(server *sc.Authority) {
				if server.Number != 201 && server.Number != 202 {
					return
				}
				crate, _ := crates.Edit(server, 1)
				for range calls[server.Number-201] {
					crate.Global.Position = geom.Vec2{X: 10}
					crate.Teleported()
				}
			},
		}}, distant)
		p, drawn := m.Players[0], map[float64]bool{}
		p.AfterFrame = func() {
			crate, _ := crates.Get(p.Stage, 1)
			drawn[crate.Position.X] = true
		}
		m.Run(time.Second)
		if len(drawn) != 2 || !drawn[0] || !drawn[10] {
			t.Errorf("after %v calls it was drawn at %v", calls, drawn)
		}
	}
}

func TestKeepingAPredictedSpawnsIDCostsNoCorrection(t *testing.T) {
	t.Parallel()
	type quiver struct {
		Last sc.EntityID
		All  []struct{ Bolt sc.EntityID } `net:"len=3"`
	}
	archers := sc.NewClass[quiver, struct{}]("archer")
	for _, life := range []uint8{20, 1, 0} { // the last two can end before any snapshot has them
		archer := sc.Behavior[quiver, struct{}]{Tick: func(tick *sc.Tick, a sc.Entity[quiver, struct{}]) {
			if tick.Number < 200 || tick.Number > 400 || tick.Number%7 != 0 {
				return
			}
			bolt, _ := bolts.SpawnPredicted(tick, a.Owner, flight{Life: life}, struct{}{})
			a.Global.Last = bolt.ID
			a.Global.All = append(a.Global.All[:len(a.Global.All)%3], struct{ Bolt sc.EntityID }{bolt.ID})
			if life == 0 {
				bolt.Destroy()
			}
		}}
		m := start(t, variant{Rules: sc.Rules{Parts: []sc.Part{archers.With(archer)}, Join: func(server *sc.Authority, player sc.PlayerID) {
			archers.Spawn(server, player, quiver{}, struct{}{})
		}}}, distant)
		stage := m.Players[0].Stage
		m.Run(5 * time.Second)
		_, got, _ := archers.OwnedBy(stage, 1)
		_, want, _ := archers.OwnedBy(m.Server, 1)
		if n := stage.Stats().Corrections; n > 0 || got.Last != want.Last || want.Last == 0 {
			t.Errorf("with a life of %d: %d corrections, and bolt %d is shown for %d", life, n, got.Last, want.Last)
		}
	}
}
