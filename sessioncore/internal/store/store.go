// Package store holds the entities of one world: their values, their recent history, and the indexes that find them
// by id, by class and by position. It knows nothing of game code, connections or prediction.
//
// An entity has its state twice. Its value is the game's structs, which game code changes at will. Its rows are that
// value rounded to integers, one for each tick on which it changed. A tick goes:
//
//	e := s.Add(class, id, tick)  // then fill in its value, and call s.Init
//	s.Mark(e)                    // for each entity whose value may change
//	s.Commit(tick, window)       // rounds the marked values into rows
//
// An entity that is killed stays in the store, so that its history can be read, until it is dropped.
//
// Whoever keeps data of its own for each entity keeps it in an array, by [Entity.Slot].
package store

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store/grid"
	"github.com/tickhall/tickhall/sessioncore/internal/store/history"
)

// Class describes one kind of entity. Elsewhere a class is named by its index among those given to [New].
type Class struct {
	Name string
	// Layout has [HeaderRoot] as its first root.
	Layout *schema.Layout
	// QueryRadius is the usual radius of a spatial query, or 0 if that is not known. It sizes the grid's cells.
	QueryRadius float64
}

// Observer is told of what happens in a store.
type Observer interface {
	// Added reports a new entity, which has no rows yet. Its slot is either that of a dropped entity or the next unused.
	Added(e *Entity)
	// Changed reports a new row, and the first cell in which that differs from the row before.
	Changed(e *Entity, firstCell int)
	// CollectionChanged reports new content in one of the collections of the entity's layout.
	CollectionChanged(e *Entity, index int)
}

// Store is the entities of one world.
type Store struct {
	tables []*table  // one a class
	index  []*Entity // a hash table of chains, by id; its length is a power of two
	count  int
	slots  int32
	marked []*Entity
	nearby []*Entity // a stack of the results of the queries in progress
	row    schema.Row

	fixedWindow bool
	family      *family // or nil
	observer    Observer
	audit       *roundingAudit
}

// table holds the entities of one class, by ascending id.
type table struct {
	Class
	entities []*Entity
	dropped  int
	grid     *grid.Grid[Ref] // built at the first query
	family   *family         // the store's
	pool     fifo.Pool[Entity]
	slab     history.Slab
}

// New returns an empty store. fixedWindow promises that every commit has the same window, as on a server, which lets
// the store keep a class's rows of one tick side by side in memory.
func New(classes []Class, fixedWindow bool) *Store {
	s := &Store{index: make([]*Entity, 64), fixedWindow: fixedWindow}
	if slices.ContainsFunc(classes, func(c Class) bool { return c.Layout.HasParent() }) {
		s.family = &family{store: s, children: map[ID][]*Entity{}}
	}
	widest := 0
	for _, c := range classes {
		s.tables = append(s.tables, &table{Class: c, family: s.family})
		widest = max(widest, len(c.Layout.Cells))
	}
	s.row = make(schema.Row, widest)
	return s
}

// Observe sets the store's one observer. Call it before the first entity is added.
func (s *Store) Observe(o Observer) { s.observer = o }

// Len returns the number of entities, dead ones included.
func (s *Store) Len() int { return s.count }

// Find returns the entity with an id, alive or dead, or nil.
func (s *Store) Find(id ID) *Entity {
	e := *s.bucket(id)
	for e != nil && e.id != id {
		e = e.next
	}
	return e
}

// OfClass returns a class's entities by ascending id, for reading. Dead ones are among them, and so are dropped ones
// until a sweep.
func (s *Store) OfClass(class int) []*Entity { return s.tables[class].entities }

// All yields every entity that is not dropped, class by class and by ascending id.
func (s *Store) All(yield func(*Entity) bool) {
	for _, t := range s.tables {
		for _, e := range t.entities {
			if !e.dropped && !yield(e) {
				return
			}
		}
	}
}

// Add returns a new entity with the zero value and no rows.
func (s *Store) Add(class int, id ID, born uint32) *Entity {
	t := s.tables[class]
	e := t.pool.Get()
	if e.value == nil {
		e.value, e.slot = t.Layout.New(), s.slots
		s.slots++
		if s.fixedWindow {
			e.rows.Slab = &t.slab
		}
	}
	*e = Entity{class: int32(class), layout: t.Layout, table: t, born: born, value: e.value, slot: e.slot, rows: e.rows}
	e.collections = newCollections(t.Layout)
	e.ClearHistory()
	e.Zero()
	s.link(e, id)
	if s.family != nil {
		s.family.add(e)
	}
	if s.observer != nil {
		s.observer.Added(e)
	}
	return e
}

// Rename gives an entity another id.
func (s *Store) Rename(e *Entity, id ID) {
	s.unlink(e)
	if i := slices.Index(e.table.entities, e); i >= 0 {
		e.table.entities = slices.Delete(e.table.entities, i, i+1)
	}
	s.link(e, id)
}

// Drop forgets an entity. It is safe during an iteration, as tables shrink only in [Store.Sweep].
func (s *Store) Drop(e *Entity) {
	e.Kill(max(e.died, 1))
	s.unlink(e)
	if s.family != nil {
		s.family.relink(e, 0)
	}
	e.dropped = true
	e.table.dropped++
}

// Sweep frees dropped entities for reuse, in each table that has enough of them to pay for the pass.
func (s *Store) Sweep() {
	for _, t := range s.tables {
		if t.dropped == 0 || t.dropped*8 < len(t.entities) {
			continue
		}
		t.dropped = 0
		t.entities = slices.DeleteFunc(t.entities, func(e *Entity) bool {
			if e.dropped {
				t.pool.Put(e)
			}
			return e.dropped
		})
	}
}

// bucket returns the head of an id's chain. The ranges of ids differ in their high bits, so those are mixed in.
func (s *Store) bucket(id ID) **Entity { return &s.index[int(id+id>>20*37)&(len(s.index)-1)] }

func (s *Store) link(e *Entity, id ID) {
	s.count++
	if s.count > len(s.index) {
		s.growIndex()
	}
	e.id = id
	s.addToIndex(e)
	e.table.entities = InsertByID(e.table.entities, e)
}

func (s *Store) addToIndex(e *Entity) {
	head := s.bucket(e.id)
	e.next = *head
	*head = e
}

func (s *Store) growIndex() {
	old := s.index
	s.index = make([]*Entity, 2*len(old))
	for _, e := range old {
		for e != nil {
			next := e.next
			s.addToIndex(e)
			e = next
		}
	}
}

func (s *Store) unlink(e *Entity) {
	at := s.bucket(e.id)
	for *at != e {
		at = &(*at).next
	}
	*at = e.next
	s.count--
}

// InsertByID adds an entity to a list that is in ascending order of id.
func InsertByID(entities []*Entity, e *Entity) []*Entity {
	if n := len(entities); n == 0 || entities[n-1].id < e.id {
		return append(entities, e)
	}
	i, _ := slices.BinarySearchFunc(entities, e, compareIDs)
	return slices.Insert(entities, i, e)
}

func compareIDs(a, b *Entity) int { return cmp.Compare(a.id, b.id) }
