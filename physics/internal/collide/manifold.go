package collide

import "math"

// MaxPoints is how many points hold one surface against another.
const MaxPoints = 4

// Manifold is where a shape touches an obstacle, or soon may.
type Manifold struct {
	Normal Vec
	// Face says that the normal is that of one of the obstacle's faces.
	Face   bool
	Count  int
	Points [2 * MaxPoints]Contact // the second half is room to work in
}

// Contact is a point on the obstacle, and its distance from the shape along the normal.
type Contact struct {
	Point Vec
	Gap   float64
}

// Collide sets m to the contacts whose gap is within margin, and reports whether there are any.
func (m *Manifold) Collide(shape *Convex, o Obstacle, margin float64) bool {
	m.Count = 0
	switch {
	case shape.Round():
		m.ofRound(shape, o, margin)
	case o.round():
		m.ofRound(o.Convex, Obstacle{Convex: shape}, margin)
		for i, c := range m.Points[:m.Count] {
			m.Points[i].Point = c.Point.Add(m.Normal.Scale(c.Gap))
		}
		m.Normal, m.Face = neg(m.Normal), false
	default:
		m.ofBox(shape, o, margin)
	}
	return m.Count > 0
}

// Center returns the mean of the points.
func (m *Manifold) Center() Vec {
	var sum Vec
	for i := range m.Count {
		sum = sum.Add(m.Points[i].Point)
	}
	return sum.Scale(1 / float64(m.Count))
}

// Gap returns the least of the gaps.
func (m *Manifold) Gap() float64 {
	least := math.Inf(1)
	for i := range m.Count {
		least = min(least, m.Points[i].Gap)
	}
	return least
}

// Merge adds the points of a manifold that has the same normal.
func (m *Manifold) Merge(other *Manifold) {
	m.Count += copy(m.Points[m.Count:], other.Points[:other.Count])
	m.reduce()
}

func (m *Manifold) add(point Vec, gap, margin float64) {
	if gap <= margin {
		m.Points[m.Count] = Contact{point, gap}
		m.Count++
	}
}

func (m *Manifold) ofRound(shape *Convex, o Obstacle, margin float64) {
	gap := RoundGap(shape, o)
	if gap.Distance > margin {
		return
	}
	m.Normal, m.Face = gap.Normal, gap.Face
	if shape.Half[1] > 0 && !o.round() {
		m.ofLyingCapsule(shape, o, margin)
	}
	if m.Gap() > gap.Distance+1e-3 { // the nearest point is beyond the face
		m.Normal, m.Face, m.Count = gap.Normal, gap.Face, 0
		m.add(gap.Point, gap.Distance, margin)
	}
}

// ofLyingCapsule gives a capsule that is over a face a point at each end, without which it would rock.
func (m *Manifold) ofLyingCapsule(capsule *Convex, o Obstacle, margin float64) {
	var face, core polygon
	normal := face.setFace(o, m.Normal)
	if normal.Dot(m.Normal) < 0.999 {
		return
	}
	core.corners[0], core.corners[1] = capsule.segment()
	core.count = 2
	core.clipTo(&face, normal)
	m.Normal, m.Face = normal, true
	for _, p := range core.corners[:core.count] {
		height := p.Sub(face.corners[0]).Dot(normal)
		m.add(p.Sub(normal.Scale(height)), height-capsule.Radius, margin)
	}
}

// handicap makes an axis win only if it is clearly better. Faces give more points than edges, and the choice must not
// flip when state is rounded.
var handicap = [...]float64{obstacleFace: 0, shapeFace: 0.002, twoEdges: 0.004}

func (m *Manifold) ofBox(box *Convex, o Obstacle, margin float64) {
	var best span
	bestScore := math.Inf(-1)
	near := eachAxis(box, o, func(s span) bool {
		gap := max(s.lo, -s.hi)
		if score := gap - handicap[s.kind]; score > bestScore {
			best, bestScore = s, score
		}
		return gap <= margin
	})
	if near {
		_, normal := best.gap()
		m.ofFlatSides(box, o, &best, normal, margin)
	}
}

// ofFlatSides finds the contacts between a box and a triangle or a box, given the axis on which they meet.
func (m *Manifold) ofFlatSides(box *Convex, o Obstacle, s *span, normal Vec, margin float64) {
	m.Normal, m.Face = normal, s.kind == obstacleFace
	if s.kind == twoEdges {
		p, q := Obstacle{Convex: box}.edge(s.i, neg(normal))
		a, b := o.edge(s.j, normal)
		from, to := nearest(p, q, a, b)
		m.add(to, from.Sub(to).Dot(normal), margin)
		return
	}
	var own, other polygon
	own.setFace(Obstacle{Convex: box}, neg(normal))
	other.setFace(o, normal)
	if m.Face {
		own.clipTo(&other, normal)
		for _, p := range own.corners[:own.count] {
			gap := p.Sub(other.corners[0]).Dot(normal)
			m.add(p.Sub(normal.Scale(gap)), gap, margin)
		}
	} else {
		other.clipTo(&own, neg(normal))
		for _, p := range other.corners[:other.count] {
			m.add(p, own.corners[0].Sub(p).Dot(normal), margin)
		}
	}
	m.reduce()
}

// reduce keeps the points that span the most: one far out, the farthest from that, and the farthest on each side of
// the line between those. A deeper point counts as farther out.
func (m *Manifold) reduce() {
	if m.Count <= MaxPoints {
		return
	}
	pick := func(slot int, score func(*Contact) float64) {
		best, bestScore := slot, math.Inf(-1)
		for i := slot; i < m.Count; i++ {
			if s := score(&m.Points[i]); s > bestScore {
				best, bestScore = i, s
			}
		}
		m.Points[slot], m.Points[best] = m.Points[best], m.Points[slot]
	}
	center := m.Center()
	pick(0, func(c *Contact) float64 { return c.Point.Sub(center).Len() - float64(50*c.Gap) })
	first := m.Points[0].Point
	pick(1, func(c *Contact) float64 { return c.Point.Sub(first).Len() })
	side := m.Points[1].Point.Sub(first).Cross(m.Normal)
	pick(2, func(c *Contact) float64 { return c.Point.Sub(first).Dot(side) })
	pick(3, func(c *Contact) float64 { return -c.Point.Sub(first).Dot(side) })
	m.Count = MaxPoints
}
