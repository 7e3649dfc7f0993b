package sessioncore

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// chain is a client's half of protocol 2's: the entities that the blocks of a snapshot speak of, without naming them.
type chain struct {
	tick uint32 // of the newest snapshot of which a datagram was applied
	// members are that snapshot's, by class and then by id. Its blocks have covered the first done of them.
	members []member
	done    int
	// next has those that stay or have joined, so far.
	next []member

	// The datagram being read covers the members up to reading, and adds these.
	reading int
	added   []member
	decoder codec2.Decoder
	coder   codec2.Coder
}

type member struct {
	id    EntityID
	class *class
	depth int
	phase codec2.Phase
}

// beginDatagram returns the members that a datagram's blocks go through.
func (ch *chain) beginDatagram(tick uint32) []member {
	ch.reading, ch.added = 0, ch.added[:0]
	if tick == ch.tick {
		return ch.members[ch.done:]
	}
	slices.SortFunc(ch.next, func(a, b member) int {
		return cmp.Or(cmp.Compare(a.class.index, b.class.index), cmp.Compare(a.id, b.id))
	})
	// Only a hostile server repeats one.
	ch.next = slices.CompactFunc(ch.next, func(a, b member) bool { return a.id == b.id })
	return ch.next
}

// endDatagram is for one that has been read whole. One that is not linked begins a new chain.
func (ch *chain) endDatagram(tick uint32, linked bool) {
	if tick != ch.tick {
		ch.tick, ch.members, ch.next, ch.done = tick, ch.next, ch.members[:0], 0
	}
	if !linked {
		ch.members, ch.next, ch.done = ch.members[:0], ch.next[:0], 0
	}
	ch.done += ch.reading
	ch.next = append(ch.next, ch.added...)
}

// join is for an entity that has a record in the rest lane. What a client has of a collection still goes by acknowledgements.
func (ch *chain) join(id EntityID, class *class) {
	if class.layout.Collections == nil {
		ch.added = append(ch.added, member{id, class, 1, codec2.Joined})
	}
}

// readBlocks reads those that follow the own lane of a linked datagram.
func (c *Client) readBlocks(members []member, tick uint32) {
	ch, r := &c.inbox.chain, &c.inbox.reader.Reader
	for r.Bool() {
		if ch.reading == len(members) {
			r.Fail()
			return
		}
		ch.decoder.Begin(r)
		class := members[ch.reading].class
		for more := true; more && !ch.decoder.Failed(); {
			c.readMember(members[ch.reading], tick)
			ch.reading++
			more = ch.reading < len(members) && members[ch.reading].class == class && ch.decoder.Len() < codec2.BlockBits
		}
		ch.decoder.End(r)
	}
}

func (c *Client) readMember(m member, tick uint32) {
	in, ch := &c.inbox, &c.inbox.chain
	fate := ch.decoder.Fate(m.phase)
	switch fate {
	case codec2.Released:
		return
	case codec2.LeftView:
		in.changes = append(in.changes, change{id: m.id, removal: LeftView})
		return
	case codec2.Destroyed:
		in.changes = append(in.changes, change{id: m.id, removal: Destroyed})
		return
	}
	known, past := c.findReplica(m.id), codec2.Past{Depth: m.depth}
	for i := range m.depth {
		if known != nil && known.class == m.class {
			past.Rows[i] = known.confirmed.At(tick - min(tick, uint32(i+1)*c.sim.terms.SendInterval))
		}
		if past.Rows[i] == nil {
			ch.decoder.Fail()
			return
		}
	}
	start, cells := len(in.cells), m.class.layout.CellsFor(schema.Everyone)
	in.cells = append(in.cells, m.class.layout.Zero...)
	row := in.cells[start:][:len(cells)]
	ch.coder.Decode(&ch.decoder, fate, cells, row, &past, c.counters.classes[m.class.index])
	m.depth, m.phase = min(m.depth+1, codec2.MaxDepth), codec2.PhaseOf(row, &past)
	ch.added = append(ch.added, m)
	if m.phase == codec2.Rested {
		in.cells = in.cells[:start]
	} else {
		in.changes = append(in.changes, change{id: m.id, class: m.class, row: start})
	}
}
