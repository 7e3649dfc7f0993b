//go:build linux

package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime/pprof"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/tickhall/tickhall/bench/internal/cpu"
	"github.com/tickhall/tickhall/bench/internal/memory"
	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/examples/arena/bot"
	"github.com/tickhall/tickhall/internal/match/ticktrace"
	"github.com/tickhall/tickhall/internal/testkit/testmetric"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/session"
)

const roleVariable = "PROCESS_ROLE"

var app = cli.App{Game: arena.Game, Queues: arena.Queues, Bot: bot.New}

// RunChild plays the role "tickhall" or "session" and exits, if this process was started for one. It returns any
// other role, and "" in a process that is no child.
func RunChild() string {
	switch os.Getenv(roleVariable) {
	case "tickhall":
		app.Main()
	case "session":
		capacity, _ := strconv.Atoi(os.Args[2]) // the parent wrote them
		players, _ := strconv.Atoi(os.Args[3])
		if err := serve(os.Args[1], capacity, players, os.Args[4]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	return os.Getenv(roleVariable)
}

// Sample is what a process measures of itself: microseconds of CPU a second, bytes of live heap and stacks over
// those of the idle process, and milliseconds. The parent adds the CPU and the memory of its standby.
type Sample struct {
	CPU, Memory, LateP99, Standby, StandbyMemory float64
	// ToStandby is bytes a second, and Withheld the mean wait of an answer in milliseconds.
	ToStandby, Withheld float64
}

// serve runs a session process, and measures it from one SIGUSR1 to the next.
func serve(etcd string, capacity, players int, profile string) error {
	marks := make(chan os.Signal, 2)
	signal.Notify(marks, syscall.SIGUSR1)
	var mu sync.Mutex
	lateness := make([]time.Duration, 0, 1<<18)
	ctx := ticktrace.With(context.Background(), func(late time.Duration) {
		mu.Lock()
		defer mu.Unlock()
		lateness = append(lateness, late)
	})
	process, err := session.Start(ctx, session.Config{
		Game: app.Game, Etcd: services.EtcdConfig{Endpoints: []string{etcd}}, Listen: "127.0.0.1:0", Capacity: capacity,
	})
	if err != nil {
		return err
	}
	idle := memory.Live()
	fmt.Println("ready")
	for testmetric.Sum(process.Metrics(), "session_players") < float64(players) {
		time.Sleep(100 * time.Millisecond)
	}
	fmt.Println("full")

	<-marks
	if profile != "" {
		file, err := os.Create(profile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			return err
		}
	}
	mu.Lock()
	lateness = append(lateness[:0], 0)
	mu.Unlock()
	const sentMetric = "session_standby_sent_bytes_total"
	sent := testmetric.Sum(process.Metrics(), sentMetric)
	began, used := time.Now(), cpu.Used()
	<-marks
	s := Sample{CPU: float64((cpu.Used() - used).Microseconds()) / time.Since(began).Seconds()}
	s.ToStandby = (testmetric.Sum(process.Metrics(), sentMetric) - sent) / time.Since(began).Seconds()
	s.Withheld = 1000 * testmetric.Mean(process.Metrics(), "session_withheld_seconds")
	mu.Lock()
	slices.Sort(lateness)
	s.LateP99 = lateness[len(lateness)*99/100].Seconds() * 1000
	mu.Unlock()
	pprof.StopCPUProfile()
	s.Memory = memory.Live() - idle
	if err := json.NewEncoder(os.Stdout).Encode(s); err != nil {
		return err
	}
	<-marks // it serves on until SIGINT, so that the bots can finish
	return nil
}
