package replicate

import (
	"math/bits"

	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
)

// longSpan is how many snapshots the third base should lie behind the first. Farther back gives a truer slope for
// straight flight, and says less about a curve.
const longSpan = 4

// baseFinder picks the acknowledged rows that each entity of one snapshot is coded against. Its masks have a bit for
// each datagram, counting back from sequence.
type baseFinder struct {
	conn     *Conn
	tick     uint32
	window   uint32
	sequence uint32 // the connection's, before this snapshot
	acked    uint64

	// The last choice. It holds for every view whose mask of datagrams equals pattern in the relevant bits.
	pattern, relevant uint64
	ages              codec1.Ages
	newestTick        uint32
}

func (f *baseFinder) start(c *Conn) {
	r := c.replicator
	*f = baseFinder{conn: c, tick: r.tick, window: r.terms.Window, sequence: c.acks.sequence, acked: c.acks.acked}
	f.pattern = 1 // with no relevant bit, no view matches this
}

// matchesLast reports whether v has the bases that were last chosen, as most have.
func (f *baseFinder) matchesLast(v *view) bool {
	return v.sent<<(f.sequence-v.sequence)&f.relevant == f.pattern
}

// find returns the ages of v's bases, and the newest tick at which the client is known to have the entity, or 0.
func (f *baseFinder) find(v *view) (ages codec1.Ages, ackedTick uint32) {
	if received := v.sent << (f.sequence - v.sequence) & f.acked; received != 0 {
		if !f.matchesLast(v) {
			f.choose(received)
		}
		return f.ages, f.newestTick
	}
	if age := f.tick - v.ackedTick; v.ackedTick != 0 && age <= f.window {
		ages = codec1.Ages(age)
	}
	return ages, v.ackedTick
}

// choose takes the two newest ticks in a mask of datagrams, and a third that lies well behind them.
func (f *baseFinder) choose(received uint64) {
	f.ages, f.relevant, f.pattern = 0, f.acked, received
	f.newestTick = f.newestTickIn(received)
	chosen, minAge := 0, uint32(1)
	for rest := received; rest != 0; rest &= rest - 1 {
		age := f.tick - f.newestTickIn(rest)
		if age > f.window {
			return
		}
		if age < minAge {
			continue
		}
		f.ages = f.ages.With(chosen, age)
		minAge = age + 1
		chosen++
		switch chosen {
		case 2:
			minAge = max(minAge, f.ages.At(0)+longSpan*f.conn.interval)
		case 3:
			f.relevant &= rest ^ (rest - 1) // older datagrams cannot change the choice
			f.pattern &= f.relevant
			return
		}
	}
}

func (f *baseFinder) newestTickIn(mask uint64) uint32 {
	return f.conn.acks.tickOf(f.sequence - uint32(bits.TrailingZeros64(mask)))
}
