package collide

import "math"

// span is a box's view of a flat-sided obstacle along one axis: they overlap on it once the box has moved by between lo
// and hi. They overlap in space if they do on every axis.
type span struct {
	axis   Vec
	lo, hi float64
	kind   axisKind
	i, j   uint8 // for two edges, the box's and the obstacle's
}

type axisKind uint8

const (
	obstacleFace axisKind = iota
	shapeFace
	twoEdges
)

// gap returns how far apart the two are on this axis, and its direction towards the box.
func (s *span) gap() (distance float64, normal Vec) {
	if s.lo > -s.hi {
		return s.lo, neg(s.axis)
	}
	return -s.hi, s.axis
}

// eachAxis visits each axis that could separate a box from a triangle or a box, until visit returns false. It reports
// whether it came to the end.
func eachAxis(box *Convex, o Obstacle, visit func(span) bool) bool {
	try := func(axis Vec, reach float64, kind axisKind, i, j int) bool {
		lo, hi := o.interval(box.Center, axis)
		return visit(span{axis, lo - reach, hi + reach, kind, uint8(i), uint8(j)})
	}
	var edges [3]Vec
	if t := o.Triangle; t != nil {
		if !try(t.Normal, box.Reach(t.Normal), obstacleFace, 0, 0) {
			return false
		}
		edges = [3]Vec{t.Corners[1].Sub(t.Corners[0]), t.Corners[2].Sub(t.Corners[1]), t.Corners[0].Sub(t.Corners[2])}
	} else {
		edges = o.Convex.Axes
		for _, axis := range edges {
			if !try(axis, box.Reach(axis), obstacleFace, 0, 0) {
				return false
			}
		}
	}
	for i := range box.Axes {
		if !try(box.Axes[i], box.Half[i], shapeFace, 0, 0) {
			return false
		}
	}
	for i := range box.Axes {
		for j := range edges {
			axis := box.Axes[i].Cross(edges[j])
			squared := axis.Dot(axis)
			if squared < 1e-12 { // parallel edges add nothing to the faces
				continue
			}
			axis = axis.Scale(1 / math.Sqrt(squared))
			if !try(axis, box.Reach(axis), twoEdges, i, j) {
				return false
			}
		}
	}
	return true
}

// interval returns what the obstacle covers of an axis through origin.
func (o Obstacle) interval(origin, axis Vec) (lo, hi float64) {
	if t := o.Triangle; t != nil {
		a, b, c := t.Corners[0].Sub(origin).Dot(axis), t.Corners[1].Sub(origin).Dot(axis), t.Corners[2].Sub(origin).Dot(axis)
		return extremes(a, b, c)
	}
	middle, reach := o.Convex.Center.Sub(origin).Dot(axis), o.Convex.Reach(axis)
	return middle - reach, middle + reach
}
