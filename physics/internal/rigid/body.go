// Package rigid steps rigid bodies. It keeps nothing from one step to the next, and expects its results to be rounded.
//
// A step finds contacts, including those that may close within it, and solves them over substeps. Solvers usually begin
// with the last step's impulses, which is what lets a stack stand. This one works them out anew: see stack.go.
package rigid

import (
	"math"

	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type vec = collide.Vec

// Kind says what moves a body.
type Kind uint8

const (
	// Dynamic is moved by the step.
	Dynamic Kind = iota
	// Kinematic goes on at its velocity whatever it meets, and the step does not change it.
	Kinematic
	// Character is kinematic, but is carried by what is under it, and so does not hold that down.
	Character
)

// Material is what the bodies of one class share. Package physics documents the fields.
type Material struct {
	Friction, Bounce, Gravity float64
	Layer, Ignores            uint32
	Upright, Planar           bool
}

// State is what a step changes, besides the pose.
type State struct {
	Velocity, Spin vec
	Asleep         bool
	// Rest counts the steps for which the body has been still.
	Rest uint8
	// Touching is how many things it touched when it fell asleep.
	Touching uint8
}

// Body is one shape, whose center is its center of mass.
type Body struct {
	State
	*Material
	Kind        Kind
	Shape       collide.Convex
	Rotation    geom.Quat
	InverseMass float64
	// Changed says that the step has changed the pose or the state.
	Changed bool

	bounds   collide.Bounds // of all that it can reach in the step
	reach    float64        // how far its surface can move by turning
	jolt     float64        // how much the step has changed the speed of its surface
	active   bool           // it moves in this step
	carried  bool           // it touches something kinematic that moves
	touching uint8
	island   int32
	restless bool // of an island's root
	mover    int32
}

// MaxSpeed and MaxSpin keep a state within its fields' ranges.
const (
	MaxSpeed = 127
	MaxSpin  = 63
)

// Impulse changes the body's velocities as a blow at a point does.
func (b *Body) Impulse(impulse, point vec) {
	_, inverse := b.inertia()
	b.Velocity = b.Velocity.Add(impulse.Scale(b.InverseMass))
	b.Spin = b.Spin.Add(inverse.apply(point.Sub(b.Shape.Center).Cross(impulse)))
	b.round()
}

// round keeps the velocities to what the state can hold.
func (b *Body) round() {
	if b.Planar {
		b.Velocity.Z, b.Spin.X, b.Spin.Y = 0, 0, 0
	}
	b.Velocity, b.Spin = collide.Snap(b.Velocity.ClampLen(MaxSpeed)), collide.Snap(b.Spin.ClampLen(MaxSpin))
}

// matrix is symmetric.
type matrix struct{ x, y, z vec }

func (m *matrix) apply(v vec) vec { return vec{X: m.x.Dot(v), Y: m.y.Dot(v), Z: m.z.Dot(v)} }

// inertia returns the inertia in the world's frame, and its inverse. Both are zero about an axis that is locked.
func (b *Body) inertia() (inertia, inverse matrix) {
	if b.Upright {
		return inertia, inverse
	}
	for i, moment := range momentsOf(&b.Shape) {
		inertia.add(b.Shape.Axes[i], moment/b.InverseMass)
		inverse.add(b.Shape.Axes[i], b.InverseMass/moment)
	}
	if b.Planar {
		return matrix{z: vec{Z: inertia.z.Z}}, matrix{z: vec{Z: 1 / inertia.z.Z}}
	}
	return inertia, inverse
}

func (m *matrix) add(axis vec, amount float64) {
	scaled := axis.Scale(amount)
	m.x, m.y, m.z = m.x.Add(scaled.Scale(axis.X)), m.y.Add(scaled.Scale(axis.Y)), m.z.Add(scaled.Scale(axis.Z))
}

// momentsOf returns the moments of inertia of a unit of mass.
func momentsOf(shape *collide.Convex) [3]float64 {
	x, y, z := geom.Mul(shape.Half[0], shape.Half[0]), geom.Mul(shape.Half[1], shape.Half[1]), geom.Mul(shape.Half[2], shape.Half[2])
	if !shape.Round() {
		return [3]float64{(y + z) / 3, (x + z) / 3, (x + y) / 3}
	}
	// A cylinder and two half spheres, each by its share of the volume.
	r, h := shape.Radius, shape.Half[1]
	rr := geom.Mul(r, r)
	cylinder := h / (h + r/1.5)
	along := geom.Lerp(geom.Mul(0.4, rr), geom.Mul(0.5, rr), cylinder)
	across := geom.Lerp(geom.Mul(0.4, rr)+y+geom.Mul(0.75, geom.Mul(h, r)), geom.Mul(0.25, rr)+y/3, cylinder)
	return [3]float64{across, along, across}
}

// prepare works out how far the body can get in a step.
func (b *Body) prepare(index int32, dt float64) {
	moving := b.Velocity != vec{} || b.Spin != vec{}
	b.active = moving || b.Kind == Dynamic && !b.Asleep
	b.island, b.carried, b.restless, b.touching, b.mover = index, false, false, 0, 0
	b.Changed = b.active && b.Kind == Dynamic
	if b.Changed && b.Asleep {
		b.Asleep, b.Rest = false, 0
	}
	arm := b.Shape.OuterRadius() - b.Shape.Radius
	b.reach = min(geom.Mul(geom.Mul(b.Spin.Len(), dt), arm), arm)
	b.bounds = b.Shape.Bounds().Swept(b.Velocity.Scale(dt)).Grow(b.reach + margin/2 + geom.Mul(math.Abs(b.Gravity), geom.Mul(dt, dt)))
}
