// Package bot plays as any client does: it reads its stage, and acts through inputs and requests.
package bot

import (
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/examples/starter/game"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// New puts a bot on a stage, and returns what is to run on each frame.
func New(stage *sessioncore.Stage, random *rand.Rand) func(*clientsdk.Match, time.Duration) {
	var goal geom.Vec2
	game.Controls.Collect(stage, func() game.Input {
		_, me, _ := game.Runners.OwnedBy(stage, stage.Self())
		way := goal.Sub(me.Position)
		if way.Len() < 1 {
			goal = geom.FromAngle(7 * random.Float64()).Scale(2 * game.HillRadius * random.Float64())
		}
		in := game.Input{Move: way.Normalize(), Sprint: way.Len() > 8}
		return in
	})

	wait := 2 * time.Second
	return func(match *clientsdk.Match, elapsed time.Duration) {
		wait -= elapsed
		if wait < 0 {
			wait = 8 * time.Second
			// It fails only once the match has ended.
			_ = clientsdk.Request(match, game.Paint, &game.PaintRequest{Hue: random.Uint32N(360)}, nil)
		}
	}
}
