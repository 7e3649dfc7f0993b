package sessioncore

import (
	"math/bits"

	"github.com/tickhall/tickhall/sessioncore/internal/delta"
)

// longSpan is how many snapshots the third base should lie behind the first. Farther back gives a truer slope for
// straight flight, and says less about a curve.
const longSpan = 4

// baseFinder picks the acknowledged rows that each entity of one snapshot is coded against.
type baseFinder struct {
	conn     *conn
	tick     uint32
	window   uint32
	sequence uint32 // the connection's, before this snapshot
	acked    uint64

	// The last choice, which holds for every entity whose mask has the same relevant bits. At first no mask has.
	known, relevant uint64
	ages            delta.Ages
	newest          uint32
}

func (f *baseFinder) start(c *conn) {
	*f = baseFinder{conn: c, tick: c.server.now.Number, window: c.server.terms.Window, sequence: c.sequence, acked: c.acked, known: 1}
}

// usual reports whether v has the bases that were last chosen, as most have.
func (f *baseFinder) usual(v *view) bool {
	return v.sent<<(f.sequence-v.sequence)&f.relevant == f.known
}

// of returns the ages of v's bases, and the newest tick at which the client is known to have the entity, or 0.
func (f *baseFinder) of(v *view) (ages delta.Ages, acked uint32) {
	if known := v.sent << (f.sequence - v.sequence) & f.acked; known != 0 {
		if !f.usual(v) {
			f.choose(known)
		}
		return f.ages, f.newest
	}
	if age := f.tick - v.acked; v.acked != 0 && age <= f.window {
		ages = delta.Ages(age)
	}
	return ages, v.acked
}

// choose takes the two newest ticks in a mask of datagrams, and a third that lies well behind them.
func (f *baseFinder) choose(known uint64) {
	f.ages, f.relevant, f.known = 0, f.acked, known
	f.newest = f.conn.tickOf(f.sequence - uint32(bits.TrailingZeros64(known)))
	chosen, oldEnough := 0, uint32(1)
	for rest := known; rest != 0; rest &= rest - 1 {
		age := f.tick - f.conn.tickOf(f.sequence-uint32(bits.TrailingZeros64(rest)))
		if age > f.window {
			return
		}
		if age < oldEnough {
			continue
		}
		f.ages, oldEnough = f.ages.With(chosen, age), age+1
		switch chosen++; chosen {
		case 2:
			oldEnough = max(oldEnough, f.ages.At(0)+longSpan*f.conn.interval())
		case 3:
			f.relevant &= rest ^ (rest - 1)
			f.known &= f.relevant
			return
		}
	}
}
