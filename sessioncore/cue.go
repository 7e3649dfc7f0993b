package sessioncore

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// omen is an event that was predicted and fired, and that the server has yet to confirm.
type omen struct {
	kind      *eventType
	source    *replica // not an id, which changes for a placeholder; nil once released
	tick      uint32
	unclaimed bool
}

func (c *Client) findOmen(kind *eventType, tick uint32, free func(omen) bool) int {
	best, search := -1, c.newClaim(tick)
	for i, o := range c.omens {
		if o.kind == kind && free(o) && search.prefers(o.tick) {
			best = i
		}
	}
	return best
}

func (c *Client) forgetOmens() {
	c.omens = slices.DeleteFunc(c.omens, func(o omen) bool { return o.tick+c.maxLead() < c.inbox.ownTick })
}

func (c *Client) predictEvent(kind *eventType, source EntityID, row schema.Row) {
	e, tick := c.sim.find(source), c.sim.now.Number
	if e == nil || !e.replica.predicted {
		return
	}
	predicted := omen{kind: kind, source: e.replica, tick: tick}
	// One that the server has passed without raising was late, and a re-simulation finds it, or else was refused.
	pending := func(o omen) bool {
		return o.source == e.replica && o.unclaimed && (c.sim.now.Resimulating || o.tick > c.inbox.ownTick)
	}
	if i := c.findOmen(kind, tick, pending); i >= 0 {
		c.omens[i] = predicted
		return
	}
	c.omens = append(c.omens, predicted)
	c.cues.predicted.Push(c.cues.make(kind, tick, source, row))
}

// cue is an event that waits to be presented.
type cue struct {
	kind   *eventType
	tick   uint32
	source EntityID
	row    schema.Row
}

type cues struct {
	predicted, confirmed fifo.Queue[*cue]
	spare                fifo.Pool[cue]
}

func (c *cues) make(kind *eventType, tick uint32, source EntityID, row schema.Row) *cue {
	made := c.spare.Get()
	*made = cue{kind, tick, source, append(made.row[:0], row...)}
	return made
}

// acceptEvents takes those of a datagram's events that come next in order. They fire with its snapshot, which is the
// first to show their effects.
func (c *Client) acceptEvents(tick, first uint32, oldest bool) {
	in := &c.inbox
	if oldest {
		c.skipEventsTo(first)
	}
	for i, e := range in.events {
		if first+uint32(i) != in.nextEvent {
			continue
		}
		in.nextEvent++
		kind, source := c.sim.game.events[e.Kind], EntityID(e.Source)
		if !e.Predictable || !c.fulfil(kind, source, tick-min(tick, e.Age)) {
			c.cues.confirmed.Push(c.cues.make(kind, tick, source, in.cells[e.row:][:len(kind.layout.Cells)]))
		}
	}
}

// fulfil reports whether the server's event is one that this client has fired already.
func (c *Client) fulfil(kind *eventType, source EntityID, tick uint32) bool {
	e := c.sim.find(source)
	i := c.findOmen(kind, tick, func(o omen) bool {
		if e == nil { // a projectile that lived between two snapshots never merges with its placeholder
			return o.source == nil || o.source.placeholder()
		}
		return o.source == e.replica
	})
	if i >= 0 {
		c.omens = slices.Delete(c.omens, i, i+1)
	}
	return i >= 0
}

// skipEventsTo notes that the server no longer has the events before next.
func (c *Client) skipEventsTo(next uint32) {
	if missed := int32(next - c.inbox.nextEvent); missed > 0 {
		c.stage.gap.MissedEvents += int(missed)
		c.inbox.nextEvent = next
	}
}
