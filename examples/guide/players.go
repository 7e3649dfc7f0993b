package guide

import (
	"context"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func start(server *sessioncore.Authority) {
	Flags.Spawn(server, 0, Flag{Position: geom.Vec2{Y: 10}}, struct{}{})
	Beacons.Spawn(server, 0, Beam{}, struct{}{})
	addCart(server)
	server.SetBackfill(true)
	Lawns.Spawn(server, 0, Grass{}, struct{}{})
}

func join(server *sessioncore.Authority, player sessioncore.PlayerID) {
	seat, _ := server.Seat(player)
	if seat.Spectator {
		server.Follow(player, 1)
		return
	}
	server.HoldJoin(player)
	if err := LoadBag.Start(server, Who{player, seat.Account}); err != nil {
		server.Kick(player, "the match is too busy; try again")
	}
}

func leave(server *sessioncore.Authority, player sessioncore.PlayerID) {
	if id, _, ok := Flags.OwnedBy(server, player); ok {
		server.SetOwner(id, 0) // what a player still owns is destroyed after this
	}
}

type Who struct {
	Player  sessioncore.PlayerID
	Account string
}

var LoadBag = sessioncore.NewJob[Who, []uint16]("load-bag")

var bagRules = sessioncore.JobRules[Who, []uint16]{
	Run: func(_ context.Context, _ sessioncore.JobInfo, _ Who) ([]uint16, error) {
		return []uint16{1, 2}, nil // ask your database here
	},
	Done: func(server *sessioncore.Authority, who Who, bag []uint16, err error) {
		if _, seated := server.Player(who.Player); err != nil || !seated {
			server.Kick(who.Player, "your bag could not be loaded; try again")
			return
		}
		Runners.Spawn(server, who.Player, Body{}, Gear{Bag: bag})
		server.FinishJoin(who.Player)
	},
}
