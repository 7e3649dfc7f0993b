package sessioncore_test

import (
	"math/rand/v2"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestFewInputsAreLateUnderLoss(t *testing.T) {
	t.Parallel()
	for _, frameRate := range []float64{30, 60, 144} {
		m := start(t, variant{}, lossy, lossy)
		for _, p := range m.Players {
			p.FrameRate = frameRate
		}
		m.Run(2 * time.Second)
		before := m.Server.Stats()
		m.Run(2 * time.Minute)
		after, s := m.Server.Stats(), m.Players[0].Stage.Stats()
		late := float64(after.LateInputs-before.LateInputs) / float64(after.Inputs-before.Inputs)
		t.Logf("%v fps: %.3f%% late, %+v", frameRate, 100*late, s)
		if late >= 0.005 || s.InputLead > 260*time.Millisecond {
			t.Errorf("at %v frames a second, %.2f%% of inputs were late, with a lead of %v", frameRate, 100*late, s.InputLead)
		}
		if s.RTT < 100*time.Millisecond || s.RTT > 160*time.Millisecond || s.Loss < 0.01 || s.Loss > 0.12 || s.DownPerSecond == 0 {
			t.Errorf("the link is reported as %+v", s)
		}
	}
}

func TestUploadsDoNotGrowWithTheRoundTrip(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, distant, simtest.Link{RTT: 400 * time.Millisecond})
	for _, p := range m.Players {
		controls.Collect(p.Stage, func() input { return input{Aim: geom.FromAngle(m.Now().Seconds()).Scale(50)} })
	}
	m.Run(5 * time.Second)
	if near, far := m.Players[0].Stage.Stats().UpPerSecond, m.Players[1].Stage.Stats().UpPerSecond; far > 1.25*near {
		t.Errorf("a client uploads %.0f B/s at 100 ms, and %.0f at 400 ms", near, far)
	}
}

func TestClocksFollowStepsInLatency(t *testing.T) {
	t.Parallel()
	for _, clockRate := range []float64{0.995, 1.005} {
		m := start(t, variant{}, simtest.Link{RTT: 30 * time.Millisecond})
		p := m.Players[0]
		p.ClockRate = clockRate
		for _, rtt := range []time.Duration{30 * time.Millisecond, 400 * time.Millisecond, 30 * time.Millisecond} {
			p.Link.RTT = rtt
			m.Run(3 * time.Second)
			late := m.Server.Stats().LateInputs
			p.AfterFrame = func() {
				if s := p.Stage.Stats(); s.InputLead-rtt > 125*time.Millisecond || s.InterpolationDelay > 100*time.Millisecond || s.ShownTick > s.ConfirmedTick {
					t.Fatalf("clock rate %v, %v after the step to %v: %+v", clockRate, m.Now(), rtt, s)
				}
			}
			m.Run(10 * time.Second)
			p.AfterFrame = nil
			if m.Server.Stats().LateInputs != late {
				t.Errorf("clock rate %v: inputs are still late 3 s after the step to %v", clockRate, rtt)
			}
		}
	}
}

func TestAFrozenClientGoesNeutralAndResumesWithOneResync(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, distant)
	p, inputs, most := m.Players[0], 0, 0
	controls.Collect(p.Stage, func() input {
		inputs++
		return input{Move: geom.Vec2{Y: 0.5}}
	})
	p.AfterFrame = func() { most, inputs = max(most, inputs), 0 }
	m.Run(time.Second)
	_, before := fighterOf(t, m.Server, p.ID)
	p.Freeze(30 * time.Second)
	m.Run(29 * time.Second)
	_, frozen := fighterOf(t, m.Server, p.ID)
	if moved := frozen.Position.Y - before.Position.Y; moved < 0.6 || moved > 1.3 {
		t.Errorf("it moved %.2f m after the freeze, which is not 200 ms of repeats and what was on its way", moved)
	}
	m.Run(2 * time.Second)
	if _, resumed := fighterOf(t, m.Server, p.ID); resumed.Position.Y < frozen.Position.Y+2 || m.Server.Stats().Resyncs != 1 || most > 2 {
		t.Errorf("it went from %v to %v, with %d resyncs and up to %d ticks in a frame", frozen.Position, resumed.Position, m.Server.Stats().Resyncs, most)
	}
	m.Converge()
}

func TestAFastClockMovesNoFarther(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, distant, distant)
	cheat, honest := m.Players[0], m.Players[1]
	cheat.ClockRate, cheat.FrameRate = 20, 1200
	hold(cheat, input{Move: geom.Vec2{X: 50, Y: 50}})
	hold(honest, input{Move: geom.Vec2{Y: 1}})
	_, last := fighterOf(t, m.Server, cheat.ID)
	moved := false
	m.AfterTick = func() {
		_, now := fighterOf(t, m.Server, cheat.ID)
		if step := now.Position.Dist(last.Position); step > 7.0/60*1.1 {
			t.Fatalf("it moved %.3f m in a tick", step)
		}
		moved, last = moved || now.Position != last.Position, now
	}
	m.Run(2 * time.Second)
	if !moved || honest.Stage.Stats().Corrections != 0 {
		t.Errorf("moved: %v; the honest player has %+v", moved, honest.Stage.Stats())
	}
}

func TestTheTickWrapsOnTheWire(t *testing.T) {
	t.Parallel()
	var s script
	m := start(t, variant{Rules: sc.Rules{Tick: s.tick}}, distant)
	p := m.Players[0]
	var id sc.EntityID
	s.do(m, func(server *sc.Authority) { id = crates.Spawn(server, 0, cargo{Label: "old"}, secret{}).ID })
	p.FrameRate = 10 // which makes the wait cheaper
	m.Run(1000 * time.Second / 60)
	late := m.Server.Stats().LateInputs
	m.Run(64_000 * time.Second / 60)
	simtest.RandomInput(p, rand.New(rand.NewPCG(3, 3)))
	p.FrameRate = 60
	m.Run(5000 * time.Second / 60)
	s.do(m, func(server *sc.Authority) {
		crate, _ := crates.Edit(server, id)
		crate.Global.Label, crate.Global.Position.X = "new", 1
	})
	m.Run(60 * time.Millisecond)
	if early, _ := crates.Get(p.Stage, id); early.Position.X != 0 {
		t.Errorf("it started to move before its time, to %v", early.Position)
	}
	m.Run(200 * time.Millisecond)
	if got, _ := crates.Get(p.Stage, id); got.Label != "new" || got.Position.X != 1 || p.Stage.Stats().Corrections != 0 || m.Server.Stats().LateInputs != late {
		t.Errorf("the crate is %+v, with %+v", got, p.Stage.Stats())
	}
}
