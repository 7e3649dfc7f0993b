package awkward

import "github.com/tickhall/tickhall/sessioncore"

// Chest has large lists and maps in each place where they can be. Its ground is too long for a baseline.
type Chest struct {
	Ground  sessioncore.List[uint8] `net:"len=20000"`
	Shelves struct {
		Bags [2]sessioncore.Map[string, Item] `net:"len=10,keylen=6"`
	}
	Corners sessioncore.List[[2]struct{ X int8 }] `net:"len=4"`
	Hidden  sessioncore.List[uint8]               `net:"len=4,server"`
}

// Lining is a chest's internal state.
type Lining struct {
	Seen sessioncore.Map[int16, struct{}] `net:"len=10"`
}

var chests = sessioncore.NewClass[Chest, Lining]("chest")

// Chests is a class whose entities get one edit in each of three collections once their owner presses something.
func Chests(pressed func(t *sessioncore.Tick, owner sessioncore.PlayerID) bool) sessioncore.Part {
	return chests.With(sessioncore.Behavior[Chest, Lining]{Tick: func(t *sessioncore.Tick, e sessioncore.Entity[Chest, Lining]) {
		if pressed(t, e.Owner) {
			e.Global.Ground.Set(7, 200)
			e.Global.Shelves.Bags[1].Delete("меч")
			e.Internal.Seen.Set(0, struct{}{})
		}
	}})
}

// SpawnChest gives a player a chest of known items.
func SpawnChest(server *sessioncore.Authority, owner sessioncore.PlayerID) {
	ground := make([]uint8, 20000)
	for i := range ground {
		ground[i] = uint8(i % 251)
	}
	e := chests.Spawn(server, owner, Chest{Ground: sessioncore.ListOf(ground...)}, Lining{})
	e.Global.Shelves.Bags[1].Set("меч", Item{"é", [2]int64{1, -2}})
	e.Internal.Seen.Set(4, struct{}{})
	e.Internal.Seen.Set(-3, struct{}{})
}

var latch = sessioncore.NewInput[struct{ On bool }]()

// Attic is a game of chests alone.
var Attic = sessioncore.MustGame(sessioncore.Rules{
	Name: "attic", Version: "1", Join: SpawnChest,
	Parts: []sessioncore.Part{latch, Chests(func(t *sessioncore.Tick, owner sessioncore.PlayerID) bool { return latch.Of(t, owner).On })},
})
