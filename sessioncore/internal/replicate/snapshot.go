package replicate

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

const (
	datagramBits = codec1.MaxDatagramBytes * 8
	// maxInFlight is the most datagrams in one round trip. An acknowledgement counts only while its datagram is among
	// the last 64.
	maxInFlight = 48
	// lateInputMemory is how long snapshots go on saying that an input was late.
	lateInputMemory = 200 * time.Millisecond
)

// snapshotBuilder builds one snapshot at a time: the events, then the own lane, then the rest, then collections.
type snapshotBuilder struct {
	replicator  *Replicator
	out         codec1.SnapshotWriter
	ownerRecord record // an owner's record has cells that no other client may get, so it is not cached
	bytes       []byte
	candidates  []candidate
	recipients  []recipient
	prefetched  int32 // never read: it keeps the compiler from dropping prefetch's loads

	// The snapshot being built.
	conn        *Conn
	tick        uint32
	bases       baseFinder
	header      codec1.Header
	events      eventRun
	pieces      pieceState
	lane        int
	budget      int // the bits that this datagram and later ones may take
	maxParts    uint32
	safeBits    int  // up to this length, the datagram is sure to be within both its size and the budget
	restStarted bool // something of the rest lane has been written
	namesMarked bool // markNamedByEntities has run
	complete    bool // nothing has been left out
	chained     bool // it is part of a chain
	linked      bool // this datagram is of no use without the one before
	covers      bool // the chain's blocks have all been written
}

type recipient struct {
	conn *Conn
	ages codec1.Ages // of the bases that most of its entities will have
}

// SendSnapshots brings every connection's views up to date, and sends a snapshot to each that is due one.
func (r *Replicator) SendSnapshots() {
	r.updateViews()

	b := &r.builder
	b.tick, b.recipients = r.tick, b.recipients[:0]
	for _, c := range r.conns {
		if c.snapshotDue() {
			c.prepareChain()
			b.bases.start(c)
			b.bases.choose(c.acks.acked)
			b.recipients = append(b.recipients, recipient{c, b.bases.ages})
		}
	}
	// Connections with the same bases go one after another, so that one cached record for each entity is enough.
	slices.SortFunc(b.recipients, func(x, y recipient) int { return cmp.Compare(x.ages, y.ages) })
	r.planSections(b.recipients)
	for _, to := range b.recipients {
		interval := time.Duration(to.conn.interval) * time.Second / time.Duration(r.terms.TickRate)
		budget := to.conn.link.Budget(interval)
		if budget > 0 {
			b.send(to, min(budget, codec1.MaxParts*codec1.MaxDatagramBytes))
		} else {
			to.conn.streams.skipTick = r.tick
		}
	}
	clear(b.pieces.patches)
}

func (b *snapshotBuilder) send(to recipient, budgetBytes int) {
	r, c := b.replicator, to.conn
	b.conn, b.budget, b.lane = c, budgetBytes*8, ownLane
	b.restStarted, b.namesMarked, b.complete = false, false, c.state != closing
	b.bases.start(c)
	b.header = codec1.Header{
		Generation: c.generation, Tick: b.tick, Echo: c.echo,
		Late: c.lateInputTick != 0 && b.tick-c.lateInputTick <= r.ticksIn(lateInputMemory),
	}
	snapshotsInFlight := c.acks.rtt/float64(c.interval) + 2
	b.maxParts = uint32(min(max(maxInFlight/snapshotsInFlight, 2), codec1.MaxParts-1))

	b.chained, b.linked, b.covers = c.chain.running || c.mayChain(), c.chain.running, false
	if b.chained && !b.linked {
		c.chain.first = c.acks.sequence + 1
	}

	c.mergeWoken() // the members of a chain that has just ended
	c.updateArriving()
	b.beginDatagram()
	b.writeEvents()
	b.writeLane()
	c.mergeWoken() // the views that have just left the own lane
	b.reserveForCollections(budgetBytes * 8)
	// Ending the own lane confirms all that the client predicts, so an incomplete one is left open.
	if b.complete {
		b.lane = restLane
		b.out.EndOwnLane()
		b.updateSafeBits()
		if b.linked {
			b.writeMembers()
			b.out.Bool(false)
			c.mergeWoken()
			b.bases.start(c) // the books of those that it has released count from this datagram
		}
		b.prefetch(to.ages)
		b.selectByPriority()
		b.writeLane()
	} else {
		c.releaseMembers()
	}
	b.endDatagram(true)
	b.writeCollections(budgetBytes * 8)
	b.flush()
	if b.chained {
		c.chain.running, c.chain.lastTick = true, b.tick
		c.admitMembers()
	}
	r.stats.Snapshots++
}

// writeLane sends what the current lane has to send, and takes out of it the views that the client is up to date with.
func (b *snapshotBuilder) writeLane() {
	lane, kept := b.conn.lanes[b.lane], 0
	for i := 0; i < len(lane); i++ {
		copied := b.writeCached(lane[i:])
		if kept != i {
			copy(lane[kept:], lane[i:i+copied])
		}
		i += copied
		kept += copied
		if i == len(lane) {
			break
		}
		keep := b.writeView(lane[i])
		if keep {
			lane[kept] = lane[i]
			kept++
		}
	}
	b.conn.lanes[b.lane] = lane[:kept]
}

// writeCached is writeView's fast path. It writes the leading views that have the same bases as the last, and a short
// record that was coded for another client, and returns how many those were. With many clients, most of a snapshot's
// time is spent here.
func (b *snapshotBuilder) writeCached(views []*view) int {
	bases, ages, tick, sequence := &b.bases, b.bases.ages, b.tick, b.header.Sequence
	if b.lane == ownLane || b.chained || b.conn.priority.selectedOnly || !b.restStarted || !b.out.HasBases(ages) {
		return 0
	}
	states, room := b.replicator.states, b.safeBits-b.out.Len()
	for i, v := range views {
		if v.entity == nil || !bases.matchesLast(v) {
			return i
		}
		state := &states[v.slot]
		if state.recordTick != tick || state.record.ages != ages || state.changedAt[schema.Everyone] <= bases.newestTick {
			return i
		}
		word, n, short := state.record.bits.Word()
		room -= int(n) + 1
		if !short || room < 0 {
			return i
		}
		if b.out.Follows(uint32(v.id)) {
			b.out.NextRecord(word, n)
		} else {
			b.out.Record(uint32(v.id), ages, &state.record.bits)
			room = b.safeBits - b.out.Len()
		}
		v.ackedTick = bases.newestTick
		v.sentIn(sequence)
	}
	return len(views)
}

// writeView sends a view's record or removal if that is needed and fits, and reports whether the view stays in its lane.
func (b *snapshotBuilder) writeView(v *view) (keep bool) {
	c, closed := b.conn, v.entity == nil
	var ages codec1.Ages
	ages, v.ackedTick = b.bases.find(v)
	switch {
	case closed && !v.needsRemoval():
		c.viewPool.Put(v)
		return false
	case closed && b.chained && b.lane == restLane && v.sent != 0 && v.sequence >= c.chain.first:
		return true // its removal is in the chain, and waits only for the acknowledgement
	case v.leavingOwnLane && v.ackedTick != 0:
		v.leavingOwnLane, v.lane = false, restLane
		c.woken = append(c.woken, v)
		return false
	case !closed && !b.needsRecord(v):
		v.makeDormant()
		return false
	case b.lane == restLane && c.priority.selectedOnly && !v.selected:
		b.complete = false
		return true
	}

	var rec *record // nil for a removal
	bits := 0
	if !closed {
		rec = b.encode(v, ages)
		bits = rec.bits.Len()
	}
	if b.out.Len()+bits > b.safeBits {
		fits := b.makeRoom(v, bits)
		if !fits {
			return true
		}
	}
	if closed {
		b.out.Remove(uint32(v.id), v.removal == destroyed)
	} else {
		b.out.Record(uint32(v.id), rec.ages, &rec.bits)
		if rec.ages == 0 && b.lane == ownLane {
			b.out.SpawnAge(b.tick - v.entity.Born())
		}
	}
	v.sentIn(b.header.Sequence)
	v.waitingSince = b.tick
	b.restStarted = b.lane == restLane
	v.member = b.chained && b.lane == restLane && !closed && v.entity.Layout().Collections == nil
	if v.member {
		c.chain.joining = append(c.chain.joining, v)
	}
	return !v.member
}

// needsRemoval reports whether a closed view has a removal that the client has not acknowledged.
func (v *view) needsRemoval() bool { return v.removal != notRemoved && v.ackedTick == 0 }

// needsRecord reports whether an open view's entity has a row that the client has not acknowledged.
func (b *snapshotBuilder) needsRecord(v *view) bool {
	return v.ackedTick == 0 || b.replicator.states[v.slot].changedAt[v.audience] > v.ackedTick
}

// makeRoom reports whether a record can go although it passes safeBits, and starts a new datagram for it if need be.
// The own lane and the first record after it go whatever the budget, so that nothing starves. So does a new entity
// that something names, if this datagram has room.
func (b *snapshotBuilder) makeRoom(v *view, bits int) bool {
	maxParts := b.maxParts
	if b.lane == restLane && !b.restStarted {
		maxParts++
	}
	length := b.out.Len() + bits + codec1.StepBits
	overBudget := b.restStarted && length > b.budget
	full := length > datagramBits
	if overBudget || full && b.header.Part+1 >= maxParts {
		b.markNamedByEntities()
		b.conn.priority.overflowed()
		fits := v.named && !full
		b.complete = b.complete && fits
		return fits
	}
	if full {
		b.nextDatagram()
		b.retryEvents(b.safeBits - bits)
		if b.lane == restLane {
			b.out.EndOwnLane()
		}
		if b.lane == restLane && b.linked {
			b.out.Bool(false) // no more blocks
		}
	}
	return true
}

func (b *snapshotBuilder) nextDatagram() {
	b.endDatagram(false)
	b.flush()
	b.header.Part++
	b.beginDatagram()
}

func (b *snapshotBuilder) beginDatagram() {
	b.header.Sequence = b.conn.acks.sequence + 1
	b.writeHeader()
	b.updateSafeBits()
}

func (b *snapshotBuilder) writeHeader() {
	b.out.Begin(b.header)
	if b.conn.protocol >= 2 {
		b.out.Bool(b.linked)
	}
}

func (b *snapshotBuilder) updateSafeBits() {
	b.safeBits = datagramBits - codec1.StepBits
	if b.lane == restLane {
		b.safeBits = min(b.safeBits, b.budget-codec1.StepBits/2)
	}
}

func (b *snapshotBuilder) endDatagram(last bool) {
	b.out.End(last, last && b.complete)
	b.settleEvents()
}

func (b *snapshotBuilder) flush() {
	b.bytes = b.out.AppendTo(b.bytes[:0])
	_ = b.conn.link.SendDatagram(b.bytes) // a datagram that is not sent is one that is lost
	b.conn.acks.sentDatagram(b.tick)
	b.conn.chain.covered <<= 1
	if b.covers {
		b.conn.chain.covered |= 1
	}
	b.linked = b.chained
	b.budget -= len(b.bytes) * 8
	b.replicator.stats.Datagrams++
	b.replicator.stats.Bytes += uint64(len(b.bytes))
}
