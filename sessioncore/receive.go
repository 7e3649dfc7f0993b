package sessioncore

import (
	"errors"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/delta"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/wire"
)

var errMalformed = errors.New("a malformed snapshot was dropped")

// inbox is what a client has received.
type inbox struct {
	generation uint32
	sequence   uint32 // the newest
	mask       uint32 // bit i: sequence-1-i arrived too
	nextEvent  uint32
	echo       uint32 // from the newest datagram
	late       bool

	// The newest snapshot, with a bit for each of its parts.
	tick     uint32
	parts    uint32
	ownParts uint32 // those that hold the own lane; all ones until that is known
	allParts uint32 // those that make the snapshot whole; the same

	// An entity that a complete lane leaves out has not changed. These are the newest ticks with complete lanes.
	ownTick, wholeTick uint32

	// The datagram in hand. Nothing else changes until all of it has been read.
	reader  wire.Reader
	changes []change
	events  []stagedEvent
	cells   []int32
}

// change is a record or a removal.
type change struct {
	id      EntityID
	class   *class // nil for a removal
	owned   bool
	born    uint32 // if it is known
	row     int    // where it starts in the inbox's cells
	removal DespawnReason
}

type stagedEvent struct {
	wire.Event
	row int
}

func (in *inbox) restart(b *corev1.Baseline) {
	in.generation, in.sequence, in.mask, in.echo = b.Generation, b.Sequence, 0, 0
	in.tick, in.ownTick, in.wholeTick, in.parts = b.Tick, b.Tick, b.Tick, ^uint32(0)
}

// Receive reads a datagram from the server. One that is stale or repeated is ignored. One that is malformed is
// counted and changes nothing, and the error is only for a log.
func (c *Client) Receive(datagram []byte) error {
	if c.sim.terms == nil {
		return nil
	}
	in := &c.inbox
	c.tally.bytesDown += uint64(len(datagram))
	h := in.reader.Begin(datagram)
	if in.reader.Failed() || h.Part >= wire.MaxParts || len(datagram) > wire.MaxBytes {
		return c.malformed()
	}
	h.Tick = wire.Unwrap(h.Tick, wire.TickBits, in.tick-min(in.tick, 256))
	h.Sequence = wire.Unwrap(h.Sequence, wire.SequenceBits, in.sequence-min(in.sequence, 256))
	stale := h.Tick < in.tick || h.Tick == in.tick && in.parts&(1<<h.Part) != 0 || h.Tick > in.tick && h.Sequence <= in.sequence
	if stale || h.Generation != in.generation%(1<<wire.GenerationBits) {
		return nil
	}
	in.changes, in.events, in.cells = in.changes[:0], in.events[:0], in.cells[:0]
	firstEvent, oldestEvent := c.readEvents()
	ownEnded, end := c.readSteps(h.Tick)
	if in.reader.Failed() || (in.reader.Position()+7)/8 != len(datagram) {
		return c.malformed()
	}

	for _, change := range in.changes {
		if change.class != nil {
			c.confirm(change, in.cells[change.row:][:len(change.class.layout.Cells)], h.Tick)
		} else if e := c.sim.find(change.id); e != nil {
			e.replica.remove(h.Tick, change.removal)
		}
	}
	c.acceptEvents(h.Tick, firstEvent, oldestEvent)
	c.tally.arrived(h, in)
	in.note(h, ownEnded, end)
	c.unsure = true
	return nil
}

func (c *Client) malformed() error {
	c.tally.malformed++
	return errMalformed
}

// note records the arrival of a datagram.
func (in *inbox) note(h wire.Header, ownEnded bool, end wire.Step) {
	if h.Sequence > in.sequence {
		in.sequence, in.mask = h.Sequence, (in.mask<<1|1)<<(h.Sequence-in.sequence-1)
	} else {
		in.mask |= 1 << (in.sequence - 1 - h.Sequence)
	}
	if h.Tick > in.tick {
		in.tick, in.parts, in.ownParts, in.allParts = h.Tick, 0, ^uint32(0), ^uint32(0)
	}
	in.echo, in.late = h.Echo, h.Late
	in.parts |= 1 << h.Part
	upToHere := uint32(2)<<h.Part - 1
	if ownEnded {
		in.ownParts &= upToHere
	}
	if end.Last && end.Whole {
		in.allParts = upToHere
	}
	if in.parts&in.ownParts == in.ownParts {
		in.ownTick = in.tick
	}
	if in.parts&in.allParts == in.allParts {
		in.wholeTick = in.tick
	}
}

// readRow reads a record into a new row of the inbox's cells, and returns where that starts.
func (c *Client) readRow(layout *schema.Layout, audience schema.Audience, bases *delta.Bases, spent []uint64) int {
	in := &c.inbox
	start := len(in.cells)
	in.cells = append(in.cells, layout.Zero...)
	c.coder.Decode(&in.reader.Reader, layout.Cells[:layout.Ends[audience]], in.cells[start:], bases, spent)
	return start
}

func (c *Client) readEvents() (first uint32, oldest bool) {
	in, kinds := &c.inbox, c.sim.game.events
	first, oldest, more := in.reader.BeginEvents()
	for more {
		var e wire.Event
		if e, more = in.reader.NextEvent(); !more {
			break
		}
		if int(e.Kind) >= len(kinds) {
			in.reader.Fail()
			break
		}
		layout := kinds[e.Kind].layout
		in.events = append(in.events, stagedEvent{e, c.readRow(layout, schema.Everyone, noBase(layout), c.tally.events[e.Kind])})
	}
	return wire.Unwrap(first, wire.EventBits, in.nextEvent-1<<(wire.EventBits-1)), oldest
}

func (c *Client) readSteps(tick uint32) (ownEnded bool, end wire.Step) {
	in := &c.inbox
	for {
		switch step := in.reader.Next(); step.Op {
		case wire.OpRecord:
			if !c.readRecord(EntityID(step.ID), step.Ages, tick, !ownEnded) {
				in.reader.Fail()
			}
		case wire.OpRemove:
			removal := change{id: EntityID(step.ID), removal: LeftView}
			if step.Destroyed {
				removal.removal = Destroyed
			}
			in.changes = append(in.changes, removal)
		case wire.OpEndOwnLane:
			ownEnded = true
		default:
			return ownEnded, step
		}
	}
}

func (c *Client) readRecord(id EntityID, ages delta.Ages, tick uint32, ownLane bool) bool {
	r, classes := &c.inbox.reader, c.sim.game.classes
	record, bases := change{id: id}, delta.Bases{Ages: ages}
	if ages == 0 {
		index := r.Golomb(1)
		if int(index) >= len(classes) {
			return false
		}
		record.class, record.owned = classes[index], r.Bool()
		bases.Rows[0] = record.class.layout.Zero
	} else {
		e := c.sim.find(id)
		if e == nil {
			return false
		}
		record.class, record.owned = e.class, e.replica.owned
		for i := range ages.Len() {
			if bases.Rows[i] = e.replica.rows.At(tick - min(tick, ages.At(i))); bases.Rows[i] == nil {
				return false
			}
		}
	}
	record.row = c.readRow(record.class.layout, audienceOf(record.owned), &bases, c.tally.classes[record.class.index])
	if ages == 0 && ownLane {
		record.born = tick - min(tick, r.Golomb(2))
	}
	c.inbox.changes = append(c.inbox.changes, record)
	return true
}
