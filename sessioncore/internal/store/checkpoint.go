package store

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// Save returns the entity as it was at the tick until, with its history from the tick since on.
func (e *Entity) Save(since, until uint32) *corev1.Entity {
	rows := e.rows.Search(until) + 1 - max(0, e.rows.Search(since))
	saved := &corev1.Entity{
		Id: uint32(e.id), Class: uint32(e.class), Born: e.born,
		Ticks: make([]uint32, 0, rows), Cells: make([]int32, 0, rows*len(e.layout.Cells)),
	}
	if e.died <= until {
		saved.Died = e.died
	}
	for tick, row := range e.rows.Since(since) {
		if tick > until {
			break
		}
		saved.Ticks = append(saved.Ticks, tick)
		saved.Cells = append(saved.Cells, row...)
	}
	return saved
}

// Restore adds an entity from a checkpoint of the tick now. It returns nil if the entity is damaged, and the store is
// then of no further use.
func (s *Store) Restore(saved *corev1.Entity, now, window uint32) *Entity {
	if int(saved.Class) >= len(s.tables) || s.Find(ID(saved.Id)) != nil {
		return nil
	}
	cells := s.tables[saved.Class].Layout.Cells
	if len(saved.Ticks) == 0 || len(saved.Cells) != len(saved.Ticks)*len(cells) {
		return nil
	}
	if max(saved.Born, saved.Died, slices.Max(saved.Ticks)) > now {
		return nil
	}
	e := s.Add(int(saved.Class), ID(saved.Id), saved.Born)
	for i, tick := range saved.Ticks {
		row := saved.Cells[i*len(cells):][:len(cells)]
		if !schema.Valid(cells, row) {
			return nil
		}
		e.rows.Put(tick, row, window)
	}
	e.died = saved.Died
	e.Set(e.Row())
	return e
}
