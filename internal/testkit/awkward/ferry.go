package awkward

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Wishes is the input of [Crossing].
type Wishes struct {
	// Predict has the player chosen to predict the ferry.
	Predict bool
	// Leave moves the player to the queue that the setting "next" names.
	Leave bool
}

// Ferry never stands still.
type Ferry struct {
	Position geom.Vec3 `net:"min=-512,max=512,step=1/256,interpolate"`
}

// Passenger stands 2 m above its ferry.
type Passenger struct {
	Position geom.Vec3            `net:"min=-512,max=512,step=1/256,interpolate"`
	On       sessioncore.EntityID `net:"parent"`
}

var (
	wishes     = sessioncore.NewInput[Wishes]()
	ferries    = sessioncore.NewClass[Ferry, struct{}]("ferry")
	passengers = sessioncore.NewClass[Passenger, struct{}]("passenger")
	onwards    = sessioncore.NewMove[struct{}]("onwards")
)

// Crossing is a game with a parent, chosen prediction and moves. Each of its matches gives out the same entity ids.
var Crossing = sessioncore.MustGame(sessioncore.Rules{
	Name: "crossing", Version: "1",
	Parts: []sessioncore.Part{
		wishes, passengers, onwards,
		ferries.With(sessioncore.Behavior[Ferry, struct{}]{PredictedBy: sessioncore.ByChosen, Tick: sail}),
	},
	Start: func(server *sessioncore.Authority) { ferries.Spawn(server, 0, Ferry{}, struct{}{}) },
	Join: func(server *sessioncore.Authority, player sessioncore.PlayerID) {
		ferry, _, _ := ferries.OwnedBy(server, 0)
		passengers.Spawn(server, player, Passenger{Position: geom.Vec3{Y: 2}, On: ferry}, struct{}{})
	},
	Tick: grantWishes,
})

func sail(t *sessioncore.Tick, ferry sessioncore.Entity[Ferry, struct{}]) {
	ferry.Global.Position.X += t.DeltaTime
}

func grantWishes(server *sessioncore.Authority) {
	ferry, _, _ := ferries.OwnedBy(server, 0)
	next := sessioncore.Destination{Queue: server.Setting("next")}
	for player := range server.Players() {
		wish := wishes.Of(server.Tick, player.ID)
		server.SetPredicted(ferry, player.ID, wish.Predict)
		if wish.Leave && next.Queue != "" && !server.InTransit(player.ID) {
			_ = onwards.Start(server, next, map[sessioncore.PlayerID]struct{}{player.ID: {}}) // the next tick tries again
		}
	}
}
