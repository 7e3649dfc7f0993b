package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func TestWhatOverhangsFalls(t *testing.T) {
	for overhang, falls := range map[float64]bool{0.45: false, 0.55: true} {
		w := play(t, floor())
		w.drop(crates, thing{Position: v(0, 0.5, 0)})
		top := w.drop(crates, thing{Position: v(overhang, 1.5, 0)})
		w.wait(4)
		if fell := w.at(top).Y < 1.4; fell != falls {
			t.Errorf("with an overhang of %v it ends at %v", overhang, w.at(top))
		}
	}
}

func TestFriction(t *testing.T) {
	for _, degrees := range []float64{28, 34} { // a friction of 0.6 holds up to 31°
		sin, cos := geom.SinCos(degrees * math.Pi / 180)
		start := v(cos, sin, 0).Scale(10).Add(v(-sin, cos, 0).Scale(0.5))
		w := play(t, new(builder).ramp(degrees))
		id := w.drop(crates, thing{Position: start, Rotation: geom.AxisAngle(v(0, 0, 1), degrees*math.Pi/180)})
		w.wait(2)
		near(t, fmt.Sprint("its way down a slope of ", degrees), w.at(id).Dist(start), max(0, 9.81*(sin-0.6*cos))*2, 0.08)
	}
}

func TestBodiesDoNotCatchOnSeams(t *testing.T) {
	for seed := range 6 {
		random := seeded(seed)
		w := play(t, tiles())
		w.place(platforms, platform{Position: v(-12, 0.004, 0)})
		crate := moving(v(-19, 0.5, between(random, -1, 1)), v(12, 0, 0))
		crate.Rotation = geom.FromYaw(geom.Mul(float64(seed), 0.3))
		id := w.drop(crates, crate)
		w.wait(3)
		near(t, fmt.Sprint("how far crate ", seed, " slid"), w.at(id).X+19, 144/(2*0.6*9.81), 0.25)
	}
	w := play(t, tiles())
	ball := w.drop(balls, moving(v(-19, 0.25, 0.3), v(9, 0, 0)))
	for range 150 {
		w.wait(dt)
		if at := w.at(ball); math.Abs(at.Y-0.25) > 0.002 || math.Abs(at.Z-0.3) > 0.002 {
			t.Fatalf("the ball has bumped to %v", at)
		}
	}
}

func TestBounce(t *testing.T) {
	w := play(t, floor())
	ball := w.drop(balls, thing{Position: v(0, 4.25, 0)})
	w.wait(1)
	peak := 0.0
	for range 60 {
		w.wait(dt)
		peak = max(peak, w.at(ball).Y-0.25)
	}
	near(t, "the first bounce", peak, 4*0.7*0.7, 0.15)
}

func TestAFastBodyPassesALedge(t *testing.T) {
	w := play(t, new(builder).block(v(-9, -1, -9), v(0, 0, 9)))
	ball := w.drop(balls, moving(v(0.3, 5, 0), v(0, -50, 0)))
	w.wait(0.3)
	if got := w.thing(ball); got.Velocity.X != 0 || got.Velocity.Y > -50 {
		t.Errorf("it was turned aside: %+v", got)
	}
}

func TestAPlanarBodyKeepsItsDepth(t *testing.T) {
	w := play(t, junkyard(seeded(1)))
	token := w.drop(tokens, moving(v(0, 5, 1), v(6, 0, 6)))
	w.wait(6)
	if got := w.thing(token); got.Position.Z != 1 || got.Rotation.Forward().Z < 0.9999 || !got.Asleep {
		t.Errorf("it has ended as %+v", got)
	}
}

// scatter throws bodies of every shape about a junkyard.
func scatter(server *sessioncore.Authority, seed, count int, speed float64) (ids []sessioncore.EntityID) {
	random := seeded(seed)
	for i := range count {
		state := thing{Position: v(float64(i%6*2-5), 6, float64(i/6*2-5)), Rotation: anyRotation(random)}
		state.BodyState = physics.BodyState{Velocity: within(random, speed), Spin: within(random, 10)}
		class := []*sessioncore.Class[thing, nothing]{crates, balls, logs, crates, anvils}[i%5]
		ids = append(ids, class.Spawn(server, 0, state, nothing{}).ID)
	}
	return ids
}

func TestThrownBodiesStayInTheRoomAndComeToRest(t *testing.T) {
	for _, seed := range []int{0, 1, 2, 3, 38} { // in 1 a crate is wedged, and in 38 one spins between two corners
		w := play(t, junkyard(seeded(seed)))
		var ids []sessioncore.EntityID
		w.do(func(server *sessioncore.Authority) { ids = scatter(server, seed, 20, 70) })
		w.wait(30)
		for _, id := range ids {
			if got := w.thing(id); !inJunkyard(got.Position) || !got.Asleep {
				t.Errorf("seed %d: body %d has ended as %+v", seed, id, got)
			}
		}
	}
}

func TestABallThatRollsSlowlyDoesNotFallAsleep(t *testing.T) {
	sin, cos := geom.SinCos(3.1 * math.Pi / 180) // just over what resists rolling
	start := v(cos, sin, 0).Scale(10).Add(v(-sin, cos, 0).Scale(0.25))
	w := play(t, new(builder).ramp(3.1))
	ball := w.drop(balls, moving(start, v(-cos, -sin, 0).Scale(0.15)))
	w.wait(2)
	if got := w.thing(ball); got.Asleep || got.Velocity.Len() > 0.25 || got.Position.Dist(start) < 0.2 {
		t.Errorf("from %v it has ended as %+v", start, got)
	}
}

func TestAPlatformCarriesABody(t *testing.T) {
	for _, velocity := range []vec{v(0, 2, 0), v(0, -2, 0), v(1.5, 0, 0)} {
		w := play(t, new(builder))
		lift := w.place(platforms, platform{})
		crate := w.drop(crates, thing{Position: v(0, 0.5, 0)})
		w.wait(2)
		w.do(func(server *sessioncore.Authority) {
			e, _ := platforms.Edit(server, lift)
			e.Global.Velocity = velocity
		})
		w.wait(4)
		if apart := w.at(crate).Sub(w.at(lift)); math.Abs(apart.Y-0.5) > 0.005 || apart.XZ().Len() > 0.3 {
			t.Errorf("at %v the crate ends %v from the platform", velocity, apart)
		}
	}
}
