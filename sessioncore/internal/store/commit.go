package store

import "github.com/tickhall/tickhall/sessioncore/internal/schema"

// Mark says that an entity's value may change before the next commit. Only marked entities are looked at then, which
// is why an idle one costs nothing.
func (s *Store) Mark(e *Entity) {
	if !e.marked {
		e.marked = true
		s.marked = append(s.marked, e)
	}
}

// Marked returns the entities that have been marked since the last commit, for reading.
func (s *Store) Marked() []*Entity { return s.marked }

// Init rounds a new entity's value at once, so that it has a row and a position before the commit, and marks it.
func (s *Store) Init(e *Entity, tick, window uint32) {
	s.round(e, tick, window)
	e.Set(e.Row())
	s.Mark(e)
}

// Commit ends a tick. It rounds each marked value into a row, and sets the value to what that row says. History is
// kept for window ticks.
func (s *Store) Commit(tick, window uint32) {
	// All values are read before any is written, because game code may have left one entity's list pointing into another.
	for _, e := range s.marked {
		if e.Alive() {
			s.round(e, tick, window)
		}
	}
	for _, e := range s.marked {
		e.marked = false
		if !e.Alive() {
			continue
		}
		switch changedAt, row := e.rows.Newest(); {
		case s.audit != nil:
			s.audit.set(e, row)
		case changedAt == tick:
			e.Set(row)
		default: // its position is as it was
			e.layout.Store(e.value, row)
		}
	}
	s.marked = s.marked[:0]
}

// round adds e's value to its rows, if it has changed.
func (s *Store) round(e *Entity, tick, window uint32) {
	row := s.row[:len(e.layout.Cells)]
	if s.audit != nil {
		s.audit.checkValue("class", e.table.Name, e.layout, e.value)
	}
	if e.collections != nil {
		s.commitCollections(e, tick, window)
	}
	e.layout.Flatten(e.value, row)
	firstCell := 0
	if e.rows.Len() > 0 {
		firstCell = schema.FirstDifference(row, e.Row())
	}
	if firstCell < 0 {
		return
	}
	e.rows.Put(tick, row, window)
	if s.observer != nil {
		s.observer.Changed(e, firstCell)
	}
}
