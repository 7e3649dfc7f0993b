// Package lootgame is the smallest game that exercises saved data.
package lootgame

import (
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/sessioncore"
)

// Inventory gains a coin with each item, so all inventories together have as many coins as items.
type Inventory struct {
	Items []string
	Coins int
}

// Preferences are the player's to write.
type Preferences struct{ Volume int }

// News tells a player what has become of their saved data.
type News struct {
	// Text is "joined with N items", "joined without a bag", "looted ITEM", "paid", or why a change was refused.
	Text string `net:"len=100"`
}

type loot struct {
	Player sessioncore.PlayerID
	Item   string
}

type payment struct{ From, To sessioncore.PlayerID }

type progress struct{ Ticks int32 }

// The game's parts.
var (
	Bag     = sessioncore.NewDocument[Inventory]("bag")
	Options = sessioncore.NewDocument[Preferences]("options")
	Motto   = sessioncore.NewDocument[string]("motto")
	// Luck is for the server alone.
	Luck = sessioncore.NewDocument[int]("luck")
	Told = sessioncore.NewEvent[News]("told")
	// Do takes "loot ITEM", "pay", which gives a coin to the other of players 1 and 2, or "end".
	Do = sessioncore.NewMethod[*wrapperspb.StringValue, *wrapperspb.StringValue]("/loot.Game/Do")

	grant  = sessioncore.NewChange[loot]("grant")
	pay    = sessioncore.NewChange[payment]("pay")
	script = sessioncore.NewMatchState[progress]("script")
)

// Game plays a short duel by itself if it has the setting "scripted": each player loots twice, one pays, and one wins.
var Game = sessioncore.MustGame(sessioncore.Rules{
	Name: "loot", Version: "1",
	Parts: []sessioncore.Part{
		Bag.With(sessioncore.DocumentRules[Inventory]{OwnerReads: true}),
		Options.With(sessioncore.DocumentRules[Preferences]{OwnerWrites: true}),
		Motto.With(sessioncore.DocumentRules[string]{OwnerWrites: true, Public: true}),
		Luck, Told, Do.With(do), script,
		grant.With(sessioncore.ChangeRules[loot]{Apply: addLoot, Done: func(server *sessioncore.Authority, l loot, err error) {
			tell(server, l.Player, "looted "+l.Item, err)
		}}),
		pay.With(sessioncore.ChangeRules[payment]{Apply: moveCoin, Done: func(server *sessioncore.Authority, p payment, err error) {
			tell(server, p.From, "paid", err)
		}}),
	},
	Join: join, Tick: playScript,
})

func join(server *sessioncore.Authority, player sessioncore.PlayerID) {
	text := "joined without a bag"
	if bag, ok := Bag.Get(server, player); ok {
		text = fmt.Sprintf("joined with %d items", len(bag.Items))
	}
	tell(server, player, text, nil)
}

func tell(server *sessioncore.Authority, player sessioncore.PlayerID, text string, err error) {
	if err != nil {
		text = err.Error()
	}
	Told.Send(server, sessioncore.ToPlayers(player), News{text})
}

func addLoot(tx *sessioncore.Transaction, l loot) error {
	bag := Bag.Edit(tx, l.Player)
	bag.Items = append(bag.Items, l.Item)
	bag.Coins++
	return nil
}

func moveCoin(tx *sessioncore.Transaction, p payment) error {
	Bag.Edit(tx, p.To).Coins++
	from := Bag.Edit(tx, p.From)
	if from.Coins == 0 {
		return errors.New("no coin")
	}
	from.Coins--
	return nil
}

func do(server *sessioncore.Authority, caller sessioncore.PlayerID, order *wrapperspb.StringValue) (_ *wrapperspb.StringValue, err error) {
	switch verb, item, _ := strings.Cut(order.Value, " "); verb {
	case "loot":
		err = grant.Start(server, loot{caller, item}, caller)
	case "pay":
		err = pay.Start(server, payment{caller, 3 - caller}, 1, 2)
	case "end":
		end(server)
	}
	return order, err
}

func playScript(server *sessioncore.Authority) {
	if server.Setting("scripted") == "" {
		return
	}
	for player := range server.Players() {
		if player.Status == sessioncore.StatusExpected {
			return
		}
	}
	state := script.Of(server)
	state.Ticks++
	lootAll := func() {
		for player := range server.Players() {
			_ = grant.Start(server, loot{player.ID, fmt.Sprintf("%016x", server.Rand.Uint64())}, player.ID) // the player has a seat
		}
	}
	switch state.Ticks {
	case 1:
		lootAll()
	case 3:
		_ = pay.Start(server, payment{1, 2}, 1, 2) // it fails if one of them has left
	case 6:
		lootAll()
		end(server)
	}
}

func end(server *sessioncore.Authority) {
	var result sessioncore.Result
	winner := sessioncore.PlayerID(1 + server.Rand.IntN(2))
	for player := range server.Players() {
		rank := 2
		if player.ID == winner {
			rank = 1
		}
		result.Players = append(result.Players, sessioncore.PlayerResult{Player: player.ID, Rank: rank, Payload: []byte("secret of " + player.Name)})
	}
	server.End(result)
}
