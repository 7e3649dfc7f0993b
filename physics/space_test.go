package physics_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

const distant = 150 * time.Millisecond

func TestQueriesFindEntitiesByLayer(t *testing.T) {
	w := play(t, floor())
	p := w.join(0)
	crate, zone := w.drop(crates, thing{Position: v(5, 0.5, 0)}), w.place(zones, platform{Position: v(-1, 1, 0)})
	scene := w.space.In(w.Server)
	ray := func(s physics.Scene, from, to vec) physics.Hit {
		hit, _ := s.Ray(from, to)
		return hit
	}
	sweep, _ := scene.Except(p.body).Sweep(physics.Box(0.2, 0.2, 0.2), geom.At(v(0, 0.5, 0)), v(9, 0.5, 0))
	for name, c := range map[string]struct {
		got      physics.Hit
		entity   sessioncore.EntityID
		layer    physics.Layers
		distance float64
	}{
		"through a trigger": {ray(scene, v(-9, 0.5, 0), v(99, 0.5, 0)), p.body, physics.CharacterLayer, 8.6},
		"except the person": {ray(scene.Except(p.body), v(-9, 0.5, 0), v(9, 0.5, 0)), crate, physics.BodyLayer, 13.5},
		"from inside":       {ray(scene, v(0, 0.5, 0), v(9, 0.5, 0)), crate, physics.BodyLayer, 4.5},
		"at the head":       {ray(scene, v(0, 9, 0), v(0, -9, 0)), p.body, headLayer, 6.8},
		"only the level":    {ray(scene.Only(physics.LevelLayer), v(0, 9, 0), v(0, -9, 0)), 0, physics.LevelLayer, 9},
		"not the level":     {ray(scene.Only(physics.BodyLayer), v(0, 9, 0), v(0, -9, 0)), 0, 0, 0},
		"a sweep":           {sweep, crate, physics.BodyLayer, 4.4},
	} {
		near(t, name, c.got.Distance, c.distance, 0.002)
		if c.got.Entity != c.entity || c.got.Layer != c.layer {
			t.Errorf("%s: %+v", name, c.got)
		}
	}
	expect := func(got []sessioncore.EntityID, want ...sessioncore.EntityID) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("found %v, and not %v", got, want)
		}
	}
	expect(slices.Collect(scene.Overlaps(physics.Sphere(3), geom.At(v(0, 1, 0)))), 0, p.body, zone)
	expect(slices.Collect(scene.Touching(zone)), p.body)
	expect(slices.Collect(scene.Only(physics.TriggerLayer).Touching(p.body)), zone)
	w.teleport(p, v(2, 0, 0))
	expect(slices.Collect(w.space.In(w.Server).Touching(zone)))
}

func TestAShotMeetsWhatTheShooterSaw(t *testing.T) {
	w := play(t, floor())
	p := w.join(distant)
	door := w.place(platforms, platform{Position: v(10, 2, -10), Velocity: v(0, 0, 8)})
	w.wait(1)
	eye := v(10, 1.5, -30)
	var drawn physics.Hit
	controls.Collect(p.Stage, func() input {
		if drawn.Entity != 0 {
			return input{}
		}
		drawn, _ = w.space.In(p.Stage).Ray(eye, v(10, 1.5, 30))
		return input{Jump: true}
	})
	var judged, present physics.Hit
	w.always = func(server *sessioncore.Authority) {
		if controls.Of(server, p.ID).Jump {
			judged, _ = w.space.SeenBy(server, p.ID).Ray(eye, v(10, 1.5, 30))
			present, _ = w.space.In(server).Ray(eye, v(10, 1.5, 30))
		}
	}
	w.wait(1)
	near(t, "the distance in the rewound world", judged.Distance, drawn.Distance, 0.03)
	if judged.Entity != door || present.Distance < drawn.Distance+1 {
		t.Errorf("drawn %+v, judged %+v, and at present %+v", drawn, judged, present)
	}
}

func TestARiderIsCarriedAndNeverCorrected(t *testing.T) {
	w := play(t, new(builder))
	lift := w.place(platforms, platform{})
	p := w.join(distant)
	w.do(func(server *sessioncore.Authority) {
		e, _ := platforms.Edit(server, lift)
		e.Global.Velocity = v(1.3, -2.2, 0.7)
	})
	w.wait(1)
	before := p.Stage.Stats().Corrections
	for i := range 40 {
		p.input = input{Move: geom.FromAngle(float64(i) * 2.1).Scale(0.5), Jump: i%7 == 0}
		w.wait(0.25)
	}
	p.input = input{}
	w.wait(2)
	near(t, "the rider's height over the lift", w.at(p.body).Y-w.at(lift).Y, 0, 0.002)
	if corrections := p.Stage.Stats().Corrections - before; corrections > 0 {
		t.Errorf("%d corrections, the last for %+v", corrections, p.Stage.Mispredictions())
	}
	p.Move.X = 1
	w.wait(2)
	if state, _ := people.Get(w.Server, p.body); state.Riding != 0 {
		t.Error("it has walked off, and still rides")
	}
}

func TestATurningPlatformCarriesItsRiderRound(t *testing.T) {
	w := play(t, new(builder))
	lift := w.place(platforms, platform{Position: v(1, 0, 0)})
	p := w.join(0)
	w.do(func(server *sessioncore.Authority) {
		e, _ := platforms.Edit(server, lift)
		e.Global.Turning = 3.14159
	})
	w.wait(1)
	near(t, "its distance from the far side", w.at(p.body).Dist(v(2, 0, 0)), 0, 0.11)
}

func TestASolidPushesACharacterButNotThroughAWall(t *testing.T) {
	w := play(t, floor().sheet(v(3, 0, -9), v(0, 9, 0), v(0, 0, 18), 1))
	p := w.join(0)
	w.place(platforms, platform{Position: v(-3, 1.5, 0), Velocity: v(3, 0, 0)})
	w.wait(1)
	near(t, "X as it is pushed", w.at(p.body).X, 2.4, 0.11)
	w.wait(3)
	if at := w.at(p.body); at.X > 2.61 || at.Y < -0.01 {
		t.Errorf("it was pushed to %v", at)
	}
}

func TestAPlayerPushesACrateAndPredictsThat(t *testing.T) {
	w := play(t, tiles())
	p := w.join(distant)
	crate, anvil := w.drop(crates, thing{Position: v(2, 0.5, 0)}), w.drop(anvils, thing{Position: v(12, 0.5, 0)})
	w.wait(2)
	before := p.Stage.Stats().Corrections
	p.Move.X = 0.5
	w.wait(3)
	near(t, "X of the crate", w.at(crate).X, 7.8, 0.5)
	near(t, "Y of the crate", w.at(crate).Y, 0.5, 0.003)
	if corrections := p.Stage.Stats().Corrections - before; corrections > 0 {
		t.Errorf("%d corrections, for %+v", corrections, p.Stage.Mispredictions())
	}
	w.wait(4)
	near(t, "X of the anvil, which is too heavy", w.at(anvil).X, 12, 0.05)
	near(t, "X of the crate against it", w.at(crate).X, 11, 0.05)
}

func TestCharactersBlockEachOther(t *testing.T) {
	w := play(t, floor())
	ann, bob := w.join(0), w.join(0)
	ann.Move.Y = 1
	w.wait(1)
	near(t, "the distance between them", w.at(ann.body).Dist(w.at(bob.body)), 0.8, 0.01)
	w.teleport(ann, w.at(bob.body))
	ann.Move.Y = 0
	w.wait(1)
	if apart := w.at(ann.body).Dist(w.at(bob.body)); apart < 0.79 {
		t.Errorf("put in one place, they stay %v apart", apart)
	}
}

func TestAGameWithPhysicsIsSound(t *testing.T) {
	w := newWorld(junkyard(seeded(3)), true)
	w.start = func(server *sessioncore.Authority) {
		scatter(server, 3, 12, 8)
		platforms.Spawn(server, 0, platform{Position: v(3, 0, 0), Velocity: v(0, 0.25, 0), Turning: 0.5}, nothing{})
	}
	for seed := range uint64(2) {
		if err := simtest.Check(w.game, simtest.CheckConfig{Config: simtest.Config{Seed: seed}}); err != nil {
			t.Error(err)
		}
	}
}

func TestAWrongDeclarationNamesItsRemedy(t *testing.T) {
	type coarse struct {
		Position vec `net:"min=-64,max=64,step=1/256"`
		physics.CharacterState
	}
	type unturned struct {
		Position vec
		Motion   physics.BodyState
	}
	cube := physics.Body{Shape: physics.Box(1, 1, 1)}
	for remedy, declare := range map[string]func(){
		"step=1/1024":            func() { physics.Characters(sessioncore.NewClass[coarse, nothing]("c"), physics.Character{}) },
		"physics.CharacterState": func() { physics.Characters(crates, physics.Character{}) },
		"physics.BodyState":      func() { physics.Bodies(people, cube) },
		"Upright":                func() { physics.Bodies(sessioncore.NewClass[unturned, nothing]("u"), cube) },
		"vector Position":        func() { physics.Solids(sessioncore.NewClass[input, nothing]("i"), physics.Collider{Shape: cube.Shape}) },
		"in radians":             func() { physics.Characters(people, physics.Character{MaxSlope: 45}) },
		"a hitbox":               func() { physics.NewSpace(nil, physics.Bodies(crates, cube), physics.Bodies(crates, cube)) },
		"twice its radius":       func() { physics.Capsule(1, 1) },
		"from 0.001":             func() { physics.Box(1, 0, 1) },
		"Gravity is -9.81":       func() { physics.Characters(people, physics.Character{Gravity: -9.81}) },
		"Bounce":                 func() { physics.Bodies(crates, physics.Body{Shape: cube.Shape, Bounce: 2}) },
	} {
		func() {
			defer func() {
				if said := fmt.Sprint(recover()); !strings.Contains(said, remedy) {
					t.Errorf("%q lacks %q", said, remedy)
				}
			}()
			declare()
		}()
	}
}

func TestAShortRayFindsWhatHasJustMovedAtFullSpeed(t *testing.T) {
	w := newWorld(floor(), false).begin(t, 10)
	ball := w.drop(balls, moving(v(0, 50, 0), v(120, 0, 0)))
	w.do(func(server *sessioncore.Authority) {
		at := w.at(ball)
		if hit, _ := w.space.In(server).Ray(at.Add(v(0, 1, 0)), at); at.X < 11 || hit.Entity != ball {
			t.Errorf("the ball is at %v, and a ray there hits %d", at, hit.Entity)
		}
	})
}
