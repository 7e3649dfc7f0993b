package sessioncore

import (
	"errors"

	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

var errMalformed = errors.New("a malformed snapshot was dropped")

// inbox is what a client has received.
type inbox struct {
	protocol   uint32
	generation uint32
	seen       uint32 // the newest sequence
	sequence   uint32 // the newest that was applied
	mask       uint32 // bit i: sequence-1-i arrived too
	nextEvent  uint32
	echo       uint32 // from the newest datagram
	echoTick   uint32 // of the first snapshot with that echo
	late       bool
	linked     bool // the newest datagram went on with a chain, so the server has seen no loss for long
	chain      chain

	snapshots uint32 // counts those of which any part has come
	// lossyUntil is the count up to which uploads tell a new connection that the last one lost datagrams.
	lossyUntil uint32
	// The newest snapshot, with a bit for each of its parts.
	tick     uint32
	parts    uint32
	ownParts uint32 // those that hold the own lane; all ones until that is known
	allParts uint32 // those that make the snapshot whole; all ones until that is known

	// An entity that a complete lane leaves out has not changed. These are the newest ticks with complete lanes.
	ownTick, wholeTick uint32

	// The datagram being read. Nothing else changes until all of it has been read.
	reader  codec1.SnapshotReader
	changes []change
	events  []receivedEvent
	pieces  []codec1.Piece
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

type receivedEvent struct {
	codec1.Event
	row int
}

func (in *inbox) restart(b *corev1.Baseline) {
	in.generation, in.sequence, in.mask, in.echo = b.Generation, b.Sequence, 0, 0
	in.protocol, in.seen, in.linked = b.Protocol, b.Sequence, false
	in.chain.members, in.chain.next, in.chain.done = in.chain.members[:0], in.chain.next[:0], 0
	in.tick, in.ownTick, in.wholeTick, in.parts = b.Tick, b.Tick, b.Tick, ^uint32(0)
}

// Receive reads a datagram from the server. One that is stale or repeated is ignored. One that is malformed is
// counted and changes nothing, and the error is only for a log. A patch that does not fit its collection is found only
// once the rest of its datagram has been applied.
func (c *Client) Receive(datagram []byte) error {
	if c.sim.terms == nil {
		return nil
	}
	in := &c.inbox
	c.counters.bytesDown += uint64(len(datagram))
	h := in.reader.Begin(datagram)
	linked := in.protocol >= 2 && in.reader.Bool()
	if in.reader.Failed() || h.Part >= codec1.MaxParts || len(datagram) > codec1.MaxDatagramBytes {
		return c.malformed()
	}
	h.Tick = codec1.Unwrap(h.Tick, codec1.TickBits, in.tick-min(in.tick, 256))
	h.Sequence = codec1.Unwrap(h.Sequence, codec1.SequenceBits, in.sequence-min(in.sequence, 256))
	stale := h.Tick < in.tick || h.Tick == in.tick && in.parts&(1<<h.Part) != 0 || h.Tick > in.tick && h.Sequence <= in.sequence
	if stale || h.Generation != in.generation%(1<<codec1.GenerationBits) {
		return nil
	}
	in.changes, in.events, in.pieces, in.cells = in.changes[:0], in.events[:0], in.pieces[:0], in.cells[:0]
	run := c.readEvents()
	ownEnded, end := c.readSteps(h.Tick, true)
	if linked && h.Sequence != in.sequence+1 {
		return c.applyOwnLane(h, ownEnded)
	}
	members := in.chain.beginDatagram(h.Tick)
	if ownEnded && linked {
		c.readBlocks(members, h.Tick)
	}
	if ownEnded {
		_, end = c.readSteps(h.Tick, false)
	}
	c.readPieces()
	if !in.reader.Done() {
		return c.malformed()
	}

	in.chain.endDatagram(h.Tick, linked)
	c.applyChanges(h.Tick)
	c.acceptEvents(h, run)
	c.counters.arrived(h, in)
	in.acknowledge(h.Sequence)
	in.note(h, ownEnded, end)
	in.linked = linked
	for _, piece := range in.pieces {
		ok := c.acceptPiece(piece, h.Tick)
		if !ok {
			return c.malformed()
		}
	}
	return nil
}

// applyOwnLane is for a datagram whose chain is broken. The own lane is coded against what was acknowledged, so
// prediction goes on while the rest of the world waits. Its events wait too, as they may name what is missing.
func (c *Client) applyOwnLane(h codec1.Header, ownEnded bool) error {
	in := &c.inbox
	if in.reader.Failed() {
		return c.malformed()
	}
	c.applyChanges(h.Tick)
	c.counters.arrived(h, in)
	in.note(h, ownEnded, codec1.Step{})
	in.linked = false
	return nil
}

func (c *Client) applyChanges(tick uint32) {
	in := &c.inbox
	c.needsReconcile = true
	for _, change := range in.changes {
		if change.class != nil {
			c.confirmRow(change, in.cells[change.row:][:len(change.class.layout.Cells)], tick)
		} else if r := c.findReplica(change.id); r != nil {
			r.remove(tick, change.removal)
		}
	}
}

func (c *Client) malformed() error {
	c.counters.malformed++
	return errMalformed
}

func (in *inbox) acknowledge(sequence uint32) {
	if sequence > in.sequence {
		in.sequence, in.mask = sequence, (in.mask<<1|1)<<(sequence-in.sequence-1)
	} else {
		in.mask |= 1 << (in.sequence - 1 - sequence)
	}
}

// note records the arrival of a datagram.
func (in *inbox) note(h codec1.Header, ownEnded bool, end codec1.Step) {
	in.seen = max(in.seen, h.Sequence)
	if h.Tick > in.tick {
		in.tick, in.parts, in.ownParts, in.allParts = h.Tick, 0, ^uint32(0), ^uint32(0)
		in.snapshots++
	}
	if h.Echo != in.echo {
		in.echo, in.echoTick = h.Echo, h.Tick
	}
	in.late = h.Late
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
func (c *Client) readRow(layout *schema.Layout, audience schema.Audience, bases *codec1.Bases, spent []uint64) int {
	in := &c.inbox
	start := len(in.cells)
	in.cells = append(in.cells, layout.Zero...)
	c.coder.Decode(&in.reader.Reader, layout.CellsFor(audience), in.cells[start:], bases, spent)
	return start
}

// eventRun describes a datagram's events.
type eventRun struct {
	present bool
	first   uint32
	oldest  bool // the server holds none before the first
}

func (c *Client) readEvents() eventRun {
	in, kinds := &c.inbox, c.sim.game.events
	first, oldest, more := in.reader.BeginEvents()
	run := eventRun{more, codec1.Unwrap(first, codec1.EventBits, in.nextEvent-1<<(codec1.EventBits-1)), oldest}
	for more {
		var e codec1.Event
		e, more = in.reader.NextEvent()
		if !more {
			break
		}
		if int(e.Kind) >= len(kinds) {
			in.reader.Fail()
			break
		}
		layout := kinds[e.Kind].layout
		row := c.readRow(layout, schema.Everyone, codec1.NoBase(layout), c.counters.events[e.Kind])
		in.events = append(in.events, receivedEvent{e, row})
	}
	return run
}

// readSteps reads a lane, up to its end or the datagram's.
func (c *Client) readSteps(tick uint32, ownLane bool) (ownEnded bool, end codec1.Step) {
	in := &c.inbox
	for {
		step := in.reader.Next()
		switch step.Op {
		case codec1.OpRecord:
			ok := c.readRecord(EntityID(step.ID), step.Ages, tick, ownLane)
			if !ok {
				in.reader.Fail()
			}
		case codec1.OpRemove:
			removal := change{id: EntityID(step.ID), removal: LeftView}
			if step.Destroyed {
				removal.removal = Destroyed
			}
			in.changes = append(in.changes, removal)
		case codec1.OpEndOwnLane:
			if ownLane {
				return true, codec1.Step{}
			}
		default:
			return false, step
		}
	}
}

func (c *Client) readRecord(id EntityID, ages codec1.Ages, tick uint32, ownLane bool) bool {
	r, classes := &c.inbox.reader, c.sim.game.classes
	record, bases := change{id: id}, codec1.Bases{Ages: ages}
	if ages == 0 {
		index, owned := r.BeginFullRecord()
		if int(index) >= len(classes) {
			return false
		}
		record.class, record.owned = classes[index], owned
		bases.Rows[0] = record.class.layout.Zero
	} else {
		known := c.findReplica(id)
		if known == nil {
			return false
		}
		record.class, record.owned = known.class, known.owned
		for i := range ages.Len() {
			bases.Rows[i] = known.confirmed.At(tick - min(tick, ages.At(i)))
			if bases.Rows[i] == nil {
				return false
			}
		}
	}
	record.row = c.readRow(record.class.layout, schema.AudienceOf(record.owned), &bases, c.counters.classes[record.class.index])
	if ages == 0 && ownLane {
		record.born = tick - min(tick, r.SpawnAge())
	}
	c.inbox.changes = append(c.inbox.changes, record)
	if !ownLane && c.inbox.protocol >= 2 {
		c.inbox.chain.join(id, record.class)
	}
	return true
}
