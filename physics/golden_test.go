package physics_test

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// This has every shape as a body and as a query, a stack, a plane, a turning platform and a character. It has no client, so
// only a change to physics changes it. cpus_test.go runs it on the other CPUs.
func TestBodiesAndQueriesHaveTheirGoldenHash(t *testing.T) {
	const golden = "8071140a8fcb3e86"
	hash, random := fnv.New64a(), seeded(1)
	out := json.NewEncoder(hash)
	w := newWorld(junkyard(random), false)
	var bodies []sessioncore.EntityID
	w.start = func(server *sessioncore.Authority) {
		bodies = append(scatter(server, 1, 10, 8), tokens.Spawn(server, 0, moving(v(0, 5, 6), v(4, 0, 0)), nothing{}).ID)
		platforms.Spawn(server, 0, platform{Position: v(5, 3, 5), Velocity: v(0, 0.25, 0), Turning: 0.5}, nothing{})
		for i := range 3 {
			crate := thing{Position: v(5, 3.5+float64(i), 5), Rotation: geom.FromYaw(float64(i))}
			bodies = append(bodies, crates.Spawn(server, 0, crate, nothing{}).ID)
		}
	}
	shapes := []physics.Shape{physics.Sphere(0.3), physics.Capsule(0.2, 1.5), physics.Box(0.3, 1, 0.6)}
	feet, state := v(0, 3, 0), physics.CharacterState{}
	w.always = func(server *sessioncore.Authority) {
		scene, shape, target := w.space.In(server), shapes[random.IntN(len(shapes))], bodies[random.IntN(len(bodies))]
		from := geom.Pose{Position: within(random, 4).Add(v(0, 4, 0)), Rotation: anyRotation(random)}
		ray, _ := scene.Ray(from.Position, w.at(target))
		sweep, _ := scene.Sweep(shape, from, w.at(target))
		w.space.Push(server.Tick, ray.Entity, within(random, 1), ray.Point)
		intent := physics.Intent{Velocity: w.at(bodies[0]).Sub(feet).XZ().Scale(3), Jump: float64(random.IntN(30) / 29 * 5)}
		outcome := physics.Character{}.Move(scene, &feet, &state, intent, dt)
		overlaps := slices.Collect(scene.Overlaps(shape, from))
		if err := out.Encode([]any{w.thing(target), ray, sweep, overlaps, feet, state, outcome}); err != nil {
			t.Error(err)
		}
	}
	w.begin(t, 60)
	for range 240 {
		if err := w.Server.Step(); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprintf("%016x", hash.Sum64()); got != golden {
		t.Errorf("the hash is %s, want %s; a change to physics changes the replays of every game that uses it", got, golden)
	}
}
