package sessioncore_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestAHandOffKeepsTheClientsWorldAndPrediction(t *testing.T) {
	t.Parallel()
	var heard []bool
	m := start(t, variant{Rules: sc.Rules{
		AuthorityChanged: func(_ *sc.World, gained bool) { heard = append(heard, gained) },
		Disconnect:       func(*sc.Authority, sc.PlayerID) { t.Error("the game heard of a disconnect") },
	}}, simtest.Link{RTT: 20 * time.Millisecond}, distant)
	for i, p := range m.Players {
		simtest.RandomInput(p, rand.New(rand.NewPCG(4, uint64(i))))
		p.Stage.OnGap = func(gap sc.Gap) { t.Errorf("player %d was told of %+v", p.ID, gap) }
		sc.Present(p.Stage, fighters, sc.Visual[body, gear, any]{
			Despawn: func(*sc.Tick, sc.Shown[body, gear], any, sc.DespawnReason) { t.Error("a fighter despawned") },
		})
	}
	for range 5 {
		m.Run(3 * time.Second)
		m.HandOff()
	}
	m.Run(15 * time.Second)
	m.Verify()
	if misses := m.Players[0].Stage.Mispredictions(); len(misses) > 0 || !slices.Equal(heard[:2], []bool{false, true}) || len(heard) != 10 {
		t.Errorf("the corrections are %+v, and the servers heard %v", misses, heard)
	}
}

func TestARecoveryTurnsTimeBackAndTellsTheGame(t *testing.T) {
	t.Parallel()
	for seed := uint64(0); seed < 14; seed += seedShare {
		m := simtest.New(t, busyGame(seed), simtest.Config{Seed: seed})
		rewinds := 0
		for i := range 3 {
			p := m.Join(sc.Seat{Team: i % 2}, lossy)
			simtest.RandomInput(p, rand.New(rand.NewPCG(seed, uint64(i))))
			p.Stage.OnGap = func(gap sc.Gap) {
				if gap.Rewound {
					rewinds++
				}
			}
		}
		m.Run(3 * time.Second)
		checkpoint := m.Checkpoint()
		m.Players[0].Reconnect()
		m.Run(time.Duration(seed) * 100 * time.Millisecond)
		m.Recover(checkpoint)
		m.Run(2 * time.Second)
		m.Verify()
		for _, p := range m.Players {
			hold(p, input{Move: geom.Vec2{X: -1}})
		}
		m.Run(7 * time.Second)
		m.Converge()
		for _, p := range m.Players {
			if _, shown := fighterOf(t, p.Stage, p.ID); shown.Position.X != -wall || rewinds != 3 {
				t.Errorf("seed %d: player %d is at %v, and %d were told", seed, p.ID, shown.Position, rewinds)
			}
		}
	}
}

func TestPlayersWhoDoNotFollowAMatchGoAway(t *testing.T) {
	t.Parallel()
	game := variant{}.game()
	m := simtest.New(t, game, simtest.Config{})
	m.Join(sc.Seat{}, perfect)
	m.Run(time.Second)
	server, _ := sc.Restore(game, m.Checkpoint(), sc.RestoreConfig{})
	for _, want := range []sc.Status{sc.StatusPlaying, sc.StatusAway} {
		for range 6 * 60 {
			_ = server.Step()
		}
		if p, _ := server.Player(1); p.Status != want {
			t.Errorf("on tick %d the player is %+v", server.Tick(), p)
		}
	}
}

func TestACheckpointOfAnotherVersionOrWithDamageIsRefused(t *testing.T) {
	t.Parallel()
	game := variant{}.game()
	good := start(t, variant{}, perfect).Checkpoint()
	edit := func(at int, values ...byte) []byte {
		return slices.Replace(slices.Clone(good), at, at+len(values), values...)
	}
	other := variant{Rules: sc.Rules{Parts: []sc.Part{sc.NewEvent[shot]("new")}}}.game()
	for want, c := range map[string]struct {
		game       *sc.Game
		checkpoint []byte
	}{
		"not a Tickhall checkpoint":              {game, []byte("hello, world, hello")},
		"format 9 and this build reads format 1": {game, edit(4, 9)},
		"cut short":                              {game, good[:len(good)-5]},
		"damaged":                                {game, edit(len(good)-3, 0x55)},
		game.Version():                           {other, good},
		other.Version():                          {other, good},
	} {
		if _, err := sc.Restore(c.game, c.checkpoint, sc.RestoreConfig{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAJournalEntryOfAnUnknownKindIsRefused(t *testing.T) {
	t.Parallel()
	server := emptyServer(t, variant{}.game())
	entry, _ := proto.Marshal(&corev1.Turn{Happenings: []*corev1.Happening{{Kind: 99}}})
	if err := server.Replay(entry); err == nil || !strings.Contains(err.Error(), "unknown kind 99") || server.Tick() != 0 {
		t.Errorf("got %v", err)
	}
}

func TestAssetsAreSharedAndTravelAsHashes(t *testing.T) {
	t.Parallel()
	level, parsed := sc.NewAsset[string]("level"), 0
	build := func(content string) *sc.Game {
		return variant{Rules: sc.Rules{Parts: []sc.Part{level.With(sc.AssetRules[string]{
			Read: func(settings map[string]string) ([]byte, error) {
				if settings["map"] != "cave" {
					return nil, errors.New("no such map")
				}
				return []byte(content), nil
			},
			Parse: func(data []byte) (string, error) { parsed++; return string(data), nil },
		})}}}.game()
	}
	content := strings.Repeat("rock", 10_000)
	game, cfg := build(content), simtest.Config{Server: sc.ServerConfig{Settings: map[string]string{"map": "cave"}}}
	simtest.New(t, game, cfg)
	m := simtest.New(t, game, cfg)
	p := m.Join(sc.Seat{}, perfect)
	m.Run(time.Second)
	checkpoint := m.Checkpoint()
	if level.Of(p.Stage) != content || p.Stage.Setting("map") != "cave" || parsed != 1 || len(checkpoint) > 1000 {
		t.Errorf("it was parsed %d times, and a checkpoint has %d bytes", parsed, len(checkpoint))
	}
	if _, err := sc.Restore(build("sand"), checkpoint, sc.RestoreConfig{}); err == nil || !strings.Contains(err.Error(), "asset level differs") {
		t.Errorf("other content gave %v", err)
	}
	if _, err := sc.NewServer(game, sc.ServerConfig{}); err == nil || err.Error() != "asset level: no such map" {
		t.Errorf("an unknown map gave %v", err)
	}
}
