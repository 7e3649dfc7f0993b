package level

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// shape is a polygon or a line, in pixels with Y down.
type shape struct {
	points []geom.Vec2
	closed bool
}

func rectangle(size geom.Vec2) shape {
	return shape{[]geom.Vec2{{}, {X: size.X}, size, {Y: size.Y}}, true}
}

// rounded returns a rectangle whose corners are quarters of an ellipse.
func rounded(size, radius geom.Vec2) shape {
	const segments = 4 // in a quarter
	s := shape{closed: true}
	far := size.Sub(radius)
	for quarter, centre := range []geom.Vec2{far, {X: radius.X, Y: far.Y}, radius, {X: far.X, Y: radius.Y}} {
		for i := range segments + 1 {
			direction := geom.FromAngle(geom.Mul(float64(quarter*segments+i), math.Pi/2/segments))
			s.points = append(s.points, centre.Add(times(direction, radius)))
		}
	}
	// Where no straight side lies between two quarters, they share a point.
	same := func(a, b geom.Vec2) bool { return a.Dist(b) < 1e-6 }
	s.points = slices.CompactFunc(s.points, same)
	if last := len(s.points) - 1; same(s.points[0], s.points[last]) {
		s.points = s.points[:last]
	}
	return s
}

func (s shape) moved(move func(geom.Vec2) geom.Vec2) shape {
	points := make([]geom.Vec2, len(s.points))
	for i, p := range s.points {
		points[i] = move(p)
	}
	return shape{points, s.closed}
}

func times(a, b geom.Vec2) geom.Vec2 { return geom.Vec2{X: geom.Mul(a.X, b.X), Y: geom.Mul(a.Y, b.Y)} }

func extent(points []geom.Vec2) (lo, hi geom.Vec2) {
	lo, hi = points[0], points[0]
	for _, p := range points {
		lo = geom.Vec2{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}
		hi = geom.Vec2{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
	}
	return lo, hi
}

// mapSpace stands a map up, or lays it down, and gives it a thickness from back to front.
type mapSpace struct {
	pixelsPerMetre float64
	fromAbove      bool
	back, front    float64
}

func (s mapSpace) point(p geom.Vec2, depth float64) geom.Vec3 {
	x, y := p.X/s.pixelsPerMetre, p.Y/s.pixelsPerMetre
	if s.fromAbove {
		return geom.Vec3{X: x, Y: depth, Z: y}
	}
	return geom.Vec3{X: x, Y: 0 - y, Z: depth} // the subtraction avoids a negative zero
}

func (s mapSpace) towardsViewer() geom.Vec3 { return s.point(geom.Vec2{}, 1) }

// face adds a polygon at a depth. It faces the viewer if it is counter-clockwise on the screen.
func (r *tiledReader) face(points []geom.Vec2, depth float64) {
	corners := make([]int32, len(points))
	for i, p := range points {
		corners[i] = r.vertex(r.space.point(p, depth))
	}
	r.polygon(corners)
}

// wall adds the side of a solid, which is on the right of the way from a to b on the screen.
func (r *tiledReader) wall(a, b geom.Vec2) {
	if a == b {
		return
	}
	s := r.space
	frontA, frontB := r.vertex(s.point(a, s.front)), r.vertex(s.point(b, s.front))
	backA, backB := r.vertex(s.point(a, s.back)), r.vertex(s.point(b, s.back))
	r.triangle(frontA, frontB, backB)
	r.triangle(frontA, backB, backA)
}

// caps adds the back and the front of a solid, whose points are clockwise on the screen.
func (r *tiledReader) caps(points []geom.Vec2) {
	r.face(points, r.space.back)
	slices.Reverse(points)
	r.face(points, r.space.front)
}

// addShapes extrudes polygons into solids, and lines into thin walls.
func (r *tiledReader) addShapes(shapes []shape, place func(geom.Vec2) geom.Vec2) error {
	for _, s := range shapes {
		if err := r.spend(1 + len(s.points)); err != nil {
			return err
		}
		points := s.moved(place).points
		if len(points) < 2 {
			continue
		}
		closed := s.closed && len(points) > 2
		if closed && signedArea(points) < 0 || !closed && points[0].X > points[len(points)-1].X {
			slices.Reverse(points) // so that solids face out, and lines up
		}
		for i := 1; i < len(points); i++ {
			r.wall(points[i-1], points[i])
		}
		if closed {
			r.wall(points[len(points)-1], points[0])
			r.caps(points)
		}
	}
	return r.err
}

// signedArea is positive for a polygon that is clockwise on the screen.
func signedArea(points []geom.Vec2) (area float64) {
	for i := 2; i < len(points); i++ {
		area += points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0]))
	}
	return area
}
