package replicate

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// While a connection of protocol 2 loses nothing, its datagrams form a chain: a client applies one only if it has applied
// the one before. Whatever was sent then counts as received, and a view that has had a record needs no more books. It is a
// member of the chain, and is in no lane. When the chain ends, each member gets back the books that it would have had.

const (
	// A loss stalls the world for a round trip. So after one, the link must be clean for firstQuiet before the next
	// chain, and for twice as long after each further chain that a loss ends.
	firstQuiet, longestQuiet = 20 * time.Second, 20 * time.Minute
	// trial is how many datagrams must arrive before a connection's first chain. Few lossy links pass it.
	trial = 45
	// crowdedPause is the wait after a snapshot that could not take all.
	crowdedPause = time.Second
	// maxUnacknowledged ends a chain while the 64 datagrams of the acknowledgement window still hold one that arrived.
	maxUnacknowledged = 40
)

// chain is a connection's.
type chain struct {
	// running means that the last snapshot, that of lastTick, was part of the chain that began with the datagram first.
	running         bool
	first, lastTick uint32
	// covered has a bit for each recent datagram, counting back from the last: whoever applied it has every member's
	// row of its tick.
	covered uint64

	classes []classMembers
	closed  []closedMember
	joining []*view // in this snapshot, by id

	// No chain begins before resumeTick. quiet is the ticks that the last loss has added to that.
	resumeTick, quiet uint32
	// checked is the last datagram that is known to have arrived or not, or to have left before the client was listening.
	checked uint32
	// proven counts those that have arrived, up to trial.
	proven int
}

// classMembers are those of one class, by id.
type classMembers struct {
	members []member
	views   []*view
	// section is what this snapshot says of them. It is own, unless another connection has the same members.
	section *section
	own     section
}

// member is all that a block depends on, so that connections can compare theirs.
type member struct {
	id    store.ID
	slot  int32
	depth uint8
	phase codec2.Phase
	// fate is set ahead for one whose view has closed, and is otherwise Steady.
	fate codec2.Fate
	// rested counts the snapshots since it last changed.
	rested uint8
}

type closedMember struct {
	member *member
	view   *view
}

// noteAcknowledgement looks for a loss among what an upload has acknowledged.
func (c *Conn) noteAcknowledgement(broken bool) {
	ch, now := &c.chain, c.replicator.tick
	for ; ch.checked < c.acks.newestAcked; ch.checked++ {
		broken, ch.proven = broken || !c.acks.arrived(ch.checked+1), min(ch.proven+1, trial)
	}
	if !broken {
		return
	}
	if ch.running || ch.quiet == 0 {
		ch.quiet = min(max(2*ch.quiet, c.replicator.ticksIn(firstQuiet)), c.replicator.ticksIn(longestQuiet))
	}
	ch.resumeTick = now + ch.quiet
	c.endChain()
}

// mayChain reports whether this tick's snapshot is to be part of a chain.
func (c *Conn) mayChain() bool {
	r := c.replicator
	if c.priority.overBudget {
		c.chain.resumeTick = max(c.chain.resumeTick, r.tick+r.ticksIn(crowdedPause))
	}
	return c.protocol >= 2 && c.state == live && c.chain.proven == trial && r.tick >= c.chain.resumeTick &&
		codec2.MaxDepth*c.interval <= r.terms.Window && c.acks.sequence-c.acks.newestAcked <= maxUnacknowledged
}

// prepareChain ends a chain that this tick's snapshot cannot go on with, and settles the fates of closed members.
func (c *Conn) prepareChain() {
	ch := &c.chain
	if !c.mayChain() || c.replicator.tick != ch.lastTick+c.interval {
		c.endChain()
	}
	for _, closed := range ch.closed {
		closed.member.fate = [...]codec2.Fate{notRemoved: codec2.Released, leftView: codec2.LeftView, destroyed: codec2.Destroyed}[closed.view.removal]
	}
}

func (c *Conn) endChain() {
	c.releaseMembers()
	c.chain.running = false
}

// releaseMembers empties the chain, as a snapshot with no blocks does at the client.
func (c *Conn) releaseMembers() {
	for i := range c.chain.classes {
		class := &c.chain.classes[i]
		for j, v := range class.views {
			if class.members[j].fate == codec2.Steady {
				c.release(v)
			}
		}
		class.members, class.views = class.members[:0], class.views[:0]
	}
	c.chain.closed = c.chain.closed[:0]
}

// release returns a member to its lane.
func (c *Conn) release(v *view) {
	since := c.acks.sequence - v.sequence
	v.sent = v.sent<<since | c.chain.covered&(1<<min(since, 64)-1)
	v.sequence, v.member, v.waitingSince = c.acks.sequence, false, c.replicator.tick-1
	c.replicator.memberships[v.slot]--
	c.woken = append(c.woken, v)
}

// closeMember is for a view that is about to close. The next block says why.
func (c *Conn) closeMember(v *view) {
	members := c.chain.classes[v.entity.Class()].members
	i, _ := slices.BinarySearchFunc(members, v.id, func(m member, id store.ID) int { return cmp.Compare(m.id, id) })
	members[i].fate = codec2.Released
	c.chain.closed = append(c.chain.closed, closedMember{&members[i], v})
	c.release(v)
}

// advanceMembers follows a section that has been sent.
func (c *Conn) advanceMembers(class *classMembers) {
	left := class.section.left
	for n, i := range left {
		if v := class.views[i]; class.members[i].fate == codec2.Steady {
			c.release(v)
		} else if v.removal != notRemoved {
			v.sentIn(c.acks.sequence + 1)
		}
		end := len(class.views)
		if n+1 < len(left) {
			end = left[n+1]
		}
		copy(class.views[i-n:], class.views[i+1:end])
	}
	class.views = class.views[:len(class.views)-len(left)]
	class.members = append(class.members[:0], class.section.next...)
}

// admitMembers ends a snapshot of a chain: the views that have had a record join it.
func (c *Conn) admitMembers() {
	ch, r := &c.chain, c.replicator
	if ch.classes == nil {
		ch.classes = make([]classMembers, len(r.classes))
	}
	for _, v := range ch.joining {
		class := &ch.classes[v.entity.Class()]
		class.members, class.views = append(class.members, member{}), append(class.views, nil)
	}
	// Each class is merged from the back.
	r.merging = slices.Grow(r.merging[:0], len(r.classes))[:len(r.classes)]
	for i := range ch.classes {
		r.merging[i] = mergeCursor{old: len(ch.classes[i].views), to: len(ch.classes[i].views)}
	}
	for _, v := range ch.joining {
		r.merging[v.entity.Class()].old--
	}
	for _, v := range slices.Backward(ch.joining) {
		class, at := &ch.classes[v.entity.Class()], &r.merging[v.entity.Class()]
		for ; at.old > 0 && class.members[at.old-1].id > v.id; at.old, at.to = at.old-1, at.to-1 {
			class.members[at.to-1], class.views[at.to-1] = class.members[at.old-1], class.views[at.old-1]
		}
		at.to--
		class.members[at.to], class.views[at.to] = member{id: v.id, slot: v.slot, depth: 1, phase: codec2.Joined}, v
		r.memberships[v.slot]++
		r.memberRecords[v.slot].entity = v.entity
	}
	ch.joining = ch.joining[:0]
}

// mergeCursor is how many of a class's earlier members have yet to be placed, and how many places are still to fill.
type mergeCursor struct{ old, to int }
