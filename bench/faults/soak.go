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
	"sync"
	"syscall"
	"time"
)

const (
	soakQueues = `queues:
  default: {teams: 2, team_size: 2, timeout: 20s, settings: {seconds: "4"}}
  asking: {teams: 2, team_size: 1, timeout: 20s, accept: 3s, settings: {seconds: "4"}}
  friends: {teams: 1, team_size: 2, timeout: 20s, private: true, settings: {seconds: "4"}}
  deserted: {teams: 2, team_size: 50, timeout: 5s}
`
	// samples are taken in each third of the run.
	samples = 30
	// handOffEvery is the life of the session process that is not measured.
	handOffEvery = time.Minute
	// settling is how long the fleet has to come to rest. It keeps a ticket for a minute, and compacts once a minute.
	settling = 4 * time.Minute
)

// soakSettings shorten what the fleet keeps, so that it forgets as fast as it learns from the second minute on.
var soakSettings = map[string]string{
	"TICKHALL_KEEP_RESULTS": "30s", "TICKHALL_GRACE": "5s", "TICKHALL_JOIN_TIMEOUT": "5s",
	"TICKHALL_TICK_RATE": "20", "TICKHALL_SEND_RATE": "10", // what leaks does so by the visit, and ticks only cost time
	"TICKHALL_ADMIN_LISTEN": "127.0.0.1:0", "TICKHALL_PPROF": "true",
}

// soak has players come and go, and fails if anything grows with their number.
func soak(args []string) error {
	flags := flag.NewFlagSet("faults soak", flag.ExitOnError)
	length := flags.Duration("length", 30*time.Minute, "how long players come and go")
	players := flags.Int("players", 16, "about how many are there at a time")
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
	f, err := startFleet(shape{queues: queues, etcds: 1, lobbies: 2, sessions: 2})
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
	fmt.Println("Results are kept for 30 s in place of 6 h, and empty seats for 5 s. Each process shows heap KiB/goroutines/files.")
	time.Sleep(warmUp)
	before, err := g.read()
	if err != nil {
		return err
	}
	g.printHeading()
	g.print("before", 0, before)

	c := &crowd{fleet: f, tally: make([]tally, len(ways))}
	playing, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	var roving error
	running.Go(func() { c.run(playing, players) })
	running.Go(func() { roving = f.rove(playing) })
	readings, err := g.follow(length, c)
	stop()
	running.Wait()
	if err := errors.Join(err, roving); err != nil {
		return err
	}

	middle, last := mean(readings[samples:2*samples]), mean(readings[2*samples:])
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
	return errors.Join(c.report(), g.checkLevel(middle, last), g.checkRest(before, after))
}

// follow takes the readings of all three thirds, and prints every ninth.
func (g *gauges) follow(length time.Duration, c *crowd) (readings []reading, err error) {
	began := time.Now()
	for i := 1; i <= 3*samples; i++ {
		due := length * time.Duration(i) / (3 * samples)
		time.Sleep(due - time.Since(began))
		r, err := g.read()
		if err != nil {
			return nil, err
		}
		readings = append(readings, r)
		if i%9 == 0 {
			g.print(due.Round(time.Second).String(), c.accounts.Load(), r)
		}
	}
	return readings, nil
}

// rove starts and drains one more session process again and again, so that the others take matches over.
func (f *fleet) rove(ctx context.Context) error {
	for i := 0; ctx.Err() == nil; i++ {
		n := f.node("rover", i)
		n.command = func() *exec.Cmd {
			return f.tickhall("session", "--etcd", f.etcdAddrs[0], "--listen=127.0.0.1:0", "--name", n.name, "--node", n.name, "--drain-timeout=1m")
		}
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
