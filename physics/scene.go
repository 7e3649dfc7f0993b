package physics

import (
	"iter"
	"slices"
	"sync"

	"github.com/tickhall/tickhall/physics/internal/bvh"
	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/physics/internal/walk"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Scene is what a query looks at: the level, and the entities of one moment. It is a small value, and is valid for as
// long as what it was made from. [Space.In], [Space.SeenBy] and [Mesh.Scene] make one.
type Scene struct {
	mesh    *Mesh
	space   *Space // or nil
	world   world
	server  *sessioncore.Authority // if it is rewound
	viewer  sessioncore.PlayerID
	ignores Layers
	except  sessioncore.EntityID
}

// Hit is the first thing in the way of a ray or a sweep.
type Hit struct {
	// Entity is 0 for the level.
	Entity sessioncore.EntityID
	// Layer is that of the collider, which tells a head from a chest.
	Layer Layers
	// Point is on what was hit, and Normal points away from that.
	Point, Normal geom.Vec3
	// Distance is how far the ray or the shape got.
	Distance float64
}

// Only returns the scene without what is in none of the layers.
func (s Scene) Only(layers Layers) Scene {
	s.ignores |= ^layers
	return s
}

// Except returns the scene without one entity, such as the shooter. It replaces an earlier exception.
func (s Scene) Except(id sessioncore.EntityID) Scene {
	s.except = id
	return s
}

// Ray returns the first thing between two points. It passes through triggers, and leaves a collider that it starts in.
func (s Scene) Ray(from, to geom.Vec3) (first Hit, found bool) {
	direction, limit, ok := heading(from, to)
	if !ok {
		return Hit{}, false
	}
	if hit, ok := s.level().Ray(from, direction, limit); ok {
		first, found, limit = hitOn(&levelCollider, &hit), true, hit.Distance
	}
	if s.space == nil {
		return first, found
	}
	work := s.gather(region{from, from.Add(direction.Scale(limit)), 0}, ^trigger)
	defer work.release()
	for i := range work.colliders {
		c := &work.colliders[i]
		if hit, ok := collide.Ray(from, direction, limit, collide.Obstacle{Convex: &c.shape}); ok {
			first, found, limit = hitOn(c, &hit), true, hit.Distance
		}
	}
	return first, found
}

// Sweep moves a shape to a point without turning it, and returns the first thing that it touches. It passes through
// triggers. What it touches at the start is hit at a distance of 0 if the move goes into it, and otherwise not at all.
func (s Scene) Sweep(shape Shape, from geom.Pose, to geom.Vec3) (first Hit, found bool) {
	direction, limit, ok := heading(from.Position, to)
	if !ok || shape.empty() {
		return Hit{}, false
	}
	moving := shape.at(from)
	if hit, ok := s.level().Sweep(&moving, direction, limit); ok {
		first, found, limit = hitOn(&levelCollider, &hit), true, hit.Distance
	}
	if s.space == nil {
		return first, found
	}
	work := s.gather(region{moving.Center, moving.Center.Add(direction.Scale(limit)), moving.OuterRadius()}, ^trigger)
	defer work.release()
	for i := range work.colliders {
		c := &work.colliders[i]
		if hit, ok := collide.Sweep(&moving, direction, limit, collide.Obstacle{Convex: &c.shape}); ok {
			first, found, limit = hitOn(c, &hit), true, hit.Distance
		}
	}
	return first, found
}

// Overlaps yields what a shape touches, triggers too, by ascending id. The level is 0. The loop may change the world.
func (s Scene) Overlaps(shape Shape, at geom.Pose) iter.Seq[sessioncore.EntityID] {
	return func(yield func(sessioncore.EntityID) bool) { s.overlaps(shape, at, yield) }
}

func (s Scene) overlaps(shape Shape, at geom.Pose, yield func(sessioncore.EntityID) bool) {
	if shape.empty() {
		return
	}
	work := newScratch()
	defer work.release()
	placed := shape.at(at)
	s.level().Within(placed.Bounds(), func(t *collide.Triangle) bool {
		if collide.Overlaps(&placed, collide.Obstacle{Triangle: t}, 0) {
			work.ids = append(work.ids, 0)
		}
		return len(work.ids) == 0
	})
	s.addOverlapping(work, &placed)
	work.yieldIDs(yield)
}

// Touching yields the entities that an entity's colliders overlap, by ascending id: who is in a trigger, or which
// triggers a character is in. The loop may change the world.
func (s Scene) Touching(id sessioncore.EntityID) iter.Seq[sessioncore.EntityID] {
	return func(yield func(sessioncore.EntityID) bool) { s.touching(id, yield) }
}

func (s Scene) touching(id sessioncore.EntityID, yield func(sessioncore.EntityID) bool) {
	if s.space == nil {
		return
	}
	work := newScratch()
	defer work.release()
	for _, class := range s.space.classes {
		if own, ok := class.find(s, id); ok {
			s.addOverlapping(work, &own.shape)
		}
	}
	work.ids = slices.DeleteFunc(work.ids, func(other sessioncore.EntityID) bool { return other == id })
	work.yieldIDs(yield)
}

func (s Scene) addOverlapping(work *scratch, shape *collide.Convex) {
	s.gatherInto(work, region{shape.Center, shape.Center, shape.OuterRadius()}, anyRole)
	for i := range work.colliders {
		if c := &work.colliders[i]; collide.Overlaps(shape, collide.Obstacle{Convex: &c.shape}, 0) {
			work.ids = append(work.ids, c.id)
		}
	}
}

func (s *Scene) level() *bvh.Tree {
	if s.mesh == nil || s.ignores&LevelLayer != 0 {
		return &emptyMesh.tree
	}
	return &s.mesh.tree
}

// heading returns false for a move that goes nowhere, or is not finite.
func heading(from, to geom.Vec3) (direction geom.Vec3, length float64, ok bool) {
	move := to.Sub(from)
	length = move.Len()
	return move.Scale(1 / length), length, length > 1e-12 && length < 1e150
}

var levelCollider = collider{class: &traits{layer: LevelLayer}}

func hitOn(c *collider, hit *collide.Hit) Hit {
	return Hit{Entity: c.id, Layer: c.class.layer, Point: hit.Point, Normal: hit.Normal, Distance: hit.Distance}
}

// region is all within a radius of a segment.
type region struct {
	from, to geom.Vec3
	radius   float64
}

func (r *region) within(distance float64, point geom.Vec3) bool {
	along, apart := r.to.Sub(r.from), point.Sub(r.from)
	apart = apart.Sub(along.Scale(geom.Clamp(apart.Dot(along)/along.Dot(along), 0, 1)))
	return apart.Dot(apart) <= geom.Mul(r.radius+distance, r.radius+distance)
}

// gather returns scratch with the colliders of some roles that may reach into a region.
func (s Scene) gather(r region, roles role) *scratch {
	work := newScratch()
	s.gatherInto(work, r, roles)
	return work
}

func (s Scene) gatherInto(work *scratch, r region, roles role) {
	work.colliders = work.colliders[:0]
	if s.space == nil {
		return
	}
	for _, class := range s.space.classes {
		if t := class.traitsOf(); t.role&roles != 0 && t.layer&^s.ignores != 0 {
			work.colliders = class.gather(s, r, work.colliders)
		}
	}
}

// scratch is memory for one call. Nothing in it outlives that.
type scratch struct {
	colliders []collider
	ids       []sessioncore.EntityID
	walker    walk.Walker
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func newScratch() *scratch {
	work := scratches.Get().(*scratch)
	work.ids = work.ids[:0]
	return work
}

func (work *scratch) release() { scratches.Put(work) }

func (work *scratch) yieldIDs(yield func(sessioncore.EntityID) bool) {
	slices.Sort(work.ids)
	for _, id := range slices.Compact(work.ids) {
		if !yield(id) {
			return
		}
	}
}
