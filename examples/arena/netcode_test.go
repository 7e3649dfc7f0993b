package arena_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestTheArenaConvergesAndReplays(t *testing.T) {
	for seed := range uint64(4) {
		config := simtest.CheckConfig{Players: 8, Duration: 12 * time.Second}
		config.Seed, config.Server.Settings = seed, map[string]string{"map": []string{"foundry", "pit"}[seed%2]}
		if seed > 0 {
			config.Play = steer
		}
		if err := simtest.Check(arena.Game, config); err != nil {
			t.Error(err)
		}
	}
}

func TestAMinuteOfPlayIsCorrectedOnlyWhereTheServerStepsIn(t *testing.T) {
	for _, weapon := range []arena.Weapon{arena.Rifle, arena.Railgun, arena.Launcher} {
		m := quiet(t, "foundry", weapon)
		p := join(m, 0)
		shots, settled := heard(arena.Fired, p.Stage), len(p.Stage.Mispredictions())

		// Alone and without turrets, server-only code touches a fighter only to give it a pickup.
		steppedIn, taken := map[uint32]bool{}, map[sessioncore.EntityID]bool{}
		var dashing, blocked int
		last := p.body()
		m.AfterTick = func() {
			for id, pickup := range arena.Pickups.All(m.Server) {
				if pickup.Taken && !taken[id] {
					steppedIn[m.Server.Tick()], steppedIn[m.Server.Tick()+1] = true, true // a snapshot is two ticks
				}
				taken[id] = pickup.Taken
			}
			id, body, _ := arena.Fighters.OwnedBy(m.Server, p.ID)
			if body.Status.Dashing {
				dashing++
			}
			if gear, _ := arena.Fighters.Internal(m.Server, id); gear.Velocity.X != 0 && body.Position.X == last.Position.X {
				blocked++
			}
			last = body
		}
		random := rand.New(rand.NewPCG(uint64(weapon), 0))
		for range 120 {
			p.input = arena.Input{
				Move: geom.FromAngle(7 * random.Float64()), Aim: 6*random.Float64() - 3,
				Fire: random.IntN(4) > 0, Dash: random.IntN(3) == 0, Mark: random.IntN(9) == 0,
			}
			m.Run(time.Second / 2)
		}

		if len(*shots) < 20 || dashing < 100 || blocked < 100 {
			t.Errorf("weapon %d: too tame a minute: %d shots, %d ticks of dashing and %d against a wall", weapon, len(*shots), dashing, blocked)
		}
		for _, wrong := range p.Stage.Mispredictions()[settled:] {
			if !steppedIn[wrong.Tick] {
				t.Errorf("weapon %d: corrected without cause: %+v", weapon, wrong)
			}
		}
	}
}

func TestWhatIsUnderTheCrosshairIsHit(t *testing.T) {
	m, shooter, target := faceOff(t, arena.Rifle)
	shots, hits := heard(arena.Fired, shooter.Stage), heard(arena.Hurt, shooter.Stage)
	shooter.AfterFrame = func() {
		shooter.aimAt(target)
		shooter.input.Fire = len(*shots) < 8
	}
	for i := range 6 {
		target.input.Move.Y = float64(1 - i%2*2)
		m.Run(300 * time.Millisecond)
	}
	if len(*shots) != 8 || len(*hits) != 8 {
		t.Errorf("%d shots were shown and %d hit, want 8 of each", len(*shots), len(*hits))
	}
}

func TestARocketIsThereAtOnceAndStaysOne(t *testing.T) {
	m, shooter, target := faceOff(t, arena.Launcher)
	spawns := 0
	sessioncore.Present(shooter.Stage, arena.Projectiles, sessioncore.Visual[arena.Projectile, struct{}, int]{
		Spawn: func(*sessioncore.Tick, sessioncore.Shown[arena.Projectile, struct{}]) int { spawns++; return 0 },
	})
	shooter.input.Fire = true
	m.RunUntil(distant.RTT/3, func() bool { return spawns > 0 })
	shooter.input.Fire = false
	m.Run(2 * time.Second)
	if health := target.body().Health; spawns != 1 || health != arena.MaxHealth-arena.Launcher.Spec().Damage {
		t.Errorf("%d rockets were shown, and the target has %d health", spawns, health)
	}
}

func TestARespawnIsNotDrawnAsAMove(t *testing.T) {
	m, shooter, target := faceOff(t, arena.Railgun)
	kills, fell := heard(arena.Killed, shooter.Stage), target.body().Position
	shooter.input.Fire = true
	m.RunUntil(3*time.Second, func() bool { return len(*kills) > 0 })
	var drawn []geom.Vec2
	shooter.AfterFrame = func() {
		if _, body, ok := arena.Fighters.OwnedBy(shooter.Stage, target.ID); ok {
			drawn = append(drawn, body.Position)
		}
	}
	m.Run(4 * time.Second)
	home := target.body()
	if want := (arena.Kill{Killer: shooter.ID, Victim: target.ID, Weapon: arena.Railgun, Streak: 1}); (*kills)[0] != want || home.Status.Dead || home.Position == fell {
		t.Fatalf("the kill was %+v, and the victim is now %+v", *kills, home)
	}
	for _, at := range drawn {
		if at != fell && at != home.Position {
			t.Fatalf("the victim was drawn at %v, on the way from %v to %v", at, fell, home.Position)
		}
	}
	id, _, _ := arena.Fighters.OwnedBy(m.Server, shooter.ID)
	secret, _ := arena.Fighters.Internal(m.Server, id)
	if known, _ := arena.Fighters.Internal(shooter.Stage, id); secret.Streak != 1 || known.Streak != 0 {
		t.Errorf("the streak is %d on the server and %d on the client, want 1 and 0", secret.Streak, known.Streak)
	}
}

func TestDistantFightersAndEnemyBeaconsAreNotSent(t *testing.T) {
	m := quiet(t, "foundry", arena.Rifle)
	marker, friend, enemy := join(m, 0), join(m, 0), join(m, 1)
	marker.input.Mark = true
	m.Run(time.Second)
	for _, c := range []struct {
		viewer *player
		want   bool
	}{{friend, true}, {enemy, false}} {
		stage := c.viewer.Stage
		if shows(stage, arena.Fighters, marker.ID) != c.want || shows(stage, arena.Beacons, marker.ID) != c.want || !shows(stage, arena.Cards, marker.ID) {
			t.Errorf("player %d should see the card, and the fighter and the beacon only if %v", c.viewer.ID, c.want)
		}
	}
}

func TestTheOrbPassesToAPlayerAndBack(t *testing.T) {
	m := quiet(t, "pit", arena.Rifle)
	taker, other := join(m, 0), join(m, 1)
	taker.walk(arena.Tile{X: 2, Y: 2}, arena.Tile{X: 10, Y: 2}, arena.Tile{X: 10, Y: 5})
	id, _, owned := arena.Orbs.OwnedBy(other.Stage, taker.ID)
	power, _ := arena.Orbs.Internal(taker.Stage, id)
	if _, leaked := arena.Orbs.Internal(other.Stage, id); !owned || power.Left == 0 || leaked {
		t.Fatalf("owned: %v, power: %v, known to the other player: %v", owned, power, leaked)
	}
	m.Server.Remove(taker.ID, "quit")
	m.Run(time.Second)
	if _, orb, back := arena.Orbs.OwnedBy(other.Stage, 0); !back || orb.Position != orb.Home {
		t.Errorf("after its carrier left, the orb is %+v", orb)
	}
}
