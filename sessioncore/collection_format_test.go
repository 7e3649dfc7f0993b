package sessioncore_test

import (
	"fmt"
	"math/big"
	"os"
	"slices"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// The stored checkpoint is of depotGame. Its first depot was filled, and its player then bought a ware every ten ticks.
func storedDepots(t *testing.T) []byte {
	t.Helper()
	checkpoint, err := os.ReadFile("testdata/collections.v1.checkpoint")
	if err != nil {
		t.Fatal(err)
	}
	return checkpoint
}

func TestAStoredCheckpointWithCollectionsOpensWhole(t *testing.T) {
	server, err := sc.Restore(depotGame(nil), storedDepots(t), sc.RestoreConfig{})
	if err != nil {
		t.Fatal(err)
	}
	d := firstDepot(server)
	room, _ := depots.Internal(server, 1)
	earlier, _ := server.RecordAt(1, server.Tick()-10)
	got := fmt.Sprintf("%d wares from %v, %d earlier; %v %v; %x",
		d.Wares.Len(), d.Wares.At(0), len(earlier.Fields()["Wares"].([]any)), debtsOf(server), collect(room.Ledger), server.Hash())
	const want = "106 wares from {58271 10 0.828125}, 105 earlier; map[bänk:-12 shop:6] [1 4294967295]; e38f41ca7074bdb0"
	if got != want || !sameItems(d.Ground, noise(1, 300)) {
		t.Errorf("got %s; want %s, and the ground", got, want)
	}
}

func TestACheckpointWithADamagedCollectionIsRefused(t *testing.T) {
	format := pack.Format{Magic: "THCP", Version: 1, MaxBytes: 1 << 20}
	for name, damage := range map[string]func(e *corev1.Entity){
		"a missing patch":    func(e *corev1.Entity) { e.Collections = e.Collections[:len(e.Collections)-1] },
		"other items":        func(e *corev1.Entity) { e.Collections[0].Edits[40] ^= 1 },
		"another collection": func(e *corev1.Entity) { e.Collections[0].Collection = 4 },
		"a later tick":       func(e *corev1.Entity) { e.Collections[0].Tick = 1000 },
	} {
		var c corev1.Checkpoint
		if err := format.Unpack(storedDepots(t), &c); err != nil {
			t.Fatal(err)
		}
		damage(c.Entities[0])
		packed, _ := format.Pack(&c)
		if _, err := sc.Restore(depotGame(nil), packed, sc.RestoreConfig{}); err == nil {
			t.Errorf("one with %s is restored", name)
		}
	}
}

func TestADigestIsAsTheProtocolSays(t *testing.T) {
	m := newDepotMatch(t, simtest.Link{})
	ground, sum := noise(1, 100), new(big.Int)
	m.edit(func(e depotEntity) { e.Global.Ground = ground })
	for _, cell := range ground.All() {
		sum.Add(sum, big.NewInt(int64(cell)+1)).Mul(sum, big.NewInt(0x1e3779b97f4a7c15)).Mod(sum, big.NewInt(1<<61-1))
	}
	now, _ := m.Server.RecordAt(1, m.Server.Tick())
	before, _ := m.Server.RecordAt(1, m.Server.Tick()-5)
	want := fmt.Sprintf("depot 1 has Ground items with the digest %08x and not items with the digest 00000000", uint32(sum.Uint64()))
	if got := now.Diff(before); got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

// FuzzCollections gives a client datagrams with pieces, while a transfer and short patches are under way.
func FuzzCollections(f *testing.F) {
	game := depotGame(func(server *sc.Authority) {
		editDepot(server, func(e depotEntity) {
			e.Global.Wares.Insert(e.Global.Wares.Len()/2, ware{Kind: uint16(server.Number)})
			e.Internal.Debts.Set(fmt.Sprint(server.Number%7), int32(server.Number))
			if server.Number%12 == 0 {
				e.Global.Ground = noise(uint64(server.Number), 1000)
			}
		})
	})
	begin := func(t testing.TB) *testLink {
		w := play(t, game, 3)
		errands.Collect(w.stage, func() errand { return errand{Buy: true} })
		w.run(23)
		return w
	}
	w := begin(f)
	w.lose = func(p []byte) bool { f.Add(slices.Clone(p), slices.Clone(p)); return false }
	w.run(4)
	f.Fuzz(func(t *testing.T, first, second []byte) {
		w := begin(t)
		lean(t, slices.Concat(first, second), func() {
			for _, p := range [][]byte{first, second} {
				_ = w.client.Receive(p) // either outcome is right
				w.client.Update(time.Second / 10)
			}
		})
		for _, d := range depots.All(w.stage) {
			if len(collect(d.Wares)) != d.Wares.Len() || d.Wares.Len() > 2000 || d.Ground.Len() > 1<<16 {
				t.Errorf("the client shows %d wares and a ground of %d", d.Wares.Len(), d.Ground.Len())
			}
		}
	})
}
