package replicate

import (
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// maxOutbox is the most events that wait for one player. Past it the oldest go, and the player is told.
const maxOutbox = 1024

// AnyPlayer is the predictor of an event that every client may have raised.
const AnyPlayer = ^store.PlayerID(0)

// Event is a message that reaches each of its recipients once, and in order.
type Event struct {
	Kind   int // an index into [Config.Events]
	Tick   uint32
	Source store.ID
	// Predictor is the player whose client may have raised the event too: 0 for none, or [AnyPlayer].
	Predictor store.PlayerID
	Row       schema.Row
}

// sharedEvent is an event that is encoded once for all its recipients.
type sharedEvent struct {
	Event
	bits bitio.Writer
	refs int // the outboxes that hold it
}

// outbox holds the events that a player has yet to acknowledge. Each player's are numbered apart, so the numbers
// say nothing of what others get.
type outbox struct {
	fifo.Queue[*sharedEvent]
	oldest        uint32 // the number of the first
	timelineStart uint32 // the number of the first that was raised after the last recovery
}

func (o *outbox) next() uint32 { return o.oldest + uint32(o.Len()) }

// Post queues a copy of an event for some viewers, connected or not.
func (r *Replicator) Post(event Event, to []*Viewer) {
	if len(to) == 0 {
		return
	}
	shared := r.encodeEvent(event)
	for _, v := range to {
		r.enqueue(&v.outbox, shared)
	}
}

func (r *Replicator) encodeEvent(event Event) *sharedEvent {
	shared, layout := r.eventPool.Get(), r.eventLayouts[event.Kind]
	event.Row = append(shared.Row[:0], event.Row...)
	shared.Event = event
	shared.bits.Reset()
	r.coder.Encode(&shared.bits, layout.CellsFor(schema.Everyone), event.Row, codec1.NoBase(layout))
	return shared
}

func (r *Replicator) enqueue(o *outbox, event *sharedEvent) {
	event.refs++
	if o.Len() == maxOutbox {
		r.dropEventsBefore(o, o.oldest+1)
	}
	o.Push(event)
}

// acknowledgeEvents takes the low bits of the number that a client expects next.
func (r *Replicator) acknowledgeEvents(o *outbox, expected uint32) {
	next := codec1.Unwrap(expected, codec1.EventBits, o.oldest)
	if next-o.oldest <= uint32(o.Len()) {
		r.dropEventsBefore(o, next)
	}
}

func (r *Replicator) dropEventsBefore(o *outbox, next uint32) {
	for ; o.oldest != next; o.oldest++ {
		event := o.Pop()
		event.refs--
		if event.refs == 0 {
			r.eventPool.Put(event)
		}
	}
}
