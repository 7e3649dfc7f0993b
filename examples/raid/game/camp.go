package game

import (
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The camp is a persistent world. Its hoard and its crates stay as raiders leave them, with no code here to save them.

// Hoard counts all the gems that anybody has brought home to this camp.
type Hoard struct {
	Position geom.Vec3 `net:"min=-128,max=128,step=1/32"`
	Gems     uint32
}

// Homecoming is what a raider carries back from a mission.
type Homecoming struct {
	Escaped bool
	Gems    uint32
}

// Notice is a line for a player to read.
type Notice struct {
	Text string `net:"len=200"`
}

// The camp's parts.
var (
	Hoards   = sessioncore.NewClass[Hoard, none]("hoard")
	Told     = sessioncore.NewEvent[Notice]("told")
	SetOut   = sessioncore.NewMove[none]("set-out")
	ComeHome = sessioncore.NewMove[Homecoming]("come-home")
)

const boardingTime = 2

// IsCamp reports whether a match is a camp, and not a mission.
func IsCamp(w *sessioncore.World) bool { return w.Setting("level") == "camp" }

func tendCamp(server *sessioncore.Authority) {
	formParties(server)
	id, _, _ := Exits.OwnedBy(server, 0)
	pad, _ := Exits.Edit(server, id)
	party := readyParty(server, slices.Collect(Space.In(server.Tick).Only(RaiderLayer).Touching(id)))
	pad.Global.Open = true
	pad.Global.Charge += server.DeltaTime / boardingTime
	if len(party) > 0 && pad.Global.Charge < 1 {
		return
	}
	pad.Global.Charge = 0
	if len(party) == 0 {
		return
	}
	settings := map[string]string{"level": server.Setting("mission"), "home": server.RoomID()}
	if err := SetOut.Start(server, sessioncore.Destination{Queue: "default", New: true, Settings: settings}, party); err != nil {
		setOutDone(server, party, err)
	}
}

// readyParty returns the first party that has all of its members on the pad. A raider without one is a party of one.
func readyParty(server *sessioncore.Authority, onPad []sessioncore.EntityID) map[sessioncore.PlayerID]none {
	for _, id := range onPad {
		party, ready := map[sessioncore.PlayerID]none{}, true
		for _, member := range partyOf(server, id) {
			player, _ := server.Owner(member)
			party[player] = none{}
			ready = ready && slices.Contains(onPad, member) && !server.InTransit(player)
		}
		if ready {
			return party
		}
	}
	return nil
}

func setOutDone(server *sessioncore.Authority, party map[sessioncore.PlayerID]none, err error) {
	for player := range server.Players() {
		if _, goes := party[player.ID]; goes && err != nil {
			Told.Send(server, sessioncore.ToPlayers(player.ID), Notice{"The party cannot set out: " + err.Error()})
		}
	}
}

// sendHome returns a squad to the camp that it came from, if it came from one. The move waits for their hauls to be stored.
func sendHome(server *sessioncore.Authority, squad map[sessioncore.PlayerID]Homecoming) {
	if home := server.Setting("home"); home != "" {
		_ = ComeHome.Start(server, sessioncore.Destination{Room: home}, squad) // failing that, they are shown the result
	}
}

func welcomeHome(server *sessioncore.Authority, player sessioncore.PlayerID) {
	brought, returns := ComeHome.Carried(server, player)
	id, _, _ := Hoards.OwnedBy(server, 0)
	hoard, isCamp := Hoards.Edit(server, id)
	if !returns || !isCamp {
		return
	}
	hoard.Global.Gems += brought.Gems
	_ = server.SetProperty("hoard", fmt.Sprint(hoard.Global.Gems)) // a number is within the limits
	text := "The raid failed, and you are back with nothing."
	if brought.Escaped {
		text = fmt.Sprintf("You are back with ◆ %d.", brought.Gems)
	}
	Told.Send(server, sessioncore.ToPlayers(player), Notice{text})
}
