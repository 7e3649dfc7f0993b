package sessioncore_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestListsAndMapsAreValues(t *testing.T) {
	list := sc.ListOf[uint8](1, 2, 3)
	var index sc.Map[int8, string]
	index.Set(5, "five")
	index.Set(-1, "less")
	before, indexBefore := list, index
	list.Set(0, 9)
	list.Insert(1, 7, 8)
	list.Delete(3, 4)
	list.Append(4)
	list.Set(5, 1)
	index.Set(5, "V")
	index.Delete(-1)
	index.Delete(2)

	const want = `[[1,2,3],[9,7,8,3,4],{"-1":"less","5":"five"},{"5":"V"}]`
	text, _ := json.Marshal([]any{before, list, indexBefore, index})
	if _, found := index.Get(-1); string(text) != want || found || list.At(-1)+list.At(5) != 0 {
		t.Errorf("got %s", text)
	}
	if list.Same(before) || index.Same(indexBefore) {
		t.Error("an edit has left one the same")
	}
	if err := json.Unmarshal(text, &[]any{&list, &before, &index, &indexBefore}); err != nil {
		t.Fatal(err)
	}
	if less, _ := index.Get(-1); less != "less" || list.Len() != 3 || before.At(4) != 4 {
		t.Errorf("JSON was read as %q, %d and %d", less, list.Len(), before.At(4))
	}
}

// extraBytes returns how much more a change makes the server send than it does while idle: in all, and in one datagram.
func extraBytes(m *depotMatch, p *simtest.Player, change func(e depotEntity)) (total, most int) {
	var sizes []int
	p.Tap = func(payload []byte) { sizes = append(sizes, len(payload)) }
	m.edit(change)
	m.Run(time.Second)
	idle := sizes[len(sizes)-1]
	for _, size := range sizes {
		total, most = total+size-idle, max(most, size-idle)
	}
	return total, most
}

func TestOneChangedItemOfAThousandCostsUnderFiftyBytes(t *testing.T) {
	item := ware{60000, 99, 0.5}
	changes := map[string]func(e depotEntity){
		"a new value in a list":    func(e depotEntity) { e.Global.Wares.Set(500, item) },
		"an insert in the middle":  func(e depotEntity) { e.Global.Wares.Insert(400, item) },
		"a removal in the middle":  func(e depotEntity) { e.Global.Wares.Delete(600, 601) },
		"a new value in a map":     func(e depotEntity) { e.Internal.Debts.Set("k500", -7) },
		"a new key in the middle":  func(e depotEntity) { e.Internal.Debts.Set("k400b", 7) },
		"a lost key in the middle": func(e depotEntity) { e.Internal.Debts.Delete("k600") },
	}
	for _, rtt := range []time.Duration{50 * time.Millisecond, 150 * time.Millisecond} {
		m := newDepotMatch(t, simtest.Link{RTT: rtt})
		m.edit(func(e depotEntity) {
			e.Global.Wares = someWares(1000)
			for i := range 999 {
				e.Internal.Debts.Set(fmt.Sprint("k", i), int32(i))
			}
		})
		m.Run(2 * time.Second)
		for _, name := range slices.Sorted(maps.Keys(changes)) {
			total, most := extraBytes(m, m.Players[0], changes[name])
			t.Logf("%s at %v: %d bytes, and %d in a snapshot", name, rtt, total, most)
			// As any change is, it is repeated for a round trip.
			if most == 0 || most >= 25 || rtt < 100*time.Millisecond && total >= 50 {
				t.Errorf("%s at %v costs %d bytes, and %d in a snapshot", name, rtt, total, most)
			}
			if stage := m.Players[0].Stage; !sameItems(firstDepot(stage).Wares, firstDepot(m.Server).Wares) || !maps.Equal(debtsOf(stage), debtsOf(m.Server)) {
				t.Errorf("%s has not arrived", name)
			}
		}
	}
}

func TestIdleCollectionsAddNoByte(t *testing.T) {
	bytesInASecond := func(fill func(e depotEntity)) (sum int) {
		m := newDepotMatch(t, simtest.Link{})
		m.edit(fill)
		m.Run(2 * time.Second)
		m.Players[0].Tap = func(payload []byte) { sum += len(payload) }
		m.edit(func(e depotEntity) { e.Global.Wares = sc.ListOf(collect(e.Global.Wares)...) })
		m.Run(time.Second)
		return sum
	}
	empty, full := bytesInASecond(func(depotEntity) {}), bytesInASecond(func(e depotEntity) { e.Global.Wares = someWares(2000) })
	if full != empty {
		t.Errorf("a second takes %d bytes with 2,000 items, and %d with none", full, empty)
	}
}

func collect[T any](list sc.List[T]) (items []T) {
	for _, item := range list.All() {
		items = append(items, item)
	}
	return items
}

func TestHiddenCollectionsChangeNoByte(t *testing.T) {
	payloads := func(change func(e depotEntity, tick uint32)) (owner, other []byte) {
		game := depotGame(func(server *sc.Authority) {
			editDepot(server, func(e depotEntity) {
				e.Global.Wares.Append(ware{Kind: uint16(server.Number)})
				change(e, server.Number)
			})
		})
		m, link := simtest.New(t, game, simtest.Config{Seed: 1}), simtest.Link{RTT: 80 * time.Millisecond, Loss: 0.1}
		m.Join(sc.Seat{}, link).Tap = func(p []byte) { owner = append(owner, p...) }
		m.Run(time.Second)
		m.Join(sc.Seat{}, link).Tap = func(p []byte) { other = append(other, p...) }
		m.Run(time.Second)
		return owner, other
	}
	owner, other := payloads(func(depotEntity, uint32) {})
	ownerOfLedger, otherOfLedger := payloads(func(e depotEntity, tick uint32) { e.Internal.Ledger.Append(tick) })
	ownerOfDebts, otherOfDebts := payloads(func(e depotEntity, tick uint32) { e.Internal.Debts.Set(fmt.Sprint(tick), 1) })
	if !bytes.Equal(ownerOfLedger, owner) || !bytes.Equal(otherOfLedger, other) {
		t.Error("the server's own list shows in a payload")
	}
	if bytes.Equal(ownerOfDebts, owner) || !bytes.Equal(otherOfDebts, other) {
		t.Error("an internal map should show in its owner's payloads alone")
	}
}

func TestAnInternalCollectionGoesWithItsOwnerAndAGlobalOneIsNotSentAgain(t *testing.T) {
	m := newDepotMatch(t, simtest.Link{}, simtest.Link{RTT: 100 * time.Millisecond, Loss: 0.2})
	m.edit(func(e depotEntity) { e.Internal.Debts.Set("bank", 2000) })
	m.edit(func(e depotEntity) { e.Global.Ground = noise(1, 10_000) })
	m.Run(3 * time.Second)
	before := m.Players[1].Stage.Stats().BytesDown
	m.script.do(m.Match, func(server *sc.Authority) { server.SetOwner(1, 2) })
	m.Run(2 * time.Second)
	if former, present := debtsOf(m.Players[0].Stage), debtsOf(m.Players[1].Stage); len(former) != 0 || present["bank"] != 1000 {
		t.Errorf("the former owner has %v, and the new one %v", former, present)
	}
	if sent := m.Players[1].Stage.Stats().BytesDown - before; sent > 2000 {
		t.Errorf("the change of owner took %d bytes", sent)
	}
}

func TestASmallChangeIsAlwaysShownWithTheFieldsOfItsTick(t *testing.T) {
	link := simtest.Link{RTT: 150 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.2}
	m := newDepotMatch(t, link, link)
	errands.Collect(m.Players[0].Stage, func() errand { return errand{Buy: true} })
	for _, p := range m.Players {
		p.AfterFrame = func() {
			if d := firstDepot(p.Stage); d.Wares.Len() != int(d.Gold) || d.Wares.Pending() {
				t.Fatalf("player %d is shown %d wares for %d gold", p.ID, d.Wares.Len(), d.Gold)
			}
		}
	}
	m.Run(10 * time.Second)
	if bought := firstDepot(m.Players[1].Stage).Gold; bought < 50 {
		t.Errorf("only %d were bought", bought)
	}
}

func TestAnEditIsPredictedAndRolledBack(t *testing.T) {
	m := newDepotMatch(t, simtest.Link{RTT: 300 * time.Millisecond})
	stage := m.Players[0].Stage
	m.edit(func(e depotEntity) { e.Global.Wares = someWares(1000) })
	m.Run(2 * time.Second)
	before := stage.Stats().Corrections
	errands.Collect(stage, func() errand { return errand{Buy: true} })
	m.RunUntil(time.Second, func() bool { return firstDepot(stage).Wares.Len() > 1000 })
	if onServer := firstDepot(m.Server).Wares.Len(); onServer != 1000 || debtsOf(stage)["shop"] != 1 {
		t.Errorf("the server has %d wares already, and the client the debts %v", onServer, debtsOf(stage))
	}
	m.Run(2 * time.Second)
	if wrong := stage.Stats().Corrections - before; wrong != 0 {
		t.Errorf("right predictions were corrected %d times", wrong)
	}

	m.edit(func(e depotEntity) { e.Global.Wares.Set(3, ware{Kind: 7}) })
	m.Run(time.Second)
	causes := stage.Mispredictions()
	if wrong := stage.Stats().Corrections - before; wrong != 1 || causes[len(causes)-1].Field != "Wares" {
		t.Errorf("the server's own edit caused %d corrections: %+v", wrong, causes)
	}
	errands.Collect(stage, func() errand { return errand{} })
	m.Run(time.Second)
	if !sameItems(firstDepot(stage).Wares, firstDepot(m.Server).Wares) {
		t.Error("the client has other wares than the server")
	}
}

func TestSixtyFourKiBArriveWholeWithinTheBudgetAndHoldUpNoMovement(t *testing.T) {
	for _, rate := range []int{0, 40_000, 8000} {
		link := simtest.Link{RTT: 100 * time.Millisecond, BytesPerSecond: rate}
		m := newDepotMatch(t, link, link)
		errands.Collect(m.Players[0].Stage, func() errand { return errand{Walk: true} })
		old, ground := noise(1, 100), noise(2, 1<<16)
		m.edit(func(e depotEntity) { e.Global.Ground = old })
		m.Run(2 * time.Second)
		m.edit(func(e depotEntity) { e.Global.Ground = ground })
		watcher, start, sent, pendingFrames := m.Players[1], m.Now(), 0, 0
		last, snapshots := firstDepot(watcher.Stage), watcher.Stage.Stats().Snapshots
		watcher.Tap = func(payload []byte) { sent += len(payload) }
		watcher.AfterFrame = func() {
			d := firstDepot(watcher.Stage)
			if !d.Ground.Same(last.Ground) && (d.Ground.Pending() || !sameItems(d.Ground, ground)) {
				t.Fatalf("at %d bytes a second, a ground of %d is shown that is neither the old nor the new", rate, d.Ground.Len())
			}
			if behind := firstDepot(m.Server).Steps - d.Steps; behind > 10 {
				t.Fatalf("at %d bytes a second, the walker is shown %d steps behind", rate, behind)
			}
			if d.Ground.Pending() {
				pendingFrames++
			}
			last = d
		}
		m.RunUntil(time.Minute, func() bool { return last.Ground.Len() == 1<<16 })
		took := (m.Now() - start).Seconds()
		t.Logf("at %d bytes a second it took %.1f s and %d bytes", rate, took, sent)
		if got := watcher.Stage.Stats().Snapshots - snapshots; float64(got) < 30*took-2 || pendingFrames == 0 || sent > 110_000 {
			t.Errorf("at %d bytes a second: %d snapshots in %.1f s, %d bytes, %d pending frames", rate, got, took, sent, pendingFrames)
		}
	}
}

func TestASmallChangeOvertakesALargeOne(t *testing.T) {
	m := newDepotMatch(t, simtest.Link{RTT: 100 * time.Millisecond, Loss: 0.05, BytesPerSecond: 20_000})
	stage := m.Players[0].Stage
	m.edit(func(e depotEntity) { e.Global.Ground = noise(1, 1<<16) })
	m.Run(time.Second)
	m.edit(func(e depotEntity) { e.Internal.Debts.Set("bank", 1) })
	m.RunUntil(250*time.Millisecond, func() bool { return debtsOf(stage)["bank"] == 1 })
	if !firstDepot(stage).Ground.Pending() {
		t.Error("the ground has arrived too soon for this test")
	}
	m.RunUntil(time.Minute, func() bool { return !firstDepot(stage).Ground.Pending() })
}

func TestCollectionsOutliveAHandOffAndGoBackWithARecovery(t *testing.T) {
	m := newDepotMatch(t, simtest.Link{RTT: 100 * time.Millisecond, Loss: 0.05})
	p, ground := m.Players[0], noise(1, 20_000)
	m.edit(func(e depotEntity) { e.Global.Ground, e.Global.Wares = ground, someWares(10) })
	m.Run(3 * time.Second)
	shown, checkpoint, hash := firstDepot(p.Stage).Ground, m.Checkpoint(), m.Server.Hash()
	p.AfterFrame = func() {
		if now := firstDepot(p.Stage).Ground; now.Pending() || !now.Same(shown) {
			t.Fatal("the ground flickers in a hand-off")
		}
	}
	m.HandOff()
	if m.Server.Hash() != hash {
		t.Error("the hand-off has changed the hash")
	}
	m.Run(3 * time.Second)
	p.AfterFrame = nil

	m.edit(func(e depotEntity) { e.Global.Ground.Delete(0, 5) })
	m.Run(3 * time.Second)
	m.Recover(checkpoint)
	m.Run(3 * time.Second)
	m.Converge()
	if !sameItems(firstDepot(p.Stage).Ground, ground) {
		t.Error("the client keeps an edit that never happened")
	}
	late := m.Join(sc.Seat{}, simtest.Link{})
	m.RunUntil(time.Second, func() bool { _, ok := depots.Get(late.Stage, 1); return ok })
	if d := firstDepot(late.Stage); d.Wares.Len() != 10 || !d.Ground.Pending() {
		t.Errorf("a first frame has %d wares, and waited for the ground: %v", d.Wares.Len(), !d.Ground.Pending())
	}
}

func TestARewindHasTheItemsOfItsTick(t *testing.T) {
	link := simtest.Link{RTT: 150 * time.Millisecond}
	m := newDepotMatch(t, link, link)
	errands.Collect(m.Players[0].Stage, func() errand { return errand{Buy: true} })
	m.Run(2 * time.Second)
	m.script.do(m.Match, func(server *sc.Authority) {
		seen, now := maps.Collect(depots.SeenBy(server, 2))[1], firstDepot(server)
		if seen.Gold >= now.Gold || seen.Wares.Len() != int(seen.Gold) || seen.Wares.Pending() {
			t.Errorf("a rewind has %d wares for %d gold, of %d now", seen.Wares.Len(), seen.Gold, now.Gold)
		}
	})
}

func TestCheckNamesTheCollectionThatIsMisused(t *testing.T) {
	for want, misuse := range map[string]func(e depotEntity){
		"":                                func(e depotEntity) { e.Global.Wares.Append(ware{}) },
		"field Wares: its length is 2001": func(e depotEntity) { e.Global.Wares = someWares(2001) },
		"field internal.Ledger: an edit's index was": func(e depotEntity) { e.Internal.Ledger.Set(0, 1) },
		`field internal.Debts: the key "ninebytes"`:  func(e depotEntity) { e.Internal.Debts.Set("ninebytes", 1) },
	} {
		game := depotGame(func(server *sc.Authority) {
			if server.Number%50 == 0 {
				editDepot(server, misuse)
			}
		})
		err := simtest.Check(game, simtest.CheckConfig{Players: 2, Duration: 2 * time.Second})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), "class depot, "+want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func classOf[G any]() sc.Part { return sc.NewClass[G, struct{}]("c") }

func TestLimitOfACollection(t *testing.T) {
	type bag struct {
		Bag sc.List[uint8] `net:"len=4"`
	}
	for want, part := range map[string]sc.Part{
		"": classOf[struct {
			Bag sc.List[uint32] `net:"len=16384"`
		}](),
		"field Bag: an item takes 32 bits, so 64 KiB hold 16384": classOf[struct {
			Bag sc.List[uint32] `net:"len=16385"`
		}](),
		"field Bits: it needs a longest length from 1 to 65536": classOf[struct {
			Bits sc.List[bool] `net:"len=65537"`
		}](),
		"field Bag: it needs a longest length": classOf[struct{ Bag sc.List[uint8] }](),
		"field Bag: its keys need a longest length": classOf[struct {
			Bag sc.Map[string, bool] `net:"len=4"`
		}](),
		"field Bags[].Bag: a List or a Map cannot be inside": classOf[struct {
			Bags sc.List[bag] `net:"len=4"`
		}](),
		"field List: a List or a Map cannot be embedded": classOf[struct {
			sc.List[uint8] `net:"len=4"`
		}](),
		"event e: field Bag: a List or a Map belongs in an entity": sc.NewEvent[bag]("e"),
		"input: field Bag: a List or a Map belongs in an entity":   sc.NewInput[bag](),
	} {
		_, err := sc.NewGame(sc.Rules{Name: "g", Version: "1", Parts: []sc.Part{part}})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}

	m := newDepotMatch(t, simtest.Link{})
	m.edit(func(e depotEntity) {
		e.Global.Wares = someWares(2001)
		e.Internal.Debts.Set("8 bytes.", 1)
		e.Internal.Debts.Set("9 bytes..", 1)
	})
	m.Converge()
	if d, debts := firstDepot(m.Server), debtsOf(m.Server); d.Wares.Len() != 2000 || len(debts) != 1 {
		t.Errorf("past the limits there are %d wares and the debts %v", d.Wares.Len(), debts)
	}
}

// BenchmarkCollection times a server's tick in which a few items change, with eight clients.
func BenchmarkCollection(b *testing.B) {
	for _, run := range []struct{ size, changes int }{{1000, 0}, {1 << 16, 0}, {1000, 1}, {1 << 16, 1}, {1 << 16, 10}} {
		b.Run(fmt.Sprintf("%d_of_%d", run.changes, run.size), func(b *testing.B) {
			server, err := sc.NewServer(depotGame(func(server *sc.Authority) {
				editDepot(server, func(e depotEntity) {
					if e.Global.Ground.Len() == 0 {
						e.Global.Ground = noise(1, run.size)
					}
					for range run.changes {
						e.Global.Ground.Set(server.Rand.IntN(run.size), uint8(server.Number))
					}
				})
			}), sc.ServerConfig{})
			if err != nil {
				b.Fatal(err)
			}
			for player := range sc.PlayerID(8) {
				connect(b, server, player+1, 3)
			}
			for range 300 {
				_ = server.Step()
			}
			for b.Loop() {
				if err := server.Step(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
