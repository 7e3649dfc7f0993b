package replicate

import (
	"cmp"
	"math"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
)

// priorityState is what a connection needs while it has more to send than its budget takes.
type priorityState struct {
	overBudget     bool // the last snapshot could not take all
	selectedOnly   bool // so this one takes only the selected views
	overhead       int  // a running estimate of the bits that go with each record
	overheadRaised bool // on this snapshot
}

// overflowed notes that a record did not fit. Selected records go out by id, so an estimate that stayed too low would
// starve the high ids: it rises fast and falls slowly. It can get large, as events that wait for a new entity take room in
// each datagram.
func (p *priorityState) overflowed() {
	p.overBudget = true
	if !p.overheadRaised {
		p.overhead = min(p.overhead+max(4, p.overhead/4), datagramBits)
		p.overheadRaised = true
	}
}

// namedPriority is above what waiting can earn.
const namedPriority = 1e15

type candidate struct {
	view     *view
	ages     codec1.Ages
	priority float64
}

// selectByPriority marks the views of the rest lane that go in this snapshot, if the last one was over its budget.
func (b *snapshotBuilder) selectByPriority() {
	p := &b.conn.priority
	p.selectedOnly, p.overheadRaised = p.overBudget, false
	if !p.selectedOnly {
		return
	}
	b.markNamedByEntities()
	b.rankCandidates()
	p.overhead = max(p.overhead-max(1, p.overhead/16), 2)
	parts := max(1, int(b.maxParts)-int(b.header.Part))
	room := min(b.budget, parts*datagramBits) - b.out.Len() - parts*codec1.StepBits
	for i, c := range b.candidates {
		room -= p.overhead
		if c.view.entity != nil {
			record := b.encode(c.view, c.ages)
			room -= record.bits.Len()
		}
		if room < 0 && i > 0 {
			return
		}
		c.view.selected = true
	}
	p.overBudget = false
}

// rankCandidates lists the views that have something to send, most urgent first. Removals lead, and then the new
// entities that something names. Any other record's priority grows with each tick that it waits, so each gets its turn.
func (b *snapshotBuilder) rankCandidates() {
	r := b.replicator
	b.candidates = b.candidates[:0]
	for _, v := range b.conn.lanes[restLane] {
		var ages codec1.Ages
		ages, v.ackedTick = b.bases.find(v)
		v.selected = false
		switch {
		case v.entity == nil && v.needsRemoval():
			b.candidates = append(b.candidates, candidate{v, ages, math.Inf(1)})
		case v.entity != nil && b.needsRecord(v):
			waited := float64(b.tick - v.waitingSince)
			priority := waited * r.classOf(v.entity).Priority
			if v.named {
				priority = namedPriority + waited
			}
			b.candidates = append(b.candidates, candidate{v, ages, priority})
		}
	}
	slices.SortFunc(b.candidates, func(x, y candidate) int {
		if x.priority != y.priority {
			return cmp.Compare(y.priority, x.priority)
		}
		return cmp.Compare(x.view.id, y.view.id)
	})
}
