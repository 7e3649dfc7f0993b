package geom

import "math"

// Vec2 is a point or a direction in the plane.
type Vec2 struct{ X, Y float64 }

// FromAngle returns the unit vector at angle a from the X axis, towards Y.
func FromAngle(a float64) Vec2 {
	sin, cos := SinCos(a)
	return Vec2{cos, sin}
}

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{add(v.X, w.X), add(v.Y, w.Y)} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{sub(v.X, w.X), sub(v.Y, w.Y)} }

// Scale returns v multiplied by s.
func (v Vec2) Scale(s float64) Vec2 { return Vec2{Mul(v.X, s), Mul(v.Y, s)} }

// Dot returns the dot product of v and w.
func (v Vec2) Dot(w Vec2) float64 { return Mul(v.X, w.X) + Mul(v.Y, w.Y) }

// Cross returns the signed area that v and w span: positive if a turn from X
// towards Y is the shorter way from v to w.
func (v Vec2) Cross(w Vec2) float64 { return Mul(v.X, w.Y) - Mul(v.Y, w.X) }

// Len returns the length of v.
func (v Vec2) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance between v and w.
func (v Vec2) Dist(w Vec2) float64 { return v.Sub(w).Len() }

// Normalize returns v with a length of 1. The zero vector stays zero.
func (v Vec2) Normalize() Vec2 {
	n := v.Len()
	if n == 0 {
		return Vec2{}
	}
	return Vec2{v.X / n, v.Y / n}
}

// ClampLen returns v, shortened to limit if it is longer.
func (v Vec2) ClampLen(limit float64) Vec2 {
	if v.Len() > limit {
		return v.Normalize().Scale(limit)
	}
	return v
}

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec2) Lerp(w Vec2, t float64) Vec2 { return Vec2{Lerp(v.X, w.X, t), Lerp(v.Y, w.Y, t)} }

// Rotate returns v turned by angle a, from X towards Y.
func (v Vec2) Rotate(a float64) Vec2 {
	sin, cos := SinCos(a)
	return Vec2{Mul(v.X, cos) - Mul(v.Y, sin), Mul(v.X, sin) + Mul(v.Y, cos)}
}

// Angle returns the direction of v, between -π and π. It undoes [FromAngle].
func (v Vec2) Angle() float64 { return Atan2(v.Y, v.X) }

// AtHeight lays v on the ground plane at height y. It undoes [Vec3.XZ].
func (v Vec2) AtHeight(y float64) Vec3 { return Vec3{v.X, y, v.Y} }
