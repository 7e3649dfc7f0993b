package sessioncore

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/delta"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/wire"
)

// memo is an entity's latest record for Everyone. Clients that acknowledged the same ticks share it.
type memo struct {
	tick uint32
	ages delta.Ages
	bits bitio.Writer
}

// sender writes one snapshot at a time.
type sender struct {
	server *Server
	out    wire.Writer
	coder  delta.Coder
	own    memo // for an owner, who shares with nobody
	bytes  []byte
	cells  []int32
	ranked []candidate
	order  []recipient
	// fetched is never read. It keeps the compiler from dropping fetch's loads.
	fetched int32

	// The snapshot in hand.
	conn     *conn
	tick     uint32
	bases    baseFinder
	header   wire.Header
	lane     int
	budget   int // the bits that this datagram and later ones may take
	maxParts uint32
	room     int  // how long this datagram can get without a second thought
	begun    bool // something has been written outside the own lane
	whole    bool
}

type recipient struct {
	conn *conn
	ages delta.Ages
}

// sendSnapshots serves the connections that are due. Those with the same bases go one after another, so that one
// memo for each entity is enough.
func (x *sender) sendSnapshots() {
	x.tick, x.order = x.server.now.Number, x.order[:0]
	for _, c := range x.server.conns {
		if c.due() {
			x.bases.start(c)
			x.bases.choose(c.acked)
			x.order = append(x.order, recipient{c, x.bases.ages})
		}
	}
	slices.SortFunc(x.order, func(a, b recipient) int { return cmp.Compare(a.ages, b.ages) })
	for _, r := range x.order {
		interval := time.Duration(r.conn.interval()) * time.Second / time.Duration(x.server.terms.TickRate)
		if budget := r.conn.link.Budget(interval); budget > 0 {
			x.send(r, min(budget, wire.MaxParts*wire.MaxBytes))
		}
	}
}

func (x *sender) send(r recipient, budget int) {
	c := r.conn
	x.conn, x.budget, x.lane, x.begun, x.whole = c, budget*8, ownLane, false, true
	x.bases.start(c)
	x.header = wire.Header{
		Generation: c.generation, Tick: x.tick, Echo: c.echo,
		Late: c.lateAt != 0 && x.tick-c.lateAt <= x.server.ticksIn(repeatInput),
	}
	// An acknowledgement counts only while its datagram is among the last 64, so a long path gets fewer at a time.
	x.maxParts = uint32(min(max(48/(c.rtt/float64(c.interval())+2), 2), wire.MaxParts-1))
	x.begin()
	x.writeEvents()
	x.writeLane()
	if c.mergeWoken(); x.whole { // or else the client must not take its own entities as confirmed
		x.lane = restLane
		x.out.EndOwnLane()
		x.measure()
		x.fetch(c.lanes[restLane], r.ages)
		x.choose()
		x.writeLane()
	}
	x.finish(true)
	x.server.stats.Snapshots++
}

func (x *sender) begin() {
	x.header.Sequence = x.conn.sequence + 1
	x.out.Begin(x.header)
	x.measure()
}

func (x *sender) measure() {
	if x.room = wire.MaxBytes*8 - wire.StepBits; x.lane == restLane {
		x.room = min(x.room, x.budget-wire.StepBits/2)
	}
}

func (x *sender) finish(last bool) {
	x.out.End(last, last && x.whole)
	x.bytes = x.out.AppendTo(x.bytes[:0])
	_ = x.conn.link.SendDatagram(x.bytes) // a datagram that is not sent is one that is lost
	x.conn.sent()
	x.budget -= len(x.bytes) * 8
	x.server.stats.Datagrams++
	x.server.stats.Bytes += uint64(len(x.bytes))
}

// fit makes room for a record, in a new datagram if need be, and reports whether it can go. The own lane and the
// first record after it go whatever the budget, so that nothing starves.
func (x *sender) fit(bits int) bool { return x.out.Len()+bits <= x.room || x.makeRoom(bits) }

func (x *sender) makeRoom(bits int) bool {
	exempt, parts := !x.begun, x.maxParts
	if x.lane == restLane && exempt {
		parts++
	}
	full := x.out.Len()+bits+wire.StepBits > wire.MaxBytes*8
	if !exempt && x.out.Len()+bits+wire.StepBits > x.budget || full && x.header.Part+1 >= parts {
		x.whole = false
		x.conn.crowd.overflowed()
		return false
	}
	if full {
		x.finish(false)
		x.header.Part++
		x.begin()
		if x.out.NoEvents(); x.lane == restLane {
			x.out.EndOwnLane()
		}
	}
	return true
}

// fetch brings what a lane's records are made from into the cache, for a client that sees its own part of the world.
// In these loops the CPU waits for many loads at once. While encoding, it would wait for each in turn.
func (x *sender) fetch(lane []*view, ages delta.Ages) {
	if len(x.conn.views[1]) == 0 {
		return
	}
	var sum int32
	for _, v := range lane {
		if e := v.entity; e != nil {
			sum += int32(e.memo.tick) + int32(e.rows.Len())
		}
	}
	for _, v := range lane {
		if e := v.entity; e != nil {
			sum += e.rows.Touch(x.tick, x.tick-ages.At(0), x.tick-ages.At(1), x.tick-ages.At(2))
		}
	}
	x.fetched = sum
}

// writeLane sends what is awake in a lane, and lets go of what the client has acknowledged.
func (x *sender) writeLane() {
	lane, kept := x.conn.lanes[x.lane], 0
	for i := 0; i < len(lane); i++ {
		run := x.writeRun(lane[i:])
		if kept != i {
			copy(lane[kept:], lane[i:i+run])
		}
		if i, kept = i+run, kept+run; i < len(lane) && x.write(lane[i]) {
			lane[kept] = lane[i]
			kept++
		}
	}
	x.conn.lanes[x.lane] = lane[:kept]
}

// writeRun does what write would, for as many views as it can do quickly: those that have the same bases as the
// last, and a record that another client was sent. With many clients, most of a snapshot's time is spent here.
func (x *sender) writeRun(lane []*view) int {
	f, ages, tick, sequence := &x.bases, x.bases.ages, x.tick, x.header.Sequence
	if x.lane == ownLane || x.conn.crowd.choosy || !x.begun || !x.out.HasBases(ages) {
		return 0
	}
	room := x.room - x.out.Len()
	for i, v := range lane {
		e := v.entity
		if e == nil || !f.usual(v) || e.memo.tick != tick || e.memo.ages != ages || e.changed[schema.Everyone] <= f.newest {
			return i
		}
		word, n, short := e.memo.bits.Word()
		if room -= int(n) + 1; !short || room < 0 {
			return i
		}
		if x.out.Follows(uint32(v.id)) {
			x.out.NextRecord(word, n)
		} else {
			x.out.Record(uint32(v.id), ages, &e.memo.bits)
			room = x.room - x.out.Len()
		}
		v.acked = f.newest
		v.carriedBy(sequence)
	}
	return len(lane)
}

// write sends a view's record or removal if that is needed and fits, and reports whether the view stays in its lane.
func (x *sender) write(v *view) bool {
	c, e := x.conn, v.entity
	var ages delta.Ages
	switch ages, v.acked = x.bases.of(v); {
	case e == nil && (v.removal == notRemoved || v.acked != 0):
		c.spare.Put(v)
		return false
	case v.lodger && v.acked != 0:
		v.lodger, v.lane, c.woken = false, restLane, append(c.woken, v)
		return false
	case e != nil && v.acked != 0 && e.changed[v.audience] <= v.acked:
		v.sleep()
		return false
	case x.lane == restLane && c.crowd.choosy && !v.chosen:
		x.whole = false
		return true
	case e == nil:
		if !x.fit(0) {
			return true
		}
		x.out.Remove(uint32(v.id), v.removal == destroyed)
	default:
		m := x.encode(v, ages)
		if !x.fit(m.bits.Len()) {
			return true
		}
		if x.out.Record(uint32(v.id), m.ages, &m.bits); m.ages == 0 && x.lane == ownLane {
			x.out.Golomb(min(x.tick-e.born, maxBirthAge), 2)
		}
	}
	v.carriedBy(x.header.Sequence)
	v.waiting, x.begun = x.tick, x.lane == restLane
	return true
}

// maxBirthAge caps the age that a new record gives. It only serves to find the entity's placeholder.
const maxBirthAge = 1000

// encode returns v's record against the rows of the given ages.
func (x *sender) encode(v *view, ages delta.Ages) *memo {
	e, m := v.entity, &x.own
	if v.audience == schema.Everyone {
		if m = &e.memo; m.tick == x.tick && m.ages == ages {
			return m
		}
	}
	m.tick, m.ages = x.tick, ages
	_, row := e.rows.Newest()
	if ages != 0 {
		bases := delta.Bases{Ages: ages}
		for i := range ages.Len() {
			bases.Rows[i] = e.rows.At(x.tick - ages.At(i))
		}
		m.bits.Reset()
		if x.coder.Encode(&m.bits, e.class.cells(v.audience), row, &bases); m.bits.Len() <= wire.MaxRecordBits {
			return m
		}
	}
	m.ages = 0
	m.bits.Reset()
	m.bits.Golomb(uint32(e.class.index), 1)
	m.bits.Bool(v.audience == schema.Owner)
	x.coder.Encode(&m.bits, e.class.cells(v.audience), row, noBase(e.class.layout))
	return m
}

func (x *sender) scratch(cells int) []int32 {
	x.cells = slices.Grow(x.cells[:0], cells)
	return x.cells[:cells]
}

// mail is how far a connection has got through a backlog of events.
type mail struct {
	next     uint32 // the first that the last snapshot left out
	backlog  bool
	passTick uint32 // when it last started from the oldest
}

// writeEvents sends every unacknowledged event again, within half the budget. When they do not all fit, it goes on
// where it stopped, and starts over once a round trip.
func (x *sender) writeEvents() {
	c, o := x.conn, &x.conn.seat.outbox
	if o.Len() == 0 {
		x.out.NoEvents()
		return
	}
	i := int(int32(c.mail.next - o.oldest))
	if !c.mail.backlog || i <= 0 || float64(x.tick-c.mail.passTick) > c.rtt+float64(c.interval()) {
		i, c.mail.passTick = 0, x.tick
	}
	x.out.BeginEvents(o.oldest+uint32(i), i == 0)
	for first := i; i < o.Len(); i++ {
		n := o.At(i)
		if i > first && x.out.Len()+n.bits.Len()+wire.StepBits > min(x.budget/2, x.room) {
			break
		}
		predictable := n.predictor == anyPlayer || n.predictor == c.seat.Player
		wire.Event{Kind: uint32(n.kind.index), Age: x.tick - n.tick, Source: uint32(n.source), Predictable: predictable}.Write(&x.out.Writer)
		x.out.Append(&n.bits)
	}
	x.out.EndEvents()
	c.mail.next, c.mail.backlog = o.oldest+uint32(i), i < o.Len()
}
