package physics_test

import (
	"testing"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// stack spawns ten crates, each a little askew and a little above the last.
func (w *world) stack(seed int) (ids []sessioncore.EntityID, starts []vec) {
	random := seeded(seed)
	w.do(func(server *sessioncore.Authority) {
		for i := range 10 {
			at := within(random, 0.05).XZ().AtHeight(0.5 + 1.02*float64(i))
			crate := crates.Spawn(server, 0, thing{Position: at, Rotation: geom.FromYaw(between(random, -0.3, 0.3))}, nothing{})
			ids, starts = append(ids, crate.ID), append(starts, at.XZ().AtHeight(0.5+float64(i)))
		}
	})
	return ids, starts
}

func TestAStackOfTenStandsForAMinuteWithoutSleep(t *testing.T) {
	for seed, tickRate := range []int{60, 60, 30} {
		w := newWorld(floor(), false).begin(t, tickRate)
		w.always = keepAwake
		ids, starts := w.stack(seed)
		w.wait(60)
		for i, id := range ids {
			if crate := w.thing(id); crate.Position.Dist(starts[i]) > 0.05 || crate.Velocity.Len() > 0.02 || crate.Asleep {
				t.Errorf("seed %d: crate %d has gone from %v to %+v", seed, i, starts[i], crate)
			}
		}
	}
}

func keepAwake(server *sessioncore.Authority) {
	for id := range crates.All(server) {
		crate, _ := crates.Edit(server, id)
		crate.Global.Rest = 0
	}
}

func TestSleepersWake(t *testing.T) {
	for name, disturb := range map[string]func(*world, *sessioncore.Authority, []sessioncore.EntityID){
		"when their support is destroyed": func(_ *world, server *sessioncore.Authority, ids []sessioncore.EntityID) { server.Destroy(ids[0]) },
		"when they are pushed": func(w *world, server *sessioncore.Authority, ids []sessioncore.EntityID) {
			w.space.Push(server.Tick, ids[9], v(60, 0, 0), w.at(ids[9]))
		},
		"when they are struck": func(_ *world, server *sessioncore.Authority, _ []sessioncore.EntityID) {
			anvils.Spawn(server, 0, moving(v(-3, 2, 0), v(15, 0, 0)), nothing{})
		},
	} {
		w := play(t, floor())
		ids, _ := w.stack(2)
		w.wait(3)
		if !w.thing(ids[9]).Asleep {
			t.Fatal("the stack is awake")
		}
		w.do(func(server *sessioncore.Authority) { disturb(w, server, ids) })
		w.wait(2)
		if top := w.at(ids[9]); top.Y > 8.6 {
			t.Errorf("%s, the top stays at %v", name, top)
		}
	}
}

func TestALightBodyBearsAHeavyOne(t *testing.T) {
	w := play(t, floor())
	light, heavy := w.drop(crates, thing{Position: v(0, 0.5, 0)}), w.drop(anvils, thing{Position: v(0.1, 1.8, 0)})
	w.wait(4)
	near(t, "the light one's distance from its place", w.at(light).Dist(v(0, 0.5, 0)), 0, 0.03)
	near(t, "the heavy one's distance from its place", w.at(heavy).Dist(v(0.1, 1.5, 0)), 0, 0.03)
	if !w.thing(heavy).Asleep {
		t.Errorf("it is awake: %+v", w.thing(heavy))
	}
}

func TestSleepersCostNoBytes(t *testing.T) {
	bytesOverASecond := func(stacked bool) uint64 {
		w := play(t, floor())
		p := w.join(0)
		w.teleport(p, v(20, 0, 0))
		if stacked {
			w.stack(1)
		}
		w.wait(4)
		before := p.Stage.Stats().BytesDown
		w.wait(1)
		return p.Stage.Stats().BytesDown - before
	}
	if with, without := bytesOverASecond(true), bytesOverASecond(false); with > without {
		t.Errorf("a second takes %d bytes with a stack at rest, and %d without", with, without)
	}
}

func TestAPyramidStands(t *testing.T) {
	w := play(t, floor())
	w.always = keepAwake
	starts := map[sessioncore.EntityID]vec{}
	w.do(func(server *sessioncore.Authority) {
		for row := range 7 {
			for i := range 7 - row {
				at := v(1.05*(float64(i)+float64(row)/2), 0.5+float64(row), 0)
				starts[crates.Spawn(server, 0, thing{Position: at.Add(v(0, 0.01*float64(row), 0))}, nothing{}).ID] = at
			}
		}
	})
	w.wait(10)
	for id, start := range starts {
		if got := w.thing(id); got.Position.Dist(start) > 0.03 || got.Velocity.Len() > 0.03 {
			t.Errorf("the crate from %v has ended as %+v", start, got)
		}
	}
}

// Each of these crates would stay on the one below, but not with the weight of those above.
func TestALeaningStackFalls(t *testing.T) {
	for lean, falls := range map[float64]bool{0.16: false, 0.24: true} { // five topple from 0.2
		w := play(t, floor())
		var top sessioncore.EntityID
		w.do(func(server *sessioncore.Authority) {
			for i := range 5 {
				top = crates.Spawn(server, 0, thing{Position: v(lean*float64(i), 0.5+float64(i), 0)}, nothing{}).ID
			}
		})
		w.wait(4)
		if fell := w.at(top).Y < 4.4; fell != falls {
			t.Errorf("leaning by %v, the top ends at %v", lean, w.at(top))
		}
	}
}

func TestACollisionKeepsMomentum(t *testing.T) {
	w := play(t, new(builder))
	var crate, ball sessioncore.EntityID
	w.do(func(server *sessioncore.Authority) {
		crate = crates.Spawn(server, 0, thing{Position: v(3, 0, 0)}, nothing{}).ID
		ball = balls.Spawn(server, 0, moving(vec{}, v(22, 0, 0)), nothing{}).ID
	})
	w.wait(0.5)
	near(t, "the speed of the crate", w.thing(crate).Velocity.X, 2*1.7, 0.02)
	near(t, "the speed of the ball", w.thing(ball).Velocity.X, 22-20*1.7, 0.2)
}
