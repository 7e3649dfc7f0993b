//go:build linux

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	soakQueues = `queues:
  default: {teams: 2, team_size: 2, timeout: 1m, settings: {seconds: "6"}}
  asking: {teams: 2, team_size: 1, timeout: 1m, accept: 3s, settings: {seconds: "6"}}
  friends: {teams: 1, team_size: 2, timeout: 1m, private: true, settings: {seconds: "6"}}
  deserted: {teams: 2, team_size: 50, timeout: 5s}
  town: {teams: 1, team_size: 50, room: {persistent: true, linger: 0s, copies: 1}, attributes: {name: [north, south, east]}, settings: {town: "yes"}}
  inn: {teams: 1, team_size: 3, room: {linger: 0s}}
  table: {teams: 1, team_size: 2, room: {linger: 0s}, private: true, spectators: {delay: 1s}}
  mission: {teams: 1, team_size: 1}
`
	// samples are taken in each third of the run.
	samples = 30
	// handOffEvery is the life of the session processes that are not measured.
	handOffEvery = time.Minute
	// settling is how long the fleet has to come to rest. It keeps a ticket for a minute, and compacts once a minute.
	settling = 4 * time.Minute
)

// soakSettings shorten what the fleet keeps, so that it forgets as fast as it learns from the second minute on.
var soakSettings = map[string]string{
	"TICKHALL_KEEP_RESULTS": "30s", "TICKHALL_GRACE": "20s", "TICKHALL_JOIN_TIMEOUT": "20s",
	"TICKHALL_TICK_RATE": "20", "TICKHALL_SEND_RATE": "10", // what leaks does so by the visit, and ticks only cost time
	"TICKHALL_ADMIN_LISTEN": "127.0.0.1:0", "TICKHALL_PPROF": "true",
}

// soak has players come and go, and fails if anything grows with their number, or if a player or a coin goes missing.
func soak(args []string) error {
	flags := flag.NewFlagSet("faults soak", flag.ExitOnError)
	length := flags.Duration("length", 30*time.Minute, "how long players come and go")
	players := flags.Int("players", 16, "about how many are there at a time")
	store := flags.String("store", "", "the URL of an empty PostgreSQL database, for two lobbies (default: SQLite, and one lobby)")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *length < 3*time.Minute || *players < 8 || flags.NArg() > 0 {
		return errors.New("give soak a -length of 3m or more, since a fleet fills for its first minute, and 8 -players or more")
	}
	for name, value := range soakSettings {
		os.Setenv(name, value) // for the children
	}
	dir, err := os.MkdirTemp("", "tickhall-soak-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	queues := filepath.Join(dir, "queues.yaml")
	if err := os.WriteFile(queues, []byte(soakQueues), 0o600); err != nil {
		return err
	}
	s := shape{queues: queues, etcds: 1, lobbies: 2, sessions: 2, towns: 2}
	if *store == "" {
		*store, s.lobbies = filepath.Join(dir, "store.db"), 1
	}
	os.Setenv("TICKHALL_STORE", *store)
	f, err := startFleet(s)
	if err != nil {
		return err
	}
	err = f.soak(*length, *players)
	f.close()
	if err != nil {
		return fmt.Errorf("%w\nthe logs are in %s", err, f.dir)
	}
	return os.RemoveAll(f.dir)
}

func (f *fleet) soak(length time.Duration, players int) error {
	g, err := f.openGauges()
	if err != nil {
		return err
	}
	defer g.close()
	fmt.Println("Results are kept for 30 s in place of 6 h, and empty seats for 20 s. Each process shows heap KiB/goroutines/files.")
	time.Sleep(warmUp)
	before, err := g.read()
	if err != nil {
		return err
	}
	g.printHeading()
	g.print("before", 0, before)

	c := &crowd{fleet: f, tally: make([]tally, len(ways))}
	playing, stop := context.WithCancel(context.Background())
	var running errgroup.Group
	running.Go(func() error {
		c.run(playing, players)
		return nil
	})
	running.Go(func() error { return f.rove(playing, "test") })
	running.Go(func() error { return f.rove(playing, "town") })
	var thirds [3][]reading
	for i, began := 0, time.Now(); i < len(thirds) && err == nil; i++ {
		thirds[i], err = g.follow(began, length/3, c)
	}
	stop()
	if err := errors.Join(err, running.Wait()); err != nil {
		return err
	}

	middle, last := mean(thirds[1]), mean(thirds[2])
	var after reading
	for deadline := time.Now().Add(settling); ; time.Sleep(5 * time.Second) {
		if after, err = g.read(); err != nil {
			return err
		}
		if g.checkRest(before, after) == nil || time.Now().After(deadline) {
			break
		}
	}
	g.print("middle", -1, middle)
	g.print("last", -1, last)
	g.print("after", c.accounts.Load(), after)
	return errors.Join(c.report(), c.countCoins(), g.checkLevel(middle, last), g.checkRest(before, after))
}

// follow returns the readings of one third of the run, and prints every tenth. On a busy machine there are fewer.
func (g *gauges) follow(began time.Time, third time.Duration, c *crowd) (readings []reading, err error) {
	clock := time.NewTicker(third / samples)
	defer clock.Stop()
	for end := time.Now().Add(third); time.Now().Before(end); {
		<-clock.C
		r, err := g.read()
		if err != nil {
			return nil, err
		}
		if len(readings)%10 == 0 {
			g.print(time.Since(began).Round(time.Second).String(), c.accounts.Load(), r)
		}
		readings = append(readings, r)
	}
	return readings, nil
}

// rove starts and drains one more session process of a game again and again, so that the others take matches over.
func (f *fleet) rove(ctx context.Context, game string) error {
	for i := 0; ctx.Err() == nil; i++ {
		n := f.node(game+"-rover", i)
		n.command = func() *exec.Cmd { return f.session(n, game, "--drain-timeout=1m") }
		if err := n.start(); err != nil {
			return err
		}
		select {
		case <-n.exited:
			return fmt.Errorf("%s exited by itself", n.name)
		case <-ctx.Done():
		case <-time.After(handOffEvery):
		}
		n.stop(syscall.SIGTERM)
	}
	return nil
}
