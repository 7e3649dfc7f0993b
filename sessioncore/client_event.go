package sessioncore

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// maxOverduePredictions is the most predicted events that wait beyond the usual time. A server keeps no more than that.
const maxOverduePredictions = 1024

// predictedEvent is an event that this client has fired, and that the server or a re-simulation may yet raise again.
type predictedEvent struct {
	kind   *eventType
	source *replica // not an id, which changes for a placeholder; nil once released
	lastID EntityID // the source's, once it is released
	tick   uint32
	undone bool // by a rollback, and re-simulation has not raised it again
	// heard means that the server has raised it, on tick. Events can come before the state of their tick, and until that
	// is here too, a rollback goes back past them.
	heard bool
}

// settled reports whether nothing can raise the event again, once the client's own entities are confirmed up to a tick.
func (e predictedEvent) settled(confirmed uint32) bool { return e.heard && e.tick <= confirmed }

// findPredictedEvent returns the index of the eligible event that a repeat is paired with, or -1.
func (c *Client) findPredictedEvent(kind *eventType, tick uint32, eligible func(predictedEvent) bool) int {
	found, search := -1, c.newPairing(tick)
	for i, e := range c.predictedEvents {
		if e.kind != kind || !eligible(e) {
			continue
		}
		best := search.offer(e.tick)
		if best {
			found = i
		}
	}
	return found
}

// expirePredictedEvents forgets the events that the server did not raise. Its state having passed their tick does not
// show that: after an outage or in a backlog, events come long after the state.
func (c *Client) expirePredictedEvents() {
	passed := c.eventsHeardTo
	if len(c.predictedEvents) > maxOverduePredictions {
		passed = c.inbox.ownTick
	}
	c.predictedEvents = slices.DeleteFunc(c.predictedEvents, func(e predictedEvent) bool {
		return e.settled(c.inbox.ownTick) || !e.heard && e.tick+c.maxLead() < passed
	})
}

// predictEvent queues an event that the client's simulation raised, unless it has done so before.
func (c *Client) predictEvent(kind *eventType, source EntityID, row schema.Row) {
	r, tick := c.findReplica(source), c.sim.now.Number
	if r == nil || !r.predicted {
		return
	}
	predicted := predictedEvent{kind: kind, source: r, tick: tick}
	// If the server has passed an event's tick without raising it, either the input was late or the event was refused.
	// Only a re-simulation can repeat the first kind. On a new tick, such an event must not swallow a new one.
	repeatable := func(e predictedEvent) bool {
		return e.source == r && e.undone && !e.settled(c.inbox.ownTick) && (c.sim.now.Resimulating || e.tick > c.inbox.ownTick)
	}
	if i := c.findPredictedEvent(kind, tick, repeatable); i >= 0 {
		if c.predictedEvents[i].heard {
			predicted.tick, predicted.heard = c.predictedEvents[i].tick, true
		}
		c.predictedEvents[i] = predicted
		return
	}
	c.predictedEvents = append(c.predictedEvents, predicted)
	c.events.predicted.Push(c.events.newEvent(kind, tick, source, row))
}

// queuedEvent is an event that waits to be presented.
type queuedEvent struct {
	kind   *eventType
	tick   uint32
	source EntityID
	row    schema.Row
}

type eventQueue struct {
	predicted, confirmed fifo.Queue[*queuedEvent]
	pool                 fifo.Pool[queuedEvent]
}

func (q *eventQueue) newEvent(kind *eventType, tick uint32, source EntityID, row schema.Row) *queuedEvent {
	e := q.pool.Get()
	*e = queuedEvent{kind, tick, source, append(e.row[:0], row...)}
	return e
}

// acceptEvents takes those of a datagram's events that come next in order. They fire with its snapshot, which is the
// first to show their effects.
func (c *Client) acceptEvents(h codec1.Header, run eventRun) {
	in, tick := &c.inbox, h.Tick
	if !run.present && h.Part == 0 {
		c.eventsHeardTo = tick
	}
	if run.oldest {
		c.skipEventsTo(run.first)
	}
	for i, e := range in.events {
		if run.first+uint32(i) != in.nextEvent {
			continue
		}
		in.nextEvent++
		kind, source := c.sim.game.events[e.Kind], EntityID(e.Source)
		if e.Predictable {
			c.eventsHeardTo = tick - min(tick, e.Age)
			fired := c.hearPredictable(kind, source, c.eventsHeardTo)
			if fired {
				continue
			}
		}
		c.events.confirmed.Push(c.events.newEvent(kind, tick, source, in.cells[e.row:][:len(kind.layout.Cells)]))
	}
}

// hearPredictable notes that the server has raised an event which the client could too, and reports whether it has.
func (c *Client) hearPredictable(kind *eventType, source EntityID, tick uint32) (fired bool) {
	r := c.findReplica(source)
	i := c.findPredictedEvent(kind, tick, func(e predictedEvent) bool {
		switch {
		case e.heard:
			return false
		case r == nil: // a projectile that lived between two snapshots never merges with its placeholder
			return e.source == nil || e.source.isPlaceholder()
		}
		return e.source == r || e.source == nil && e.lastID == source
	})
	if i >= 0 {
		c.predictedEvents[i].tick, c.predictedEvents[i].heard = tick, true
	} else if r != nil && r.predicted && tick > c.inbox.ownTick {
		c.predictedEvents = append(c.predictedEvents, predictedEvent{kind: kind, source: r, tick: tick, undone: true, heard: true})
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
