// Package ball is a second sample game: car football for two to four. Every client predicts the ball and all the
// cars, so that a touch shows at once and where the player saw it. The arena, in contrast, predicts only what a
// player owns and shows the rest in the past.
//
//	go run ./examples/ball/cmd/ball dev
//
// Distances are in metres and times in seconds. The pitch is centred on the origin, and team 0 attacks towards +X.
package ball

import (
	_ "embed"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Game is the rules.
var Game = sessioncore.MustGame(sessioncore.Rules{
	Name:    "ball",
	Version: "1",
	Parts: []sessioncore.Part{
		Controls,
		// The cars move first, and the ball then answers to where they are.
		Cars.With(sessioncore.Behavior[Car, Tank]{Tick: drive, PredictedBy: sessioncore.ByEveryone}),
		Balls.With(sessioncore.Behavior[Ball, none]{Tick: roll, PredictedBy: sessioncore.ByEveryone}),
		Boards, Touched, Scored,
	},
	Start: start,
	Join:  join,
	Tick:  referee,
})

// Queues is the game's queue file.
//
//go:embed queues.yaml
var Queues []byte

type none struct{}

// Ball is what the cars push. Its velocity is global, as every client simulates it.
type Ball struct {
	Position geom.Vec2 `net:"min=-64,max=64,step=1/512,interpolate"`
	Velocity geom.Vec2 `net:"min=-64,max=64,step=1/256"`
	// LastTouch is whose car hit it last.
	LastTouch sessioncore.PlayerID
}

// Touch is a car hitting the ball, for a sound and a spark.
type Touch struct {
	Speed float64 `net:"min=0,max=64,step=1/4"`
}

var (
	// Balls has the one ball, which the server owns.
	Balls = sessioncore.NewClass[Ball, none]("ball")
	// Touched fires on each client as it predicts the touch. Its source is the car.
	Touched = sessioncore.NewEvent[Touch]("touched")
)

// BallRadius is the ball's size.
const BallRadius = 1.5

const (
	ballTopSpeed = 45
	ballFriction = 4 // m/s²
	ballBounce   = 0.8
	// softestTouch is the closing speed below which a car dribbles in silence.
	softestTouch = 2
)

func roll(t *sessioncore.Tick, e sessioncore.Entity[Ball, none]) {
	b := e.Global
	b.Velocity = b.Velocity.Sub(b.Velocity.ClampLen(ballFriction * t.DeltaTime))
	b.Position = b.Position.Add(b.Velocity.Scale(t.DeltaTime))
	for id, car := range Cars.All(t) {
		normal, overlap := contact(car.Position, b.Position, CarRadius+BallRadius)
		if overlap <= 0 {
			continue
		}
		closing := max(0, car.Velocity.Sub(b.Velocity).Dot(normal))
		b.Position = b.Position.Add(normal.Scale(overlap))
		b.Velocity = b.Velocity.Add(normal.Scale(closing * (1 + ballBounce))).ClampLen(ballTopSpeed)
		b.LastTouch, _ = t.Owner(id)
		if closing > softestTouch {
			Touched.Emit(t, id, Touch{Speed: closing})
		}
	}
	confine(&b.Position, &b.Velocity, BallRadius, ballBounce)
}
