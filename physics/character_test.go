package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type walker struct {
	physics.Character
	physics.CharacterState
	scene    physics.Scene
	at       vec
	airborne int // ticks
	last     physics.Outcome
}

func standing(level *builder, at vec) *walker {
	return &walker{scene: level.mesh().Scene(), at: at, CharacterState: physics.CharacterState{Grounded: true}}
}

func (w *walker) do(intent physics.Intent) {
	w.last = w.Move(w.scene, &w.at, &w.CharacterState, intent, dt)
	if !w.Grounded {
		w.airborne++
	}
}

func (w *walker) run(x, z, seconds float64) {
	for range int(seconds * 60) {
		w.do(physics.Intent{Velocity: geom.Vec2{X: x, Y: z}})
	}
}

func TestSeamsCostNoSpeed(t *testing.T) {
	for seed := range 20 {
		random := seeded(seed)
		// The level is turned and raised, so that rounding puts the feet now above it and now in it.
		frame := geom.Pose{Position: within(random, 1), Rotation: geom.FromYaw(between(random, 0, 6))}
		level := tiles().sheet(v(-20, 0, 2), v(40, 0, 0), v(0, 4, 0), 17)
		for i, p := range level.vertices {
			level.vertices[i] = frame.Apply(p)
		}
		speed := between(random, 0.5, 12)
		wish := frame.Rotation.Rotate(v(speed, 0, float64(seed%2))) // every other one leans on the wall
		w := standing(level, frame.Apply(v(-19, 0, 1.59)))
		w.run(wish.X, wish.Z, 0.5)
		for tick := range 120 {
			before := w.at
			w.do(physics.Intent{Velocity: wish.XZ()})
			moved := frame.Rotation.Inverse().Rotate(w.at.Sub(before))
			if math.Abs(moved.X-speed*dt) > 0.002 || math.Abs(moved.Y) > 0.001 || !w.Grounded {
				t.Fatalf("seed %d, tick %d: moved by %v at %v m/s, grounded %v", seed, tick, moved, speed, w.Grounded)
			}
		}
	}
}

func TestSlopes(t *testing.T) {
	for _, degrees := range []float64{5, 30, 45, 49} {
		w := standing(floor().ramp(degrees), v(-2, 0, 0))
		w.run(5, 0, 2)
		near(t, fmt.Sprint("X up a slope of ", degrees), w.at.X, 7.85, 0.1)
		w.run(0, 0, 0.2)
		rested := w.at
		w.run(0, 0, 1)
		if w.at != rested {
			t.Errorf("on a slope of %v it slid from %v to %v", degrees, rested, w.at)
		}
		w.run(-8, 0, 2)
		if w.airborne > 0 || math.Abs(w.at.Y) > 0.001 {
			t.Errorf("on a slope of %v it was in the air for %d ticks, and ended at %v", degrees, w.airborne, w.at)
		}
	}
	for _, degrees := range []float64{53, 70, 89} {
		w := standing(floor().ramp(degrees), v(-2, 0, 0))
		w.run(5, 1, 3)
		if w.at.Y > 0.01 || w.airborne > 0 || !w.last.Blocked || w.at.Z < 2.8 {
			t.Errorf("against a slope of %v it got to %v, with %d ticks in the air", degrees, w.at, w.airborne)
		}
		for range 300 {
			w.do(physics.Intent{Velocity: geom.Vec2{X: 5}, Jump: 4})
			if w.at.Y > 1 {
				t.Fatalf("it jumped its way up a slope of %v", degrees)
			}
		}
	}
}

func TestStairs(t *testing.T) {
	for _, rise := range []float64{0.05, 0.2, 0.3, 0.4} {
		for _, speed := range []float64{0.5, 3, 9} {
			level := floor()
			for i := range 8 {
				level.block(v(0.35*float64(i), 0, -30), v(30, rise*float64(i+1), 30))
			}
			w := standing(level, v(-1, 0, 0))
			w.run(speed, speed/3, 6/speed)
			if math.Abs(w.at.Y-8*rise) > 0.002 || w.at.X < 4.2 || w.airborne > 0 {
				t.Errorf("stairs of %v m at %v m/s: it got to %v, with %d ticks in the air", rise, speed, w.at, w.airborne)
			}
			w.run(-speed, 0, 7/speed+1)
			if math.Abs(w.at.Y) > 0.002 || rise <= 0.2 && w.airborne > 0 {
				t.Errorf("down stairs of %v m at %v m/s: it got to %v, with %d ticks in the air", rise, speed, w.at, w.airborne)
			}
		}
	}
}

func TestAStepIsTakenOnlyIfItFits(t *testing.T) {
	for name, c := range map[string]struct {
		level  *builder
		passes bool
	}{
		"too high":            {floor().block(v(0, 0, -5), v(9, 0.43, 5)), false},
		"under a low lintel":  {floor().block(v(0, 0, -5), v(9, 0.2, 5)).block(v(-0.1, 2.05, -5), v(9, 3, 5)), true},
		"with no headroom":    {floor().block(v(0, 0, -5), v(9, 0.3, 5)).block(v(0, 2, -5), v(9, 3, 5)), false},
		"with a steep bevel":  {floor().sheet(v(0, 0, -5), v(0.2, 0.35, 0), v(0, 0, 10), 1).block(v(0.2, 0, -5), v(9, 0.35, 5)), true},
		"that is a thin sill": {floor().block(v(0, 0, -5), v(0.05, 0.3, 5)), true},
	} {
		for _, speed := range []float64{1, 6} {
			w := standing(c.level, v(-1, 0, 0))
			w.run(speed, 0, 4/speed)
			if passed := w.at.X > 1; passed != c.passes {
				t.Errorf("a step %s, at %v m/s: it got to %v", name, speed, w.at)
			}
		}
	}
}

func TestJumpsAndCeilings(t *testing.T) {
	for ceiling, want := range map[float64]float64{9: 25 / (2 * 9.81), 2.3: 0.5} {
		w := standing(floor().block(v(-5, ceiling, -5), v(5, 10, 5)), vec{})
		w.do(physics.Intent{Jump: 5})
		peak := 0.0
		for i := 0; !w.Grounded && i < 100; i++ {
			w.do(physics.Intent{Jump: 5}) // which does nothing in the air
			peak = max(peak, w.at.Y)
		}
		near(t, "the peak", peak, want, 0.01)
		near(t, "the impact", w.last.Impact, math.Sqrt(2*9.81*want), 0.2)
		near(t, "the height at the end", w.at.Y, 0, 0.001)
	}
}

func TestItStandsStillInACorner(t *testing.T) {
	for _, opening := range []float64{0.3, 1, 3} {
		w := standing(floor().sheet(v(5, 0, 0), v(-9, 0, 9*opening), v(0, 3, 0), 4).sheet(v(5, 0, 0), v(-9, 0, -9*opening), v(0, 3, 0), 4), v(0, 0, 0.2))
		w.run(6, 0.3, 3)
		cornered := w.at
		for range 30 {
			w.run(6, 0.3, dt)
			if w.at.Dist(cornered) > 0.002 {
				t.Fatalf("in a corner that opens by %v it shook from %v to %v", opening, cornered, w.at)
			}
		}
	}
}

func TestItCanLeaveAGully(t *testing.T) {
	w := standing(new(builder).sheet(v(0, 0, -9), v(2, 5, 0), v(0, 0, 18), 3).sheet(v(0, 0, -9), v(-2, 5, 0), v(0, 0, 18), 3), v(0.3, 4, 0))
	w.run(0, 0, 2)
	w.run(0, 3, 1)
	if !w.Grounded || w.at.Z < 2.8 {
		t.Errorf("it is at %v, grounded %v", w.at, w.Grounded)
	}
}

func TestItGetsOutOfTheFloor(t *testing.T) {
	w := standing(floor(), v(0, -0.7, 0))
	w.run(0, 0, 0.1)
	near(t, "its height", w.at.Y, 0, 0.001)
}

func TestAPlanarCharacterKeepsItsDepth(t *testing.T) {
	w := standing(floor().sheet(v(0, 0, -5), v(9, 0, 9), v(0, 3, 0), 1), vec{})
	w.Planar = true
	w.run(5, 5, 3)
	if w.at.Z != 0 || w.at.X < 4 || w.at.X > 5 {
		t.Errorf("it got to %v", w.at)
	}
}

func TestACharacterNeverPassesThroughAnything(t *testing.T) {
	for seed := range 30 {
		random := seeded(seed)
		w := standing(junkyard(random), v(0, 5.5, 0))
		var intent physics.Intent
		for tick := range 600 {
			if tick%15 == 0 {
				intent = physics.Intent{Velocity: within(random, 12).XZ(), Jump: between(random, -10, 8)}
			}
			if tick%100 == 99 {
				w.Velocity = within(random, 120)
			}
			w.do(intent)
			thinner := physics.Capsule(0.37, 1.74)
			for range w.scene.Overlaps(thinner, geom.At(w.at.Add(v(0, 0.9, 0)))) {
				t.Fatalf("seed %d, tick %d: it is in something at %v", seed, tick, w.at)
			}
			if !inJunkyard(w.at) {
				t.Fatalf("seed %d, tick %d: it has left the room, and is at %v", seed, tick, w.at)
			}
		}
	}
}

func TestWildIntentsLeaveItSound(t *testing.T) {
	w := standing(new(builder).block(v(-8, 0, -8), v(8, 8, 8)), vec{})
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300} {
		for range 60 {
			w.do(physics.Intent{Velocity: geom.Vec2{X: x, Y: x}, Jump: x})
		}
		if !inJunkyard(w.at) {
			t.Fatalf("an intent of %v took it to %v", x, w.at)
		}
	}
}
