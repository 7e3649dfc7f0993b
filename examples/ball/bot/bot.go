// Package bot plays the ball game from what its stage shows.
package bot

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/examples/ball"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// New puts a driver on a stage. It has nothing to do between frames.
func New(stage *sessioncore.Stage, random *rand.Rand) func(*clientsdk.Match, time.Duration) {
	var held ball.Input
	wait := 0
	ball.Controls.Collect(stage, func() ball.Input {
		// Like a person, it changes its mind about ten times a second.
		wait--
		if wait <= 0 {
			held, wait = decide(stage), 1+stage.TickRate()/15+random.IntN(1+stage.TickRate()/15)
		}
		return held
	})
	return nil
}

// decide drives to the side of the ball that is away from the opponents' goal, and then through it.
func decide(stage *sessioncore.Stage) ball.Input {
	_, car, seated := ball.Cars.OwnedBy(stage, stage.Self())
	_, b, inPlay := ball.Balls.OwnedBy(stage, 0)
	if !seated || !inPlay {
		return ball.Input{}
	}
	distance := car.Position.Dist(b.Position)
	ahead := b.Position.Add(b.Velocity.Scale(min(distance/20, 0.5)))
	shot := ball.GoalOf(1 - car.Team).Sub(ahead).Normalize()
	target := ahead.Sub(shot.Scale(geom.Clamp(distance/2, ball.BallRadius, 8)))
	turn := geom.WrapAngle(target.Sub(car.Position).Angle() - car.Rotation.Yaw())
	in := ball.Input{Throttle: 1, Steer: 2 * turn, Boost: math.Abs(turn) < 0.3 && distance > 6}
	if math.Abs(turn) > 1 && distance < 10 {
		in.Throttle = 0.5
	}
	return in
}
