package replicate

import (
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
)

// eventOverhead is a generous guess at the bits that go with an event's record.
const eventOverhead = 40

// eventCursor is how far a connection has got through a backlog of events.
type eventCursor struct {
	next        uint32 // the first that the last snapshot left out
	restartTick uint32 // when it last started from the oldest
	oldest      uint32 // the outbox's, at the last snapshot
	ackTick     uint32 // when that last changed
}

// eventRun is the events of the datagram being built, as places in the outbox.
type eventRun struct {
	first, end int
	wanted     int  // the end of those that this snapshot has room for
	tentative  bool // one of them names an entity that the client may not have
	stepsStart int  // the bit at which the datagram goes on after them
}

// writeEvents starts a snapshot with its events, within half the budget and half the datagrams. All but the last of
// those datagrams hold nothing else.
func (b *snapshotBuilder) writeEvents() {
	waiting := b.conn.viewer.outbox.Len()
	b.events = eventRun{}
	if waiting == 0 {
		b.out.NoEvents()
		return
	}
	room, lastPart := b.budget/2, (b.maxParts-1)/2
	first := b.firstEvent(min(room, int(lastPart+1)*b.safeBits))
	for {
		// One goes whatever the room, so that none is too large for ever.
		b.writeRun(first, min(first+1, waiting), waiting, min(room, b.safeBits))
		b.events.wanted = b.events.end
		if b.events.end == waiting || b.events.tentative || room <= b.safeBits || b.header.Part == lastPart {
			return
		}
		first, room = b.events.end, room-b.out.Len()
		b.nextDatagram()
	}
}

// firstEvent returns where in the outbox a snapshot with so many bits for events starts. Every unacknowledged event
// goes again while they all fit. Otherwise each goes once, and a round trip without progress starts them over.
func (b *snapshotBuilder) firstEvent(room int) int {
	c, o, cursor := b.conn, &b.conn.viewer.outbox, &b.conn.eventCursor
	if cursor.oldest != o.oldest {
		cursor.oldest, cursor.ackTick = o.oldest, b.tick
	}
	for i := 0; i < o.Len() && room >= 0; i++ {
		room -= o.At(i).bits.Len() + eventOverhead
	}
	first := int(int32(cursor.next - o.oldest))
	roundTripPassed := float64(b.tick-cursor.restartTick) > c.acks.rtt+float64(c.interval)
	// A full outbox drops its oldest, which is no progress: the client waits for those until it is told.
	stuck := float64(b.tick-cursor.ackTick) > c.FrameWait()+float64(c.interval) || o.Len() == maxOutbox
	if room >= codec1.StepBits || first <= 0 || roundTripPassed && stuck {
		first, cursor.restartTick = 0, b.tick
	}
	return first
}

// writeRun writes the events from first up to least, and more up to most while the datagram stays within maxBits.
func (b *snapshotBuilder) writeRun(first, least, most, maxBits int) {
	c, o, run := b.conn, &b.conn.viewer.outbox, &b.events
	b.out.BeginEvents(o.oldest+uint32(first), first == 0)
	run.first, run.tentative = first, false
	for run.end = first; run.end < most; run.end++ {
		e := o.At(run.end)
		if run.end >= least && b.out.Len()+e.bits.Len()+codec1.StepBits > maxBits {
			break
		}
		if len(c.arriving) > 0 {
			present := c.markNamedByEvent(e, b.header.Sequence)
			run.tentative = run.tentative || !present
		}
		predictable := e.Predictor == AnyPlayer || e.Predictor == c.viewer.id.Player
		b.out.Event(codec1.Event{Kind: uint32(e.Kind), Age: b.tick - e.Tick, Source: uint32(e.Source), Predictable: predictable}, &e.bits)
	}
	b.out.EndEvents()
	run.stepsStart = b.out.Len()
	c.eventCursor.next = o.oldest + uint32(run.end)
}

// retryEvents starts a later datagram with the events that were taken back from the one before, within maxBits.
// They may be taken back again, so they get at most half of it: otherwise the records that they wait for would starve.
func (b *snapshotBuilder) retryEvents(maxBits int) {
	run := &b.events
	if run.end < run.wanted {
		oneEvent := b.out.Len() + b.conn.viewer.outbox.At(run.end).bits.Len() + eventOverhead + codec1.StepBits
		maxBits = min(maxBits, max(datagramBits/2, oneEvent))
	}
	if run.end == run.wanted || b.out.Len()+codec1.StepBits > maxBits {
		b.out.NoEvents()
		return
	}
	b.writeRun(run.end, run.end, run.wanted, maxBits)
}

// settleEvents ends a datagram's run before the first event that names an entity which the client may not have and
// the datagram lacks. Events come first on the wire, so that is known only now.
func (b *snapshotBuilder) settleEvents() {
	run := &b.events
	if !run.tentative {
		return
	}
	run.tentative = false
	for end := run.first; end < run.end; end++ {
		present := b.conn.markNamedByEvent(b.conn.viewer.outbox.At(end), b.header.Sequence)
		if !present {
			b.cutRun(end)
			return
		}
	}
}

// cutRun writes the datagram again, with its events only up to end.
func (b *snapshotBuilder) cutRun(end int) {
	length, stepsStart := b.out.Len(), b.events.stepsStart
	b.bytes = b.out.AppendTo(b.bytes[:0])
	b.writeHeader()
	b.writeRun(b.events.first, end, end, 0)
	steps := bitio.NewReader(b.bytes[stepsStart/8:])
	steps.Bits(uint(stepsStart % 8))
	for left := length - stepsStart; left > 0; left -= 32 {
		n := uint(min(left, 32))
		b.out.Low(steps.Bits(n), n)
	}
}
