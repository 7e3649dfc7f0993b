package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

func randomVec(r *rand.Rand, reach float64) Vec {
	return Vec{X: r.Float64() - 0.5, Y: r.Float64() - 0.5, Z: r.Float64() - 0.5}.Scale(2 * reach)
}

// randomConvex is often upright, because parallel edges and faces are the hard cases.
func randomConvex(r *rand.Rand, reach float64) *Convex {
	c := &Convex{Center: randomVec(r, reach), Axes: Upright}
	if r.IntN(3) > 0 {
		c.Axes = AxesOf(geom.AxisAngle(randomVec(r, 1), 6*r.Float64()))
	}
	switch r.IntN(4) {
	case 0:
		c.Radius = 0.1 + r.Float64()
	case 1:
		c.Radius, c.Half[1] = 0.1+r.Float64()/2, r.Float64()
	default:
		c.Half = [3]float64{0.1 + r.Float64(), 0.1 + r.Float64(), 0.1 + r.Float64()}
	}
	return c
}

func randomObstacle(r *rand.Rand) Obstacle {
	if r.IntN(2) == 0 {
		return Obstacle{Convex: randomConvex(r, 0.5)}
	}
	t, _ := NewTriangle(randomVec(r, 2), randomVec(r, 2), randomVec(r, 2))
	return Obstacle{Triangle: &t}
}

// project returns the nearest point of an obstacle, by means that share nothing with the code under test.
func project(p Vec, o Obstacle) Vec {
	onSegment := func(a, b Vec) Vec { return a.Lerp(b, geom.Clamp(p.Sub(a).Dot(b.Sub(a))/b.Sub(a).Dot(b.Sub(a)), 0, 1)) }
	if t := o.Triangle; t != nil {
		best, inside := t.Corners[0], true
		for i, a := range t.Corners {
			b := t.Corners[(i+1)%3]
			inside = inside && b.Sub(a).Cross(p.Sub(a)).Dot(t.Normal) >= 0
			if q := onSegment(a, b); q.Dist(p) < best.Dist(p) {
				best = q
			}
		}
		if inside {
			return p.Sub(t.Normal.Scale(p.Sub(best).Dot(t.Normal)))
		}
		return best
	}
	c := o.Convex
	core := c.Center
	for i, axis := range c.Axes {
		core = core.Add(axis.Scale(geom.Clamp(p.Sub(c.Center).Dot(axis), -c.Half[i], c.Half[i])))
	}
	return core.Add(p.Sub(core).ClampLen(c.Radius))
}

// bruteDistance projects back and forth, which closes in on the distance between convex sets from above.
func bruteDistance(shape *Convex, o Obstacle) float64 {
	p, distance := shape.Center, math.Inf(1)
	for range 20_000 {
		q := project(p, o)
		p = project(q, Obstacle{Convex: shape})
		before := distance
		distance = p.Dist(q)
		if before-distance < 1e-10 || distance < 1e-5 {
			break
		}
	}
	return distance
}

func TestGapsAndOverlapsAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 1))
		shape, o := randomConvex(r, 2), randomObstacle(r)
		want := bruteDistance(shape, o)
		if overlaps := Overlaps(shape, o, 0); overlaps && want > 1e-3 || !overlaps && want < 1e-5 {
			t.Fatalf("seed %d: Overlaps is %v at a distance of %v", seed, overlaps, want)
		}
		if shape.Round() {
			if got := RoundGap(shape, o).Distance; math.Abs(max(got, 0)-want) > 1e-3 {
				t.Fatalf("seed %d: the gap is %v, and should be %v", seed, got, want)
			}
		}
	}
}

func TestASweepStopsAtTheFirstTouch(t *testing.T) {
	hits := 0
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 2))
		shape, o := randomConvex(r, 4), randomObstacle(r)
		if Overlaps(shape, o, 1e-3) {
			continue
		}
		direction := randomVec(r, 2).Sub(shape.Center).Normalize()
		at := func(distance float64) *Convex {
			moved := *shape
			moved.Center = shape.Center.Add(direction.Scale(distance))
			return &moved
		}
		hit, ok := Sweep(shape, direction, 6, o)
		free := 6.0
		if ok {
			hits++
			free = hit.Distance - 1e-4
			arrived := Obstacle{Convex: at(hit.Distance)}
			if project(hit.Point, o).Dist(hit.Point) > 1e-3 || project(hit.Point, arrived).Dist(hit.Point) > 1e-3 {
				t.Fatalf("seed %d: the point of %+v is not on both", seed, hit)
			}
			if beyond := hit.Point.Add(hit.Normal); project(beyond, o).Dist(beyond) < 0.999 {
				t.Fatalf("seed %d: the normal of %+v is not the obstacle's", seed, hit)
			}
		}
		for i := range 61 {
			if distance := free * float64(i) / 60; Overlaps(at(distance), o, -1e-6) {
				t.Fatalf("seed %d: they overlap after %v, and the sweep gave %+v", seed, distance, hit)
			}
		}
	}
	if hits < 1000 {
		t.Errorf("only %d sweeps hit", hits)
	}
}

func TestARayIsASweepOfAPoint(t *testing.T) {
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 3))
		point, o := &Convex{Center: randomVec(r, 3), Axes: Upright, Radius: 1e-7}, randomObstacle(r)
		direction := randomVec(r, 1).Sub(point.Center).Normalize()
		got, hits := Ray(point.Center, direction, 5, o)
		point.Radius = 1e-5
		want, wantHit := Sweep(point, direction, 5, o)
		wantHit = wantHit && !Overlaps(point, o, 0)
		if hits != wantHit || hits && (math.Abs(got.Distance-want.Distance) > 0.01 || got.Normal.Dot(want.Normal) < 0.99) {
			t.Fatalf("seed %d: the ray gave %+v %v, and the sweep %+v %v", seed, got, hits, want, wantHit)
		}
	}
}

func TestWhatTouchesHasContactsOnTheObstacle(t *testing.T) {
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 4))
		shape, o := randomConvex(r, 4), randomObstacle(r)
		direction := randomVec(r, 1).Sub(shape.Center).Normalize()
		hit, ok := Sweep(shape, direction, 9, o)
		if !ok || hit.Distance == 0 {
			continue
		}
		shape.Center = shape.Center.Add(direction.Scale(hit.Distance + 0.002))
		var m Manifold
		if !m.Collide(shape, o, 0.02) || math.Abs(m.Gap()) > 0.01 {
			t.Fatalf("seed %d: %+v for a depth of at most 2 mm", seed, m)
		}
		for _, c := range m.Points[:m.Count] {
			if project(c.Point, o).Dist(c.Point) > 0.005 {
				t.Fatalf("seed %d: %+v is off the obstacle", seed, c)
			}
		}
	}
}
