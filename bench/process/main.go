//go:build linux

// Command process measures a whole session process under bots, beside bench/floor exchanging the same datagrams.
//
//	go run ./bench/process [-bots 160] [-duration 10s] [-rounds 3] [-json] [-profile FILE]
//
// It needs two cores and taskset. The server has core 0; the bots, the lobby, etcd and the standby share core 1.
// Each round runs the process alone, the process with a standby, and the floor. The table has the medians.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tickhall/tickhall/bench/internal/rig"
)

type options struct {
	bots     int
	duration time.Duration
	profile  string
	floor    string // the binary
}

// figures are for one player, and CPU is in microseconds a second.
type figures struct {
	CPU           float64 `json:"cpu_us_per_player_second"`
	FloorCPU      float64 `json:"floor_cpu_us_per_player_second"`
	CheckpointCPU float64 `json:"checkpoint_cpu_us_per_player_second"`
	StandbyCPU    float64 `json:"standby_cpu_us_per_player_second"` // a part of CheckpointCPU
	StandbyMemory float64 `json:"standby_memory_bytes_per_player"`
	ToStandby     float64 `json:"standby_bytes_per_player_second"`
	Withheld      float64 `json:"answer_withheld_ms"`
	Memory        float64 `json:"memory_bytes_per_player"`
	FloorMemory   float64 `json:"floor_memory_bytes_per_player"`
	LateP99       float64 `json:"tick_lateness_p99_ms"`
	Down          float64 `json:"down_bytes_per_player_second"`
}

func main() {
	rig.RunChild()
	var o options
	flag.IntVar(&o.bots, "bots", 160, "bots, in the queue \"default\"")
	flag.DurationVar(&o.duration, "duration", 10*time.Second, "how long each measurement lasts")
	flag.StringVar(&o.profile, "profile", "", "write a CPU profile of the process with a standby to this file")
	rounds := flag.Int("rounds", 3, "how often to measure")
	asJSON := flag.Bool("json", false, "print one JSON object")
	flag.Parse()
	f, err := measure(o, max(*rounds, 1))
	if err == nil && *asJSON {
		err = json.NewEncoder(os.Stdout).Encode(f)
	} else if err == nil {
		fmt.Printf("CPU per player     %.0f µs/s, %.2f × the floor's %.0f; %.0f players a core\n", f.CPU, f.CPU/f.FloorCPU, f.FloorCPU, 1e6/f.CPU)
		fmt.Printf("a standby          %+.1f%% CPU, of which %.1f%% is the whole standby process\n", 100*f.CheckpointCPU/f.CPU, 100*f.StandbyCPU/f.CPU)
		fmt.Printf("                   %.1f KiB there and %.0f B/s for each player; an answer waits %.2f ms\n", f.StandbyMemory/1024, f.ToStandby, f.Withheld)
		fmt.Printf("memory per player  %.0f KiB; the floor's %.0f\n", f.Memory/1024, f.FloorMemory/1024)
		fmt.Printf("tick lateness      %.2f ms at p99\n", f.LateP99)
		fmt.Printf("payload down       %.0f B/s\n", f.Down)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "process:", err)
		os.Exit(1)
	}
}

func measure(o options, rounds int) (median figures, err error) {
	dir, err := os.MkdirTemp("", "tickhall-floor-")
	if err != nil {
		return median, err
	}
	defer os.RemoveAll(dir)
	o.floor = filepath.Join(dir, "floor")
	if out, err := exec.Command("go", "build", "-o", o.floor, "github.com/tickhall/tickhall/bench/floor").CombinedOutput(); err != nil {
		return median, fmt.Errorf("%w: %s; run this in the checkout", err, out)
	}
	all := make([]figures, rounds)
	for i := range all {
		all[i], err = o.round()
		if err != nil {
			return median, err
		}
	}
	fields := func(f *figures) []*float64 {
		return []*float64{
			&f.CPU, &f.FloorCPU, &f.CheckpointCPU, &f.StandbyCPU, &f.StandbyMemory, &f.ToStandby, &f.Withheld,
			&f.Memory, &f.FloorMemory, &f.LateP99, &f.Down,
		}
	}
	for i, field := range fields(&median) {
		var values []float64
		for _, f := range all {
			values = append(values, *fields(&f)[i])
		}
		slices.Sort(values)
		*field = values[rounds/2]
	}
	return median, nil
}

func (o options) round() (figures, error) {
	alone, traffic, err := o.play(false)
	if err != nil {
		return figures{}, err
	}
	guarded, _, err := o.play(true)
	if err != nil {
		return figures{}, err
	}
	floor, err := o.runFloor(traffic)
	return figures{
		CPU: alone.CPU, CheckpointCPU: guarded.CPU + guarded.Standby - alone.CPU, StandbyCPU: guarded.Standby,
		StandbyMemory: guarded.StandbyMemory, ToStandby: guarded.ToStandby / float64(o.bots), Withheld: guarded.Withheld,
		Memory: guarded.Memory, LateP99: guarded.LateP99,
		FloorCPU: floor.CPU, FloorMemory: floor.Memory, Down: traffic.Down,
	}, err
}

// traffic is from the bots' report.
type traffic struct {
	Down float64 `json:"down_bytes_per_player_second"`
	Up   float64 `json:"up_bytes_per_player_second"`
}

func (o options) play(withStandby bool) (s rig.Sample, t traffic, err error) {
	var g rig.Group
	defer g.Stop()
	lobby, etcd := g.Dev()
	var standby *rig.Process
	profile := ""
	if withStandby {
		standby, profile = g.Session(1, etcd, 1, 0, ""), o.profile // with one seat, it is offered no match
	}
	server := g.Session(0, etcd, o.bots, o.bots, profile)
	bots := g.Bots(lobby, o.bots)
	g.Line(server, "full")
	time.Sleep(3 * time.Second)

	measured := slices.DeleteFunc([]*rig.Process{server, standby}, func(p *rig.Process) bool { return p == nil })
	for _, pause := range []time.Duration{o.duration, 0} {
		for _, p := range measured {
			g.Signal(p, syscall.SIGUSR1)
		}
		time.Sleep(pause)
	}
	g.Decode(server, &s)
	if withStandby {
		var share rig.Sample
		g.Decode(standby, &share)
		s.Standby, s.StandbyMemory = share.CPU/float64(o.bots), share.Memory/float64(o.bots)
	}
	s.CPU, s.Memory = s.CPU/float64(o.bots), s.Memory/float64(o.bots)
	g.Signal(bots, syscall.SIGINT)
	g.Decode(bots, &t)
	return s, t, g.Err
}

// runFloor sends as the defaults do: 30 snapshots a second down, and an input for each of 60 ticks up.
func (o options) runFloor(t traffic) (rig.Sample, error) {
	const downRate, upRate = 30, 60
	var g rig.Group
	defer g.Stop()
	args := func(mode string, bytesPerSecond float64, rate int) []string {
		return strings.Fields(fmt.Sprintf("%s -conns %d -bytes %.0f -rate %d -duration %v", mode, o.bots, bytesPerSecond/float64(rate), rate, o.duration))
	}
	var result struct {
		Address string
		CPU     float64 `json:"cpu_us_per_player_second"`
		Memory  float64 `json:"memory_bytes_per_conn"`
	}
	server := g.Start(0, "", o.floor, args("serve", t.Down, downRate)...)
	g.Decode(server, &result)
	g.Start(1, "", o.floor, append(args("load", t.Up, upRate), "-address", result.Address)...)
	g.Decode(server, &result)
	return rig.Sample{CPU: result.CPU, Memory: result.Memory}, g.Err
}
