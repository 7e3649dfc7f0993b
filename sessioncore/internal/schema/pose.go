package schema

import (
	"math"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Pose holds a value's interpolated fields, unrounded: one number for a float, and four for a rotation.
type Pose = []float64

// findBlended finds the interpolated fields, and their places in a pose.
func (l *Layout) findBlended() {
	for i := range l.fields {
		f := &l.fields[i]
		if !f.interpolate {
			continue
		}
		l.blended, f.blendedAt = append(l.blended, f), l.PoseLen
		l.PoseLen++
		if f.kind == kindRotation {
			l.PoseLen += 3
		}
	}
}

// Blend sets pose to a fraction t of the way from row a to row b. Beyond 1 it extrapolates, within each
// field's range.
func (l *Layout) Blend(pose Pose, a, b Row, t float64) {
	for _, f := range l.blended {
		if f.kind != kindRotation {
			pose[0], pose = f.blend(f.float(a), f.float(b), t), pose[1:]
			continue
		}
		pose = putQuat(pose, f.blendRotations(a, b, t))
	}
}

func (f *field) blendRotations(a, b Row, t float64) geom.Quat {
	q := f.rotation(a[f.cell:])
	if t == 0 || [4]int32(a[f.cell:]) == [4]int32(b[f.cell:]) {
		return q
	}
	return q.Slerp(f.rotation(b[f.cell:]), t)
}

func (f *field) blend(a, b, t float64) float64 {
	if f.kind == kindAngle {
		return blendAngles(a, b, t)
	}
	v := geom.Lerp(a, b, t)
	if v >= f.least && v <= f.most {
		return v
	}
	return f.clamp(2 * geom.Lerp(a/2, b/2, t)) // the difference of two halves cannot overflow
}

// clamp returns the nearest number in a float's range. NaN counts as zero.
func (f *field) clamp(v float64) float64 {
	return geom.Clamp(bound(v, math.MaxFloat64), f.least, f.most)
}

// StorePose sets a value's interpolated fields.
func (l *Layout) StorePose(value unsafe.Pointer, pose Pose) {
	for _, f := range l.blended {
		if p := unsafe.Add(value, f.offset); f.kind == kindRotation {
			*(*geom.Quat)(p), pose = quat(pose), pose[4:]
		} else {
			f.storeFloat(p, pose[0])
			pose = pose[1:]
		}
	}
}

// Offset sets offset to what takes the pose from to the pose to.
func (l *Layout) Offset(offset, from, to Pose) {
	for _, f := range l.blended {
		at := len(from) - len(offset)
		switch f.kind {
		case kindRotation:
			offset = putQuat(offset, quat(from[at:]).Inverse().Mul(quat(to[at:])))
		case kindAngle:
			offset[0], offset = geom.WrapAngle(to[at]-from[at]), offset[1:]
		default:
			offset[0], offset = bound(to[at]-from[at], math.MaxFloat64), offset[1:]
		}
	}
}

// Shift moves a pose by a fraction of an offset, within each field's range.
func (l *Layout) Shift(pose, offset Pose, fraction float64) {
	for _, f := range l.blended {
		at := len(offset) - len(pose)
		switch f.kind {
		case kindRotation:
			pose = putQuat(pose, quat(pose).Mul(geom.Quat{}.Slerp(quat(offset[at:]), fraction)))
		case kindAngle:
			pose[0], pose = geom.WrapAngle(pose[0]+offset[at]*fraction), pose[1:]
		default:
			pose[0], pose = f.clamp(pose[0]+offset[at]*fraction), pose[1:]
		}
	}
}

func quat(pose Pose) geom.Quat { return geom.Quat{X: pose[0], Y: pose[1], Z: pose[2], W: pose[3]} }

// putQuat writes q at the start of pose, and returns the rest.
func putQuat(pose Pose, q geom.Quat) Pose {
	pose[0], pose[1], pose[2], pose[3] = q.X, q.Y, q.Z, q.W
	return pose[4:]
}
