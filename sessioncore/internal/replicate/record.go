package replicate

import (
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// record is an entity's row, coded against the bases of some ages. With no base it is a full record.
type record struct {
	ages codec1.Ages
	bits bitio.Writer
}

// encode returns v's record against the rows of the given ages, or a full record if that would be too long. It is
// valid until the next call.
func (b *snapshotBuilder) encode(v *view, ages codec1.Ages) *record {
	r, e, rec := b.replicator, v.entity, &b.ownerRecord
	if v.audience == schema.Everyone {
		state := &r.states[v.slot]
		rec = &state.record
		if state.recordTick == b.tick && rec.ages == ages {
			return rec
		}
		state.recordTick = b.tick
	}
	row, cells := e.Row(), e.Layout().CellsFor(v.audience)
	if ages != 0 {
		bases := codec1.Bases{Ages: ages}
		for i := range ages.Len() {
			bases.Rows[i] = e.History().At(b.tick - ages.At(i))
		}
		rec.ages = ages
		rec.bits.Reset()
		r.coder.Encode(&rec.bits, cells, row, &bases)
		if rec.bits.Len() <= codec1.MaxRecordBits {
			return rec
		}
	}
	rec.ages = 0
	rec.bits.Reset()
	codec1.BeginFullRecord(&rec.bits, e.Class(), v.audience == schema.Owner)
	r.coder.Encode(&rec.bits, cells, row, codec1.NoBase(e.Layout()))
	return rec
}

// prefetch brings what the rest lane's records are made from into the CPU's cache, for a client that sees its own part
// of the world. In these loops the CPU waits for many loads at once. While encoding, it would wait for each in turn.
func (b *snapshotBuilder) prefetch(ages codec1.Ages) {
	if len(b.conn.dynamicViews) == 0 {
		return
	}
	lane, states := b.conn.lanes[restLane], b.replicator.states
	var sum int32
	for _, v := range lane {
		if e := v.entity; e != nil {
			sum += int32(states[v.slot].recordTick) + int32(e.Class()) + int32(e.History().Len())
		}
	}
	for _, v := range lane {
		if e := v.entity; e != nil {
			sum += e.History().Prefetch(b.tick, b.tick-ages.At(0), b.tick-ages.At(1), b.tick-ages.At(2))
		}
	}
	b.prefetched = sum
}
