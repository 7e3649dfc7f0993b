//go:build linux

// Command faults times what players see when real processes are stopped, killed and cut off.
//
//	go run ./bench/faults [-binary PATH] [-bots 32] [-only SIGKILL] [-length 10m]
//
// Each row starts a fleet of its own: one etcd, one lobby and three session processes. The rows that go on for
// -length run only if that is given. The same package holds the
// soak, in which players come and go while nothing may grow, the chaos run, and the loot run:
//
//	go run ./bench/faults soak [-length 30m] [-players 16] [-store postgres://...]
//	go test -tags chaos ./bench/faults
//	go test -tags chaos,postgres ./bench/faults -run Loot [-matches 1000]
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	// warmUp lets every bot join, and calm lets the last of them get over the fault.
	warmUp, calm = 5 * time.Second, 3 * time.Second
	outage       = 30 * time.Second
	tickTime     = time.Second / 60
)

// A trial's fault returns a note for its row.
type trial struct {
	name, rtt string
	fault     func(*fleet) (string, error)
}

// longTrials go on for so long.
func longTrials(length time.Duration) []trial {
	return []trial{
		{"a kill every 5 s", "0s", func(f *fleet) (string, error) { return killInTurn(f, length) }},
		{"all cores busy", "0s", func(*fleet) (string, error) { return spin(length), nil }},
	}
}

// killInTurn kills each session process in turn, and starts it again at once.
func killInTurn(f *fleet, length time.Duration) (string, error) {
	const every = 5 * time.Second
	kills, clock := int(length/every), time.NewTicker(every)
	defer clock.Stop()
	for i := range kills {
		n := f.workers[i%len(f.workers)]
		n.stop(syscall.SIGKILL)
		if err := n.start(); err != nil {
			return "", err
		}
		<-clock.C
	}
	time.Sleep(15 * time.Second) // longer than a lobby waits before it records a match as lost
	results, err := f.results()
	outcomes := map[string]int{}
	for _, result := range results {
		outcomes[result.Outcome.String()]++
	}
	return fmt.Sprint(kills, " kills; recorded ", outcomes), err
}

// spin runs two busy threads for each core, at the fleet's own priority.
func spin(length time.Duration) string {
	threads := 2 * runtime.NumCPU()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads + 2)) // the relays need their share
	var spinners sync.WaitGroup
	for range threads {
		spinners.Go(func() {
			for began := time.Now(); time.Since(began) < length; { //nolint:revive // the loop is the load
			}
		})
	}
	spinners.Wait()
	return fmt.Sprint(threads, " threads spun")
}

var trials = []trial{
	{"no fault", "0s", func(*fleet) (string, error) { return "", nil }},
	{"SIGTERM", "0s", terminate},
	{"SIGTERM, 100 ms RTT", "100ms", terminate},
	{"SIGKILL", "0s", func(f *fleet) (string, error) { return crash(f, syscall.SIGKILL) }},
	{"SIGSTOP", "0s", func(f *fleet) (string, error) { return crash(f, syscall.SIGSTOP) }},
	{"no lobby or etcd for 30 s", "0s", blackOut},
}

func terminate(f *fleet) (string, error) {
	return fmt.Sprint("exited in ", f.busiest().stop(syscall.SIGTERM).Round(time.Millisecond)), nil
}

var recovered = regexp.MustCompile(`match recovered.* received=(\S+)`)

// crash reads from the survivors' logs when they received the last ticks from which they recovered.
func crash(f *fleet, signal syscall.Signal) (string, error) {
	f.busiest().signal(signal)
	at := time.Now()
	time.Sleep(6 * time.Second)
	var (
		lost time.Duration
		err  error
	)
	for _, survivor := range f.workers {
		log, unread := os.ReadFile(survivor.log)
		for _, line := range recovered.FindAllSubmatch(log, -1) {
			taken, bad := time.Parse(time.RFC3339Nano, string(line[1]))
			lost, err = max(lost, at.Sub(taken)), errors.Join(err, bad)
		}
		err = errors.Join(err, unread)
	}
	lost += tickTime // that tick may have run just under one before it was sent
	return fmt.Sprint("lost at most ", lost.Round(time.Millisecond), " of play"), err
}

func blackOut(f *fleet) (string, error) {
	f.lobbyNodes[0].stop(syscall.SIGKILL)
	f.etcdNodes[0].stop(syscall.SIGKILL)
	time.Sleep(outage)
	err := errors.Join(f.etcdNodes[0].start(), f.lobbyNodes[0].start(), f.awaitWhole())
	time.Sleep(15 * time.Second) // longer than a lobby waits before it records a match as lost
	return "", err
}

func main() {
	runChild()
	binary := flag.String("binary", "", "the game's command (default: build ./cmd/tickhall)")
	bots := flag.Int("bots", 32, "bots, in the queue \"default\"")
	only := flag.String("only", "", "run only the rows whose name holds this")
	length := flag.Duration("length", 0, "how long the rows with repeated kills and busy cores go on")
	flag.Parse()
	if *length > 0 {
		trials = append(trials, longTrials(*length)...)
	}
	var err error
	switch flag.Arg(0) {
	case "":
		err = run(*binary, *bots, *only)
	case "soak":
		err = soak(flag.Args()[1:])
	default:
		err = fmt.Errorf("there is no command %q; give soak, or none", flag.Arg(0))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "faults:", err)
		os.Exit(1)
	}
}

func run(binary string, bots int, only string) error {
	if binary == "" {
		dir, err := os.MkdirTemp("", "tickhall-build-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		binary = filepath.Join(dir, "tickhall")
		if out, err := exec.Command("go", "build", "-o", binary, "github.com/tickhall/tickhall/cmd/tickhall").CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s; run this in the checkout, or give -binary", err, out)
		}
	}
	const row = "%-26v %8v %11v %10v %11v %15v  %v\n"
	fmt.Printf(row, "FAULT", "DROPPED", "UNANSWERED", "HAND-OFFS", "RECOVERIES", "LONGEST GAP MS", "")
	for _, t := range trials {
		if !strings.Contains(t.name, only) {
			continue
		}
		r, note, err := t.run(binary, bots)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		fmt.Printf(row, t.name, r.Dropped, r.RequestsFailed, r.Handoffs, r.Recoveries, r.LongestGapMs, note)
	}
	return nil
}

func (t trial) run(binary string, bots int) (report, string, error) {
	f, err := startFleet(shape{binary: binary, etcds: 1, lobbies: 1, sessions: 3})
	if err != nil {
		return report{}, "", err
	}
	defer f.close()
	finish, err := f.bots("--count", strconv.Itoa(bots), "--rtt", t.rtt)
	if err != nil {
		return report{}, "", err
	}
	time.Sleep(warmUp)
	note, failed := t.fault(f)
	time.Sleep(calm)
	r, err := finish()
	if err = cmp.Or(failed, err); err != nil {
		return r, note, fmt.Errorf("%w; the logs are in %s", err, f.dir)
	}
	f.close()
	return r, note, os.RemoveAll(f.dir)
}
