//go:build bullet

package main

import (
	"fmt"
	"math"
	"time"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// sameWithin is how far apart two hits may be, in metres, and count as the same.
const sameWithin = 0.01

// query is one kind, as each side runs it.
type query struct {
	name   string
	length float64
	ours   func(from, to geom.Vec3) (physics.Hit, bool)
	theirs func(paths, shares floats)
	// touches reports whether a capsule that is grown by a margin touches the level. It is nil for a ray.
	touches func(at geom.Vec3, margin float64) bool
}

func compareQueries(l *level.Level, mesh *physics.Mesh, places []geom.Vec3) {
	other, scene, capsule := newBullet(l), mesh.Scene(), physics.Capsule(radius, height)
	defer other.free()
	sweep := func(from, to geom.Vec3) (physics.Hit, bool) { return scene.Sweep(capsule, geom.At(from), to) }
	touches := func(at geom.Vec3, margin float64) bool {
		for range scene.Overlaps(physics.Capsule(radius+margin, height+2*margin), geom.At(at)) {
			return true
		}
		return false
	}
	for _, q := range []query{
		{"rays of 100 m", 100, scene.Ray, other.rays, nil},
		{"capsule sweeps of 0.5 m", 0.5, sweep, other.sweeps, touches},
		{"capsule sweeps of 10 m", 10, sweep, other.sweeps, touches},
	} {
		q.compare(places)
	}
}

func (q *query) compare(places []geom.Vec3) {
	const count = 10_000
	var ends []geom.Vec3
	random := seeded()
	for i := range count {
		from := places[i%len(places)].Add(geom.Vec3{Y: height / 2})
		ends = append(ends, from, from.Add(anyDirection(random).Scale(q.length)))
	}
	paths, shares, distances := floats{}.with(ends...), make(floats, count), make([]float64, count)
	ours := func() {
		for i := range distances {
			distances[i] = q.length
			if hit, ok := q.ours(ends[2*i], ends[2*i+1]); ok {
				distances[i] = hit.Distance
			}
		}
	}
	times := medians(count,
		func() time.Duration { return timed(ours) },
		func() time.Duration { return timed(func() { q.theirs(paths, shares) }) })
	var hits, same, grazes, inside int
	for i, distance := range distances {
		theirs := float64(shares[i]) * q.length
		at := func(d float64) geom.Vec3 { return ends[2*i].Lerp(ends[2*i+1], d/q.length) }
		if distance < q.length {
			hits++
		}
		switch {
		case math.Abs(distance-theirs) <= sameWithin:
			same++
		case q.touches == nil:
		case theirs < distance && q.touches(at(theirs), sameWithin):
			grazes++
		case theirs > distance && q.touches(at(distance), 1e-4):
			inside++
		}
	}
	fmt.Printf("%-24s %7.2f µs, Bullet %7.2f µs; %d of %d hit, and %d agree within 1 cm", q.name, times[0], times[1], hits, count, same)
	if q.touches != nil {
		fmt.Printf("; Bullet stops within 1 cm of a surface in %d more, and goes past a touch in %d", grazes, inside)
	}
	fmt.Println()
}
