//go:build bullet

package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Boxes and characters are timed as whole ticks of a server, so with the reading and rounding of their state.

type box struct {
	Position geom.Vec3 `net:"min=-4096,max=4096,step=1/1024"`
	Rotation geom.Quat
	physics.BodyState
}

type person struct {
	Position geom.Vec3 `net:"min=-4096,max=4096,step=1/1024"`
}

type legs struct {
	physics.CharacterState
	Heading float64 `net:"angle"`
	Home    geom.Vec3
}

var (
	boxes  = sessioncore.NewClass[box, struct{}]("box")
	people = sessioncore.NewClass[person, legs]("person")
)

func serve(rules sessioncore.Rules) (step func(ticks int), server *sessioncore.Server) {
	rules.Name, rules.Version = "bench", "1"
	server, err := sessioncore.NewServer(sessioncore.MustGame(rules), sessioncore.ServerConfig{KeepEmpty: true})
	check(err)
	return func(ticks int) {
		for range ticks {
			check(server.Step())
		}
	}, server
}

// pit is a floor that is 12 m square, with walls.
func pit() *level.Level {
	l := &level.Level{}
	for _, y := range []float64{0, 40} {
		l.Vertices = append(l.Vertices, geom.Vec3{X: -6, Y: y, Z: -6}, geom.Vec3{X: -6, Y: y, Z: 6}, geom.Vec3{X: 6, Y: y, Z: 6}, geom.Vec3{X: 6, Y: y, Z: -6})
	}
	l.Triangles = [][3]int32{{0, 1, 2}, {0, 2, 3}}
	for i := range int32(4) {
		next := (i + 1) % 4
		l.Triangles = append(l.Triangles, [3]int32{i, i + 4, next}, [3]int32{next, i + 4, next + 4})
	}
	return l
}

func stacks() (poses []geom.Pose) {
	for i := range 200 {
		poses = append(poses, geom.At(geom.Vec3{X: float64(i/10%5*2 - 4), Y: 0.5 + float64(i%10), Z: float64(i/50*2 - 3)}))
	}
	return poses
}

func heap() (poses []geom.Pose) {
	random := seeded()
	for i := range 200 {
		at := geom.Vec3{X: float64(i%5*2 - 4), Y: float64(1 + i/25*2), Z: float64(i/5%5*2 - 4)}
		poses = append(poses, geom.Pose{Position: at, Rotation: geom.AxisAngle(anyDirection(random), 6*random.Float64())})
	}
	return poses
}

// compareBoxes times the first five seconds after the boxes are let go.
func compareBoxes(name string, poses []geom.Pose) {
	const ticks = 300
	l := pit()
	mesh := physics.NewMesh(l.Vertices, l.Triangles)
	space := physics.NewSpace(func(sessioncore.Reader) *physics.Mesh { return mesh }, physics.Bodies(boxes, physics.Body{Shape: physics.Box(1, 1, 1)}))
	var highest, highestInBullet float64
	rules := sessioncore.Rules{
		Parts: []sessioncore.Part{space, boxes.With(sessioncore.Behavior[box, struct{}]{
			Tick: func(_ *sessioncore.Tick, b sessioncore.Entity[box, struct{}]) { b.Global.Rest = 0 }, // so that none sleeps
		})},
		Start: func(server *sessioncore.Authority) {
			for _, pose := range poses {
				boxes.Spawn(server, 0, box{Position: pose.Position, Rotation: pose.Rotation}, struct{}{})
			}
		},
	}
	times := medians(ticks, func() time.Duration {
		step, server := serve(rules)
		took := timed(func() { step(ticks) })
		for _, b := range boxes.All(server) {
			highest = max(highest, b.Position.Y)
		}
		return took
	}, func() time.Duration {
		other := newBullet(l)
		defer other.free()
		for _, pose := range poses {
			other.addBox(pose)
		}
		took := timed(func() { other.step(ticks) })
		highestInBullet = other.highest()
		return took
	})
	fmt.Printf("%-24s %7.0f µs, Bullet %7.0f µs; the highest box ends at %.2f m, and at %.2f m in Bullet\n",
		name, times[0], times[1], highest, highestInBullet)
}

// timeCharacters has them run at 6 m/s, turn once a second, and jump now and then.
func timeCharacters(mesh *physics.Mesh, places []geom.Vec3) {
	const count, ticks = 64, 600
	space := physics.NewSpace(func(sessioncore.Reader) *physics.Mesh { return mesh }, physics.Characters(people, physics.Character{}))
	var moves, grounded, blocked int
	run := func(t *sessioncore.Tick, p sessioncore.Entity[person, legs]) {
		server, _ := t.Authority()
		intent := physics.Intent{Velocity: geom.FromAngle(p.Internal.Heading).Scale(6)}
		if server.Rand.IntN(60) == 0 {
			p.Internal.Heading = 6.283 * server.Rand.Float64()
		}
		if server.Rand.IntN(300) == 0 {
			intent.Jump = 5
		}
		if p.Global.Position.Y < p.Internal.Home.Y-20 { // one that has run off the edge would cost nothing
			p.Global.Position = p.Internal.Home
		}
		moves++
		if space.Move(t, p.ID, intent).Blocked {
			blocked++
		}
		if p.Internal.Grounded {
			grounded++
		}
	}
	step, _ := serve(sessioncore.Rules{
		Parts: []sessioncore.Part{space, people.With(sessioncore.Behavior[person, legs]{Tick: run})},
		Start: func(server *sessioncore.Authority) {
			for _, feet := range places[:count] {
				people.Spawn(server, 0, person{feet}, legs{Home: feet})
			}
		},
	})
	step(ticks)
	var before, after runtime.MemStats
	times := medians(ticks, func() time.Duration {
		runtime.ReadMemStats(&before)
		took := timed(func() { step(ticks) })
		runtime.ReadMemStats(&after)
		return took
	})
	fmt.Printf("%-24s %7.0f µs a tick, and %d allocations in %d ticks; on the ground in %d%% of moves, and at a wall in %d%%\n",
		"64 characters", times[0], after.Mallocs-before.Mallocs, ticks, 100*grounded/moves, 100*blocked/moves)
}
