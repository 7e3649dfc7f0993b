package geom

import "math"

// Vec3 is a point or a direction in space.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{add(v.X, w.X), add(v.Y, w.Y), add(v.Z, w.Z)} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{sub(v.X, w.X), sub(v.Y, w.Y), sub(v.Z, w.Z)} }

// Scale returns v multiplied by s.
func (v Vec3) Scale(s float64) Vec3 { return Vec3{Mul(v.X, s), Mul(v.Y, s), Mul(v.Z, s)} }

// Dot returns the dot product of v and w.
func (v Vec3) Dot(w Vec3) float64 { return Mul(v.X, w.X) + Mul(v.Y, w.Y) + Mul(v.Z, w.Z) }

// Cross returns the cross product of v and w.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{
		Mul(v.Y, w.Z) - Mul(v.Z, w.Y),
		Mul(v.Z, w.X) - Mul(v.X, w.Z),
		Mul(v.X, w.Y) - Mul(v.Y, w.X),
	}
}

// Len returns the length of v.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance between v and w.
func (v Vec3) Dist(w Vec3) float64 { return v.Sub(w).Len() }

// Normalize returns v with a length of 1. The zero vector stays zero.
func (v Vec3) Normalize() Vec3 {
	n := v.Len()
	if n == 0 {
		return Vec3{}
	}
	return Vec3{v.X / n, v.Y / n, v.Z / n}
}

// ClampLen returns v, shortened to limit if it is longer.
func (v Vec3) ClampLen(limit float64) Vec3 {
	if v.Len() > limit {
		return v.Normalize().Scale(limit)
	}
	return v
}

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 {
	return Vec3{Lerp(v.X, w.X, t), Lerp(v.Y, w.Y, t), Lerp(v.Z, w.Z, t)}
}

// XZ returns v as seen from above, without its height.
func (v Vec3) XZ() Vec2 { return Vec2{v.X, v.Z} }

// Yaw returns the heading of v: 0 along Z and π/2 along X.
// [FromYaw](v.Yaw()) faces that way.
func (v Vec3) Yaw() float64 { return Atan2(v.X, v.Z) }
