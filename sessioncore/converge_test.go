package sessioncore_test

import (
	"cmp"
	"flag"
	"strings"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var (
	seeds     = flag.Uint64("seeds", 0, "how many seeds of random play to run, in place of each test's few")
	firstSeed = flag.Uint64("first-seed", 0, "the first seed of random play")
)

// seedShare is n if only every nth seed is to run.
var seedShare uint64 = 1

// seedsToRun returns the seeds of a test that runs so many by default.
func seedsToRun(usual uint64) (list []uint64) {
	for i := uint64(0); i < cmp.Or(*seeds, usual); i += seedShare {
		list = append(list, *firstSeed+i)
	}
	return list
}

// busyGame varies who sees and who predicts each class with the seed. The first 18 seeds have each pair of
// choices, and the first 72 each combination.
func busyGame(seed uint64) *sc.Game {
	v := variant{Rules: sc.Rules{Tick: churn}, refuse: func(server *sc.Authority) bool { return server.Rand.IntN(8) == 0 }}
	v.job.Done = func(server *sc.Authority, _ sc.PlayerID, _ string, _ error) { tally.Of(server).Count++ }
	v.crate.VisibleTo = sc.Group(seed % 3)
	v.crate.Radius = float64(seed/3%2) * 12
	v.crate.PredictedBy = sc.Prediction(seed / 6 % 3)
	v.bolt.Radius = float64((seed+seed/18)%2) * 8
	v.fighter.PredictedBy = sc.Prediction((seed/2 + seed/36 + 1) % 2)
	if seed%5 == 0 {
		v.fighter.Visible = func(_ *sc.World, viewer sc.PlayerID, _ sc.EntityID, b body) bool {
			return (b.Position.X > 0) == (viewer%2 == 0)
		}
	}
	return v.game()
}

func TestRandomPlayConvergesOnceTheLinksHeal(t *testing.T) {
	t.Parallel()
	for _, seed := range seedsToRun(18) {
		cfg := simtest.CheckConfig{Config: simtest.Config{Seed: seed, JobDelay: 200 * time.Millisecond}, Duration: 8 * time.Second}
		cfg.Server.Grace = time.Duration(1+seed%4) * time.Second
		cfg.Server.TickRate = []int{60, 60, 60, 60, 20, 60, 128}[seed%7]
		if err := simtest.Check(busyGame(seed), cfg); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheKitCatchesFaultyGames(t *testing.T) {
	t.Parallel()
	var loose uint32
	for name, c := range map[string]struct {
		tick func(*sc.Authority)
		want string
	}{
		"wall clock": {func(server *sc.Authority) {
			tally.Of(server).Count = uint32(time.Now().UnixNano())
		}, "tally"},
		"loose variable": {func(server *sc.Authority) {
			loose++
			if server.Number == 1 {
				loose = 0 // so only a replay from the middle shows it
			}
			tally.Of(server).Count = loose
		}, "not deterministic"},
		"write lost to rounding": {func(server *sc.Authority) {
			if server.Number == 1 {
				crates.Spawn(server, 0, cargo{}, secret{})
			}
			for id := range crates.All(server) {
				crate, _ := crates.Edit(server, id)
				crate.Global.Position = crate.Global.Position.Add(geom.Vec2{Y: 0.1 * server.DeltaTime})
			}
		}, "class crate, field Position.Y"},
		"slice that is cut": {func(server *sc.Authority) {
			for id := range fighters.All(server) {
				f, _ := fighters.Edit(server, id)
				f.Internal.Bag = make([]uint16, 5)
			}
		}, "class fighter, field internal.Bag: its length is 5 and its tag says len=4"},
		"string that is cut in a spawn": {func(server *sc.Authority) {
			crates.Spawn(server, 0, cargo{Label: "thirteen long"}, secret{}).Destroy()
		}, "class crate, field Label: its length is 13"},
		"string that is cut in an event": {func(server *sc.Authority) {
			noted.Send(server, sc.ToAll(), note{Text: strings.Repeat("a", 41)})
		}, "event noted, field Text: its length is 41"},
	} {
		err := simtest.Check(variant{Rules: sc.Rules{Tick: c.tick}}.game(), simtest.CheckConfig{Config: simtest.Config{Seed: 7}, Duration: 3 * time.Second})
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "seed 7") {
			t.Errorf("%s: got %v, want an error with the seed and %q", name, err, c.want)
		}
	}
}

func TestTheKitAcceptsAConstantBetweenTwoSteps(t *testing.T) {
	t.Parallel()
	game := variant{Rules: sc.Rules{Tick: func(server *sc.Authority) {
		for id := range fighters.All(server) {
			f, _ := fighters.Edit(server, id)
			f.Global.Position.Y = 3.3
		}
	}}}.game()
	if err := simtest.Check(game, simtest.CheckConfig{Duration: 3 * time.Second}); err != nil {
		t.Fatal(err)
	}
}
