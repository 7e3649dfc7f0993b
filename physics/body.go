package physics

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/tickhall/tickhall/physics/internal/rigid"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Body is a rigid body. Its position is its center.
type Body struct {
	Shape Shape
	// Mass defaults to 10 kg.
	Mass float64
	// Friction defaults to 0.6, which the level and solids have. Two surfaces have the geometric mean of theirs.
	Friction float64
	// Bounce is the share of its speed that it keeps in an impact, from 0 to 1. Two surfaces have the greater of theirs.
	Bounce float64
	// Gravity defaults to 9.81 m/s².
	Gravity float64
	// Upright keeps it from turning, so that its class needs no rotation. Planar keeps its Z, and turns it only about Z.
	Upright, Planar bool
	// Layer defaults to [BodyLayer]. Ignores is what it passes through.
	Layer, Ignores Layers
	// PredictWithin has each player predict the bodies that are so near their viewpoint, so that a push shows at once,
	// up to the nearest 64. The class must be predicted [sessioncore.ByChosen].
	PredictWithin float64
}

// BodyState is what a body keeps between ticks. Its class has one global field of this type. A game may set Velocity and
// Spin, which wakes the body. The other fields are the space's.
type BodyState struct {
	Velocity geom.Vec3 `net:"min=-128,max=128,step=1/1024"`
	// Spin is the axis that it turns about, times radians a second.
	Spin geom.Vec3 `net:"min=-64,max=64,step=1/1024"`
	// Asleep says that it has come to rest. It then does not change, and so is not sent.
	Asleep bool
	// Rest counts the ticks for which it has been still.
	Rest uint8
	// Touching is how many things it touched when it fell asleep. It wakes if there come to be fewer.
	Touching uint8
}

// Bodies makes a class's entities rigid bodies. The class needs a global [BodyState], a position whose step is 1/1024,
// and a [geom.Quat] as its rotation. A body that is attached to a parent is carried, and acts as a solid.
func Bodies[G, I any](class *sessioncore.Class[G, I], b Body) *Colliders[G, I] {
	c := declare(class, body, b.Shape, cmp.Or(b.Layer, BodyLayer))
	mass := cmp.Or(b.Mass, 10)
	c.state, c.ignores, c.inverseMass, c.predictWithin = fieldOfType[BodyState, G, I](), b.Ignores, 1/mass, b.PredictWithin
	c.material = rigid.Material{
		Friction: setting("Friction", b.Friction, rigid.FixedFriction), Bounce: b.Bounce, Gravity: setting("Gravity", b.Gravity, earthGravity),
		Layer: uint32(c.layer), Ignores: uint32(b.Ignores), Upright: b.Upright, Planar: b.Planar,
	}
	c.require(mass >= 1e-6 && mass <= 1e12, fmt.Sprintf("its Mass is %v: give from a milligram to 1e12 kg, or make it a solid", mass))
	c.require(b.Bounce >= 0 && b.Bounce <= 1, fmt.Sprintf("its Bounce is %v, and must be from 0 to 1", b.Bounce))
	c.require(b.Shape.offset == geom.Vec3{}, "a body turns about its position, so its shape cannot be moved")
	c.require(c.state.found && !c.state.internal, "give its global state a field of type physics.BodyState")
	c.require(b.Upright || fieldTagged[G]("rotation", "Rotation").holds(geom.Quat{}), "name a global geom.Quat Rotation, or make the body Upright")
	c.requireFinePosition()
	return c
}

// Push strikes a body at a point in the world, with an impulse in kg·m/s. It reports whether the entity is a body that is
// simulated here.
func (s *Space) Push(t *sessioncore.Tick, id sessioncore.EntityID, impulse, point geom.Vec3) bool {
	if size := impulse.Len() + point.Len(); !(size < 1e150) {
		return false
	}
	for _, class := range s.classes {
		c, ok := class.find(s.In(t), id)
		if !ok || !c.free() || !class.simulated(t, id) {
			continue
		}
		b := c.dynamic()
		b.Impulse(impulse, point)
		*class.bodyState(t, id) = BodyState(b.State)
		return true
	}
	return false
}

// inspectEvery is how often, in ticks, sleepers are checked for having lost their support, and predictions are chosen.
const inspectEvery = 8

type stepScratch struct {
	scratch
	world rigid.World
	near  []nearBody
}

var stepScratches = sync.Pool{New: func() any { return new(stepScratch) }}

// step moves the bodies that this side simulates.
func (s *Space) step(t *sessioncore.Tick) {
	inspect := t.Number%inspectEvery == 0
	work := stepScratches.Get().(*stepScratch)
	defer stepScratches.Put(work)
	if !s.needsStep(t, &work.scratch, inspect) {
		return
	}
	scene, w := s.In(t), &work.world
	scene.gatherInto(&work.scratch, everywhere, blocking)
	w.Level, w.LevelLayer, w.Bodies = scene.level(), uint32(LevelLayer), w.Bodies[:0]
	for i := range work.colliders {
		w.Bodies = append(w.Bodies, work.colliders[i].rigid(t))
	}
	w.Step(t.DeltaTime, inspect)
	for i := range w.Bodies {
		if c := &work.colliders[i]; w.Bodies[i].Changed {
			c.class.owner.store(t, c.id, &w.Bodies[i])
		}
	}
	if server, ok := t.Authority(); ok && inspect {
		work.choosePredicted(server)
	}
}

// needsStep is false if the space has no bodies, and on most ticks while all of them sleep.
func (s *Space) needsStep(t *sessioncore.Tick, work *scratch, inspect bool) bool {
	hasBodies := false
	for _, class := range s.classes {
		if class.traitsOf().role != body {
			continue
		}
		if inspect || class.anyAwake(t) {
			return true
		}
		hasBodies = true
	}
	if !hasBodies {
		return false
	}
	s.In(t).gatherInto(work, everywhere, solid)
	for i := range work.colliders {
		if before, _ := t.PreviousPose(work.colliders[i].id); before != work.colliders[i].pose {
			return true
		}
	}
	return false
}

func (c *collider) dynamic() rigid.Body {
	return rigid.Body{
		State: rigid.State(c.state), Material: &c.class.material, Shape: c.shape, Rotation: c.pose.Rotation, InverseMass: c.class.inverseMass,
	}
}

// rigid returns the collider as the solver takes it.
func (c *collider) rigid(t *sessioncore.Tick) rigid.Body {
	fixed := rigid.Body{Kind: rigid.Kinematic, Material: &c.class.material, Shape: c.shape}
	switch {
	case c.free() && c.class.owner.simulated(t, c.id):
		return c.dynamic()
	case c.class.role == character:
		fixed.Kind = rigid.Character
		return fixed
	}
	// The game has moved it already. The bodies meet it where it was, on its way to where it is.
	before, _ := t.PreviousPose(c.id)
	if before == c.pose {
		return fixed
	}
	start := c.local.at(before)
	turn := c.pose.Rotation.Mul(before.Rotation.Inverse())
	if turn.W < 0 {
		turn = geom.Quat{X: -turn.X, Y: -turn.Y, Z: -turn.Z}
	}
	velocity, spin := c.shape.Center.Sub(start.Center).Scale(1/t.DeltaTime), geom.Vec3{X: turn.X, Y: turn.Y, Z: turn.Z}.Scale(2/t.DeltaTime)
	if velocity.Len() < rigid.MaxSpeed && spin.Len() < rigid.MaxSpin { // and otherwise it has jumped
		fixed.Shape, fixed.Velocity, fixed.Spin = start, velocity, spin
	}
	return fixed
}

func (c *Colliders[G, I]) anyAwake(t *sessioncore.Tick) bool {
	for id, global := range c.class.All(t) {
		state := fieldIn[BodyState](c.state, &global)
		moving := !state.Asleep || state.Velocity != geom.Vec3{} || state.Spin != geom.Vec3{} || c.parentIn(&global) != 0
		if moving && c.simulated(t, id) {
			return true
		}
	}
	return false
}

func (c *Colliders[G, I]) simulated(t *sessioncore.Tick, id sessioncore.EntityID) bool {
	if _, server := t.Authority(); server { // Edit would cost a sleeper its rounding
		return true
	}
	_, predicted := c.class.Edit(t, id)
	return predicted
}

func (c *Colliders[G, I]) bodyState(t *sessioncore.Tick, id sessioncore.EntityID) *BodyState {
	e, _ := c.class.Edit(t, id)
	return stateIn[BodyState](c.state, e)
}

func (c *Colliders[G, I]) store(t *sessioncore.Tick, id sessioncore.EntityID, b *rigid.Body) {
	e, _ := c.class.Edit(t, id)
	e.SetPose(geom.Pose{Position: b.Shape.Center, Rotation: b.Rotation})
	*stateIn[BodyState](c.state, e) = BodyState(b.State)
}
