package collide

import "math"

// Hit is where a moving shape first touches an obstacle.
type Hit struct {
	// Distance is how far the shape has moved.
	Distance      float64
	Normal, Point Vec
	Face          bool
}

const (
	// touching is the gap at which a sweep has arrived.
	touching = 1e-6
	// parallel is the sine of the angle below which a move runs along a surface, and not into it.
	parallel = 1e-7
)

// Ray returns how far along a unit direction a ray meets t, if that is within limit.
func (t *Triangle) Ray(from, direction Vec, limit float64) (distance float64, ok bool) {
	distance = t.Corners[0].Sub(from).Dot(t.Normal) / direction.Dot(t.Normal)
	return distance, distance >= 0 && distance <= limit && t.covers(from.Add(direction.Scale(distance)))
}

// Ray returns where a ray meets an obstacle, within limit along a unit direction. It misses what it starts inside.
func Ray(from, direction Vec, limit float64, o Obstacle) (Hit, bool) {
	if t := o.Triangle; t != nil {
		distance, ok := t.Ray(from, direction, limit)
		if !ok {
			return Hit{}, false
		}
		normal := t.Normal
		if normal.Dot(direction) > 0 {
			normal = neg(normal)
		}
		return Hit{distance, normal, from.Add(direction.Scale(distance)), true}, true
	}
	if segmentGap(from, from, o).Distance < -touching {
		return Hit{}, false
	}
	if o.round() {
		return advance(from, from, 0, direction, limit, o)
	}
	pass := newPassage(direction, limit)
	for _, axis := range o.Convex.Axes {
		lo, hi := o.interval(from, axis)
		if !pass.narrow(span{axis: axis, lo: lo, hi: hi}) {
			return Hit{}, false
		}
	}
	hit, ok := pass.hit()
	hit.Point = from.Add(direction.Scale(hit.Distance))
	return hit, ok
}

// Sweep moves a shape along a unit direction, by at most limit. A shape that starts in touch with the obstacle, or in
// it, hits at once if it moves deeper, and otherwise not at all.
func Sweep(shape *Convex, direction Vec, limit float64, o Obstacle) (Hit, bool) {
	if o.Triangle != nil && !reachesPlane(shape, direction, limit, o.Triangle) {
		return Hit{}, false
	}
	switch {
	case shape.Round():
		p, q := shape.segment()
		return advance(p, q, shape.Radius, direction, limit, o)
	case o.round():
		hit, ok := Sweep(o.Convex, neg(direction), limit, Obstacle{Convex: shape})
		return Hit{Distance: hit.Distance, Normal: neg(hit.Normal), Point: hit.Point.Add(direction.Scale(hit.Distance))}, ok
	}
	return sweepBox(shape, direction, limit, o)
}

// reachesPlane is a cheap test that most triangles fail.
func reachesPlane(shape *Convex, direction Vec, limit float64, t *Triangle) bool {
	height, closing := shape.Center.Sub(t.Corners[0]).Dot(t.Normal), -direction.Dot(t.Normal)
	if height < 0 {
		height, closing = -height, -closing
	}
	gap := height - shape.Reach(t.Normal)
	return gap < -touching || closing > parallel && gap <= float64(closing*limit)+touching
}

// advance sweeps a segment with a radius by Newton's method. The gap is a convex function of the distance moved, so no
// step goes past the first touch, and a gap that has stopped closing never closes.
func advance(p, q Vec, radius float64, direction Vec, limit float64, o Obstacle) (Hit, bool) {
	const maxSteps = 48 // a graze, which is the worst case, halves what is left with each
	var distance float64
	for step := 0; ; step++ {
		moved := direction.Scale(distance)
		gap := segmentGap(p.Add(moved), q.Add(moved), o)
		left, closing := gap.Distance-radius, -gap.Normal.Dot(direction)
		if !(closing > parallel) {
			return Hit{}, false
		}
		if left <= touching || step == maxSteps {
			return Hit{distance, gap.Normal, gap.Point, gap.Face}, true
		}
		distance += left / closing
		if distance > limit {
			return Hit{}, false
		}
	}
}

func sweepBox(box *Convex, direction Vec, limit float64, o Obstacle) (Hit, bool) {
	pass := newPassage(direction, limit)
	if !eachAxis(box, o, pass.narrow) {
		return Hit{}, false
	}
	hit, ok := pass.hit()
	if !ok {
		return Hit{}, false
	}
	arrived := *box
	arrived.Center = box.Center.Add(direction.Scale(hit.Distance))
	var m Manifold
	m.ofFlatSides(&arrived, o, pass.decisive(), hit.Normal, 100*touching)
	hit.Point = arrived.Center.Sub(hit.Normal.Scale(box.Reach(hit.Normal)))
	if m.Count > 0 {
		hit.Point = m.Center()
	}
	return hit, true
}

// passage is the part of a move during which the axes so far all show an overlap.
type passage struct {
	direction   Vec
	enter, exit float64
	last        span // the axis that is entered last
	widest      span // the axis with the widest gap at the start, or the least depth
	widestGap   float64
}

func newPassage(direction Vec, limit float64) passage {
	return passage{direction: direction, enter: math.Inf(-1), exit: limit, widestGap: math.Inf(-1)}
}

// narrow takes in an axis, and reports whether a hit is still possible.
func (p *passage) narrow(s span) bool {
	gap, normal := s.gap()
	if gap > -touching && normal.Dot(p.direction) > -parallel {
		return false
	}
	if gap > p.widestGap {
		p.widest, p.widestGap = s, gap
	}
	speed := s.axis.Dot(p.direction)
	if speed == 0 {
		return true
	}
	enter, exit := s.lo/speed, s.hi/speed
	if speed < 0 {
		enter, exit = exit, enter
	}
	if enter > p.enter+coincident { // a face comes first, and wins a tie
		p.enter, p.last = enter, s
	}
	p.exit = min(p.exit, exit)
	return p.enter <= p.exit
}

func (p *passage) decisive() *span {
	if p.enter > 0 {
		return &p.last
	}
	return &p.widest
}

func (p *passage) hit() (Hit, bool) {
	s := p.decisive()
	_, normal := s.gap()
	return Hit{Distance: max(p.enter, 0), Normal: normal, Face: s.kind == obstacleFace}, normal.Dot(p.direction) < -parallel
}
