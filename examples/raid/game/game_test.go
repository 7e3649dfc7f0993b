package game_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/raid/bot"
	"github.com/tickhall/tickhall/examples/raid/game"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var (
	distant   = simtest.Link{RTT: 150 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.01}
	unguarded = sessioncore.ServerConfig{Settings: map[string]string{"guards": "off"}}
)

func pilot(p *simtest.Player, random *rand.Rand) {
	game.Controls.Collect(p.Stage, bot.Pilot(p.Stage, random))
}

// joinBot seats a bot, whose account is "bot-1" for the first.
func joinBot(m *simtest.Match, seed uint64) *simtest.Player {
	p := m.Join(sessioncore.Seat{Account: fmt.Sprint("bot-", len(m.Players)+1)}, distant)
	pilot(p, rand.New(rand.NewPCG(seed, uint64(p.ID))))
	return p
}

// raiderOf returns a player's raider, as a stage shows it or as the server has it.
func raiderOf(world sessioncore.Reader, p *simtest.Player) game.Raider {
	_, r, _ := game.Raiders.OwnedBy(world, p.ID)
	return r
}

// aimAt returns the input that looks from a player's eyes to a point.
func aimAt(p *simtest.Player, point geom.Vec3) game.Input {
	line := point.Sub(raiderOf(p.Stage, p).Position.Add(geom.Vec3{Y: game.EyeHeight}))
	return game.Input{Yaw: line.Yaw(), Pitch: geom.Atan2(line.Y, line.XZ().Len())}
}

func playOut(m *simtest.Match) *sessioncore.Result {
	m.RunUntil((game.TimeLimit+5)*time.Second, func() bool { return m.Server.Settled() })
	return m.Server.Result()
}

// Check plays over bad networks. It fails if a client ends up with another world than the server's, or if the match
// does not replay exactly.
func TestTheRulesSuitTheNetcode(t *testing.T) {
	for name, play := range map[string]func(*simtest.Player, *rand.Rand){"random keys": simtest.RandomInput, "bots": pilot} {
		if err := simtest.Check(game.Game, simtest.CheckConfig{Play: play, Players: 3}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBotsEscapeAndKeepTheirLoot(t *testing.T) {
	store := &simtest.Store{}
	simtest.WriteDocument(store, game.Stashes, "bot-1", game.Stash{Gems: 100, Escapes: 2})
	m := simtest.New(t, game.Game, simtest.Config{Seed: 1, Store: store})
	first, second := joinBot(m, 1), joinBot(m, 1)
	result := playOut(m)
	one, two := raiderOf(m.Server, first), raiderOf(m.Server, second)
	if result.Players[0].Rank != 1 || one.Kills+two.Kills < 10 || one.Gems < 15 {
		t.Fatalf("after %v the result is %+v, with %+v and %+v", m.Now(), result, one, two)
	}
	for account, want := range map[string]game.Stash{
		"bot-1": {Gems: 100 + int(one.Gems), Escapes: 3},
		"bot-2": {Gems: int(two.Gems), Escapes: 1},
	} {
		if got := simtest.ReadDocument(store, game.Stashes, account); got != want {
			t.Errorf("%s has %+v, want %+v", account, got, want)
		}
	}
}

func TestARaiderWhoNeverShootsFallsAndKeepsNothing(t *testing.T) {
	store := &simtest.Store{}
	m := simtest.New(t, game.Game, simtest.Config{Seed: 1, Store: store})
	p := m.Join(sessioncore.Seat{Account: "ann"}, distant)
	play := bot.Pilot(p.Stage, rand.New(rand.NewPCG(1, 1)))
	game.Controls.Collect(p.Stage, func() game.Input { return game.Input{Move: play().Move} })
	result := playOut(m)
	if fallen := raiderOf(m.Server, p); result.Reason != "the whole squad is down" || fallen.Gems == 0 {
		t.Errorf("the result is %+v, with %+v", result, fallen)
	}
	if stash := simtest.ReadDocument(store, game.Stashes, "ann"); stash != (game.Stash{}) {
		t.Errorf("the stash is %+v", stash)
	}
}
