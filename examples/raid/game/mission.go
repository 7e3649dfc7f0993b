package game

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Exit is the pad from which a squad leaves. In a mission it opens once no core is left.
type Exit struct {
	Position geom.Vec3 `net:"min=-128,max=128,step=1/32"`
	Open     bool
	// Aboard counts the raiders on it, and Awaited those who are on their feet somewhere else.
	Aboard, Awaited uint8
	// Charge fills while it is open and nobody is awaited.
	Charge float64 `net:"min=0,max=1,step=1/4096"`
}

// Exits has one entity.
var Exits = sessioncore.NewClass[Exit, none]("exit")

// The mission's figures.
const (
	ExitWidth  = 6
	TimeLimit  = 6 * 60
	chargeTime = 4
)

func referee(server *sessioncore.Authority) {
	pickUpLoot(server)
	switch exit := runExit(server); {
	case exit.Charge >= 1:
		finish(server, "the squad got away", true)
	case isWipedOut(server):
		finish(server, "the whole squad is down", false)
	case seconds(server.Tick) >= TimeLimit:
		finish(server, "time is up", false)
	}
}

func runExit(server *sessioncore.Authority) Exit {
	id, _, _ := Exits.OwnedBy(server, 0)
	entity, _ := Exits.Edit(server, id)
	exit := entity.Global
	exit.Open, exit.Aboard, exit.Awaited = true, 0, 0
	for _, item := range Loot.All(server) {
		exit.Open = exit.Open && !item.Core
	}
	onPad := slices.Collect(Space.In(server.Tick).Only(RaiderLayer).Touching(id))
	for player := range server.Players() {
		switch id, r, ok := Raiders.OwnedBy(server, player.ID); {
		case slices.Contains(onPad, id):
			exit.Aboard++
		case ok && !r.Down && player.Status == sessioncore.StatusPlaying:
			exit.Awaited++
		}
	}
	if exit.Open && exit.Aboard > 0 && exit.Awaited == 0 {
		exit.Charge += server.DeltaTime / chargeTime
	} else {
		exit.Charge = 0
	}
	return *exit
}

func isWipedOut(server *sessioncore.Authority) bool {
	anyDown := false
	for _, r := range Raiders.All(server) {
		if !r.Down {
			return false
		}
		anyDown = true
	}
	return anyDown
}

// finish ends the raid. A squad that escapes takes its fallen along, and each raider's score is the gems that they keep.
func finish(server *sessioncore.Authority, reason string, escaped bool) {
	result, returning := sessioncore.Result{Reason: reason}, map[sessioncore.PlayerID]Homecoming{}
	for id, r := range Raiders.All(server) {
		var line sessioncore.PlayerResult
		line.Player, _ = server.Owner(id)
		if escaped {
			line.Rank = 1
			// The score claims only gems that are on their way to the stash.
			if err := Bank.Start(server, Haul{line.Player, int(r.Gems)}, line.Player); err == nil {
				line.Score = int64(r.Gems)
			}
		}
		result.Players = append(result.Players, line)
		returning[line.Player] = Homecoming{Escaped: escaped, Gems: uint32(line.Score)}
	}
	sendHome(server, returning)
	server.End(result)
}
