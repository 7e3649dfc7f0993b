package geom

// Pose is a place and a way of facing. It is also a frame of reference, in which other poses can be given.
type Pose struct {
	Position Vec3
	Rotation Quat
}

// At returns the pose that is at a position, and is not turned.
func At(position Vec3) Pose { return Pose{position, Quat{W: 1}} }

// Apply takes a point from the frame of p to the frame that p itself is given in.
func (p Pose) Apply(point Vec3) Vec3 { return p.Position.Add(p.Rotation.Rotate(point)) }

// Mul takes a pose from the frame of p to the frame that p itself is given in.
func (p Pose) Mul(local Pose) Pose {
	return Pose{p.Apply(local.Position), p.Rotation.Mul(local.Rotation)}
}

// Inverse returns the pose that undoes p, so p.Inverse().Mul(q) is q as seen from p.
func (p Pose) Inverse() Pose {
	back := p.Rotation.Inverse()
	return Pose{back.Rotate(p.Position.Scale(-1)), back}
}
