//go:build bullet

// Command physics times package physics beside Bullet, in one run and on the same inputs. It needs Debian's libbullet-dev.
//
//	go run -tags bullet ./bench/physics -level zdm2.glb
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The size of a character, and of the capsule that is swept.
const radius, height = 0.4, 1.8

var (
	path    = flag.String("level", "", "the level's file")
	rounds  = flag.Int("rounds", 5, "how many times each is measured; the median is reported")
	only    = flag.String("only", "", "queries, boxes or characters; the default is all")
	profile = flag.String("cpuprofile", "", "a file to write a CPU profile to")
)

func main() {
	flag.Parse()
	if *path == "" || *rounds < 1 {
		log.Fatal("give a level's file with -level, and at least one round")
	}
	l, err := level.ReadFile(*path)
	check(err)
	start := time.Now()
	mesh := physics.NewMesh(l.Vertices, l.Triangles)
	fmt.Printf("%d triangles, indexed in %v\n", len(l.Triangles), time.Since(start).Round(time.Millisecond))
	places := standingPlaces(l, mesh, 2000)
	if *profile != "" {
		file, err := os.Create(*profile)
		check(err)
		check(pprof.StartCPUProfile(file))
		defer pprof.StopCPUProfile()
	}
	wanted := func(name string) bool { return *only == "" || *only == name }
	if wanted("queries") {
		compareQueries(l, mesh, places)
	}
	if wanted("boxes") {
		compareBoxes("20 stacks of ten", stacks())
		compareBoxes("a heap of 200", heap())
	}
	if wanted("characters") {
		timeCharacters(mesh, places)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

func anyDirection(random *rand.Rand) geom.Vec3 {
	return geom.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Normalize()
}

// standingPlaces returns points on the level's floors where there is room for a character.
func standingPlaces(l *level.Level, mesh *physics.Mesh, count int) (places []geom.Vec3) {
	random := seeded()
	for tries := 0; len(places) < count; tries++ {
		if tries == 1000*count {
			log.Fatal("the level has too few places to stand: give one in metres, with Y up")
		}
		t := l.Triangles[random.IntN(len(l.Triangles))]
		a, b, c := l.Vertices[t[0]], l.Vertices[t[1]], l.Vertices[t[2]]
		feet := a.Add(b).Add(c).Scale(1.0 / 3).Add(geom.Vec3{Y: 0.1})
		free := b.Sub(a).Cross(c.Sub(a)).Normalize().Y > 0.9
		for range mesh.Scene().Overlaps(physics.Capsule(radius+0.02, height+0.04), geom.At(feet.Add(geom.Vec3{Y: height / 2}))) {
			free = false
		}
		if free {
			places = append(places, feet)
		}
	}
	return places
}

// medians measures in turn, so that a busy moment falls on all alike. It returns microseconds for one of count.
func medians(count int, measures ...func() time.Duration) []float64 {
	times := make([][]time.Duration, len(measures))
	for range *rounds {
		for i, measure := range measures {
			times[i] = append(times[i], measure())
		}
	}
	var each []float64
	for _, all := range times {
		slices.Sort(all)
		each = append(each, all[len(all)/2].Seconds()*1e6/float64(count))
	}
	return each
}

func timed(run func()) time.Duration {
	start := time.Now()
	run()
	return time.Since(start)
}
