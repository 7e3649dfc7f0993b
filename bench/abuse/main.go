//go:build linux

// Command abuse measures what each kind of misbehaving client does to honest bots.
//
//	go run ./bench/abuse [-duration 2s] [-only WORD]
//
// It needs two cores and taskset. Each row has a new session process of the arena on core 0, with two matches of
// eight: fifteen bots, and one seat for the client that misbehaves. That client shares core 1 with the bots, the
// lobby and etcd, at the lowest priority. The exit status is 1 if a bot was dropped.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tickhall/tickhall/bench/internal/rig"
	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/internal/testkit/misbehave"
)

const (
	bots   = 15
	warmUp = 500 * time.Millisecond
	layout = "%-26s %11v %12v %6v %8v  %s\n"
)

// kinds begins with one that has no workers, and so does nothing.
var kinds = append([]misbehave.Kind{{Name: "quiet"}}, misbehave.Kinds...)

func main() {
	var err error
	role := rig.RunChild()
	if role == "rogue" {
		err = playRogue(os.Args[1], os.Args[2])
	} else {
		duration := flag.Duration("duration", 2*time.Second, "how long each row is measured")
		only := flag.String("only", "", "run only the rows whose name has this text")
		flag.Parse()
		err = measure(*duration, *only)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "abuse:", err)
		os.Exit(1)
	}
}

func measure(duration time.Duration, only string) (failure error) {
	fmt.Printf(layout, "misbehaviour", "late at p99", "longest gap", "drops", "memory", "answers to it")
	for _, kind := range kinds {
		if !strings.Contains(kind.Name, only) {
			continue
		}
		r, err := measureRow(kind.Name, duration)
		if err != nil {
			return fmt.Errorf("%s: %w", kind.Name, err)
		}
		var answers []string
		for _, answer := range slices.Sorted(maps.Keys(r.answers)) {
			answers = append(answers, fmt.Sprint(r.answers[answer], " ", answer))
		}
		fmt.Printf(layout, kind.Name, fmt.Sprintf("%.1f ms", r.LateP99), fmt.Sprint(r.LongestGapMs, " ms"), r.Dropped,
			fmt.Sprintf("%.1f MB", r.Memory/1e6), strings.Join(answers, ", "))
		if r.Dropped > 0 || r.Joined < bots {
			failure = errors.New("an honest bot was dropped, or could not join")
		}
	}
	return failure
}

type row struct {
	rig.Sample
	// These are from the bots' report.
	Joined       int `json:"joined"`
	Dropped      int `json:"dropped"`
	LongestGapMs int `json:"longest_gap_ms"`

	answers map[string]int
}

func measureRow(kind string, duration time.Duration) (r row, err error) {
	self, err := os.Executable()
	if err != nil {
		return r, err
	}
	var g rig.Group
	defer g.Stop()
	lobby, etcd := g.Dev()
	server := g.Session(0, etcd, bots+1, bots, "")
	honest := g.Bots(lobby, bots)
	rogue := g.Start(1, "rogue", "nice", "-n", "19", self, lobby, kind)
	g.Line(rogue, "seated")
	g.Line(server, "full")
	time.Sleep(warmUp)
	g.Signal(server, syscall.SIGUSR1)
	time.Sleep(duration)
	g.Signal(server, syscall.SIGUSR1)
	g.Decode(server, &r.Sample)
	g.Signal(rogue, syscall.SIGINT)
	g.Signal(honest, syscall.SIGINT)
	g.Decode(rogue, &r.answers)
	g.Decode(honest, &r)
	return r, g.Err
}

// playRogue queues as a player does, misbehaves until SIGINT, and prints the answers that it got.
func playRogue(address, kind string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	lobby, err := clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: []string{address}, Game: arena.Game.Name(), Version: arena.Game.Version()})
	if err != nil {
		return err
	}
	defer lobby.Close()
	assignment, err := lobby.Queue(ctx, clientsdk.QueueOptions{Queue: "default"})
	if err != nil {
		return err
	}
	rogue, err := misbehave.Join(ctx, misbehave.Target{Assignment: assignment, Game: arena.Game, Method: arena.Say.Name()})
	if err != nil {
		return err
	}
	defer rogue.Close()
	fmt.Println("seated")
	end, err := rogue.Start(kinds[slices.IndexFunc(kinds, func(k misbehave.Kind) bool { return k.Name == kind })])
	if err != nil {
		return err
	}
	<-ctx.Done()
	end()
	return json.NewEncoder(os.Stdout).Encode(rogue.Answers())
}
