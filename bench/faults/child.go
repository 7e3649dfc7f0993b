//go:build linux

package main

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"runtime/pprof"
	"syscall"
	"time"

	"go.etcd.io/etcd/server/v3/embed"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/internal/testkit/lootgame"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	roleVariable = "FAULTS_ROLE"
	// gameVariable names one of gamesWithStore, or else means the test game.
	gameVariable = "FAULTS_GAME"
	// ledgerVariable names the file to which each run of a durable job adds its key.
	ledgerVariable = "FAULTS_LEDGER"
	// The lines between which a child prints its goroutines on SIGUSR1.
	dumpStart, dumpEnd = "--- goroutines\n", "--- end\n"
)

var gamesWithStore = map[string]*sessioncore.Game{"loot": lootgame.Game, "town": towngame.Game}

// child returns a command that runs this program in a role: etcd, or tickhall with the test game.
func child(role string, args ...string) *exec.Cmd {
	cmd := exec.Command("/proc/self/exe", args...)
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}

// runChild returns only in a process that is no child.
func runChild() {
	switch os.Getenv(roleVariable) {
	case "etcd":
		fmt.Fprintln(os.Stderr, serveEtcd(os.Args[1:]))
		os.Exit(1)
	case "tickhall":
		dumps := make(chan os.Signal, 1)
		signal.Notify(dumps, syscall.SIGUSR1)
		go func() {
			for range dumps {
				fmt.Print(dumpStart)
				_ = pprof.Lookup("goroutine").WriteTo(os.Stdout, 1) // the reader waits for dumpEnd either way
				fmt.Print(dumpEnd)
			}
		}()
		app := cli.App{Game: testgame.New(testgame.Hooks{Loot: grant, Ending: lastCall}), Bot: testgame.Bot}
		if game := gamesWithStore[os.Getenv(gameVariable)]; game != nil {
			app = cli.App{Game: game}
		}
		app.Main()
	}
}

func grant(_ context.Context, info sessioncore.JobInfo) error {
	ledger, err := os.OpenFile(cmp.Or(os.Getenv(ledgerVariable), os.DevNull), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer ledger.Close()
	time.Sleep(100 * time.Millisecond) // so that faults find jobs under way
	_, err = fmt.Fprintln(ledger, info.Key)
	return err
}

// lastCall gives every match a durable job in its last tick.
func lastCall(server *sessioncore.Authority, _ *sessioncore.Result) {
	_ = testgame.Grant(server, 0) // the chaos run finds one that is missing
}

// serveEtcd runs one member of a cluster, with etcd's own timings.
func serveEtcd(args []string) error {
	urls := func(raw string) []url.URL {
		u, _ := url.Parse(raw) // the parent wrote it
		return []url.URL{*u}
	}
	c := embed.NewConfig()
	c.Name, c.Dir, c.InitialCluster, c.LogLevel = args[0], args[1], args[5], "error"
	c.ListenClientUrls, c.AdvertiseClientUrls = urls("http://"+args[2]), urls("http://"+args[2])
	c.ListenPeerUrls, c.AdvertisePeerUrls = urls("http://"+args[3]), urls(args[4])
	etcd, err := embed.StartEtcd(c)
	if err != nil {
		return err
	}
	return <-etcd.Err()
}
