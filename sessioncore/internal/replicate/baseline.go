package replicate

import (
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// sendBaseline sends all that the viewer sees, reliably. Each of those views then counts as acknowledged.
func (c *Conn) sendBaseline() error {
	r, outbox := c.replicator, &c.viewer.outbox
	c.state = baselineSent
	c.generation++
	c.acks.sentBaseline(r.tick)
	c.lastAckTick, c.echo = r.tick, 0
	c.priority, c.eventCursor = priorityState{}, eventCursor{}
	c.perspective = r.updatePerspective(c.viewer)
	c.perspectiveChanged = true
	c.scan()

	b := &corev1.Baseline{
		Terms: r.terms, Player: uint32(c.viewer.id.Player), Tick: r.tick, Generation: c.generation, Sequence: c.acks.sequence,
		Timeline: r.timeline, OldestEvent: outbox.oldest, TimelineEvent: outbox.timelineStart,
	}
	if c.protocol > 1 {
		b.Protocol = c.protocol
	}
	collectionRoom := codec1.MaxBaselineItemBits
	for lane, views := range c.lanes {
		for _, v := range views {
			e := v.entity
			entity := &corev1.Entity{
				Id: uint32(v.id), Class: uint32(e.Class()), Cells: e.Row()[:e.Layout().Ends[v.audience]], Owned: v.audience == schema.Owner,
			}
			if lane == ownLane {
				entity.Born = e.Born()
			}
			c.addToBaseline(entity, v, &collectionRoom)
			b.Entities = append(b.Entities, entity)
			v.sent, v.ackedTick = 1, r.tick
			v.makeDormant()
		}
		c.lanes[lane] = nil
	}
	packed, err := codec1.BaselineFormat.Pack(b)
	if err != nil {
		return err
	}
	c.link.SendBaseline(packed)
	return nil
}
