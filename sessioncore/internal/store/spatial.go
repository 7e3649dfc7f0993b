package store

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/store/grid"
)

// Ref is an entity that a spatial query found. It repeats the slot, so that the caller need not load the entity.
type Ref struct {
	Entity *Entity
	Slot   int32
}

// Within calls visit with each live entity of a class within radius of center, and the square of its distance, in no
// particular order. visit must not change the store. It panics if the class has no position.
func (s *Store) Within(class int, center geom.Vec3, radius float64, visit func(found Ref, squared float64)) {
	s.tables[class].spatialIndex().Within(center, radius, visit)
}

// Near finds what [Store.Within] does, and then yields it by ascending id. yield may change the store, and query it.
func (s *Store) Near(class int, center geom.Vec3, radius float64, yield func(*Entity) bool) {
	start := len(s.nearby)
	s.Within(class, center, radius, func(found Ref, _ float64) { s.nearby = append(s.nearby, found.Entity) })
	results := s.nearby[start:]
	slices.SortFunc(results, compareIDs)
	for _, e := range results {
		if e.Alive() && !yield(e) {
			break
		}
	}
	s.nearby = s.nearby[:start]
}

func (t *table) spatialIndex() *grid.Grid[Ref] {
	if t.grid != nil {
		return t.grid
	}
	if !t.Layout.HasPosition() {
		panic("sessioncore: class " + t.Name + ` has no position: name a global vector Position, or tag one net:"position"`)
	}
	t.grid = grid.New[Ref](cmp.Or(t.QueryRadius*0.75, 8))
	for _, e := range t.entities {
		e.updateGrid()
	}
	return t.grid
}

func (e *Entity) updateGrid() {
	if e.Alive() {
		e.table.grid.Place(&e.node, e.position, Ref{e, e.slot})
	}
}
