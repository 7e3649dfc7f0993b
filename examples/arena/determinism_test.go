package arena_test

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The host's inputs cross no network, so only the rules decide this hash. cpus_test.go runs the test on other CPUs.
func TestAScriptedMatchHasItsGoldenHash(t *testing.T) {
	const golden = "1fe26cef20d5b324"
	hash := fnv.New64a()
	for _, weapon := range []arena.Weapon{arena.Rifle, arena.Launcher} {
		if board := playScript(t, weapon, hash); board.Kills[0] == 0 {
			t.Errorf("weapon %d killed nobody, which is too quiet a match to prove much", weapon)
		}
	}
	if got := fmt.Sprintf("%016x", hash.Sum64()); got != golden {
		t.Errorf("the hash is %s, want %s; if the rules have changed, raise the game's version too", got, golden)
	}
}

// playScript has a host hunt an enemy who stands still, under the turrets' fire, and writes each tick's state.
func playScript(t *testing.T, weapon arena.Weapon, states io.Writer) arena.Board {
	server, err := sessioncore.NewServer(arena.Game, sessioncore.ServerConfig{
		Seed: 7, Mode: sessioncore.ModeHost, Settings: map[string]string{"map": "pit"},
		Roster: []sessioncore.Seat{{Player: 1}, {Player: 2, Team: 1}},
	})
	must(t, err)
	stage, random := sessioncore.NewStage(arena.Game), rand.New(rand.NewPCG(1, 2))
	server.Local(2, sessioncore.NewStage(arena.Game))
	host := server.Local(1, stage)
	var swerve float64
	arena.Controls.Collect(stage, func() arena.Input {
		_, hunter, _ := arena.Fighters.OwnedBy(server, 1)
		_, prey, _ := arena.Fighters.OwnedBy(server, 2)
		if server.Tick()%30 == 0 {
			swerve = float64(random.IntN(33)-16) / 8
		}
		aim := prey.Position.Sub(hunter.Position).Angle()
		return arena.Input{Move: geom.FromAngle(aim + swerve), Aim: aim, Fire: true, Dash: random.IntN(50) == 0}
	})
	for server.Tick() < 60*60 {
		before := server.Tick()
		host.Update(time.Second / 120)
		must(t, server.Err())
		for _, work := range server.Jobs() {
			profile, err := json.Marshal(arena.Profile{Loadout: weapon})
			server.Answer(work, profile, err)
		}
		if server.Tick() != before {
			writeAll(states, server, arena.Fighters)
			writeAll(states, server, arena.Projectiles)
			writeAll(states, server, arena.Turrets)
			writeAll(states, server, arena.Orbs)
		}
	}
	_, board, _ := arena.Boards.OwnedBy(server, 0)
	return board
}

// writeAll prints each float with all the digits that tell it from its neighbours.
func writeAll[G, I any](w io.Writer, server *sessioncore.Server, class *sessioncore.Class[G, I]) {
	for id, global := range class.All(server) {
		internal, _ := class.Internal(server, id)
		fmt.Fprintln(w, global, internal)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
