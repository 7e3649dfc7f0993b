// Package guide is the game that docs/authors/guide.md builds, a feature at a time. A test holds that page to this code.
package guide

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type Body struct { // global: all who see the entity
	Position geom.Vec2 `net:"min=-64,max=64,step=1/256,interpolate"`
	Tagged   uint8
}

type Gear struct { // internal: the server and the owner
	Cooldown  uint8
	Bag       []uint16 `net:"len=8"`
	Suspicion int32    `net:"server"` // the server alone
}

type Input struct {
	Move       geom.Vec2 `net:"min=-1,max=1,step=1/8"`
	Aim        geom.Vec2 `net:"min=-64,max=64,step=1/64"`
	Zap, Throw bool
}

type Runner = sessioncore.Entity[Body, Gear]

var (
	Runners  = sessioncore.NewClass[Body, Gear]("runner")
	Controls = sessioncore.NewInput[Input]()
)

func stepRunner(t *sessioncore.Tick, r Runner) {
	in := Controls.Of(t, r.Owner)
	r.Global.Position = r.Global.Position.Add(in.Move.Scale(7 * t.DeltaTime))
	keepInside(t, r)
	switch {
	case r.Internal.Cooldown > 0:
		r.Internal.Cooldown--
	case in.Zap:
		zap(t, r, in.Aim)
	case in.Throw:
		throw(t, r, in.Aim)
	}
}

func checkInput(in Input) Input {
	in.Move = in.Move.ClampLen(1) // or a diagonal would be faster
	return in
}

var Game = sessioncore.MustGame(sessioncore.Rules{
	Name:    "tag",
	Version: "1",
	Parts: []sessioncore.Part{
		Controls.With(sessioncore.InputRules[Input]{Check: checkInput}),
		Runners.With(sessioncore.Behavior[Body, Gear]{Tick: stepRunner, Radius: 40, Priority: 4}),
		Balls.With(sessioncore.Behavior[Flight, struct{}]{Tick: stepBall}),
		Beacons.With(sessioncore.Behavior[Beam, struct{}]{Tick: turnBeacon}),
		Carts.With(cartBehavior), Lamps,
		Flags.With(flagBehavior), Zapped, Said, Say.With(say), tally,
		LoadBag.With(bagRules), Field.With(fieldRules), Lawns.With(lawnBehavior),
		Purse.With(purseRules), Pay.With(payRules), Paid,
	},
	Start: start, Tick: referee, Join: join, Leave: leave,
})

var tally = sessioncore.NewMatchState[struct{ Tags int }]("tally")

func referee(server *sessioncore.Authority) {
	passFlag(server)
	if tally.Of(server).Tags >= 50 {
		server.End(sessioncore.Result{Reason: "fifty tags"})
	}
}
