// Package collide is the geometry of two shapes: how far apart they are, when a moving one meets the other, and
// where they touch.
//
// Of the two, the first is the shape and the second the obstacle. A normal points from the obstacle to the shape, and
// a point lies on the obstacle. Triangles are solid from both sides.
//
// Every product that is added to something is rounded first, as package geom explains.
package collide

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Vec is a point or a direction.
type Vec = geom.Vec3

// Convex is a box, or if it has a radius, all that is within that of a segment along its second axis.
type Convex struct {
	Center Vec
	Axes   [3]Vec
	Half   [3]float64
	Radius float64
}

// Upright is the axes of what is not turned.
var Upright = [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}

// AxesOf returns the axes of what is turned by q.
func AxesOf(q geom.Quat) [3]Vec {
	x, y, z := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float64(q.X*x), float64(q.Y*y), float64(q.Z*z)
	xy, xz, yz := float64(q.X*y), float64(q.X*z), float64(q.Y*z)
	wx, wy, wz := float64(q.W*x), float64(q.W*y), float64(q.W*z)
	return [3]Vec{
		{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy},
		{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx},
		{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy},
	}
}

// Round reports whether c is a sphere or a capsule.
func (c *Convex) Round() bool { return c.Radius > 0 }

// Reach returns how far c extends from its center along a unit direction.
func (c *Convex) Reach(direction Vec) float64 {
	along := float64(math.Abs(direction.Dot(c.Axes[1])) * c.Half[1])
	if c.Round() {
		return along + c.Radius
	}
	return along + float64(math.Abs(direction.Dot(c.Axes[0]))*c.Half[0]) + float64(math.Abs(direction.Dot(c.Axes[2]))*c.Half[2])
}

// Extent returns how far c extends from its center along each of the world's axes.
func (c *Convex) Extent() Vec {
	extent := Vec{X: c.Radius, Y: c.Radius, Z: c.Radius}
	for i := range c.Axes {
		extent = extent.Add(abs(c.Axes[i]).Scale(c.Half[i]))
	}
	return extent
}

// Bounds returns the box around c.
func (c *Convex) Bounds() Bounds {
	extent := c.Extent()
	return Bounds{c.Center.Sub(extent), c.Center.Add(extent)}
}

// OuterRadius returns the radius of the sphere around c.
func (c *Convex) OuterRadius() float64 {
	return Vec{X: c.Half[0], Y: c.Half[1], Z: c.Half[2]}.Len() + c.Radius
}

// InnerRadius returns the radius of the largest sphere inside c.
func (c *Convex) InnerRadius() float64 { return min(c.Half[0], c.Half[1], c.Half[2]) + c.Radius }

// segment returns the ends of a round shape's core.
func (c *Convex) segment() (p, q Vec) {
	half := c.Axes[1].Scale(c.Half[1])
	return c.Center.Sub(half), c.Center.Add(half)
}

func (c *Convex) toLocal(direction Vec) [3]float64 {
	return [3]float64{direction.Dot(c.Axes[0]), direction.Dot(c.Axes[1]), direction.Dot(c.Axes[2])}
}

func (c *Convex) fromLocal(direction [3]float64) Vec {
	return c.Axes[0].Scale(direction[0]).Add(c.Axes[1].Scale(direction[1])).Add(c.Axes[2].Scale(direction[2]))
}

// Triangle has its unit normal on the side from which its corners run counter-clockwise.
type Triangle struct {
	Corners [3]Vec
	Normal  Vec
}

// NewTriangle returns false for a triangle that has no area, or is not finite.
func NewTriangle(a, b, c Vec) (Triangle, bool) {
	normal := b.Sub(a).Cross(c.Sub(a))
	area := normal.Len()
	return Triangle{[3]Vec{a, b, c}, normal.Normalize()}, area > 1e-12 && !math.IsInf(area, 0)
}

// Bounds returns the box around t.
func (t *Triangle) Bounds() Bounds {
	a, b, c := &t.Corners[0], &t.Corners[1], &t.Corners[2]
	var bounds Bounds
	bounds.Lo.X, bounds.Hi.X = extremes(a.X, b.X, c.X)
	bounds.Lo.Y, bounds.Hi.Y = extremes(a.Y, b.Y, c.Y)
	bounds.Lo.Z, bounds.Hi.Z = extremes(a.Z, b.Z, c.Z)
	return bounds
}

// extremes is faster than min and max, which must look out for NaN.
func extremes(a, b, c float64) (least, most float64) {
	if b < a {
		a, b = b, a
	}
	if c < a {
		return c, b
	}
	if c > b {
		return a, c
	}
	return a, b
}

// covers reports whether a point is over or under t. One on a seam is covered by both triangles.
func (t *Triangle) covers(point Vec) bool {
	const seam = -1e-12
	a, b, c := t.Corners[0].Sub(point), t.Corners[1].Sub(point), t.Corners[2].Sub(point)
	return a.Cross(b).Dot(t.Normal) >= seam && b.Cross(c).Dot(t.Normal) >= seam && c.Cross(a).Dot(t.Normal) >= seam
}

// Obstacle is a triangle or a convex shape. The other is nil.
type Obstacle struct {
	Triangle *Triangle
	Convex   *Convex
}

// Bounds is a box along the world's axes.
type Bounds struct{ Lo, Hi Vec }

// Overlaps reports whether two boxes have a point in common.
func (b *Bounds) Overlaps(o *Bounds) bool {
	return b.Lo.X <= o.Hi.X && o.Lo.X <= b.Hi.X && b.Lo.Z <= o.Hi.Z && o.Lo.Z <= b.Hi.Z && b.Lo.Y <= o.Hi.Y && o.Lo.Y <= b.Hi.Y
}

// Within reports whether two boxes are no more than a distance apart.
func (b *Bounds) Within(distance float64, o *Bounds) bool {
	apart := Vec{X: gapOf(b.Lo.X-o.Hi.X, o.Lo.X-b.Hi.X), Y: gapOf(b.Lo.Y-o.Hi.Y, o.Lo.Y-b.Hi.Y), Z: gapOf(b.Lo.Z-o.Hi.Z, o.Lo.Z-b.Hi.Z)}
	return apart.Dot(apart) <= float64(distance*distance)
}

// gapOf returns whichever is positive, or 0. At most one is. It has no branch to mispredict.
func gapOf(a, b float64) float64 { return float64((a + math.Abs(a) + b + math.Abs(b)) * 0.5) }

// Contains reports whether all of o is in b.
func (b *Bounds) Contains(o *Bounds) bool {
	return b.Lo.X <= o.Lo.X && o.Hi.X <= b.Hi.X && b.Lo.Z <= o.Lo.Z && o.Hi.Z <= b.Hi.Z && b.Lo.Y <= o.Lo.Y && o.Hi.Y <= b.Hi.Y
}

// Union returns the box around both.
func (b Bounds) Union(o Bounds) Bounds {
	return Bounds{
		Vec{X: min(b.Lo.X, o.Lo.X), Y: min(b.Lo.Y, o.Lo.Y), Z: min(b.Lo.Z, o.Lo.Z)},
		Vec{X: max(b.Hi.X, o.Hi.X), Y: max(b.Hi.Y, o.Hi.Y), Z: max(b.Hi.Z, o.Hi.Z)},
	}
}

// Grow returns b with a margin on every side.
func (b Bounds) Grow(margin float64) Bounds {
	by := Vec{X: margin, Y: margin, Z: margin}
	return Bounds{b.Lo.Sub(by), b.Hi.Add(by)}
}

// Swept returns the box around all that b passes through on a move.
func (b Bounds) Swept(move Vec) Bounds {
	ahead := move.Add(abs(move)).Scale(0.5)
	return Bounds{b.Lo.Add(move.Sub(ahead)), b.Hi.Add(ahead)}
}

// Center returns the middle of b.
func (b Bounds) Center() Vec { return b.Lo.Add(b.Hi).Scale(0.5) }

// Perpendicular returns a unit vector at right angles to v, and a level one unless v is upright.
func Perpendicular(v Vec) Vec {
	level := Vec{X: v.Z, Z: -v.X}
	if level.Dot(level) < 1e-18 {
		return Vec{X: 1}
	}
	return level.Normalize()
}

// Snap rounds v to the grid that state is kept on. Halves go up even if they fall short by a rounding error, because
// that error can differ between a client and the server: they see a moving platform in different places.
func Snap(v Vec) Vec {
	const steps, half = 1024, 0.5 + 1e-6
	snap := func(x float64) float64 { return float64(math.Floor(float64(x*steps)+half) / steps) }
	return Vec{X: snap(v.X), Y: snap(v.Y), Z: snap(v.Z)}
}

func abs(v Vec) Vec { return Vec{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)} }

func neg(v Vec) Vec { return Vec{X: -v.X, Y: -v.Y, Z: -v.Z} }
