package game

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Item is a gem, which is its finder's, or one of the cores that the squad has come for.
type Item struct {
	Position geom.Vec3 `net:"min=-128,max=128,step=1/32"`
	Core     bool
}

// Find is an item that a player has picked up.
type Find struct {
	By   sessioncore.PlayerID
	Item Item
}

// The loot's parts.
var (
	Loot  = sessioncore.NewClass[Item, none]("loot")
	Taken = sessioncore.NewEvent[Find]("taken")
)

// coreWorth is how many gems each raider gets for a core.
const coreWorth = 5

func pickUpLoot(server *sessioncore.Authority) {
	for id := range Raiders.All(server) {
		for touched := range Space.In(server.Tick).Touching(id) {
			if item, ok := Loot.Get(server, touched); ok {
				finder, _ := Raiders.Edit(server, id)
				take(server, finder, item)
				server.Destroy(touched)
			}
		}
	}
}

func take(server *sessioncore.Authority, finder raider, item Item) {
	Taken.Send(server, sessioncore.ToAll(), Find{finder.Owner, item})
	if !item.Core {
		finder.Global.Gems++
		return
	}
	squad := 0
	for id := range Raiders.All(server) {
		r, _ := Raiders.Edit(server, id)
		r.Global.Gems += coreWorth
		squad++
	}
	raiseAlarm(server, item.Position, 1+2*squad)
}

// raiseAlarm sends guards from the nests that have a way to a place.
func raiseAlarm(server *sessioncore.Authority, place geom.Vec3, guards int) {
	depot := Level.Of(server)
	nests := depot.MarkersOf("nest")
	server.Rand.Shuffle(len(nests), func(i, j int) { nests[i], nests[j] = nests[j], nests[i] })
	for _, nest := range nests {
		if guards > 0 && depot.Paths.Connected(nest.Position, place) {
			guards--
			spawnGuard(server, uint8(guards%len(GuardKinds)), nest.Pose, Mind{Awake: true})
		}
	}
}
