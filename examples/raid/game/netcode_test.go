package game_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/raid/bot"
	"github.com/tickhall/tickhall/examples/raid/game"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestALoneRaiderWhoRunsJumpsAndRidesIsSeldomCorrected(t *testing.T) {
	m := simtest.New(t, game.Game, simtest.Config{Seed: 1, Server: unguarded})
	p := m.Join(sessioncore.Seat{}, distant)
	play := bot.Pilot(p.Stage, rand.New(rand.NewPCG(1, 1)))
	game.Controls.Collect(p.Stage, func() game.Input {
		in := play()
		in.Move = in.Move.Scale(2) // flat out
		in.Jump = in.Jump || p.Stage.Stats().PredictedTick%90 == 0
		return in
	})
	jumpsOnLift := 0
	m.AfterTick = func() {
		id, r, _ := game.Raiders.OwnedBy(m.Server, p.ID)
		if gear, _ := game.Raiders.Internal(m.Server, id); r.Riding != 0 && gear.Motion.Velocity.Y > 6.5 {
			jumpsOnLift++
		}
	}
	if result := playOut(m); result.Players[0].Rank != 1 || jumpsOnLift == 0 {
		t.Fatalf("the result is %+v, after %d jumps on the lift", result, jumpsOnLift)
	}
	stats := p.Stage.Stats()
	t.Logf("%d corrections in %d snapshots", stats.Corrections, stats.Snapshots)
	if 100*stats.Corrections >= stats.Snapshots {
		t.Errorf("that is 1%% or more. The last causes: %+v", p.Stage.Mispredictions())
	}
}

// A brute that crosses the view is over a metre from where it is drawn, and its head is much smaller than that.
func TestAShotHitsTheHeadThatIsDrawn(t *testing.T) {
	m := simtest.New(t, game.Game, simtest.Config{Seed: 1})
	joinBot(m, 1) // whom the guards run at
	sniper := m.Join(sessioncore.Seat{}, simtest.Link{RTT: 200 * time.Millisecond})
	follow := bot.Pilot(sniper.Stage, rand.New(rand.NewPCG(1, 1)))
	shots, heads := 0, 0
	game.Controls.Collect(sniper.Stage, func() game.Input {
		eye := raiderOf(sniper.Stage, sniper).Position.Add(geom.Vec3{Y: game.EyeHeight})
		if eye.Z < 9 {
			return game.Input{Move: follow().Move.Scale(0.7)}
		}
		for id, drawn := range game.Guards.All(sniper.Stage) {
			head := drawn.Position.Add(geom.Vec3{Y: game.EyeHeight + game.HeadRadius/2})
			truth, alive := game.Guards.Get(m.Server, id)
			aside := truth.Position.Sub(drawn.Position).Cross(head.Sub(eye).Normalize()).Len()
			hit, _ := game.Space.In(sniper.Stage).Only(^game.RaiderLayer).Ray(eye, head)
			if alive && truth.Health > 60 && hit.Entity == id && aside > 2*game.HeadRadius {
				in := aimAt(sniper, head)
				in.Rifle = shots < 3
				return in
			}
		}
		return game.Input{}
	})
	game.Fired.On(sniper.Stage, func(t *sessioncore.Tick, source sessioncore.EntityID, _ game.Shot) {
		if owner, _ := t.Owner(source); owner == sniper.ID {
			shots++
		}
	})
	game.Struck.On(sniper.Stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, s game.Strike) {
		if s.By == sniper.ID && s.Head {
			heads++
		}
	})
	m.RunUntil(time.Minute, func() bool { return shots >= 3 })
	m.Run(time.Second)
	if heads != shots {
		t.Errorf("%d of %d shots hit a head", heads, shots)
	}
}

// flying counts the crates that are on their way up.
func flying(world sessioncore.Reader) (count int) {
	for _, crate := range game.Crates.All(world) {
		if crate.Body.Velocity.Y > 1 {
			count++
		}
	}
	return count
}

func TestARaidSurvivesAHandOffAndAKillWithCratesInTheAir(t *testing.T) {
	m := simtest.New(t, game.Game, simtest.Config{Seed: 1})
	p := m.Join(sessioncore.Seat{}, distant)
	m.Run(2 * time.Second)
	// blast fires at the highest crate nearby, and returns with a checkpoint of the moment when that is thrown up.
	blast := func() []byte {
		game.Controls.Collect(p.Stage, func() game.Input {
			var target geom.Vec3
			for _, crate := range game.Crates.Near(p.Stage, raiderOf(p.Stage, p).Position, 12) {
				if crate.Position.Y > target.Y {
					target = crate.Position
				}
			}
			in := aimAt(p, target)
			in.Scattergun = true
			return in
		})
		m.RunUntil(10*time.Second, func() bool { return flying(m.Server) > 0 })
		return m.Checkpoint()
	}

	blast()
	before := m.Server.Hash()
	m.HandOff()
	if m.Server.Hash() != before || flying(m.Server) == 0 {
		t.Fatal("the hand-off has changed the match")
	}
	m.Run(2 * time.Second)
	m.Verify()

	checkpoint := blast()
	before = m.Server.Hash()
	m.Run(300 * time.Millisecond)
	m.Recover(checkpoint)
	if m.Server.Hash() != before || flying(m.Server) == 0 {
		t.Fatal("the recovery has changed the match")
	}
	game.Controls.Collect(p.Stage, func() game.Input { return game.Input{} })
	m.Converge()
	m.RunUntil(15*time.Second, func() bool {
		for _, crate := range game.Crates.All(p.Stage) {
			if !crate.Body.Asleep {
				return false
			}
		}
		return true
	})

	pilot(p, rand.New(rand.NewPCG(1, 1)))
	m.RunUntil(time.Minute, func() bool { return raiderOf(p.Stage, p).Kills > 0 })
}
