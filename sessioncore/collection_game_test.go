package sessioncore_test

import (
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// The game of the tests of large lists and maps. A stored checkpoint is of it, so its schema must stay as it is.

type ware struct {
	Kind  uint16
	Count uint16
	Wear  float64 `net:"min=0,max=1,step=1/256"`
}

type depot struct {
	Steps  uint32
	Gold   uint16
	Wares  sc.List[ware]  `net:"len=2000"`
	Ground sc.List[uint8] `net:"len=65536"`
}

type backRoom struct {
	Debts  sc.Map[string, int32] `net:"len=1000,keylen=8,min=-1000,max=1000"`
	Ledger sc.List[uint32]       `net:"len=1000,server"`
}

type errand struct{ Walk, Buy bool }

type depotEntity = sc.Entity[depot, backRoom]

var (
	depots  = sc.NewClass[depot, backRoom]("depot")
	errands = sc.NewInput[errand]()
)

// depotGame gives each player a depot. tick may be nil.
func depotGame(tick func(*sc.Authority)) *sc.Game {
	return sc.MustGame(sc.Rules{
		Name: "depots", Version: "1", Tick: tick,
		Parts: []sc.Part{errands, depots.With(sc.Behavior[depot, backRoom]{Tick: runErrand})},
		Join:  func(server *sc.Authority, player sc.PlayerID) { depots.Spawn(server, player, depot{}, backRoom{}) },
	})
}

func runErrand(t *sc.Tick, e depotEntity) {
	in := errands.Of(t, e.Owner)
	if in.Walk {
		e.Global.Steps++
	}
	if in.Buy && t.Number%10 == 0 {
		e.Global.Gold++
		e.Global.Wares.Insert(e.Global.Wares.Len()/2, ware{Kind: e.Global.Gold, Wear: 0.3})
		e.Internal.Debts.Set("shop", int32(e.Global.Gold))
	}
}

// depotMatch has a player on each link, and each is in play.
type depotMatch struct {
	*simtest.Match
	script script
}

func newDepotMatch(t testing.TB, links ...simtest.Link) *depotMatch {
	m := &depotMatch{}
	m.Match = simtest.New(t, depotGame(m.script.tick), simtest.Config{Seed: 1})
	for _, link := range links {
		m.Join(sc.Seat{}, link)
	}
	m.Run(2 * time.Second)
	return m
}

// edit changes the first player's depot on the server's next tick.
func (m *depotMatch) edit(change func(e depotEntity)) {
	m.script.do(m.Match, func(server *sc.Authority) { editDepot(server, change) })
}

func editDepot(server *sc.Authority, change func(e depotEntity)) {
	if e, ok := depots.Edit(server, 1); ok {
		change(e)
	}
}

func firstDepot(r sc.Reader) depot {
	d, _ := depots.Get(r, 1)
	return d
}

func someWares(count int) sc.List[ware] {
	r, wares := rand.New(rand.NewPCG(1, 1)), make([]ware, count)
	for i := range wares {
		wares[i] = ware{uint16(r.Uint32()), uint16(r.IntN(100)), r.Float64()}
	}
	return sc.ListOf(wares...)
}

// noise is ground that no code can shorten.
func noise(seed uint64, count int) sc.List[uint8] {
	ground := make([]uint8, count)
	_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(ground) // it cannot fail
	return sc.ListOf(ground...)
}

func sameItems[T comparable](a, b sc.List[T]) bool {
	for i, item := range a.All() {
		if item != b.At(i) {
			return false
		}
	}
	return a.Len() == b.Len()
}

func debtsOf(r sc.Reader) map[string]int32 {
	room, _ := depots.Internal(r, 1)
	return maps.Collect(room.Debts.All())
}
