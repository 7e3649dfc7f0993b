package sessioncore_test

import (
	"context"
	"errors"
	"flag"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var writeWorld = flag.Bool("write-world", false, "write the fixture of a new format of saves")

// relic has a field of every kind.
type relic struct {
	Position geom.Vec3   `net:"min=-64,max=64,step=1/256,interpolate"`
	On       sc.EntityID `net:"parent"`
	Rotation geom.Quat   `net:"interpolate"`
	Heading  float64     `net:"angle"`
	Exact    float32
	Name     string `net:"len=16"`
	Serial   uint64
	Runes    []struct{ A, B int8 }  `net:"len=4"`
	Marks    sc.List[uint16]        `net:"len=100"`
	Owners   sc.Map[string, uint32] `net:"len=10,keylen=8"`
	cursed   bool
}

type relicSecret struct {
	Charges [2]int32 `net:"server"`
}

type annals struct{ Wakings int32 }

var (
	relics    = sc.NewClass[relic, relicSecret]("relic")
	chronicle = sc.NewMatchState[annals]("annals")
)

func aRelic() relic {
	r := relic{
		Position: geom.Vec3{X: 1.5, Y: -2}, Rotation: geom.FromYaw(1), Heading: -1, Exact: 0.1, Name: "Экскалибур"[:16], Serial: math.MaxUint64 - 1,
		Runes: []struct{ A, B int8 }{{1, -1}, {2, -2}}, Marks: sc.ListOf[uint16](5, 6, 7), cursed: true,
	}
	r.Owners.Set("bob", 2)
	r.Owners.Set("ann", 1)
	return r
}

// In the museum, relic 1 stands free. A player owns relic 2, and carries relic 3 on it.
var museum = sc.MustGame(sc.Rules{
	Name: "museum", Version: "1", Parts: []sc.Part{relics, chronicle},
	Start: func(server *sc.Authority) { relics.Spawn(server, 0, aRelic(), relicSecret{[2]int32{3, 4}}) },
	Join: func(server *sc.Authority, player sc.PlayerID) {
		own := relics.Spawn(server, player, relic{Position: geom.Vec3{X: 10}}, relicSecret{})
		relics.Spawn(server, 0, relic{Position: geom.Vec3{X: 1}, On: own.ID}, relicSecret{})
	},
	Wake: func(server *sc.Authority) { chronicle.Of(server).Wakings++ },
})

func visitedMuseum(t *testing.T) *simtest.Match {
	m := simtest.New(t, museum, simtest.Config{})
	m.Join(sc.Seat{}, simtest.Link{})
	m.Run(time.Second)
	return m
}

func fieldsOf(server *sc.Server, class string) (all []map[string]any) {
	for _, record := range server.Records() {
		if record.Class == class {
			all = append(all, record.Fields())
		}
	}
	return all
}

func TestAWorldWakesAsItWasWithoutWhatItsPlayersOwned(t *testing.T) {
	before := visitedMuseum(t)
	m := simtest.New(t, museum, simtest.Config{World: before.SaveWorld()})
	m.Run(time.Second)
	m = simtest.New(t, museum, simtest.Config{World: m.SaveWorld()})
	p := m.Join(sc.Seat{}, simtest.Link{RTT: 50 * time.Millisecond})
	m.Converge()

	if was, is := fieldsOf(before.Server, "relic")[0], fieldsOf(m.Server, "relic")[0]; !reflect.DeepEqual(was, is) {
		t.Errorf("the relic was\n%v\nand is\n%v", was, is)
	}
	var ids []sc.EntityID
	for id := range relics.All(p.Stage) {
		ids = append(ids, id)
	}
	if carried, _ := relics.Get(m.Server, 3); carried.On != 0 || carried.Position.X != 11 || !slices.Equal(ids, []sc.EntityID{1, 3, 4, 5}) {
		t.Errorf("what was carried is %+v, and the player sees %v", carried, ids)
	}
	if wakings := fieldsOf(m.Server, "annals")[0]["internal.Wakings"]; wakings != int64(2) || m.Server.Tick() < 120 {
		t.Errorf("it has woken %v times, and is at tick %d", wakings, m.Server.Tick())
	}
}

func TestASaveOfFormat1Opens(t *testing.T) {
	const fixture = "testdata/museum-v1.world"
	before := visitedMuseum(t)
	if *writeWorld {
		if err := os.WriteFile(fixture, before.SaveWorld(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	save, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	m := simtest.New(t, museum, simtest.Config{World: save})
	if was, is := fieldsOf(before.Server, "relic")[0], fieldsOf(m.Server, "relic")[0]; !reflect.DeepEqual(was, is) {
		t.Errorf("the relic was\n%v\nand is\n%v", was, is)
	}
}

// wakeAs opens the museum in a version whose one class has the state T.
func wakeAs[T any](t *testing.T, name string, migrate func(string, *sc.SavedEntity) error) (first T, err error) {
	class := sc.NewClass[T, struct{}](name)
	game := sc.MustGame(sc.Rules{Name: "museum", Version: "2", Parts: []sc.Part{chronicle, class}, Migrate: migrate})
	server, err := wake(game, visitedMuseum(t).SaveWorld(), sc.ServerConfig{})
	if err == nil {
		first, _ = class.Get(server, 1)
	}
	return first, err
}

func TestAWorldOpensUnderChangedStructs(t *testing.T) {
	type artefact struct {
		Age      int32
		Title    string    `net:"len=32"`
		Marks    []float64 `net:"len=3"`
		Position geom.Vec2 `net:"min=-8,max=16,step=1/2"`
		Serial   uint64
	}
	got, err := wakeAs[artefact](t, "artefact", func(version string, e *sc.SavedEntity) error {
		e.Class, e.Fields["Title"] = "artefact", e.Fields["Name"].(string)+" of "+version
		return nil
	})
	want := artefact{Title: "Экскалиб of 1", Marks: []float64{5, 6, 7}, Position: geom.Vec2{X: 1.5, Y: -2}, Serial: math.MaxUint64 - 1}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAWorldThatWouldLoseAValueIsRefusedWithTheReason(t *testing.T) {
	refusal := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"relic 1: the game has no such class":           refusal(wakeAs[relic](t, "other", nil)),
		"field Serial cannot hold 18446744073709551614": refusal(wakeAs[struct{ Serial int64 }](t, "relic", nil)),
		"field Name cannot hold": refusal(wakeAs[struct {
			Name string `net:"len=15"`
		}](t, "relic", nil)),
		"field Position.Y cannot hold -2": refusal(wakeAs[struct {
			Position geom.Vec2 `net:"min=-1,max=16,step=1/2"`
		}](t, "relic", nil)),
		"field Marks cannot hold [5,6,7]": refusal(wakeAs[struct {
			Marks sc.List[uint16] `net:"len=2"`
		}](t, "relic", nil)),
		"field Exact cannot hold 0.1": refusal(wakeAs[struct{ Exact int32 }](t, "relic", nil)),
		"not yet":                     refusal(wakeAs[relic](t, "relic", func(string, *sc.SavedEntity) error { return errors.New("not yet") })),
		"panicked":                    refusal(wakeAs[relic](t, "relic", func(string, *sc.SavedEntity) error { panic("oops") })),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAChangeInASaveTakesEffectOnceWhetherOrNotItHad(t *testing.T) {
	for _, stored := range []bool{false, true} {
		store := &simtest.Store{}
		cfg := simtest.Config{Store: store, Server: sc.ServerConfig{Settings: map[string]string{"town": "yes"}}}
		m := simtest.New(t, towngame.Game, cfg)
		p := m.Join(sc.Seat{Account: "ann"}, simtest.Link{})
		m.Run(time.Second)
		store.Away = true
		order(t, p, "grab", "bank", "grab", "grab")
		cfg.World = m.SaveWorld()
		store.Away = !stored
		m.Run(time.Second)

		store.Away = false
		_, chest, _ := towngame.Chests.OwnedBy(simtest.New(t, towngame.Game, cfg).Server, 0)
		if purse := simtest.ReadDocument(store, towngame.Purse, "ann"); purse != 3 || chest.Coins != towngame.Coins-3 {
			t.Errorf("stored %v: the purse has %d, and the chest %d", stored, purse, chest.Coins)
		}
	}
}

func FuzzWake(f *testing.F) {
	save, _ := os.ReadFile("testdata/museum-v1.world")
	fuzzPacked(f, "THWO", &corev1.World{}, save, func(t *testing.T, save []byte) {
		server, err := wake(museum, save, sc.ServerConfig{})
		if err == nil {
			err = server.Step()
		}
		if _, crashed := errors.AsType[*sc.PanicError](err); crashed {
			t.Fatal(err)
		}
	})
}

func wake(game *sc.Game, save []byte, config sc.ServerConfig) (*sc.Server, error) {
	server, err := engine.GameOf(game).Wake(context.Background(), save, config)
	return server.(*sc.Server), err
}

func TestLimitSizeOfAWorldsSave(t *testing.T) {
	// A save has each entity's class by name, and a checkpoint by number. So each of these takes almost 1 MiB in a save alone.
	fields := sc.NewClass[struct{}, struct{}](strings.Repeat("f", 1<<20-1<<10))
	save := func(count int) error {
		game := sc.MustGame(sc.Rules{Name: "farm", Version: "1", Parts: []sc.Part{fields}, Start: func(server *sc.Authority) {
			for range count {
				fields.Spawn(server, 0, struct{}{}, struct{}{})
			}
		}})
		server := must(sc.NewServer(game, sc.ServerConfig{KeepEmpty: true}))
		if err := server.Step(); err != nil {
			t.Fatal(err)
		}
		_, _, err := engine.GameOf(game).SaveWorld(must(server.Checkpoint()))
		return err
	}
	atAndPast(t, save(64), save(65), "keep less state in the world")
}
