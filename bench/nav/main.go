//go:build recast

// Command nav measures building a navigation mesh and finding a path, beside Recast and Detour from Debian's
// librecast-dev:
//
//	go run -tags recast ./bench/nav --level zdm2.glb
//
// Both get the same agent, cells of the same width, and the same pairs of points. They take turns, on one thread.
package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

var agent = nav.Agent{Radius: 0.4, Height: 1.8, StepHeight: 0.4, MaxSlope: 50 * math.Pi / 180}

// cell is the width that package nav chooses for that agent.
const cell = 0.164

type options struct {
	Level  string `required:"" type:"existingfile" help:"The level's file."`
	Paths  int    `default:"2000" help:"How many pairs of points to try."`
	Rounds int    `default:"7" help:"How often to measure each thing, for the median."`
}

func main() {
	var o options
	k := kong.Parse(&o)
	runtime.GOMAXPROCS(1)
	k.FatalIfErrorf(o.run())
}

// medians runs two functions in turn, and returns how long each takes.
func (o *options) medians(ours, theirs func()) (a, b time.Duration) {
	var times [2][]time.Duration
	for range max(o.Rounds, 1) {
		for i, run := range []func(){ours, theirs} {
			start := time.Now()
			run()
			times[i] = append(times[i], time.Since(start))
		}
	}
	slices.Sort(times[0])
	slices.Sort(times[1])
	return times[0][len(times[0])/2], times[1][len(times[1])/2]
}

func (o *options) run() error {
	l, err := level.ReadFile(o.Level)
	if err != nil {
		return err
	}
	mesh, err := nav.Build(l, agent)
	if err != nil {
		return err
	}
	if len(mesh.Polygons()) == 0 {
		return errors.New("the level has no floor")
	}
	other, err := buildPeer(l, agent, cell)
	if err != nil {
		return err
	}
	defer other.free()
	// Both have just succeeded, and give the same each time.
	ours, theirs := o.medians(func() { _, _ = nav.Build(l, agent) }, func() {
		again, _ := buildPeer(l, agent, cell)
		again.free()
	})
	fmt.Printf("| %d triangles | Tickhall | Recast and Detour |\n|---|---|---|\n", len(l.Triangles))
	fmt.Printf("| Building the mesh | %.0f ms | %.0f ms |\n", 1e3*ours.Seconds(), 1e3*theirs.Seconds())
	fmt.Printf("| Polygons | %d | %d |\n", len(mesh.Polygons()), other.polygons())
	return o.comparePaths(mesh, other)
}

func (o *options) comparePaths(mesh *nav.Mesh, other peer) error {
	random, polygons := rand.New(rand.NewPCG(1, 1)), mesh.Polygons()
	var ends, corners []geom.Vec3
	var ourLength, theirLength float64
	for range o.Paths {
		around := polygons[random.IntN(len(polygons))].Corners[0]
		from, _ := mesh.RandomPoint(random, around)
		to, _ := mesh.RandomPoint(random, around)
		path, status := mesh.Path(nil, from, to)
		length := other.paths([]geom.Vec3{from, to})[0]
		if status != nav.Complete || length < 0 {
			continue
		}
		ends = append(ends, from, to)
		theirLength += float64(length)
		for _, corner := range path {
			ourLength += from.XZ().Dist(corner.XZ())
			from = corner
		}
	}
	if len(ends) == 0 {
		return errors.New("no pair of points has a path in both meshes")
	}
	ours, theirs := o.medians(func() {
		for pair := range slices.Chunk(ends, 2) {
			corners, _ = mesh.Path(corners[:0], pair[0], pair[1])
		}
	}, func() { other.paths(ends) })
	n := float64(len(ends) / 2)
	fmt.Printf("| A path, with its ends found and its corners | %.1f µs | %.1f µs |\n", 1e6*ours.Seconds()/n, 1e6*theirs.Seconds()/n)
	fmt.Printf("| Its mean length, from above | %.1f m | %.1f m |\n", ourLength/n, theirLength/n)
	fmt.Printf("\nBoth had a complete path for %.0f of %d pairs.\n", n, o.Paths)
	return nil
}
