package geom

import "math"

// Quat is a rotation, held as a quaternion of length 1. The zero Quat means no
// rotation, so a field of this type needs no initial value.
type Quat struct{ X, Y, Z, W float64 }

// AxisAngle returns the rotation by angle about axis, which may have any length.
// A zero axis gives no rotation.
func AxisAngle(axis Vec3, angle float64) Quat {
	axis = axis.Normalize()
	if axis == (Vec3{}) {
		return Quat{W: 1}
	}
	sin, cos := SinCos(Mul(angle, 0.5))
	return quat(axis.Scale(sin), cos)
}

// FromYaw returns the rotation by yaw about the Y axis, from Z towards X.
func FromYaw(yaw float64) Quat {
	sin, cos := SinCos(Mul(yaw, 0.5))
	return Quat{Y: sin, W: cos}
}

// Mul returns the rotation that applies r first and then q.
func (q Quat) Mul(r Quat) Quat {
	q, r = q.orIdentity(), r.orIdentity()
	u, v := q.vector(), r.vector()
	return quat(v.Scale(q.W).Add(u.Scale(r.W)).Add(u.Cross(v)), Mul(q.W, r.W)-u.Dot(v))
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.orIdentity().W} }

// Normalize returns q with a length of 1, which a long chain of [Quat.Mul] loses.
func (q Quat) Normalize() Quat {
	n := math.Sqrt(q.dot(q))
	if n == 0 {
		return Quat{W: 1}
	}
	return Quat{q.X / n, q.Y / n, q.Z / n, q.W / n}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	t := q.vector().Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(q.vector().Cross(t))
}

// Forward returns the direction that q faces: the Z axis, turned by q.
func (q Quat) Forward() Vec3 { return q.Rotate(Vec3{Z: 1}) }

// Yaw returns the heading of q, between -π and π. It undoes [FromYaw].
func (q Quat) Yaw() float64 { return q.Forward().Yaw() }

// AngleTo returns the size of the smallest turn from q to r, between 0 and π.
func (q Quat) AngleTo(r Quat) float64 {
	_, angle := q.turnTo(r)
	return math.Abs(angle)
}

// Slerp returns the rotation a fraction t of the way from q to r, at a steady
// speed along the shorter arc. Outside 0 to 1 it extrapolates.
func (q Quat) Slerp(r Quat, t float64) Quat {
	axis, angle := q.turnTo(r)
	return q.Mul(AxisAngle(axis, Mul(angle, t)))
}

// turnTo returns the smallest turn from q to r, in q's own frame.
func (q Quat) turnTo(r Quat) (axis Vec3, angle float64) {
	turn := q.Inverse().Mul(r)
	axis = turn.vector()
	return axis, math.Copysign(Mul(2, Atan2(axis.Len(), math.Abs(turn.W))), turn.W)
}

func quat(v Vec3, w float64) Quat { return Quat{v.X, v.Y, v.Z, w} }

func (q Quat) vector() Vec3 { return Vec3{q.X, q.Y, q.Z} }

func (q Quat) dot(r Quat) float64 { return q.vector().Dot(r.vector()) + Mul(q.W, r.W) }

func (q Quat) orIdentity() Quat {
	if q == (Quat{}) {
		return Quat{W: 1}
	}
	return q
}
