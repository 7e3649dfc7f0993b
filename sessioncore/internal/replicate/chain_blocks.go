package replicate

import (
	"slices"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

const (
	// maxRest is for how many snapshots a member may stay unchanged. Then it is released, so that an idle entity costs nothing.
	maxRest = 32
	// maxGroups is how many different sets of a class's members a connection's are compared with.
	maxGroups = 8
)

// memberRecord is an entity's record in this snapshot, for every connection that has had it for codec2.MaxDepth.
type memberRecord struct {
	codec2.Record
	entity *store.Entity
}

// section is what one snapshot says of some members of a class.
type section struct {
	members []member
	blocks  []bitio.Writer
	// next are the members afterwards, and left the places in members of those that are no longer among them.
	next []member
	left []int
}

// planSections codes this snapshot's blocks, each once. It changes no connection's books.
func (r *Replicator) planSections(recipients []recipient) {
	r.sections = r.sections[:0]
	for class := range r.classes {
		groups := len(r.sections)
		for _, to := range recipients {
			if !to.conn.chain.running {
				continue
			}
			own := &to.conn.chain.classes[class]
			own.section = findSection(r.sections[groups:min(groups+maxGroups, len(r.sections))], own.members)
			if own.section == nil && len(own.members) > 0 {
				own.section, own.own.members = &own.own, own.members
				r.sections = append(r.sections, own.section)
			}
		}
	}
	if len(r.sections) > 0 {
		r.share(len(r.memberships), (*worker).encodeMembers)
		r.share(len(r.sections), (*worker).encodeSections)
	}
}

func findSection(sections []*section, members []member) *section {
	for _, s := range sections {
		if bytesOf(s.members) == bytesOf(members) {
			return s
		}
	}
	return nil
}

// bytesOf is for comparing, which is many times quicker on memory than field by field. A member has no padding.
func bytesOf(members []member) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(members))), len(members)*int(unsafe.Sizeof(member{})))
}

// encodeMembers codes the entities in some slots that any connection has as a member.
func (w *worker) encodeMembers(from, to int) {
	r := w.replicator
	for slot := from; slot < to; slot++ {
		if r.memberships[slot] > 0 {
			record := &r.memberRecords[slot]
			w.encodeMember(&record.Record, record.entity, codec2.MaxDepth)
		}
	}
}

func (w *worker) encodeMember(into *codec2.Record, e *store.Entity, depth int) {
	r := w.replicator
	interval, unchanged := r.terms.SendInterval, r.tick-r.states[e.Slot()].changedAt[schema.Everyone]
	if unchanged > codec2.MaxDepth*interval {
		into.Tokens, into.Fate, into.Phase = into.Tokens[:0], codec2.Steady, codec2.Rested
		return
	}
	past := codec2.Past{Depth: depth}
	for i := range depth {
		past.Rows[i] = e.History().At(r.tick - min(r.tick, uint32(i+1)*interval))
		if past.Rows[i] == nil {
			return // it is too young for any connection to have had it so long
		}
	}
	w.coder.Encode(into, e.Layout().CellsFor(schema.Everyone), e.Row(), &past)
}

func (w *worker) encodeSections(from, to int) {
	for _, s := range w.replicator.sections[from:to] {
		w.encodeSection(s)
	}
}

func (w *worker) encodeSection(s *section) {
	records := w.replicator.memberRecords
	s.blocks, s.next, s.left = s.blocks[:0], s.next[:0], s.left[:0]
	w.block.Reset()
	for i, m := range s.members {
		fate, record := m.fate, &records[m.slot].Record
		if fate == codec2.Steady {
			if m.depth < codec2.MaxDepth {
				record = &w.young
				w.encodeMember(record, records[m.slot].entity, int(m.depth))
			}
			fate = record.Fate
			m.rested++
			if record.Phase != codec2.Rested {
				m.rested = 0
			} else if m.rested > maxRest {
				fate = codec2.Released
			}
		}
		w.block.Put(fate.Token(m.phase))
		if fate < codec2.Released {
			w.block.Put(record.Tokens...)
			s.next = append(s.next, member{id: m.id, slot: m.slot, depth: min(m.depth+1, codec2.MaxDepth), phase: record.Phase, rested: m.rested})
		} else {
			s.left = append(s.left, i)
		}
		if w.block.Len() >= codec2.BlockBits || i == len(s.members)-1 {
			s.blocks = slices.Grow(s.blocks, 1)[:len(s.blocks)+1]
			block := &s.blocks[len(s.blocks)-1]
			block.Reset()
			w.block.End(block)
			w.block.Reset()
		}
	}
}

// writeMembers follows the own lane of a snapshot that goes on with a chain. It sends all of the members, or else
// releases them all, so that they compete for the room as any view does.
func (b *snapshotBuilder) writeMembers() {
	c := b.conn
	if !c.chain.running || !b.blocksFit() {
		c.releaseMembers()
		return
	}
	for i := range c.chain.classes {
		for j := range c.chain.classes[i].blocks() {
			block := &c.chain.classes[i].section.blocks[j]
			if b.out.Len()+block.Len() > datagramBits-codec1.StepBits {
				b.out.Bool(false)
				b.nextDatagram()
				b.out.NoEvents()
				b.out.EndOwnLane()
			}
			b.out.Bool(true)
			b.out.Append(block)
		}
	}
	for i := range c.chain.classes {
		if class := &c.chain.classes[i]; class.section != nil {
			c.advanceMembers(class)
		}
	}
	c.chain.closed, b.covers = c.chain.closed[:0], true
}

func (m *classMembers) blocks() []bitio.Writer {
	if m.section == nil {
		return nil
	}
	return m.section.blocks
}

func (b *snapshotBuilder) blocksFit() bool {
	const headerBits = 64
	part, length, room := b.header.Part, b.out.Len(), b.budget-b.out.Len()-codec1.StepBits
	for i := range b.conn.chain.classes {
		for _, block := range b.conn.chain.classes[i].blocks() {
			if length+block.Len() > datagramBits-codec1.StepBits {
				part, length, room = part+1, headerBits, room-headerBits
			}
			length, room = length+1+block.Len(), room-1-block.Len()
		}
	}
	return room >= 0 && part < b.maxParts
}
