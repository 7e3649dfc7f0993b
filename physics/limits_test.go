package physics_test

import (
	"math"
	"testing"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestLimitsOfADeclaration(t *testing.T) {
	sphere := func(radius float64) { physics.Sphere(radius) }
	mass := func(kg float64) { physics.Bodies(crates, physics.Body{Shape: physics.Sphere(1), Mass: kg}) }
	for name, c := range map[string]struct {
		declare     func(float64)
		limit, past float64
	}{
		"a small shape":    {sphere, 0.001, 0.0009},
		"a large shape":    {sphere, 100_000, 100_001},
		"a light body":     {mass, 1e-6, 0.9e-6},
		"a heavy body":     {mass, 1e12, 1.1e12},
		"a thin character": {func(r float64) { physics.Characters(people, physics.Character{Radius: r}) }, 0.05, 0.049},
		"a steep slope":    {func(a float64) { physics.Characters(people, physics.Character{MaxSlope: a}) }, 1.5, 1.51},
	} {
		refuses := func(x float64) (refused bool) {
			defer func() { refused = recover() != nil }()
			c.declare(x)
			return false
		}
		if refuses(c.limit) || !refuses(c.past) || !refuses(math.NaN()) {
			t.Errorf("%s is not refused just past %v", name, c.limit)
		}
	}
}

func TestLimitsOfSpeed(t *testing.T) {
	w := play(t, new(builder))
	crate := w.drop(crates, thing{})
	w.do(func(server *sessioncore.Authority) {
		w.space.Push(server.Tick, crate, v(1e9, 0, 0), w.at(crate).Add(v(0, 1, 0)))
	})
	near(t, "a body's speed", w.thing(crate).Velocity.Len(), 127, 0.01)
	near(t, "its spin", w.thing(crate).Spin.Len(), 63, 0.01)

	var feet vec
	var state physics.CharacterState
	for range 600 {
		physics.Character{AirAcceleration: 1000}.Move(physics.Scene{}, &feet, &state, physics.Intent{Velocity: v(1e9, 0, 0).XZ()}, dt)
	}
	near(t, "a character's speed", state.Velocity.X, 128, 0.01)
	near(t, "its fall", state.Velocity.Y, -60, 0.01)
}
