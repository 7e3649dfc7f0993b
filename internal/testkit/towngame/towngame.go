// Package towngame is the smallest game that exercises rooms, moves, persistent worlds and spectators. A town starts with
// coins in its chest, which pass to pockets and purses, so their sum shows whether any was lost or doubled.
package towngame

import (
	"errors"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Coins is how many a match with the setting "town" starts with.
const Coins = 10_000

// Chest is the one entity of its class.
type Chest struct {
	Coins int
	// Tick is the match's own, so a spectator's chest shows how far behind they are.
	Tick uint32
}

// Pocket is a player's own entity, which nobody else sees.
type Pocket struct{ Coins int }

// Stone is there to make a world large.
type Stone struct {
	Position geom.Vec3 `net:"min=-512,max=512,step=1/64"`
	Rotation geom.Quat
	Kind     uint8
}

// News tells a player what has become of an order.
type News struct {
	Text string `net:"len=200"`
}

type deposit struct {
	Player sessioncore.PlayerID
	Coins  int
}

type none = struct{}

// The game's parts.
var (
	Chests  = sessioncore.NewClass[Chest, none]("chest")
	Pockets = sessioncore.NewClass[Pocket, none]("pocket")
	Stones  = sessioncore.NewClass[Stone, none]("stone")
	Purse   = sessioncore.NewDocument[int]("purse")
	Told    = sessioncore.NewEvent[News]("told")
	// Do takes one of the orders that obey lists.
	Do = sessioncore.NewMethod[*wrapperspb.StringValue, *wrapperspb.StringValue]("/town.Game/Do")

	travel = sessioncore.NewMove[Pocket]("travel")
	bank   = sessioncore.NewChange[deposit]("bank")
)

// Rules are apart from Game so that a test can make a later version.
var Rules = sessioncore.Rules{
	Name: "town", Version: "1",
	Parts: []sessioncore.Part{
		Chests, Stones.With(sessioncore.Behavior[Stone, none]{Radius: 20}), Told, Do.With(obey),
		Pockets.With(sessioncore.Behavior[Pocket, none]{VisibleTo: sessioncore.OwnerOnly, PredictedBy: sessioncore.ByNobody}),
		Purse.With(sessioncore.DocumentRules[int]{OwnerReads: true}),
		travel.With(sessioncore.MoveRules[Pocket]{Done: travelled}),
		bank.With(sessioncore.ChangeRules[deposit]{
			Apply: func(tx *sessioncore.Transaction, d deposit) error {
				*Purse.Edit(tx, d.Player) += d.Coins
				return nil
			},
			Done: func(server *sessioncore.Authority, d deposit, err error) { tell(server, d.Player, "banked", err) },
		}),
	},
	Start: func(server *sessioncore.Authority) {
		var chest Chest
		if server.Setting("town") != "" {
			chest.Coins = Coins
		}
		Chests.Spawn(server, 0, chest, none{})
	},
	Tick: func(server *sessioncore.Authority) { chestOf(server).Tick = server.Number },
	Join: func(server *sessioncore.Authority, player sessioncore.PlayerID) {
		carried, _ := travel.Carried(server, player)
		Pockets.Spawn(server, player, carried, none{})
	},
	Leave: emptyPocket,
	Ending: func(server *sessioncore.Authority, _ *sessioncore.Result) {
		for player := range server.Players() {
			emptyPocket(server, player.ID)
		}
	},
	Spectate: func(_ *sessioncore.World, s sessioncore.Spectator) (sessioncore.View, error) {
		if s.Delay > 0 {
			return sessioncore.ViewOfAll(), nil
		}
		return sessioncore.ViewOfPlayer(s.Wants), nil
	},
}

// Game is the rules, compiled.
var Game = sessioncore.MustGame(Rules)

func chestOf(server *sessioncore.Authority) *Chest {
	id, _, _ := Chests.OwnedBy(server, 0)
	chest, _ := Chests.Edit(server, id)
	return chest.Global
}

// pocketOf returns what a player who has yet to join has brought.
func pocketOf(server *sessioncore.Authority, player sessioncore.PlayerID) *Pocket {
	id, _, _ := Pockets.OwnedBy(server, player)
	if pocket, joined := Pockets.Edit(server, id); joined {
		return pocket.Global
	}
	carried, _ := travel.Carried(server, player)
	return &carried
}

func emptyPocket(server *sessioncore.Authority, player sessioncore.PlayerID) {
	if pocket := pocketOf(server, player); pocket.Coins > 0 {
		_ = bank.Start(server, deposit{player, pocket.Coins}, player) // the player has a seat
		pocket.Coins = 0
	}
}

func tell(server *sessioncore.Authority, player sessioncore.PlayerID, text string, err error) {
	if err != nil {
		text = err.Error()
	}
	Told.Send(server, sessioncore.ToPlayers(player), News{text})
}

func obey(server *sessioncore.Authority, caller sessioncore.PlayerID, order *wrapperspb.StringValue) (_ *wrapperspb.StringValue, err error) {
	verb, object, _ := strings.Cut(order.Value, " ")
	number, _ := strconv.Atoi(object)
	switch verb {
	case "grab":
		coins := min(chestOf(server).Coins, 1)
		chestOf(server).Coins -= coins
		pocketOf(server, caller).Coins += coins
	case "bank":
		emptyPocket(server, caller)
	case "go":
		err = send(server, sessioncore.Destination{Queue: object}, caller)
	case "visit":
		err = send(server, sessioncore.Destination{Room: object}, caller)
	case "bring":
		err = send(server, sessioncore.Destination{Room: object}, everybody(server)...)
	case "lead":
		err = send(server, sessioncore.Destination{Queue: object, New: true, Settings: map[string]string{"led": "yes"}}, everybody(server)...)
	case "finish":
		err = send(server, sessioncore.Destination{Queue: object}, everybody(server)...)
		server.End(sessioncore.Result{})
	case "name":
		err = server.SetProperty("name", object)
	case "lock":
		server.SetBackfill(false)
	case "open":
		server.SetBackfill(true)
	case "kick":
		server.Kick(sessioncore.PlayerID(number), "out")
	case "build":
		for range number {
			place := geom.Vec3{X: float64(server.Rand.IntN(1000) - 500), Z: float64(server.Rand.IntN(1000) - 500)}
			Stones.Spawn(server, 0, Stone{Position: place, Rotation: geom.FromYaw(place.X)}, none{})
		}
	case "count":
		stones := 0
		for range Stones.All(server) {
			stones++
		}
		return wrapperspb.String(strconv.Itoa(stones)), nil
	default:
		err = errors.New("there is no such order")
	}
	return order, err
}

func everybody(server *sessioncore.Authority) (players []sessioncore.PlayerID) {
	for player := range server.Players() {
		players = append(players, player.ID)
	}
	return players
}

func send(server *sessioncore.Authority, to sessioncore.Destination, players ...sessioncore.PlayerID) error {
	carried := map[sessioncore.PlayerID]Pocket{}
	for _, player := range players {
		carried[player] = *pocketOf(server, player)
	}
	if err := travel.Start(server, to, carried); err != nil {
		return err
	}
	for _, player := range players {
		pocketOf(server, player).Coins = 0
	}
	return nil
}

func travelled(server *sessioncore.Authority, carried map[sessioncore.PlayerID]Pocket, err error) {
	for player := range server.Players() {
		if pocket, went := carried[player.ID]; went && err != nil {
			pocketOf(server, player.ID).Coins += pocket.Coins
			tell(server, player.ID, "", err)
			if server.Ended() {
				emptyPocket(server, player.ID)
			}
		}
	}
}
