package sessioncore_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/base/engine"
	sc "github.com/tickhall/tickhall/sessioncore"
)

type (
	oldPurse struct{ Coins int32 }
	newPurse struct{ Gems, Gold int32 }
)

var (
	oldPurses = sc.NewPlayerState[oldPurse]("purse")
	newPurses = sc.NewPlayerState[newPurse]("purse")
	cartClass = sc.NewClass[oldPurse, struct{}]("cart")
	carts     = cartClass.With(sc.Behavior[oldPurse, struct{}]{PredictedBy: sc.ByChosen})
)

func floorPlan(text string) sc.Part {
	return floor.With(sc.AssetRules[string]{
		Read:  func(map[string]string) ([]byte, error) { return []byte(text), nil },
		Parse: func(data []byte) (string, error) { return string(data), nil },
	})
}

var floor = sc.NewAsset[string]("floor")

// exportedMuseum is at tick 10. Player 7 has 5 coins, owns relic 1 and predicts a cart.
func exportedMuseum(t *testing.T) []byte {
	game := sc.MustGame(sc.Rules{
		Name: "museum", Version: "1", Parts: []sc.Part{oldPurses, relics, carts, floorPlan("old")},
		Start: func(server *sc.Authority) {
			relics.Spawn(server, 7, aRelic(), relicSecret{})
			server.SetPredicted(cartClass.Spawn(server, 0, oldPurse{}, struct{}{}).ID, 7, true)
			oldPurses.Of(server, 7).Coins = 5
		},
	})
	server, err := sc.NewServer(game, sc.ServerConfig{Roster: []sc.Seat{{Player: 7, Name: "ann", Account: "a"}}})
	if err != nil {
		t.Fatal(err)
	}
	for range 10 {
		err = errors.Join(err, server.Step())
	}
	checkpoint, errSave := server.Checkpoint()
	exported, errExport := engine.GameOf(game).ExportMatch(checkpoint)
	if err := errors.Join(err, errSave, errExport); err != nil {
		t.Fatal(err)
	}
	return exported
}

func stepOnce(t *testing.T, game *sc.Game, convert func([]byte) ([]byte, error)) *sc.Server {
	t.Helper()
	checkpoint, err := convert(exportedMuseum(t))
	if err != nil {
		t.Fatal(err)
	}
	server, err := sc.Restore(game, checkpoint, sc.RestoreConfig{Rewound: true})
	if err == nil {
		err = server.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	if player, _ := server.Player(7); player.Name != "ann" || server.Seats()[0].Account != "a" {
		t.Errorf("the seats are %v, and the player is %v", server.Seats(), player)
	}
	return server
}

func TestAnImportedMatchKeepsWhatItsPlayersOwnAndIsMigrated(t *testing.T) {
	var purse newPurse
	game := sc.MustGame(sc.Rules{
		Name: "museum", Version: "2", Parts: []sc.Part{controls, chronicle, relics, carts, newPurses, floorPlan("new")},
		Tick: func(server *sc.Authority) { purse = *newPurses.Of(server, 7) },
		Migrate: func(version string, e *sc.SavedEntity) error {
			if version != "1" || strings.HasPrefix(e.Class, "tickhall.") {
				t.Errorf("Migrate got a %s of version %s", e.Class, version)
			}
			if e.Class == "purse" {
				e.Fields["internal.Gold"] = e.Fields["internal.Coins"]
			}
			return nil
		},
	})
	server := stepOnce(t, game, engine.GameOf(game).ImportMatch)
	id, kept, _ := relics.OwnedBy(server.World, 7)
	if want := aRelic(); id != 1 || kept.Serial != want.Serial || kept.Marks.Len() != 3 || !reflect.DeepEqual(kept.Runes, want.Runes) {
		t.Errorf("the player owns relic %d: %+v", id, kept)
	}
	if server.Tick() != 11 || purse != (newPurse{Gold: 5}) || floor.Of(server.World) != "new" {
		t.Errorf("tick %d has the purse %+v and the floor %q", server.Tick(), purse, floor.Of(server.World))
	}
}

func TestAMatchThatCannotBeImportedStartsAgainWithItsSeats(t *testing.T) {
	started := false
	game := sc.MustGame(sc.Rules{Name: "museum", Version: "2", Parts: []sc.Part{oldPurses}, Start: func(*sc.Authority) { started = true }})
	if _, err := engine.GameOf(game).ImportMatch(exportedMuseum(t)); err == nil || !strings.Contains(err.Error(), "relic 1") {
		t.Errorf("a class has gone, and the error is %v", err)
	}
	if server := stepOnce(t, game, engine.GameOf(game).RestartMatch); !started || server.Tick() != 1 {
		t.Errorf("at tick %d, Start has run: %t", server.Tick(), started)
	}
}
