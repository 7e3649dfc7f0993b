package sessioncore

import (
	"cmp"
	"math"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/delta"
	"github.com/tickhall/tickhall/sessioncore/internal/wire"
)

// crowd is a connection's state when it has more to send than its budget takes.
type crowd struct {
	choosy   bool // this snapshot takes only the chosen views
	crowded  bool // the last one could not take all
	overhead int  // a running guess at the bits that go with each record
	raised   bool // on this snapshot
}

// overflowed notes that a record did not fit. Chosen records go out by id, so a guess that stayed too low would
// starve the high ids: it rises fast and falls slowly.
func (c *crowd) overflowed() {
	if c.crowded = true; !c.raised {
		c.overhead, c.raised = min(c.overhead+4, wire.StepBits), true
	}
}

type candidate struct {
	view     *view
	ages     delta.Ages
	priority float64
}

// choose marks the views that go in a crowded snapshot. A view's priority grows with each tick that it waits, so
// every entity gets its turn.
func (x *sender) choose() {
	crowd := &x.conn.crowd
	if crowd.choosy, crowd.raised = crowd.crowded, false; !crowd.choosy {
		return
	}
	x.ranked = x.ranked[:0]
	for _, v := range x.conn.lanes[restLane] {
		var ages delta.Ages
		ages, v.acked = x.bases.of(v)
		switch e := v.entity; {
		case e == nil && v.removal != notRemoved && v.acked == 0:
			x.ranked = append(x.ranked, candidate{v, ages, math.Inf(1)})
		case e != nil && (v.acked == 0 || e.changed[v.audience] > v.acked):
			x.ranked = append(x.ranked, candidate{v, ages, float64(x.tick-v.waiting) * e.class.priority})
		}
		v.chosen = false
	}
	slices.SortFunc(x.ranked, func(a, b candidate) int {
		if a.priority != b.priority {
			return cmp.Compare(b.priority, a.priority)
		}
		return cmp.Compare(a.view.id, b.view.id)
	})
	crowd.overhead = max(crowd.overhead-1, 2)
	parts := max(1, int(x.maxParts)-int(x.header.Part))
	room := min(x.budget, parts*wire.MaxBytes*8) - x.out.Len() - parts*wire.StepBits
	for i, c := range x.ranked {
		if room -= crowd.overhead; c.view.entity != nil {
			room -= x.encode(c.view, c.ages).bits.Len()
		}
		if room < 0 && i > 0 {
			return
		}
		c.view.chosen = true
	}
	crowd.crowded = false
}
