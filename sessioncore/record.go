package sessioncore

import (
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// Record is an entity's exact state at one tick, for tests and tools.
type Record struct {
	ID    EntityID
	Class string
	Tick  uint32

	layout      *schema.Layout
	row         schema.Row
	collections []*rope.Node // those that row has a cell for
}

func (w *World) newRecord(e *store.Entity, tick uint32, row schema.Row) Record {
	r := Record{ID: idOf(e), Class: w.classOf(e).name, Tick: tick, layout: e.Layout(), row: slices.Clone(row)}
	for i, field := range r.layout.Collections {
		if field.Cell < len(row) {
			r.collections = append(r.collections, e.CollectionIn(row, i).Root)
		}
	}
	return r
}

// Fields returns the values by path, such as "Position.X", "internal.Ammo" and "entity.Owner". A client's record
// has only those that the client may know, and the items that it shows of a [List] or a [Map] that is pending.
func (r Record) Fields() map[string]any {
	values := r.layout.Values(r.row)
	for i, root := range r.collections {
		field := r.layout.Collections[i]
		values[field.Name] = field.Values(root)
	}
	return values
}

// Diff describes the first difference in the fields that both records have, or returns "".
func (r Record) Diff(other Record) string {
	if r.ID != other.ID || r.Class != other.Class {
		return fmt.Sprintf("%s %d is not %s %d", r.Class, r.ID, other.Class, other.ID)
	}
	cell := schema.FirstDifference(r.row, other.row)
	if cell < 0 {
		return ""
	}
	return fmt.Sprintf("%s %d has %s %v and not %v", r.Class, r.ID, r.layout.FieldAt(cell), r.layout.ValueAt(r.row, cell), other.layout.ValueAt(other.row, cell))
}

// Records returns all of the match's state after the last tick, the match's and the players' own included.
func (s *Server) Records() []Record {
	var records []Record
	for e := range s.entities.All {
		if row := e.RowAt(s.now.Number); row != nil {
			records = append(records, s.newRecord(e, s.now.Number, row))
		}
	}
	return records
}

// RecordAt returns an entity's state at a tick within the last second, if it existed then.
func (s *Server) RecordAt(id EntityID, tick uint32) (Record, bool) {
	e := s.find(id)
	if e == nil || tick > s.now.Number || tick+s.terms.Window < s.now.Number || e.RowAt(tick) == nil {
		return Record{}, false
	}
	return s.newRecord(e, tick, e.RowAt(tick)), true
}

// Records returns what the server has confirmed of each entity in view, at that entity's own confirmed tick.
func (s *Stage) Records() []Record {
	var records []Record
	c := &s.client
	for e := range c.sim.entities.All {
		if r := c.replicas.of(e); r.removedTick == 0 && r.confirmed.Len() > 0 {
			known := e.Layout().Ends[schema.AudienceOf(r.owned)]
			records = append(records, s.newRecord(e, c.confirmedTick(r), r.newestRow()[:known]))
		}
	}
	return records
}
