//go:build !race

package physics_test

import (
	"testing"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// The race detector makes a sync.Pool drop what it is given.
func TestATickAllocatesNothing(t *testing.T) {
	w := newWorld(junkyard(seeded(1)), false)
	sight := physics.Sight[person](w.space, physics.SightRules{})
	var walker, crate sessioncore.EntityID
	w.start = func(server *sessioncore.Authority) {
		crate = scatter(server, 1, 20, 5)[0]
		platforms.Spawn(server, 0, platform{Position: v(0, 2, 0), Turning: 1}, nothing{})
		walker = people.Spawn(server, 1, person{Position: v(1, 2, 0)}, legs{}).ID
	}
	found := 0
	w.always = func(server *sessioncore.Authority) {
		keepAwake(server)
		for _, scene := range [...]physics.Scene{w.space.In(server), w.space.SeenBy(server, 1)} {
			scene.Ray(v(0, 5, 0), v(3, 0, 3))
			scene.Sweep(physics.Box(1, 1, 1), geom.At(v(0, 5, 0)), v(3, 0, 3))
			for range scene.Overlaps(physics.Sphere(5), geom.At(vec{})) {
				found++
			}
			for range scene.Touching(walker) {
				found++
			}
		}
		w.space.Push(server.Tick, crate, v(0.1, 0, 0), w.at(crate))
		sight(server.World, 1, crate, person{})
	}
	w.begin(t, 60).Join(sessioncore.Seat{}, simtest.Link{})
	w.wait(5)
	step := func() {
		if err := w.Server.Step(); err != nil {
			t.Fatal(err)
		}
	}
	w.Players[0].Disconnect()
	w.wait(2)
	if allocations := testing.AllocsPerRun(100, step); allocations > 0 || found == 0 {
		t.Errorf("a tick allocates %v times, and has found %d things", allocations, found)
	}
}
