package sessioncore_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func class[G any]() sc.Part { return sc.NewClass[G, struct{}]("thing") }

func TestWhatCannotBeReplicatedIsNamedAtStartUp(t *testing.T) {
	t.Parallel()
	type nested struct{ Items map[int]int }
	for want, parts := range map[string][]sc.Part{
		"class thing: field Bag.Items: map[int]int cannot be replicated": {class[struct{ Bag nested }]()},
		"field Next: *int cannot be replicated":                          {class[struct{ Next *int }]()},
		"field Name: it needs a longest length":                          {class[struct{ Name string }]()},
		"int is not a struct":                                            {class[int]()},
		`field X: unknown option "stpe=1"`: {class[struct {
			X float64 `net:"min=0,max=1,stpe=1"`
		}]()},
		"field At.X: a float needs min below max and a positive step": {class[struct {
			At geom.Vec2 `net:"min=0,max=1"`
		}]()},
		"field N: min must be below max, and both from 0 to 255": {class[struct {
			N uint8 `net:"max=300"`
		}]()},
		"field N: uint8 cannot be interpolated": {class[struct {
			N uint8 `net:"interpolate"`
		}]()},
		"needs a name of its own":   {class[struct{}](), class[struct{}]()},
		"a Radius needs a position": {sc.NewClass[secret, struct{}]("thing").With(sc.Behavior[secret, struct{}]{Radius: 5})},
		"a game has one input":      {controls, sc.NewInput[shot]()},
		"an input takes no slice":   {sc.NewInput[gear]()},
	} {
		if _, err := sc.NewGame(sc.Rules{Name: "test", Version: "1", Parts: parts}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASchemaMismatchSaysWhatDiffers(t *testing.T) {
	t.Parallel()
	build := func(version string, parts ...sc.Part) *sc.Game {
		return sc.MustGame(sc.Rules{Name: "test", Version: version, Parts: parts})
	}
	ours := build("1", class[struct{ Health, Ammo uint8 }]())
	if err := ours.CheckSchema(build("1", class[struct{ Health, Ammo uint8 }]()).Schema()); err != nil {
		t.Error(err)
	}
	for want, theirs := range map[string]*sc.Game{
		`version is "1" here and "2" on the other side`:       build("2", class[struct{ Health, Ammo uint8 }]()),
		`class thing field Health is "integer from 0 to 255,`: build("1", class[struct{ Health, Ammo uint16 }]()),
		"the other side lacks class thing field Ammo":         build("1", class[struct{ Health uint8 }]()),
		`only the other side has "class thing field Mana"`:    build("1", class[struct{ Health, Ammo, Mana uint8 }]()),
		"in another order": build("1", class[struct{ Ammo, Health uint8 }]()),
	} {
		if err := ours.CheckSchema(theirs.Schema()); err == nil || !strings.Contains(err.Error(), want) || theirs.Version() == ours.Version() {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCallbacksRunInTheDocumentedOrder(t *testing.T) {
	t.Parallel()
	var log []string
	note := func(what string) func(*sc.Tick, sc.Entity[cargo, secret]) {
		return func(_ *sc.Tick, e sc.Entity[cargo, secret]) { log = append(log, what+" "+e.Global.Label) }
	}
	v := variant{crate: sc.Behavior[cargo, secret]{Spawn: note("spawn"), Tick: note("tick"), Despawn: note("despawn")}}
	v.Start = func(server *sc.Authority) {
		crates.Spawn(server, 0, cargo{Label: "a"}, secret{})
		crates.Spawn(server, 0, cargo{Label: "b"}, secret{})
	}
	v.Join = func(*sc.Authority, sc.PlayerID) { log = append(log, "join") }
	v.Tick = func(server *sc.Authority) {
		log = append(log, "match")
		if server.Number == 2 {
			server.Destroy(1)
		}
	}
	m := simtest.New(t, v.game(), simtest.Config{})
	m.Join(sc.Seat{}, simtest.Link{RTT: time.Second})
	m.RunUntil(time.Second, func() bool { return m.Server.Tick() == 3 })
	if want := []string{"spawn a", "spawn b", "join", "match", "tick a", "tick b", "match", "despawn a", "tick b", "match"}; !slices.Equal(log, want) {
		t.Errorf("got %q, want %q", log, want)
	}
}

func TestSwappedListsKeepTheirContents(t *testing.T) {
	t.Parallel()
	var s script
	m := start(t, variant{Rules: sc.Rules{Tick: s.tick}}, perfect, perfect)
	both := func(change func(a, b *gear)) {
		s.do(m, func(server *sc.Authority) {
			a, _ := fighters.Edit(server, 1)
			b, _ := fighters.Edit(server, 2)
			change(a.Internal, b.Internal)
		})
	}
	both(func(a, b *gear) { a.Bag, b.Bag = []uint16{1, 2, 3, 4, 5}, []uint16{9} })
	both(func(a, b *gear) { a.Bag, b.Bag = b.Bag, a.Bag })
	m.Run(time.Second)
	a, _ := fighters.Internal(m.Players[0].Stage, 1)
	if b, _ := fighters.Internal(m.Players[1].Stage, 2); !slices.Equal(a.Bag, []uint16{9}) || !slices.Equal(b.Bag, []uint16{1, 2, 3, 4}) {
		t.Errorf("the bags are %v and %v", a.Bag, b.Bag)
	}
}
