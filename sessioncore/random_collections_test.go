package sessioncore_test

import (
	"math/rand/v2"

	sc "github.com/tickhall/tickhall/sessioncore"
)

// The large lists and maps of TestRandomPlayDrawsOnlyWhatIsRight.

// hoard is the server's, and goes in and out of view. The first of its items, and the key 0 of its index, say on which
// tick they last changed, and so does Changed.
type hoard struct {
	Changed uint32
	Items   sc.List[uint32]        `net:"len=4000"`
	Index   sc.Map[uint16, uint32] `net:"len=300"`
}

// satchel is predicted by its owner, who keeps the last forty of the ticks on which they picked something up.
type satchel struct {
	Last  uint32
	Finds sc.List[uint32] `net:"len=40"`
}

var (
	hoards   = sc.NewClass[hoard, struct{}]("hoard")
	satchels = sc.NewClass[struct{}, satchel]("satchel")
)

// hoardSums has the checksums of the hoard's items and of its index, by the tick that made them.
type hoardSums map[uint32][2]uint64

func checksum[K ~int | ~uint16](all func(func(K, uint32) bool)) (sum uint64) {
	for key, value := range all {
		sum = (sum*31+uint64(key))*1_000_003 + uint64(value)
	}
	return sum
}

func (g *randomGame) hoardPart() sc.Part {
	g.hoardSums = hoardSums{}
	return hoards.With(sc.Behavior[hoard, struct{}]{
		PredictedBy: sc.ByNobody, Tick: g.stepHoard,
		Visible: func(_ *sc.World, viewer sc.PlayerID, _ sc.EntityID, h hoard) bool {
			return g.quiet || (h.Changed/20+uint32(viewer))%13 != 0
		},
	})
}

func satchelPart() sc.Part {
	return satchels.With(sc.Behavior[struct{}, satchel]{Tick: func(t *sc.Tick, e sc.Entity[struct{}, satchel]) {
		if s := e.Internal; commands.Of(t, e.Owner).Walk && t.Number%7 == 0 {
			s.Last = t.Number
			s.Finds.Delete(0, max(0, s.Finds.Len()-39))
			s.Finds.Append(t.Number)
		}
	}})
}

// spawnHolders gives each player a satchel, and the match a hoard.
func spawnHolders(server *sc.Authority) {
	if server.Number == 1 {
		hoards.Spawn(server, 0, hoard{}, struct{}{})
	}
	for id := range pawns.All(server) {
		owner, _ := server.Owner(id)
		if _, _, ok := satchels.OwnedBy(server, owner); !ok {
			satchels.Spawn(server, owner, struct{}{}, satchel{})
		}
	}
}

func (g *randomGame) stepHoard(t *sc.Tick, e sc.Entity[hoard, struct{}]) {
	server, _ := t.Authority()
	h, r := e.Global, rand.New(rand.NewPCG(server.Rand.Uint64(), 0))
	if g.quiet || h.Changed != 0 && r.IntN(6) != 0 {
		return
	}
	if r.IntN(30) == 0 {
		server.SetOwner(e.ID, sc.PlayerID(r.IntN(3)))
	}
	h.Items.Delete(0, min(1, h.Items.Len()))
	size := 3
	if r.IntN(15) == 0 || h.Changed == 0 {
		size = 1500
	}
	from, items := r.IntN(h.Items.Len()+1), make([]uint32, r.IntN(size))
	for i := range items {
		items[i] = r.Uint32N(1000)
	}
	h.Items.Delete(from, min(from+r.IntN(size), h.Items.Len()))
	h.Items.Insert(from, items...)
	h.Items.Insert(0, t.Number)
	h.Items.Delete(min(4000, h.Items.Len()), h.Items.Len())
	h.Index.Set(uint16(r.IntN(300)), r.Uint32())
	h.Index.Delete(uint16(r.IntN(300)))
	h.Index.Set(0, t.Number)
	h.Changed = t.Number
	g.hoardSums[t.Number] = [2]uint64{checksum(h.Items.All()), checksum(h.Index.All())}
}

// watchCollections adds the checks of collections to each of a player's frames.
func (w *watcher) watchCollections(sums hoardSums) {
	var checked hoard
	otherChecks := w.AfterFrame
	w.AfterFrame = func() {
		otherChecks()
		for _, h := range hoards.All(w.Stage) {
			indexTick, _ := h.Index.Get(0)
			w.checkTick("the hoard's list", h.Items.At(0), h.Changed, h.Items.Pending())
			w.checkTick("the hoard's map", indexTick, h.Changed, h.Index.Pending())
			if !h.Items.Same(checked.Items) && checksum(h.Items.All()) != sums[h.Items.At(0)][0] {
				w.fail("the hoard's list is not that of tick %d", h.Items.At(0))
			}
			if !h.Index.Same(checked.Index) && checksum(h.Index.All()) != sums[indexTick][1] {
				w.fail("the hoard's map is not that of tick %d", indexTick)
			}
			checked = h
		}
		id, _, _ := satchels.OwnedBy(w.Stage, w.ID)
		s, _ := satchels.Internal(w.Stage, id)
		w.checkTick("the satchel", s.Finds.At(s.Finds.Len()-1), s.Last, s.Finds.Pending())
	}
}

// checkTick fails unless a collection is of its entity's tick, or says that it is of an earlier one.
func (w *watcher) checkTick(what string, tick, entityTick uint32, pending bool) {
	if tick > entityTick || tick < entityTick && !pending {
		w.fail("%s is of tick %d, in an entity of tick %d; pending is %v", what, tick, entityTick, pending)
	}
}
