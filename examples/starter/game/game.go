// Package game is the rules: stand on the hill to score. The same code runs on the server, in the bots and in the
// browser. Distances are in metres.
package game

import (
	_ "embed"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

//go:generate go tool protogen game.proto

// Input is what a player sends on every tick. The tags say how each field travels.
type Input struct {
	Move   geom.Vec2 `net:"min=-1,max=1,step=1/8"`
	Sprint bool
}

// Body is what everybody sees of a runner.
type Body struct {
	Position geom.Vec2 `net:"min=-20,max=20,step=1/256,interpolate"`
	Hue      uint16    `net:"max=359"`
	Score    uint16
}

// Gear is what only the runner's player and the server know.
type Gear struct {
	// Fatigue is in seconds of sprinting.
	Fatigue float64 `net:"min=0,max=1,step=1/1024"`
}

type runner = sessioncore.Entity[Body, Gear]

// The game's parts.
var (
	Controls = sessioncore.NewInput[Input]()
	Runners  = sessioncore.NewClass[Body, Gear]("runner")
	Paint    = sessioncore.NewMethod[*PaintRequest, *PaintResponse]("/game.v1.GameService/Paint")
)

// Game gives the parts their behaviour.
var Game = sessioncore.MustGame(sessioncore.Rules{
	Name:    "starter",
	Version: "1", // raise it when the rules change
	Parts: []sessioncore.Part{
		Controls,
		Runners.With(sessioncore.Behavior[Body, Gear]{Tick: step}),
		Paint.With(paint),
	},
	Join: join,
	Tick: referee,
})

// Queues says how the lobby makes matches.
//
//go:embed queues.yaml
var Queues []byte

// The game's figures.
const (
	HillRadius   = 4
	startRadius  = 18
	FieldWidth   = 2*startRadius + 8
	walkSpeed    = 5
	sprintSpeed  = 10
	matchSeconds = 60
)

// step runs on the server, and ahead of it on the player's own client.
func step(t *sessioncore.Tick, r runner) {
	in := Controls.Of(t, r.Owner)
	speed := float64(walkSpeed)
	if !in.Sprint {
		r.Internal.Fatigue -= t.DeltaTime // the tag stops it at 0
	} else if r.Internal.Fatigue < 1 {
		r.Internal.Fatigue += t.DeltaTime
		speed = sprintSpeed
	}
	r.Global.Position = r.Global.Position.Add(in.Move.ClampLen(1).Scale(speed * t.DeltaTime))
	if r.Global.Position.Len() < HillRadius && int(t.Number)%t.TickRate() == 0 {
		r.Global.Score++
	}
}

// join and the functions below run on the server alone.
func join(server *sessioncore.Authority, id sessioncore.PlayerID) {
	if player, _ := server.Player(id); !player.Spectator {
		Runners.Spawn(server, id, Body{Position: startingPoint(server), Hue: uint16(id * 137 % 360)}, Gear{})
	}
}

func startingPoint(server *sessioncore.Authority) geom.Vec2 {
	return geom.FromAngle(float64(server.Rand.IntN(360))).Scale(startRadius)
}

// paint answers a gRPC method, inside a tick.
func paint(server *sessioncore.Authority, caller sessioncore.PlayerID, request *PaintRequest) (*PaintResponse, error) {
	id, _, _ := Runners.OwnedBy(server, caller)
	r, ok := Runners.Edit(server, id)
	if !ok {
		return nil, sessioncore.Refuse(sessioncore.CodeFailedPrecondition, "only a player has a runner to paint")
	}
	if request.Hue > 359 {
		return nil, sessioncore.Refuse(sessioncore.CodeInvalidArgument, "a hue is from 0 to 359")
	}
	r.Global.Hue = uint16(request.Hue)
	return &PaintResponse{}, nil
}

func referee(server *sessioncore.Authority) {
	if int(server.Number) < matchSeconds*server.TickRate() {
		return
	}
	result := sessioncore.Result{Reason: "time is up"}
	for id, body := range Runners.All(server) {
		line := sessioncore.PlayerResult{Rank: 1, Score: int64(body.Score)}
		line.Player, _ = server.Owner(id)
		for _, other := range Runners.All(server) {
			if other.Score > body.Score {
				line.Rank++
			}
		}
		result.Players = append(result.Players, line)
	}
	server.End(result)
}
