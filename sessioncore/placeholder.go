package sessioncore

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// A predicted spawn or event happens again in each re-simulation, and once more in the server's word, perhaps a few
// ticks off if an input was late. Each repeat claims the earlier one: that of the same tick, or else the oldest
// within claimTime.
const claimTime = 250 * time.Millisecond

// claim is a search for what a repeat stands for, among candidates that come oldest first.
type claim struct {
	tick, reach uint32
	found       bool
	exact       bool
}

func (c *Client) newClaim(tick uint32) claim {
	return claim{tick: tick, reach: c.sim.ticksIn(claimTime)}
}

// prefers reports whether a candidate of this tick is the best so far.
func (c *claim) prefers(tick uint32) bool {
	if c.exact || c.found && tick != c.tick || max(tick, c.tick)-min(tick, c.tick) > c.reach {
		return false
	}
	c.found, c.exact = true, tick == c.tick
	return true
}

func (c *Client) findPlaceholder(t *table, owner PlayerID, born uint32, free func(*replica) bool) (best *replica) {
	if born == 0 || !c.predicts(t.class, owner) {
		return nil
	}
	search := c.newClaim(born)
	for _, e := range t.entities {
		if !e.dropped && free(e.replica) && e.owner() == owner && search.prefers(e.born) {
			best = e.replica
		}
	}
	return best
}

// placeholder returns the entity for a predicted spawn, or nil if this client does not predict it.
func (c *Client) placeholder(t *table, owner PlayerID) *entity {
	if !c.predicts(t.class, owner) {
		return nil
	}
	tick := c.sim.now.Number
	r := c.findPlaceholder(t, owner, tick, func(r *replica) bool { return r.unclaimed })
	if r == nil {
		c.lastLocal++
		r = c.addReplica(t, firstLocalEntity|c.lastLocal, tick)
	}
	e := r.entity
	t.layout.Store(e.value, t.layout.Zero)
	r.predicted, r.unclaimed = true, false
	e.born, e.died, e.header().Owner = tick, 0, owner
	return e
}

// omen is an event that was predicted and fired, and that the server has yet to confirm.
type omen struct {
	kind      *eventType
	source    *replica // not an id, which changes for a placeholder; nil once released
	tick      uint32
	unclaimed bool
}

func (c *Client) findOmen(kind *eventType, source *replica, tick uint32, unclaimedOnly bool) int {
	best, search := -1, c.newClaim(tick)
	for i, o := range c.omens {
		if o.kind == kind && o.source == source && (o.unclaimed || !unclaimedOnly) && search.prefers(o.tick) {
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
	if i := c.findOmen(kind, e.replica, tick, true); i >= 0 {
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

// acceptEvents takes those of a datagram's events that come next in order.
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
		kind, source, at := c.sim.game.events[e.Kind], EntityID(e.Source), tick-min(tick, e.Age)
		if !e.Predictable || !c.fulfil(kind, source, at) {
			c.cues.confirmed.Push(c.cues.make(kind, at, source, in.cells[e.row:][:len(kind.layout.Cells)]))
		}
	}
}

// fulfil reports whether the server's event is one that this client has fired already.
func (c *Client) fulfil(kind *eventType, source EntityID, tick uint32) bool {
	i := -1
	if e := c.sim.find(source); e != nil {
		i = c.findOmen(kind, e.replica, tick, false)
	} else { // a projectile that lived between two snapshots never merges with its placeholder
		search := c.newClaim(tick)
		for j, o := range c.omens {
			if o.kind == kind && (o.source == nil || o.source.placeholder()) && search.prefers(o.tick) {
				i = j
			}
		}
	}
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
