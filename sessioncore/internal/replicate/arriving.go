package replicate

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// updateArriving drops from the arriving views those that are closed or acknowledged. It
// runs before each snapshot, which is where closed views are freed.
func (c *Conn) updateArriving() {
	kept := c.arriving[:0]
	for _, v := range c.arriving {
		acked := v.ackedTick != 0 || v.sent<<(c.acks.sequence-v.sequence)&c.acks.acked != 0
		if v.entity == nil || acked {
			v.named = false
		} else {
			kept = append(kept, v)
		}
	}
	c.arriving, c.arrivingSorted = kept, false
}

// findArriving returns the arriving view of an entity, or nil.
func (c *Conn) findArriving(id store.ID) *view {
	if id == 0 {
		return nil
	}
	if !c.arrivingSorted {
		slices.SortFunc(c.arriving, func(a, b *view) int { return cmp.Compare(a.id, b.id) })
		c.arrivingSorted = true
	}
	i, found := slices.BinarySearchFunc(c.arriving, id, func(v *view, id store.ID) int { return cmp.Compare(v.id, id) })
	if !found {
		return nil
	}
	return c.arriving[i]
}

// markNamed marks the views of an entity and of its ancestors as named, if they are arriving. It reports whether the
// client will have them, or cannot see them, once it has the datagram with the given sequence.
func (c *Conn) markNamed(id store.ID, sequence uint32) (present bool) {
	present = c.markOneNamed(id, sequence)
	entities := c.replicator.entities
	if !entities.HasParents() || entities.Find(id) == nil {
		return present
	}
	for ancestor := range entities.Ancestors(entities.Find(id)) {
		also := c.markOneNamed(ancestor.ID(), sequence)
		present = present && also
	}
	return present
}

func (c *Conn) markOneNamed(id store.ID, sequence uint32) (present bool) {
	v := c.findArriving(id)
	if v == nil {
		return true
	}
	v.named = true
	return v.member || v.sequence == sequence && v.sent&1 != 0
}

// markNamedByEvent is markNamed for an event's source and for each entity in its fields.
func (c *Conn) markNamedByEvent(e *sharedEvent, sequence uint32) (present bool) {
	present = c.markNamed(e.Source, sequence)
	for _, cell := range c.replicator.eventLayouts[e.Kind].References {
		also := c.markNamed(store.ID(e.Row[cell]), sequence)
		present = present && also
	}
	return present
}

// markNamedByEntities marks the arriving views that are named by an entity with news for the client. It
// is needed only in a snapshot that cannot take all.
func (b *snapshotBuilder) markNamedByEntities() {
	c := b.conn
	if len(c.arriving) == 0 || b.namesMarked {
		return
	}
	b.namesMarked = true
	for _, lane := range c.lanes {
		c.markNamedBy(lane)
	}
	c.markNamedBy(c.chain.joining)
	for i := range c.chain.classes {
		c.markNamedBy(c.chain.classes[i].views)
	}
}

func (c *Conn) markNamedBy(views []*view) {
	for _, v := range views {
		if v.entity == nil {
			continue
		}
		layout := v.entity.Layout()
		for _, cell := range layout.References {
			if cell < layout.Ends[v.audience] {
				c.markNamed(store.ID(v.entity.Row()[cell]), 0)
			}
		}
	}
}
