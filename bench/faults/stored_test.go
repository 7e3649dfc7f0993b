//go:build chaos && postgres && linux

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	storeTickRate = 20
	storeFrame    = time.Second / storeTickRate
)

// startWithStore starts a fleet of the loot game or the town game, which lasts as long as the test.
func startWithStore(t *testing.T, database *teststore.Postgres, game, queues string) *fleet {
	file := filepath.Join(t.TempDir(), "queues.yaml")
	check(t, os.WriteFile(file, []byte(queues), 0o600))
	for name, value := range map[string]string{
		gameVariable: game, "TICKHALL_STORE": database.NewDatabase(t), "TICKHALL_TICK_RATE": fmt.Sprint(storeTickRate),
		"TICKHALL_CALL_RATE": "1000", "TICKHALL_JOIN_TIMEOUT": "10s", "TICKHALL_GRACE": "10s",
	} {
		t.Setenv(name, value)
	}
	f, err := startFleet(shape{queues: file, etcds: 1, lobbies: 2, sessions: 3})
	check(t, err)
	t.Cleanup(func() {
		f.close()
		if t.Failed() {
			t.Logf("the seed was %d, and the logs are in %s", *seed, f.dir)
		} else {
			os.RemoveAll(f.dir)
		}
	})
	return f
}

func (f *fleet) signIn(t *testing.T, game *sessioncore.Game) (lobby *clientsdk.Lobby, account string) {
	lobby, err := clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: f.lobbyAddrs, Game: game.Name(), Version: game.Version()})
	check(t, err)
	t.Cleanup(lobby.Close)
	check(t, await("a player signs in", time.Minute, func() bool {
		account, err = lobby.SignIn(t.Context())
		return err == nil
	}))
	return lobby, account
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

// killUntil kills session processes, lobbies and the database, each kind by a clock of its own, so that the kills of
// different kinds overlap. Each kind is killed at least twice. It returns the counts once all is running again.
func (f *fleet) killUntil(t *testing.T, database *teststore.Postgres, expected time.Duration, done func() bool) map[string]int {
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
	deadline := time.Now().Add(5*time.Minute + expected)
	var killers errgroup.Group
	for i := range kinds {
		kind, random := &kinds[i], rand.New(rand.NewPCG(*seed, uint64(i)))
		killers.Go(func() error {
			for ; kind.count < 2 || !done(); kind.count++ {
				if time.Now().After(deadline) {
					return errors.New("the players did not finish in time")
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
