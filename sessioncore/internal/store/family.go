package store

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// MaxDepth is the most ancestors that an entity can have. A client's rows are of different ticks and can form a cycle,
// so every walk stops there.
const MaxDepth = 8

// family knows who is attached to whom as of the rows that were last set, and keeps children's positions in the world
// up to date. Only a store with a class that can be attached has one.
type family struct {
	store    *Store
	links    []link           // by slot
	children map[ID][]*Entity // by ascending id. On a client, the parent may not have arrived.
}

type link struct {
	parent ID
	place  geom.Pose // relative to the parent
}

// HasParents reports whether any class can be attached.
func (s *Store) HasParents() bool { return s.family != nil }

// Children returns the entities whose rows name a parent, by ascending id, for reading. Dead ones are among them.
func (s *Store) Children(parent ID) []*Entity {
	if s.family == nil {
		return nil
	}
	return s.family.children[parent]
}

// ParentID returns the parent that the entity's value names, or 0.
func (e *Entity) ParentID() ID { return ID(e.layout.ParentOf(e.value)) }

// SetParentID changes the parent that the entity's value names.
func (e *Entity) SetParentID(id ID) { e.layout.SetParent(e.value, uint32(id)) }

// Place returns the position and rotation in the entity's value.
func (e *Entity) Place() geom.Pose { return e.layout.PlaceOf(e.value) }

// SetPlace changes the position and rotation in the entity's value.
func (e *Entity) SetPlace(place geom.Pose) { e.layout.SetPlace(e.value, place) }

// Parent returns the entity that the value of e names as its parent, alive or dead, or nil.
func (s *Store) Parent(e *Entity) *Entity {
	if id := e.ParentID(); id != 0 {
		return s.Find(id)
	}
	return nil
}

// Ancestors yields an entity's parent, and then each one above that.
func (s *Store) Ancestors(e *Entity) func(yield func(*Entity) bool) {
	return func(yield func(*Entity) bool) {
		for range MaxDepth {
			e = s.Parent(e)
			if e == nil || !yield(e) {
				return
			}
		}
	}
}

// ParentFrame returns where in the world an entity's parent is, by the present values.
func (s *Store) ParentFrame(e *Entity) geom.Pose {
	frame := geom.At(geom.Vec3{})
	for ancestor := range s.Ancestors(e) {
		frame = ancestor.Place().Mul(frame)
	}
	return frame
}

func (f *family) add(e *Entity) {
	if int(e.slot) == len(f.links) {
		f.links = append(f.links, link{})
	}
	f.links[e.slot] = link{}
}

// set takes an entity's parent and place from its row. It uses no value, as during a commit those are not all rounded.
func (f *family) set(e *Entity, row schema.Row) {
	f.links[e.slot].place = e.layout.PlaceIn(row)
	f.relink(e, ID(e.layout.ParentIn(row)))
	f.locate(e, MaxDepth)
}

func (f *family) relink(e *Entity, parent ID) {
	old := f.links[e.slot].parent
	if old == parent {
		return
	}
	f.links[e.slot].parent = parent
	if old != 0 {
		f.children[old] = slices.DeleteFunc(f.children[old], func(child *Entity) bool { return child == e })
		if len(f.children[old]) == 0 {
			delete(f.children, old)
		}
	}
	if parent != 0 {
		f.children[parent] = InsertByID(f.children[parent], e)
	}
}

// locate works out the position in the world of an entity, and of some generations below it.
func (f *family) locate(e *Entity, generations int) {
	at := &f.links[e.slot]
	e.position = at.place.Position
	for range MaxDepth {
		if at.parent == 0 {
			break
		}
		parent := f.store.Find(at.parent)
		if parent == nil {
			break
		}
		at = &f.links[parent.slot]
		e.position = at.place.Apply(e.position)
	}
	if e.table.grid != nil {
		e.updateGrid()
	}
	if generations == 0 {
		return
	}
	for _, child := range f.children[e.id] {
		f.locate(child, generations-1)
	}
}
