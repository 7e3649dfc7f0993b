//go:build chaos && postgres && linux

package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/lootgame"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

var (
	matches = flag.Int("matches", 30, "how many matches the loot run plays at least")
	looters = flag.Int("looters", 12, "how many players it has")
)

const (
	lootQueues   = `queues: {default: {teams: 2, team_size: 1, rating: true, settings: {scripted: "yes"}}}`
	lootTickRate = 20
)

// looter is a player who plays one duel after another, and remembers what they were told.
type looter struct {
	*clientsdk.Lobby
	account string
	shown   []string
}

func TestLootAndRatingsAreStoredOnceThroughKills(t *testing.T) {
	database := teststore.StartPostgres(t)
	file := filepath.Join(t.TempDir(), "queues.yaml")
	check(t, os.WriteFile(file, []byte(lootQueues), 0o600))
	for name, value := range map[string]string{
		gameVariable: "loot", "TICKHALL_STORE": database.NewDatabase(t), "TICKHALL_TICK_RATE": fmt.Sprint(lootTickRate),
		"TICKHALL_CALL_RATE": "1000", "TICKHALL_JOIN_TIMEOUT": "10s",
	} {
		t.Setenv(name, value)
	}
	f, err := startFleet(shape{queues: file, etcds: 1, lobbies: 2, sessions: 3})
	check(t, err)
	defer func() {
		f.close()
		if t.Failed() {
			t.Logf("the seed was %d, and the logs are in %s", *seed, f.dir)
		} else {
			os.RemoveAll(f.dir)
		}
	}()

	began := time.Now()
	playing, stop := context.WithCancel(t.Context())
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer stop()
	var finishes atomic.Int64
	players := make([]*looter, *looters)
	for i := range players {
		players[i] = f.newLooter(t)
		crowd.Go(func() { players[i].play(playing, &finishes) })
	}
	kills := f.killUntil(t, database, func() bool { return finishes.Load() >= 2*int64(*matches) })
	stop()
	crowd.Wait()

	f.awaitStored(t)
	results, err := f.results()
	check(t, err)
	outcomes := map[tickhallv1.Outcome]int{}
	for _, r := range results {
		outcomes[r.Outcome]++
	}
	shown, stored := checkLoot(t, players)
	rated := checkRatings(t, players, results)
	t.Logf("%d matches in %v: %v; kills: %v; %d items shown and %d stored; %d changes of rating",
		len(results), time.Since(began).Round(time.Second), outcomes, kills, shown, stored, rated)
}

// awaitStored returns once etcd has no match, and no report that waits for the store.
func (f *fleet) awaitStored(t *testing.T) {
	etcd, err := clientv3.New(clientv3.Config{Endpoints: f.etcdAddrs, Logger: zap.NewNop()})
	check(t, err)
	defer etcd.Close()
	empty := func(table string) bool {
		found, err := etcd.Get(t.Context(), "/tickhall/v1/live/"+table+"/", clientv3.WithPrefix(), clientv3.WithCountOnly())
		return err == nil && found.Count == 0
	}
	check(t, await("every match is over and stored", 3*time.Minute, func() bool { return empty("matches") && empty("reports") }))
}

func (f *fleet) newLooter(t *testing.T) *looter {
	lobby, err := clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: f.lobbyAddrs, Game: lootgame.Game.Name(), Version: lootgame.Game.Version()})
	check(t, err)
	t.Cleanup(lobby.Close)
	l := &looter{Lobby: lobby}
	check(t, await("a player signs in", time.Minute, func() bool {
		l.account, err = lobby.SignIn(t.Context())
		return err == nil
	}))
	return l
}

// play finishes the match that it is in when ctx ends.
func (l *looter) play(ctx context.Context, finishes *atomic.Int64) {
	const frame = time.Second / lootTickRate
	for ctx.Err() == nil {
		stage := sessioncore.NewStage(lootgame.Game)
		lootgame.Told.On(stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, news lootgame.News) {
			if item, looted := strings.CutPrefix(news.Text, "looted "); looted {
				l.shown = append(l.shown, item)
			}
		})
		match, err := l.Play(ctx, stage, clientsdk.QueueOptions{}, clientsdk.JoinOptions{})
		if err != nil {
			time.Sleep(frame)
			continue
		}
		for last := time.Now(); err == nil; time.Sleep(frame) {
			now := time.Now()
			err, last = match.Update(now.Sub(last)), now
		}
		if match.Result().GetOutcome() == tickhallv1.Outcome_OUTCOME_FINISHED {
			finishes.Add(1)
		}
		match.Close()
	}
}

// killUntil kills session processes, lobbies and the database, each kind by a clock of its own, so that the kills of
// different kinds overlap. Each kind is killed at least twice. It returns the counts once all is running again.
func (f *fleet) killUntil(t *testing.T, database *teststore.Postgres, done func() bool) map[string]int {
	restart := func(nodes []*node) func(*rand.Rand, time.Duration) error {
		return func(random *rand.Rand, down time.Duration) error {
			n := nodes[random.IntN(len(nodes))]
			n.stop(syscall.SIGKILL)
			time.Sleep(down)
			return n.start()
		}
	}
	kinds := []struct {
		name  string
		kill  func(random *rand.Rand, down time.Duration) error
		count int
	}{
		{name: "session", kill: restart(f.workers)},
		{name: "lobby", kill: restart(f.lobbyNodes)},
		{name: "postgres", kill: func(_ *rand.Rand, down time.Duration) error {
			database.Kill()
			time.Sleep(down)
			return database.Start()
		}},
	}
	// A fleet that finishes no match must fail the test, and not hang it.
	deadline := time.Now().Add(5*time.Minute + time.Duration(*matches)*2*time.Second)
	var killers errgroup.Group
	for i := range kinds {
		kind, random := &kinds[i], rand.New(rand.NewPCG(*seed, uint64(i)))
		killers.Go(func() error {
			for ; kind.count < 2 || !done(); kind.count++ {
				if time.Now().After(deadline) {
					return fmt.Errorf("%d matches did not finish in time", *matches)
				}
				time.Sleep(time.Duration(4000+random.IntN(8000)) * time.Millisecond)
				if err := kind.kill(random, time.Duration(random.IntN(2000))*time.Millisecond); err != nil {
					return err
				}
			}
			return nil
		})
	}
	check(t, killers.Wait())
	check(t, f.awaitWhole())
	counts := map[string]int{}
	for _, kind := range kinds {
		counts[kind.name] = kind.count
	}
	return counts
}

// checkLoot returns how many items players were shown, and how many are stored. A player can miss the news of one.
func checkLoot(t *testing.T, players []*looter) (shown, stored int) {
	coins, seen := 0, map[string]bool{}
	for _, p := range players {
		bag, err := clientsdk.ReadDocument(t.Context(), p.Lobby, lootgame.Bag)
		check(t, err)
		for _, item := range bag.Items {
			if seen[item] {
				t.Errorf("item %s is stored twice", item)
			}
			seen[item] = true
		}
		for _, item := range p.shown {
			if !slices.Contains(bag.Items, item) {
				t.Errorf("%s was shown item %s, and does not have it", p.account, item)
			}
		}
		coins, shown, stored = coins+bag.Coins, shown+len(p.shown), stored+len(bag.Items)
	}
	if coins != stored || shown < *matches {
		t.Errorf("%d items were shown, and %d are stored with %d coins", shown, stored, coins)
	}
	return shown, stored
}

// checkRatings compares each player's history and standing with the log of results. It returns how many changes it found.
func checkRatings(t *testing.T, players []*looter, results []*tickhallv1.Result) (rated int) {
	for _, p := range players {
		history, counted, wins := p.history(t), 0, 0
		for _, r := range results {
			own := slices.IndexFunc(r.Players, func(seat *tickhallv1.PlayerResult) bool { return seat.Account == p.account })
			if own < 0 {
				continue
			}
			ranked := slices.ContainsFunc(r.Players, func(seat *tickhallv1.PlayerResult) bool { return seat.Rank > 0 })
			counts := ranked && r.Outcome == tickhallv1.Outcome_OUTCOME_FINISHED
			past := history[r.MatchId]
			delete(history, r.MatchId)
			if past == nil || (past.Own.Rating != nil) != counts {
				t.Errorf("%s's result %v is in their history as %v", p.account, r, past)
			}
			if counts {
				counted++
			}
			if counts && r.Players[own].Rank == 1 {
				wins++
			}
		}
		board, err := p.Leaderboard(t.Context(), clientsdk.LeaderboardOptions{})
		check(t, err)
		// A player who is left alone wins with any rank.
		if int(board.Own.GetMatches()) != counted || int(board.Own.GetWins()) < wins || len(history) > 0 {
			t.Errorf("%s has %d results with %d wins, the standing %v, and %d matches with no result", p.account, counted, wins, board.Own, len(history))
		}
		rated += counted
	}
	return rated
}

// history returns all of a player's matches.
func (l *looter) history(t *testing.T) map[string]*tickhallv1.PastMatch {
	all := map[string]*tickhallv1.PastMatch{}
	for options := (clientsdk.HistoryOptions{PageSize: 100}); ; {
		page, err := l.History(t.Context(), options)
		check(t, err)
		for _, m := range page.Matches {
			if all[m.MatchId] != nil {
				t.Errorf("match %s is in a history twice", m.MatchId)
			}
			all[m.MatchId] = m
		}
		options.PageToken = page.NextPageToken
		if options.PageToken == "" {
			return all
		}
	}
}
