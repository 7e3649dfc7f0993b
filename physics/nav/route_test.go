package nav_test

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/testkit/testlevel"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// glide follows a route with nothing in the way, and returns where it arrived.
func glide(t *testing.T, mesh *nav.Mesh, route *nav.Route, at, goal geom.Vec3) geom.Vec3 {
	t.Helper()
	for range 50000 {
		at = at.Add(mesh.Steer(route, at, goal).Scale(0.1))
		if route.Arrived() && route.Goal == goal {
			return at
		}
	}
	t.Fatalf("it is at %v on the way to %v", at, goal)
	return at
}

func TestAGoalTooFarForOneSearchIsStillReached(t *testing.T) {
	// It is turned, as slanted walls take many polygons.
	mesh := build(t, testlevel.Moved(testlevel.Maze(1, 46, 1.8), 1, 0.6, geom.Vec3{}), nav.Agent{})
	random, partial := rand.New(rand.NewPCG(1, 1)), 0
	at := geom.FromYaw(0.6).Rotate(v(0.9, 0, 0.9))
	for range 20 {
		goal, _ := mesh.RandomPoint(random, at)
		if _, status := mesh.Path(nil, at, goal); status == nav.Partial {
			partial++
		}
		at = glide(t, mesh, new(nav.Route), at, goal)
		if at.Dist(goal) > 0.2 {
			t.Fatalf("it stopped at %v, short of %v", at, goal)
		}
	}
	if partial == 0 {
		t.Errorf("no search gave up among %d polygons", len(mesh.Polygons()))
	}
}

// BenchmarkASearchThatGivesUp is the most that one call can cost.
func BenchmarkASearchThatGivesUp(b *testing.B) {
	mesh, turn := build(b, testlevel.Moved(testlevel.Maze(1, 80, 1.8), 1, 0.6, geom.Vec3{}), nav.Agent{}), geom.FromYaw(0.6)
	from, to := turn.Rotate(v(143, 0, 143)), turn.Rotate(v(0.9, 0, 0.9))
	var corners []geom.Vec3
	var status nav.Status
	for b.Loop() {
		corners, status = mesh.Path(corners[:0], from, to)
	}
	if status != nav.Partial {
		b.Errorf("the status is %d", status)
	}
}

func TestARouteIsMendedAfterAPushAndFollowsItsGoal(t *testing.T) {
	l := testlevel.Ground(20, 20)
	testlevel.Box(l, v(9, 0, 0), v(10, 3, 15))
	mesh := build(t, l, nav.Agent{})
	steer := func(route *nav.Route, at, goal geom.Vec3) (direction geom.Vec3) {
		for range 10 {
			direction = mesh.Steer(route, at, goal)
		}
		return direction
	}
	route := new(nav.Route)
	if d := steer(route, v(12, 0, 2), v(18, 0, 2)); d.X < 0.99 {
		t.Errorf("with the goal in sight, it heads %v", d)
	}
	if d := steer(route, v(8, 0, 2), v(18, 0, 2)); d.Z < 0.99 {
		t.Errorf("from behind the wall, it heads %v", d)
	}
	if d := steer(route, v(8, 0, 2), v(2, 0, 2)); d.X > -0.99 {
		t.Errorf("after the goal has moved, it heads %v", d)
	}
	at := glide(t, mesh, route, v(8, 0, 2), v(2, 0, 2))
	if d := steer(route, at, v(2, 0, 2)); d != (geom.Vec3{}) {
		t.Errorf("at the goal, it heads %v", d)
	}
	if d := steer(route, v(2, 0, 6), v(2, 0, 2)); d.Z > -0.99 {
		t.Errorf("after a push from the goal, it heads %v", d)
	}
}

func TestARouteLivesInARowAndSurvivesACheckpoint(t *testing.T) {
	type body struct {
		Position geom.Vec3 `net:"min=-64,max=64,step=1/256"`
	}
	type mind struct {
		Route nav.Route `net:"server"`
	}
	mesh, goal := build(t, testlevel.Maze(2, 6, 2), nav.Agent{}), v(11, 0, 11)
	rats := sessioncore.NewClass[body, mind]("rat")
	game := sessioncore.MustGame(sessioncore.Rules{
		Name: "maze", Version: "1",
		Parts: []sessioncore.Part{rats.With(sessioncore.Behavior[body, mind]{Tick: func(_ *sessioncore.Tick, rat sessioncore.Entity[body, mind]) {
			rat.Global.Position = rat.Global.Position.Add(mesh.Steer(&rat.Internal.Route, rat.Global.Position, goal).Scale(0.1))
		}})},
		Start: func(server *sessioncore.Authority) { rats.Spawn(server, 0, body{v(1, 0, 1)}, mind{}) },
	})
	m := simtest.New(t, game, simtest.Config{Seed: 1})
	m.Run(time.Second)
	twin, err := sessioncore.Restore(game, m.Checkpoint(), sessioncore.RestoreConfig{})
	if err != nil {
		t.Fatal(err)
	}
	m.Server.SetJournal(func(entry []byte) { err = errors.Join(err, twin.Replay(entry)) })
	m.Run(15 * time.Second)
	if err != nil || twin.Hash() != m.Server.Hash() {
		t.Errorf("the twin has gone its own way: %v", err)
	}
	var at geom.Vec3
	for _, rat := range rats.All(twin) {
		at = rat.Position
	}
	if at.Dist(goal) > 0.2 {
		t.Errorf("the rat is at %v", at)
	}
}
