// Command bench measures the headline figures, each beside its peer or floor, and prints them as a table.
//
//	go run ./bench
//
// Run it from the root of the checkout, on an idle Linux machine with two cores or more, Node.js and taskset. It
// takes about five minutes. docs/performance.md explains each row.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

func main() {
	dir, err := os.MkdirTemp("", "tickhall-bench-")
	b := bench{dir: dir, err: err}
	b.traces()
	b.core()
	b.process()
	_ = os.RemoveAll(dir)
	if b.err != nil {
		fmt.Fprintln(os.Stderr, "bench:", b.err)
		os.Exit(1)
	}
	fmt.Print("| Measure | Tickhall | Peer or floor | Target | |\n|---|---|---|---|---|\n", b.table.String())
}

// bench runs commands until one fails.
type bench struct {
	dir   string
	table strings.Builder
	err   error
}

func (b *bench) run(name string, args ...string) []byte {
	if b.err != nil {
		return nil
	}
	fmt.Fprintln(os.Stderr, "+", name, strings.Join(args, " "))
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		b.err = fmt.Errorf("%s: %w; this needs Go, Node.js and taskset, and the root of the checkout as its directory\n%s", name, err, out)
	}
	return out
}

func (b *bench) figures(name string, args ...string) (figures map[string]float64) {
	out := b.run(name, args...)
	if b.err == nil {
		b.err = json.Unmarshal(out, &figures)
	}
	return figures
}

// row adds a figure that should be at most limit, or that has no target if limit is negative.
func (b *bench) row(measure, format string, got, limit float64, peer string) {
	target, verdict := "", ""
	if limit >= 0 {
		target, verdict = "≤ "+fmt.Sprintf(format, limit), "met"
		if got > limit {
			verdict = "**missed**"
		}
	}
	fmt.Fprintf(&b.table, "| %s | %s | %s | %s | %s |\n", measure, fmt.Sprintf(format, got), peer, target, verdict)
}

func (b *bench) traces() {
	const bytes, cpu = "bytes_per_client_second", "cpu_us_per_snapshot"
	trace := filepath.Join(b.dir, "trace")
	b.run("go", "build", "-o", trace, "./bench/trace")
	b.run("npm", "ci", "--silent", "--prefix", "bench/colyseus")
	for _, t := range []struct {
		clients, flags string
		target         float64
	}{{"64", "", 6200}, {"16", "-players 16 -props 50 -half 40", 1700}} {
		name, file := "arena"+t.clients, filepath.Join(b.dir, "trace.csv")
		csv := b.run("go", strings.Fields("run ./bench/gen "+t.flags)...)
		if b.err == nil {
			b.err = os.WriteFile(file, csv, 0o600)
		}
		ours := b.figures(trace, file, "--clients", t.clients, "--json")
		peer := b.figures("node", "bench/colyseus/colyseus.mjs", file, t.clients)
		b.row(name+": payload per client", "%.0f B/s", ours[bytes], t.target, fmt.Sprintf("Colyseus %.0f", peer[bytes]))
		b.row(name+": with QUIC, UDP and IPv4 headers", "%.0f B/s", ours["wire_"+bytes], -1, "")
		if name != "arena64" {
			continue
		}
		lossy := b.figures(trace, file, "--clients", t.clients, "--json", "--loss", "0.05")
		older := b.figures(trace, file, "--clients", t.clients, "--json", "--loss", "0.05", "--protocol", "1")
		b.row(name+": payload at 5% loss", "%.0f B/s", lossy[bytes], older[bytes], fmt.Sprintf("protocol 1 %.0f", older[bytes]))
		b.row(name+": server CPU per snapshot", "%.0f µs", ours[cpu], 1.25*peer[cpu], fmt.Sprintf("Colyseus %.0f", peer[cpu]))
		b.row(name+": server CPU at 5% loss", "%.0f µs", lossy[cpu], -1, fmt.Sprintf("protocol 1 %.0f", older[cpu]))
	}
}

func (b *bench) core() {
	// An iteration of each is one tick or frame. Other benchmarks take seconds for one.
	const benchmarks = "^Benchmark(SteadyTick|Rollback|World)$"
	out := b.run("go", "test", "./sessioncore", "-run", "^$", "-bench", benchmarks, "-benchtime", "1200x", "-cpu", "2")
	figure := func(name, unit string) float64 {
		found := regexp.MustCompile(`(?m)^Benchmark` + name + `(?:-2)?\s.*?([\d.]+) ` + unit).FindSubmatch(out)
		if found == nil {
			if b.err == nil {
				b.err = fmt.Errorf("the benchmarks' output has no %s for %s", unit, name)
			}
			return 0
		}
		v, _ := strconv.ParseFloat(string(found[1]), 64)
		return v
	}
	world := func(matches, players, moving, idle int) string {
		return fmt.Sprintf("World/matches=%d,players=%d,moving=%d,idle=%d", matches, players, moving, idle)
	}
	const tick = 1000.0 / 60
	b.row("Allocations per steady tick, server and client", "%.0f", figure("SteadyTick", "allocs/op"), 0, "")
	b.row("A frame with a rollback of 15 ticks, 100 entities in view", "%.3f ms", figure("Rollback", "ns/op")/1e6, 0.2, "")
	b.row("1,000 players, 20,000 entities, 5,000 moving: p99 tick", "%.1f ms", figure(world(1, 1000, 4000, 15_000), "p99-µs")/1e3, tick, "")
	b.row("500 players, all 20,000 moving: p99 tick", "%.1f ms", figure(world(1, 500, 19_500, 0), "p99-µs")/1e3, tick, "")
	small := world(1, 20, 500, 1500)
	for _, scaled := range [][2]string{
		{"entities", world(1, 20, 5000, 15_000)}, {"idle entities", world(1, 20, 500, 15_000)},
		{"clients", world(1, 200, 500, 1500)}, {"matches", world(10, 20, 500, 1500)},
	} {
		b.row("Ten times the "+scaled[0]+": CPU", "%.1f×", figure(scaled[1], "ns/op")/figure(small, "ns/op"), 12, "")
		b.row("Ten times the "+scaled[0]+": memory", "%.1f×", figure(scaled[1], "heap-MiB")/figure(small, "heap-MiB"), 12, "")
	}
}

func (b *bench) process() {
	f := b.figures("go", "run", "./bench/process", "-json")
	cpu, floor := f["cpu_us_per_player_second"], f["floor_cpu_us_per_player_second"]
	b.row("Session process: CPU per player", "%.0f µs/s", cpu, floor, fmt.Sprintf("bare quic-go %.0f", floor))
	b.row("Session process: what checkpoints add", "%.1f%%", 100*f["checkpoint_cpu_us_per_player_second"]/cpu, 10, "")
	b.row("Session process: tick lateness, p99", "%.1f ms", f["tick_lateness_p99_ms"], 1000.0/60, "")
	b.row("Session process: memory per player", "%.0f KiB", f["memory_bytes_per_player"]/1024, 200, fmt.Sprintf("bare quic-go %.0f", f["floor_memory_bytes_per_player"]/1024))
	b.row("Session process: the arena's payload per player", "%.0f B/s", f["down_bytes_per_player_second"], -1, "")
}
