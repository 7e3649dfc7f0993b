package physics

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/physics/internal/rigid"
	"github.com/tickhall/tickhall/physics/internal/walk"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Part is a declaration in [NewSpace]: what [Solids], [Hitboxes], [Triggers], [Characters] or [Bodies] returns.
type Part interface {
	traitsOf() *traits
	has(r sessioncore.Reader, id sessioncore.EntityID) bool
	find(s Scene, id sessioncore.EntityID) (collider, bool)
	gather(s Scene, r region, into []collider) []collider
	move(s Scene, t *sessioncore.Tick, id sessioncore.EntityID, intent Intent) Outcome
	anyAwake(t *sessioncore.Tick) bool
	simulated(t *sessioncore.Tick, id sessioncore.EntityID) bool
	bodyState(t *sessioncore.Tick, id sessioncore.EntityID) *BodyState
	store(t *sessioncore.Tick, id sessioncore.EntityID, b *rigid.Body)
}

// Colliders gives each entity of a class a shape.
type Colliders[G, I any] struct {
	traits
	class   *sessioncore.Class[G, I]
	shapeOf func(G) Shape // or nil
	state   field
	parent  field
}

// traits are what a declaration says, whatever its class's types.
type traits struct {
	owner          Part
	name           string
	role           role
	layer, ignores Layers
	shape          Shape
	walker         walk.Config
	material       rigid.Material
	inverseMass    float64
	predictWithin  float64
}

func (t *traits) traitsOf() *traits { return t }

type role uint8

const (
	solid role = 1 << iota
	hitbox
	trigger
	character
	body

	blocking = solid | character | body
	anyRole  = ^role(0)
)

// Collider is a shape that physics does not move.
type Collider struct {
	Shape Shape
	// Layer defaults to [SolidLayer], [HitboxLayer] or [TriggerLayer].
	Layer Layers
}

// Solids makes a class's entities things that the game moves itself, such as lifts and doors. They stop characters and
// bodies, and carry those on top.
func Solids[G, I any](class *sessioncore.Class[G, I], c Collider) *Colliders[G, I] {
	return declare(class, solid, c.Shape, cmp.Or(c.Layer, SolidLayer))
}

// Hitboxes gives a class's entities a shape that queries find, and that stops nothing.
func Hitboxes[G, I any](class *sessioncore.Class[G, I], c Collider) *Colliders[G, I] {
	return declare(class, hitbox, c.Shape, cmp.Or(c.Layer, HitboxLayer))
}

// Triggers makes a class's entities regions that only [Scene.Touching] and [Scene.Overlaps] find.
func Triggers[G, I any](class *sessioncore.Class[G, I], c Collider) *Colliders[G, I] {
	return declare(class, trigger, c.Shape, cmp.Or(c.Layer, TriggerLayer))
}

// Characters makes a class's entities characters, which [Space.Move] moves. The class needs a [CharacterState], and a
// position whose step is 1/1024.
func Characters[G, I any](class *sessioncore.Class[G, I], build Character) *Colliders[G, I] {
	walker := build.config()
	shape := Capsule(walker.Radius, walker.Height).Moved(geom.Vec3{Y: geom.Mul(walker.Height, 0.5)})
	c := declare(class, character, shape, cmp.Or(build.Layer, CharacterLayer))
	c.walker, c.state = walker, fieldOfType[CharacterState, G, I]()
	c.ignores, c.material.Ignores, c.material.Friction = build.Ignores, uint32(build.Ignores), 0
	c.require(c.state.found, "give its internal or global state a field of type physics.CharacterState")
	c.requireFinePosition()
	return c
}

func declare[G, I any](class *sessioncore.Class[G, I], role role, shape Shape, layer Layers) *Colliders[G, I] {
	c := &Colliders[G, I]{class: class, parent: fieldTagged[G]("parent", "")}
	c.traits = traits{
		owner: c, name: class.Name(), role: role, layer: layer, shape: shape,
		material: rigid.Material{Friction: rigid.FixedFriction, Layer: uint32(layer)},
	}
	c.require(fieldTagged[G]("position", "Position").found, `name a global vector Position, or tag one net:"position"`)
	return c
}

func (c *Colliders[G, I]) require(met bool, remedy string) {
	if !met {
		panic(fmt.Sprintf("physics: class %s: %s", c.name, remedy))
	}
}

func (c *Colliders[G, I]) requireFinePosition() {
	position := fieldTagged[G]("position", "Position")
	c.require(position.holds(geom.Vec3{}), "its position must be a geom.Vec3, even in a 2D game")
	c.require(position.onGrid(), "give its position step=1/1024: rounding to another would undo small moves, or shake what rests")
}

// Shaped has each entity's shape depend on its global state, as for crates of several sizes. The zero Shape takes an
// entity out of the space, as for an open door or the dead. A character still walks with its own capsule.
//
// A query then looks at all of the class's entities, and not only at those nearby.
func (c *Colliders[G, I]) Shaped(shapeOf func(global G) Shape) *Colliders[G, I] {
	shaped := *c
	shaped.owner, shaped.shapeOf = &shaped, shapeOf
	return &shaped
}

// collider is one entity's shape at one moment.
type collider struct {
	id, parent sessioncore.EntityID
	class      *traits
	pose       geom.Pose
	local      Shape
	shape      collide.Convex
	state      BodyState // of a body
}

// free reports whether it is a body that nothing carries.
func (c *collider) free() bool { return c.class.role == body && c.parent == 0 }

func (c *Colliders[G, I]) has(r sessioncore.Reader, id sessioncore.EntityID) bool {
	_, ok := c.class.Get(r, id)
	return ok
}

func (c *Colliders[G, I]) find(s Scene, id sessioncore.EntityID) (collider, bool) {
	global, ok := c.class.Get(s.world, id)
	if !ok {
		return collider{}, false
	}
	var one [1]collider
	s.except = 0
	found := c.add(&s, &everywhere, id, &global, one[:0])
	return one[0], len(found) > 0
}

var everywhere = region{radius: math.Inf(1)}

// gather appends the colliders that may reach into a region, by ascending id.
func (c *Colliders[G, I]) gather(s Scene, r region, into []collider) []collider {
	// The index has entities where they were when the tick began. This allows for their moves since then.
	const fastest, farthest = max(walk.MaxSpeed, rigid.MaxSpeed), 24 // m/s and m
	radius := geom.Mul(r.from.Dist(r.to), 0.5) + r.radius + c.shape.reach() + fastest/float64(s.world.TickRate())
	switch {
	case s.server != nil:
		for id, global := range c.class.SeenBy(s.server, s.viewer) {
			into = c.add(&s, &r, id, &global, into)
		}
	case c.shapeOf == nil && radius < farthest:
		for id, global := range c.class.Near(s.world, r.from.Lerp(r.to, 0.5), radius) {
			into = c.add(&s, &r, id, &global, into)
		}
	default:
		for id, global := range c.class.All(s.world) {
			into = c.add(&s, &r, id, &global, into)
		}
	}
	return into
}

func (c *Colliders[G, I]) add(s *Scene, r *region, id sessioncore.EntityID, global *G, into []collider) []collider {
	shape := c.shape
	if c.shapeOf != nil {
		shape = c.shapeOf(*global)
	}
	if id == s.except || shape.empty() {
		return into
	}
	pose, ok := s.poseOf(id)
	if !ok || !r.within(shape.reach(), pose.Position) {
		return into
	}
	found := collider{id: id, parent: c.parentIn(global), class: &c.traits, pose: pose, local: shape}
	switch c.role {
	case character: // it may face any way, but stands upright
		found.pose = geom.At(pose.Position)
	case body:
		found.state = *fieldIn[BodyState](c.state, global)
		c.require(shape.offset == geom.Vec3{}, "a body turns about its position, so its shape cannot be moved")
	}
	found.shape = shape.at(found.pose)
	return append(into, found)
}

func (c *Colliders[G, I]) parentIn(global *G) sessioncore.EntityID {
	if !c.parent.found {
		return 0
	}
	return *fieldIn[sessioncore.EntityID](c.parent, global)
}
