package sessioncore

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// State cannot wait for the entities that it names, as events do: it would hold up movement. So an EntityID field goes on
// showing its last value until the entity that it now names is on stage too.

// maxHold is how long a field waits for an entity that may be hidden or gone. A whole snapshot would tell, and under a
// tight budget none is whole. Only time in which snapshots arrive counts, since no entity can come in an outage.
const maxHold = 3 * time.Second

// hold is an entity's wait for those that it names.
type hold struct {
	awaited int32  // the sum of their ids
	since   uint32 // the count of snapshots when it began
}

// holdReferences returns the row to show, which is valid until the next call, and whether that differs from row.
func (s *Stage) holdReferences(r *replica, row schema.Row, now frameTimes) (shown schema.Row, held bool) {
	c, cells := &s.client, r.class.layout.References
	coming := func(cell int) bool { return row[cell] != 0 && c.isComing(r, cell, EntityID(row[cell]), now) }
	var awaited int32
	for _, cell := range cells {
		if coming(cell) {
			awaited += row[cell]
		}
	}
	h := &r.render.hold
	if awaited != h.awaited {
		*h = hold{awaited, c.inbox.snapshots}
	}
	if awaited == 0 || (c.inbox.snapshots-h.since)*c.sim.terms.SendInterval > c.sim.ticksIn(maxHold) {
		return row, false
	}
	s.heldRows = slices.Grow(s.heldRows[:0], 2*len(row))[:2*len(row)]
	shown, last := s.heldRows[:len(row)], s.heldRows[len(row):]
	copy(shown, row)
	r.render.entity.Flatten(last)
	for _, cell := range cells {
		if coming(cell) {
			shown[cell] = last[cell]
		}
	}
	return shown, true
}

// isComing reports whether an entity that a cell of r names is not shown, and may be soon.
func (c *Client) isComing(r *replica, cell int, id EntityID, now frameTimes) bool {
	if named := c.findReplica(id); named != nil {
		return !named.predicted && named.render.entity == nil && now.shown.tick < named.firstTick
	}
	if id >= firstLocalEntity || r.confirmed.Len() == 0 {
		return false
	}
	// A whole snapshot would have brought it, unless it is hidden or gone.
	settled := r.confirmed.At(c.inbox.wholeTick)
	return settled == nil || EntityID(settled[cell]) != id
}
