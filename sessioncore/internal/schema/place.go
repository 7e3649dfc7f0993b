package schema

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// A value's place is its position and its rotation, which are relative to its parent if it has one. A Vec2 position is
// at height zero. An angle is a turn about the vertical: the yaw of a Vec3, and the heading of a Vec2.

// findPlace finds the position and the rotation, which are the fields that are tagged or else named so, and the parent.
func (l *Layout) findPlace() error {
	l.position = l.taggedOrNamed(func(f *field) bool { return f.position }, func(f *field) bool {
		isFloat := f.kind == kindStepped || f.kind == kindFloat
		return isFloat && (f.name == "Position.X" || f.name == "Position.Y" || f.name == "Position.Z")
	})
	if len(l.position) == 1 && !l.position[0].position {
		l.position = nil
	}
	if n := len(l.position); n == 1 || n > 3 {
		return errors.New("the position option belongs on one geom.Vec2 or geom.Vec3")
	}
	turns := func(f *field) bool { return f.kind == kindRotation || f.kind == kindAngle }
	rotations := l.taggedOrNamed(func(f *field) bool { return f.facing }, func(f *field) bool { return f.name == "Rotation" && turns(f) })
	for _, f := range rotations {
		if l.rotation != nil || !turns(f) {
			return fmt.Errorf("field %s: the rotation option belongs on one geom.Quat or angle", f.name)
		}
		l.rotation = f
	}
	return l.findParent()
}

func (l *Layout) taggedOrNamed(tagged, named func(*field) bool) []*field {
	if found := l.fieldsWhere(tagged); found != nil {
		return found
	}
	return l.fieldsWhere(named)
}

func (l *Layout) fieldsWhere(wanted func(*field) bool) (found []*field) {
	for i := range l.fields {
		if f := &l.fields[i]; wanted(f) {
			found = append(found, f)
		}
	}
	return found
}

func (l *Layout) findParent() error {
	for _, f := range l.fieldsWhere(func(f *field) bool { return f.parent }) {
		switch {
		case l.parent != nil || !f.reference || f.audience != Everyone:
			return fmt.Errorf("field %s: the parent option belongs on one EntityID of an entity's global state", f.name)
		case !l.HasPosition():
			return fmt.Errorf(`field %s: a child needs a position: name a global vector Position, or tag one net:"position"`, f.name)
		}
		l.parent = f
	}
	if l.parent == nil {
		return nil
	}
	for _, f := range append(slices.Clone(l.position), l.rotation) {
		if f != nil && (!f.interpolate || f.audience != Everyone) {
			return fmt.Errorf("field %s: a child's position and rotation must be global, and be tagged interpolate", f.name)
		}
	}
	return nil
}

// HasPosition reports whether values have a position.
func (l *Layout) HasPosition() bool { return l.position != nil }

// HasParent reports whether values have a field that names a parent.
func (l *Layout) HasParent() bool { return l.parent != nil }

// ParentField returns the name of the field that names a parent. There must be one.
func (l *Layout) ParentField() string { return l.parent.name }

// ParentIn returns the parent that a row names, or 0.
func (l *Layout) ParentIn(row Row) uint32 {
	if l.parent == nil {
		return 0
	}
	return uint32(row[l.parent.cell])
}

// ParentOf returns the parent that a value names, or 0.
func (l *Layout) ParentOf(value unsafe.Pointer) uint32 {
	if l.parent == nil {
		return 0
	}
	return *(*uint32)(unsafe.Add(value, l.parent.offset))
}

// SetParent changes the parent that a value names. There must be such a field.
func (l *Layout) SetParent(value unsafe.Pointer, id uint32) {
	*(*uint32)(unsafe.Add(value, l.parent.offset)) = id
}

// Position returns a row's position.
func (l *Layout) Position(row Row) geom.Vec3 {
	switch p := l.position; len(p) {
	case 2:
		return geom.Vec3{X: p[0].float(row), Z: p[1].float(row)}
	case 3:
		return geom.Vec3{X: p[0].float(row), Y: p[1].float(row), Z: p[2].float(row)}
	}
	return geom.Vec3{}
}

// PlaceIn returns a row's place.
func (l *Layout) PlaceIn(row Row) geom.Pose {
	return l.readPlace(func(f *field) float64 { return f.float(row) }, func(f *field) geom.Quat { return f.rotation(row[f.cell:]) })
}

// PlaceBetween returns the place that [Layout.Blend] gives. What is not interpolated is taken from row.
func (l *Layout) PlaceBetween(row, a, b Row, t float64) geom.Pose {
	return l.readPlace(func(f *field) float64 {
		if !f.interpolate {
			return f.float(row)
		}
		return f.blend(f.float(a), f.float(b), t)
	}, func(f *field) geom.Quat {
		if !f.interpolate {
			return f.rotation(row[f.cell:])
		}
		return f.blendRotations(a, b, t)
	})
}

// PlaceOf returns a value's place.
func (l *Layout) PlaceOf(value unsafe.Pointer) geom.Pose {
	return l.readPlace(
		func(f *field) float64 { return f.loadFloat(unsafe.Add(value, f.offset)) },
		func(f *field) geom.Quat { return *(*geom.Quat)(unsafe.Add(value, f.offset)) })
}

// SetPlace changes as much of a value's place as it has fields for.
func (l *Layout) SetPlace(value unsafe.Pointer, place geom.Pose) {
	l.writePlace(place,
		func(f *field, v float64) { f.storeFloat(unsafe.Add(value, f.offset), v) },
		func(f *field, q geom.Quat) { *(*geom.Quat)(unsafe.Add(value, f.offset)) = q })
}

// PutPlace is [Layout.SetPlace] for the pose of a layout that has a parent.
func (l *Layout) PutPlace(pose Pose, place geom.Pose) {
	l.writePlace(place, func(f *field, v float64) { pose[f.blendedAt] = v }, func(f *field, q geom.Quat) { putQuat(pose[f.blendedAt:], q) })
}

func (l *Layout) readPlace(float func(*field) float64, rotation func(*field) geom.Quat) geom.Pose {
	place := geom.At(geom.Vec3{})
	switch p := l.position; len(p) {
	case 2:
		place.Position = geom.Vec3{X: float(p[0]), Z: float(p[1])}
	case 3:
		place.Position = geom.Vec3{X: float(p[0]), Y: float(p[1]), Z: float(p[2])}
	}
	switch f := l.rotation; {
	case f == nil:
	case f.kind == kindRotation:
		place.Rotation = rotation(f)
	default:
		place.Rotation = geom.FromYaw(l.yawSign() * float(f))
	}
	return place
}

func (l *Layout) writePlace(place geom.Pose, float func(*field, float64), rotation func(*field, geom.Quat)) {
	switch p := l.position; len(p) {
	case 2:
		float(p[0], place.Position.X)
		float(p[1], place.Position.Z)
	case 3:
		float(p[0], place.Position.X)
		float(p[1], place.Position.Y)
		float(p[2], place.Position.Z)
	}
	switch f := l.rotation; {
	case f == nil:
	case f.kind == kindRotation:
		rotation(f, place.Rotation)
	default:
		float(f, l.yawSign()*place.Rotation.Yaw())
	}
}

// yawSign is -1 for a Vec2, whose heading turns X towards Y. That is Z at height zero, and a yaw turns Z towards X.
func (l *Layout) yawSign() float64 {
	if len(l.position) == 2 {
		return -1
	}
	return 1
}
