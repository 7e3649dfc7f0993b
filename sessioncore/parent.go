package sessioncore

import (
	"errors"
	"fmt"
	"iter"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// Pose returns where an entity is in the world, through all of its parents. It returns false if there is no such entity
// here, or it has no position. An entity without a rotation faces as its parent does.
func (w *World) Pose(id EntityID) (geom.Pose, bool) {
	e := w.find(id)
	if e == nil || !e.Alive() || !e.Layout().HasPosition() {
		return geom.Pose{}, false
	}
	if stage := w.now.stage; stage != nil {
		return stage.poseOf(e), true
	}
	return w.poseOf(e), true
}

func (w *World) poseOf(e *store.Entity) geom.Pose {
	if e.ParentID() == 0 {
		return e.Place()
	}
	return w.entities.ParentFrame(e).Mul(e.Place())
}

// Children yields, by ascending id, the entities that have been attached to one since before this tick.
func (w *World) Children(id EntityID) iter.Seq[EntityID] {
	return func(yield func(EntityID) bool) {
		for _, e := range w.entities.Children(store.ID(id)) {
			if e.Alive() && e.ParentID() == store.ID(id) && !yield(idOf(e)) {
				return
			}
		}
	}
}

// Pose returns where the entity is in the world. See [World.Pose].
func (e Entity[G, I]) Pose() geom.Pose { return e.world.poseOf(e.entity) }

// SetPose puts the entity at a place in the world, by changing its position and rotation relative to its parent.
func (e Entity[G, I]) SetPose(pose geom.Pose) { e.world.setPose(e.entity, pose) }

func (w *World) setPose(e *store.Entity, pose geom.Pose) {
	if e.ParentID() != 0 {
		pose = w.entities.ParentFrame(e).Inverse().Mul(pose)
	}
	e.SetPlace(pose)
}

// Attach gives the entity another parent, or none if that is 0, and leaves it where it is in the world. Its class needs
// a global EntityID that is tagged net:"parent".
//
// It returns false, and changes nothing, if the parent does not exist, has no position or is seen by nobody, or if that
// would make a cycle or a chain of more than eight parents.
func (e Entity[G, I]) Attach(parent EntityID) bool { return e.world.attach(e.entity, store.ID(parent)) }

func (w *World) attach(e *store.Entity, parent store.ID) bool {
	switch {
	case parent == e.ParentID():
		return true
	case !e.Layout().HasParent():
		w.entities.AuditMisuse(`class %s cannot be attached: give its global state an EntityID that is tagged net:"parent"`, w.classOf(e).name)
		return false
	}
	if parent != 0 {
		if err := w.checkParent(e, w.entities.Find(parent)); err != nil {
			w.auditParent(e, err)
			return false
		}
	}
	w.reparent(e, parent)
	return true
}

func (w *World) reparent(e *store.Entity, parent store.ID) {
	pose := w.poseOf(e)
	e.SetParentID(parent)
	w.setPose(e, pose)
}

var (
	errParentGone   = errors.New("its parent is destroyed")
	errNoParent     = errors.New("it names no entity: set it to the id of one, or to 0")
	errParentNoPose = errors.New("its parent has no position: attach it to an entity that has one")
	errParentUnseen = errors.New("nobody sees its parent, so no client could place it: attach it to an entity that players are sent")
	errParentCycle  = errors.New("it would be its own ancestor: detach the other entity first")
	errParentDepth  = fmt.Errorf("an entity would have over %d ancestors: attach it nearer to the root", store.MaxDepth)
)

// checkParent says why e cannot be attached to parent, which may be nil.
func (w *World) checkParent(e, parent *store.Entity) error {
	switch {
	case parent == nil:
		return errNoParent
	case !parent.Alive():
		return errParentGone
	case !parent.Layout().HasPosition():
		return errParentNoPose
	case w.classOf(parent).group == Nobody && w.classOf(e).group != Nobody:
		return errParentUnseen
	case parent == e:
		return errParentCycle
	}
	depth := 1
	for ancestor := range w.entities.Ancestors(parent) {
		if ancestor == e {
			return errParentCycle
		}
		depth++
	}
	if w.deeperThan(e, store.MaxDepth-depth) {
		return errParentDepth
	}
	return nil
}

// deeperThan reports whether an entity has more generations below it than given.
func (w *World) deeperThan(e *store.Entity, generations int) bool {
	if generations < 0 {
		return true
	}
	for _, child := range w.entities.Children(e.ID()) {
		if child.Alive() && child.ParentID() == e.ID() && w.deeperThan(child, generations-1) {
			return true
		}
	}
	return false
}

// auditParent leaves out a parent that was destroyed, which can happen to any game.
func (w *World) auditParent(e *store.Entity, err error) {
	if !errors.Is(err, errParentGone) {
		w.entities.AuditMisuse("class %s, field %s: %w", w.classOf(e).name, e.Layout().ParentField(), err)
	}
}

// settleParents ends a tick by detaching what has lost its parent, and what was given a wrong one by a plain assignment.
func (t *Tick) settleParents() {
	for _, e := range t.entities.Marked() {
		if !e.Alive() {
			t.markChildren(e)
		}
	}
	for _, e := range t.entities.Marked() {
		if !e.Alive() || e.ParentID() == 0 {
			continue
		}
		parent := t.entities.Parent(e)
		if parent == nil && t.client != nil { // it has yet to arrive
			continue
		}
		switch err := t.checkParent(e, parent); {
		case errors.Is(err, errParentCycle): // it has no place in the world to keep
			t.auditParent(e, err)
			e.SetParentID(0)
		case err != nil:
			t.auditParent(e, err)
			t.reparent(e, 0)
		}
	}
}

func (t *Tick) markChildren(parent *store.Entity) {
	for _, child := range t.entities.Children(parent.ID()) {
		if t.simulates(child) {
			t.entities.Mark(child)
		}
	}
}
