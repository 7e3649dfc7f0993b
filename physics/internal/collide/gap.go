package collide

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Gap is the shortest way between a shape and an obstacle.
type Gap struct {
	// Distance is negative by the depth of an overlap.
	Distance      float64
	Normal, Point Vec
	// Face says that the normal is that of one of the obstacle's faces.
	Face bool
}

// coincident is the distance below which two points give no direction.
const coincident = 1e-9

// RoundGap returns the gap between a round shape and an obstacle.
func RoundGap(shape *Convex, o Obstacle) Gap {
	p, q := shape.segment()
	gap := segmentGap(p, q, o)
	gap.Distance -= shape.Radius
	return gap
}

// Overlaps reports whether a shape comes within margin of an obstacle. Between corners of boxes, a margin counts for
// somewhat more.
func Overlaps(shape *Convex, o Obstacle, margin float64) bool {
	switch {
	case shape.Round():
		return RoundGap(shape, o).Distance <= margin
	case o.round():
		return RoundGap(o.Convex, Obstacle{Convex: shape}).Distance <= margin
	}
	return eachAxis(shape, o, func(s span) bool { return s.lo <= margin && -s.hi <= margin })
}

func (o Obstacle) round() bool { return o.Convex != nil && o.Convex.Round() }

func segmentGap(p, q Vec, o Obstacle) Gap {
	switch {
	case o.Triangle != nil:
		return triangleGap(p, q, o.Triangle)
	case o.Convex.Round():
		return roundGap(p, q, o.Convex)
	}
	return boxGap(p, q, o.Convex)
}

// nearest returns the points at which the segments from p to q and from a to b are nearest to each other.
func nearest(p, q, a, b Vec) (onFirst, onSecond Vec) {
	const tiny = 1e-18
	u, v, w := q.Sub(p), b.Sub(a), p.Sub(a)
	uu, uv, vv, uw, vw := u.Dot(u), u.Dot(v), v.Dot(v), u.Dot(w), v.Dot(w)
	var s, t float64
	if skew := float64(uu*vv) - float64(uv*uv); skew > tiny {
		s = geom.Clamp((float64(uv*vw)-float64(vv*uw))/skew, 0, 1)
	}
	if vv > tiny {
		t = geom.Clamp((float64(uv*s)+vw)/vv, 0, 1)
	}
	if uu > tiny {
		s = geom.Clamp((float64(uv*t)-uw)/uu, 0, 1)
	}
	return p.Add(u.Scale(s)), a.Add(v.Scale(t))
}

func roundGap(p, q Vec, round *Convex) Gap {
	a, b := round.segment()
	from, to := nearest(p, q, a, b)
	apart := from.Sub(to)
	distance := apart.Len()
	normal := apart.Scale(1 / distance)
	if distance < coincident {
		normal = Perpendicular(round.Axes[1])
	}
	return Gap{Distance: distance - round.Radius, Normal: normal, Point: to.Add(normal.Scale(round.Radius))}
}

func triangleGap(p, q Vec, t *Triangle) Gap {
	// The normal is turned to the segment's middle, and p made the end that is lower along it.
	normal := t.Normal
	low, high := p.Sub(t.Corners[0]).Dot(normal), q.Sub(t.Corners[0]).Dot(normal)
	if low+high < 0 {
		normal, low, high = neg(normal), -low, -high
	}
	if high < low {
		p, q, low, high = q, p, high, low
	}
	lowest := p
	if low < 0 {
		lowest = p.Add(q.Sub(p).Scale(low / (low - high)))
	}
	if t.covers(lowest) {
		return Gap{Distance: low, Normal: normal, Point: lowest.Sub(normal.Scale(max(low, 0))), Face: true}
	}
	var apart, point Vec
	least := math.Inf(1)
	for i, j := range [...]int{1, 2, 0} {
		from, to := nearest(p, q, t.Corners[i], t.Corners[j])
		between := from.Sub(to)
		if squared := between.Dot(between); squared < least {
			least, apart, point = squared, between, to
		}
	}
	distance := math.Sqrt(least)
	if distance < coincident {
		return Gap{Distance: low, Normal: normal, Point: point, Face: true}
	}
	apart = apart.Scale(1 / distance)
	return Gap{Distance: distance, Normal: apart, Point: point, Face: apart.Dot(normal) > 1-1e-12}
}

// boxGap finds where the slope of the squared distance along the segment is zero. That slope rises, and is linear
// between the places where the segment crosses the plane of a face.
func boxGap(p, q Vec, box *Convex) Gap {
	start, along := box.toLocal(p.Sub(box.Center)), box.toLocal(q.Sub(p))
	outside := func(t float64) (out [3]float64, slope float64) {
		for i, half := range box.Half {
			x := start[i] + float64(along[i]*t)
			out[i] = x - geom.Clamp(x, -half, half)
			slope += float64(out[i] * along[i])
		}
		return out, slope
	}
	lo, hi := 0.0, 1.0
	_, loSlope := outside(lo)
	_, hiSlope := outside(hi)
	var t float64
	switch {
	case loSlope >= 0:
	case hiSlope <= 0:
		t = 1
	default:
		for i := range 6 {
			crossing := (math.Copysign(box.Half[i/2], float64(i%2)-0.5) - start[i/2]) / along[i/2]
			if !(lo < crossing && crossing < hi) {
				continue
			}
			if _, slope := outside(crossing); slope < 0 {
				lo, loSlope = crossing, slope
			} else {
				hi, hiSlope = crossing, slope
			}
		}
		t = geom.Lerp(lo, hi, loSlope/(loSlope-hiSlope))
	}
	out, _ := outside(t)
	apart, from := box.fromLocal(out), p.Add(q.Sub(p).Scale(t))
	distance := apart.Len()
	if distance < coincident {
		return boxDepth(p, q, from, box)
	}
	largest := max(math.Abs(out[0]), math.Abs(out[1]), math.Abs(out[2]))
	return Gap{Distance: distance, Normal: apart.Scale(1 / distance), Point: from.Sub(apart), Face: distance-largest < coincident}
}

// boxDepth returns the shortest way out through a face, for a segment that has a point inside the box.
func boxDepth(p, q, inside Vec, box *Convex) Gap {
	gap := Gap{Distance: math.Inf(-1), Face: true}
	for i, axis := range box.Axes {
		a, b := p.Sub(box.Center).Dot(axis), q.Sub(box.Center).Dot(axis)
		if a+b < 0 {
			axis, a, b = neg(axis), -a, -b
		}
		if distance := min(a, b) - box.Half[i]; distance > gap.Distance {
			gap.Distance, gap.Normal = distance, axis
			gap.Point = inside.Add(axis.Scale(box.Half[i] - inside.Sub(box.Center).Dot(axis)))
		}
	}
	return gap
}
