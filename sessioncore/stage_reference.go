package sessioncore

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// State cannot wait for the entities that it names, as events do: it would hold up movement. So an EntityID field goes on
// showing its last value until the entity that it now names is on stage too.

// holdReferences returns the row to show, which is valid until the next call, and whether that differs from row.
func (s *Stage) holdReferences(r *replica, row schema.Row, now frameTimes) (shown schema.Row, held bool) {
	var last schema.Row
	for _, cell := range r.class.layout.References {
		if row[cell] == 0 || !s.client.isComing(r, cell, EntityID(row[cell]), now) {
			continue
		}
		if !held {
			s.heldRows = slices.Grow(s.heldRows[:0], 2*len(row))[:2*len(row)]
			copy(s.heldRows, row)
			row, last, held = s.heldRows[:len(row)], s.heldRows[len(row):], true
			r.render.entity.Flatten(last)
		}
		row[cell] = last[cell]
	}
	return row, held
}

// isComing reports whether an entity that a cell of r names is not shown, and may be soon.
func (c *Client) isComing(r *replica, cell int, id EntityID, now frameTimes) bool {
	if named := c.findReplica(id); named != nil {
		return !named.predicted && named.render.entity == nil && now.shown.tick < named.firstTick
	}
	if id >= firstLocalEntity || r.confirmed.Len() == 0 {
		return false
	}
	// A whole snapshot would have brought it, unless it is hidden or gone. Under a tight budget none is whole, but what is
	// named goes first.
	settled := r.confirmed.At(max(c.inbox.wholeTick, c.inbox.tick-min(c.inbox.tick, c.sim.terms.Window)))
	return settled == nil || EntityID(settled[cell]) != id
}
