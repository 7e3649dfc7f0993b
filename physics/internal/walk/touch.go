package walk

import (
	"math"

	"github.com/tickhall/tickhall/physics/internal/collide"
)

const (
	// sink is how deep a character may be in something before it is pushed out. Rounding puts it less deep than that.
	sink = 1.0 / 128
	// graze is how far an edge may reach into a character's way, and be passed. That is why seams do not snag: a
	// character that has sunk into one triangle has the edge of the next in its way.
	graze = 1.5 * sink
	// together is how near two hits are to count as one moment.
	together = 1e-4
)

// touch is where a sweep ended, and what it met there.
type touch struct {
	collide.Hit
	at     vec
	share  float64 // of the move that was made
	entity int
}

type nearTriangle struct {
	bounds   collide.Bounds
	triangle *collide.Triangle
}

func (w *Walker) capsule(feet vec) collide.Convex {
	half := float64(w.Height * 0.5)
	return collide.Convex{Center: feet.Add(vec{Y: half}), Axes: collide.Upright, Half: [3]float64{1: half - w.Radius}, Radius: w.Radius}
}

func (w *Walker) bounds(feet vec) collide.Bounds {
	return collide.Bounds{Lo: feet.Sub(vec{X: w.Radius, Z: w.Radius}), Hi: feet.Add(vec{X: w.Radius, Y: w.Height, Z: w.Radius})}
}

// core returns the bounds of the segment in the capsule.
func (w *Walker) core(feet vec) collide.Bounds {
	return collide.Bounds{Lo: feet.Add(vec{Y: w.Radius}), Hi: feet.Add(vec{Y: w.Height - w.Radius})}
}

func (w *Walker) forget() {
	w.covered, w.triangles = collide.Bounds{Lo: vec{X: 1}}, w.triangles[:0]
}

// cover makes sure that the triangles which reach into bounds are at hand. It takes in a step down, so that most moves
// search the level once. Those under the middle come first, because a floor that is found early rules out its neighbours.
func (w *Walker) cover(bounds collide.Bounds) {
	if w.covered.Contains(&bounds) {
		return
	}
	w.covered, w.triangles = bounds.Grow(0.05), w.triangles[:0]
	w.covered.Lo.Y -= w.StepHeight + 0.2
	middle, under := bounds.Center(), 0
	w.Level.Within(w.covered, func(t *collide.Triangle) bool {
		b := t.Bounds()
		w.triangles = append(w.triangles, nearTriangle{b, t})
		if b.Lo.X <= middle.X && middle.X <= b.Hi.X && b.Lo.Z <= middle.Z && middle.Z <= b.Hi.Z {
			last := len(w.triangles) - 1
			w.triangles[under], w.triangles[last] = w.triangles[last], w.triangles[under]
			under++
		}
		return true
	})
}

// sweep makes a move until it touches something, and reports whether it did.
func (w *Walker) sweep(from, move vec) (touch, bool) { return w.sweepAmong(w.Entities, from, move) }

func (w *Walker) sweepAmong(entities []Entity, from, move vec) (touch, bool) {
	if w.Planar {
		move.Z = 0
	}
	length := move.Len()
	if !(length > 1e-7) {
		return touch{at: from, share: 1, entity: Level}, false
	}
	s := sweeper{capsule: w.capsule(from), direction: move.Scale(1 / length), length: length}
	s.first.Distance = length
	bounds, core := w.bounds(from).Swept(move), w.core(from)
	w.cover(bounds)
	reached := core.Swept(move)
	for i := range w.triangles {
		near := &w.triangles[i]
		if !near.bounds.Overlaps(&bounds) || !s.nearsPlane(near.triangle) || !near.bounds.Within(w.Radius+together, &reached) {
			continue
		}
		if s.try(collide.Obstacle{Triangle: near.triangle}, Level) {
			reached = core.Swept(s.direction.Scale(s.first.Distance))
		}
	}
	for i := range entities {
		s.try(collide.Obstacle{Convex: &entities[i].Shape}, i)
	}
	if !s.found {
		return touch{at: from.Add(move), share: 1, entity: Level}, false
	}
	t := s.first
	t.at, t.share = from.Add(s.direction.Scale(t.Distance)), t.Distance/length
	if w.Planar {
		t.Normal = vec{X: t.Normal.X, Y: t.Normal.Y}.Normalize()
	}
	return t, true
}

type sweeper struct {
	capsule   collide.Convex
	direction vec
	length    float64
	first     touch
	found     bool
}

// nearsPlane is false for the floor and the walls that a move runs along.
func (s *sweeper) nearsPlane(t *collide.Triangle) bool {
	gap, side := planeGap(&s.capsule, t)
	return gap < -graze || float64(side*s.direction.Dot(t.Normal)) < -1e-7
}

func planeGap(capsule *collide.Convex, t *collide.Triangle) (gap, side float64) {
	height := capsule.Center.Sub(t.Corners[0]).Dot(t.Normal)
	return math.Abs(height) - float64(math.Abs(t.Normal.Y)*capsule.Half[1]) - capsule.Radius, math.Copysign(1, height)
}

// try keeps the first hit. Of those that come together, it keeps the one that is most in the way. It reports whether
// the obstacle was hit.
func (s *sweeper) try(o collide.Obstacle, entity int) bool {
	hit, ok := collide.Sweep(&s.capsule, s.direction, min(s.length, s.first.Distance+together), o)
	if !ok || !hit.Face && s.grazes(o, hit.Distance) {
		return false
	}
	nearest := min(hit.Distance, s.first.Distance)
	if !s.found || hit.Distance < s.first.Distance-together || hit.Normal.Dot(s.direction) < s.first.Normal.Dot(s.direction) {
		s.first, s.found = touch{Hit: hit, entity: entity}, true
	}
	s.first.Distance = nearest
	return true
}

// grazes reports whether a thinner capsule would pass. It looks some way ahead, or a slow character would creep in.
func (s *sweeper) grazes(o collide.Obstacle, distance float64) bool {
	thinner := s.capsule
	thinner.Radius -= graze
	_, hits := collide.Sweep(&thinner, s.direction, max(s.length, distance+s.capsule.Radius), o)
	return !hits
}

// groundUnder reports whether the first thing within a depth below a point can be stood on.
func (w *Walker) groundUnder(point vec, depth float64) bool {
	down := vec{Y: -1}
	first, found := w.Level.Ray(point, down, depth)
	for i := range w.Entities {
		hit, ok := collide.Ray(point, down, depth, collide.Obstacle{Convex: &w.Entities[i].Shape})
		if ok && (!found || hit.Distance < first.Distance) {
			first, found = hit, true
		}
	}
	return found && w.walkable(first.Normal)
}

// tall reports whether the level still stands in a wall's place above a step. It saves trying to climb most walls.
func (w *Walker) tall(wall *wall) bool {
	from := wall.at.Add(vec{Y: min(w.StepHeight+sink+w.Radius, w.Height-w.Radius)})
	inward, reach := wall.facing.Scale(-1), w.Radius+sink
	bounds := collide.Bounds{Lo: from, Hi: from}.Swept(inward.Scale(reach))
	for i := range w.triangles {
		if near := &w.triangles[i]; near.bounds.Overlaps(&bounds) {
			if _, hit := near.triangle.Ray(from, inward, reach); hit {
				return from.Y-wall.at.Y > w.StepHeight+sink
			}
		}
	}
	return false
}

// separate gets a character out of what has moved into it, or what it was put into. An entity cannot push it through
// the level.
func (w *Walker) separate(at vec) vec {
	for i := range w.Entities {
		capsule := w.capsule(at)
		gap := collide.RoundGap(&capsule, collide.Obstacle{Convex: &w.Entities[i].Shape})
		if gap.Distance >= -sink {
			continue
		}
		push := w.wayOut(&gap)
		t, hit := w.sweepAmong(nil, at, push)
		if hit {
			t, _ = w.sweepAmong(nil, t.at, clip(push.Scale(1-t.share), t.Normal))
		}
		at = t.at
	}
	const maxPushes = 4
	for range maxPushes {
		gap := w.deepest(at)
		if gap.Distance >= -sink {
			break
		}
		at = at.Add(w.wayOut(&gap).ClampLen(float64(w.Radius * 0.5))) // too short to pass through anything
	}
	return at
}

func (w *Walker) deepest(at vec) collide.Gap {
	capsule, bounds, core := w.capsule(at), w.bounds(at), w.core(at)
	w.cover(bounds)
	deepest := collide.Gap{Distance: -sink}
	for i := range w.triangles {
		near := &w.triangles[i]
		if !near.bounds.Overlaps(&bounds) || !near.bounds.Within(w.Radius-sink, &core) {
			continue
		}
		if atLeast, _ := planeGap(&capsule, near.triangle); atLeast >= deepest.Distance {
			continue
		}
		if gap := collide.RoundGap(&capsule, collide.Obstacle{Triangle: near.triangle}); gap.Distance < deepest.Distance {
			deepest = gap
		}
	}
	return deepest
}

// wayOut is straight up from the ground, so that a slope gives no sideways push.
func (w *Walker) wayOut(gap *collide.Gap) vec {
	if w.walkable(gap.Normal) {
		return vec{Y: -gap.Distance / gap.Normal.Y}
	}
	push := gap.Normal.Scale(-gap.Distance)
	if w.Planar {
		push.Z = 0
	}
	return push
}
