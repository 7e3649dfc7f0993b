package sessioncore_test

import (
	"math"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// gallery has one target, which moves a quarter of a metre a tick, and notes by how much each shot misses its centre.
type gallery struct{ misses []float64 }

const targetStep = 0.25

func (g *gallery) variant() variant {
	v := variant{Rules: sc.Rules{
		Start: func(server *sc.Authority) { crates.Spawn(server, 0, cargo{}, secret{}) },
		Tick: func(server *sc.Authority) {
			crate, _ := crates.Edit(server, 1)
			crate.Global.Position.X = math.Abs(float64(server.Number%960)-480)*targetStep - 60
		},
	}}
	v.fighter.Tick = func(tick *sc.Tick, f sc.Entity[body, gear]) {
		in := controls.Of(tick, f.Owner)
		server, ok := tick.Authority()
		if !ok || !in.Fire {
			return
		}
		for _, seen := range crates.SeenBy(server, f.Owner) {
			g.misses = append(g.misses, seen.Position.Dist(in.Aim))
		}
	}
	return v
}

// check fails unless there were enough shots, and each hit a target a fifth as wide as one tick's motion.
func (g *gallery) check(t *testing.T, what any) {
	t.Helper()
	missed, worst := 0, 0.0
	for _, miss := range g.misses {
		worst = max(worst, miss)
		if miss > targetStep/10 {
			missed++
		}
	}
	if missed > 0 || len(g.misses) < 200 {
		t.Errorf("%v: %d of %d shots missed, by up to %.2f ticks", what, missed, len(g.misses), worst/targetStep)
	}
}

func aimAtWhatIsDrawn(stage *sc.Stage) input {
	drawn, _ := crates.Get(stage, 1)
	return input{Fire: true, Aim: drawn.Position}
}

func TestAShotIsJudgedByTheFrameOnScreen(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		FrameRate      float64
		RTT, MaxRewind time.Duration
	}{
		{240, 100 * time.Millisecond, 0}, {144, 0, 0}, {60, 150 * time.Millisecond, 0}, {47, 30 * time.Millisecond, 0},
		{30, 100 * time.Millisecond, 0}, {20, 0, 0}, {10, 100 * time.Millisecond, 0}, {10, 0, 0},
		{5, 100 * time.Millisecond, time.Second}, {3, 50 * time.Millisecond, time.Second}, // two frames are most of 500 ms
	} {
		var g gallery
		m := simtest.New(t, g.variant().game(), simtest.Config{Seed: 1, Server: sc.ServerConfig{MaxRewind: c.MaxRewind}})
		p := m.Join(sc.Seat{}, simtest.Link{RTT: c.RTT})
		p.FrameRate = c.FrameRate
		m.Run(6 * time.Second)
		var next input // set between two frames, as a binding does
		p.AfterFrame = func() { next = aimAtWhatIsDrawn(p.Stage) }
		controls.Collect(p.Stage, func() input { return next })
		m.Run(6 * time.Second)
		g.check(t, c)
	}
}

func TestAHostsShotIsJudgedByTheFrameOnScreen(t *testing.T) {
	t.Parallel()
	for _, frameRate := range []time.Duration{5, 30, 144} {
		var g gallery
		game := g.variant().game()
		server, err := sc.NewServer(game, sc.ServerConfig{Roster: []sc.Seat{{Player: 1}}})
		if err != nil {
			t.Fatal(err)
		}
		stage := sc.NewStage(game)
		client := server.Local(1, stage)
		var next input
		controls.Collect(stage, func() input { return next })
		for frame := range 6 * frameRate {
			client.Update(time.Second / frameRate)
			if frame > frameRate {
				next = aimAtWhatIsDrawn(stage)
			}
		}
		g.check(t, int(frameRate))
	}
}

func TestAPlayerMovesAtAnyFrameRate(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		FrameRate float64
		TickRate  int
		Least     float64 // of the 14 m that two seconds allow
	}{{3.5, 60, 13.5}, {2, 60, 13.5}, {3, 128, 13.5}, {3, 20, 13.5}, {1, 60, 2}} {
		m := simtest.New(t, variant{}.game(), simtest.Config{Seed: 1, Server: sc.ServerConfig{TickRate: c.TickRate}})
		p := m.Join(sc.Seat{}, distant)
		p.FrameRate = c.FrameRate
		m.Run(6 * time.Second)
		hold(p, input{Move: geom.Vec2{Y: 1}})
		m.RunUntil(3*time.Second, func() bool { _, b := fighterOf(t, m.Server, p.ID); return b.Position.Y > 0 })
		m.Run(2 * time.Second)
		if _, b := fighterOf(t, m.Server, p.ID); b.Position.Y < c.Least {
			t.Errorf("%+v: the player moved %.1f m", c, b.Position.Y)
		}
	}
}
