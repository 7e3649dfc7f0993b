package replicate

import (
	"slices"

	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// stream is what one client knows of one collection.
//
// A short patch goes as a record does: in every snapshot, from the content that the client has acknowledged to the
// present one. A longer one is a transfer: it stays as it was made, each block goes once unless it is lost, and later
// changes wait for its end. A stream whose client is up to date is in no list that a snapshot reads.
type stream struct {
	view  *view // nil once closed
	index int   // among the collections of the class
	awake bool

	base         *rope.Node // what the client is known to have
	baseTick     uint32     // a tick at which that was the content, or 0
	unacked      []sentPatch
	transfer     *transfer
	waitingSince uint32
}

// sentPatch is a short patch on its way.
type sentPatch struct {
	sequence, tick uint32
	content        *rope.Node
}

// transfer is a patch that takes several pieces.
type transfer struct {
	tick    uint32
	content *rope.Node
	patch   []byte
	unsent  []byteRange
	unacked []sentRange
}

// byteRange starts at a block, and ends at one or with its patch.
type byteRange struct{ from, to int }

type sentRange struct {
	byteRange
	sequence, tick uint32
}

// streams are a connection's.
type streams struct {
	byView   map[*view][]*stream // by the collection's index, as far as the view's audience knows them
	awake    []*stream
	skipTick uint32 // of the last snapshot for which the link had no budget
}

func (s *stream) field() *schema.Collection { return s.view.entity.Layout().Collections[s.index] }
func (s *stream) current() store.Version    { return s.view.entity.Collection(s.index).Current() }

// openStreams starts a new view's streams. The client keeps its items when only the view's audience or lane changes,
// so the streams of the view that it replaces, which may be nil, go on. In any other, the client is taken to have none.
func (c *Conn) openStreams(v, replaced *view) {
	if c.streams.byView == nil {
		c.streams.byView = map[*view][]*stream{}
	}
	inherited := c.streams.byView[replaced]
	c.closeStreams(replaced)
	for i, field := range v.entity.Layout().Collections {
		if field.Audience > v.audience {
			break
		}
		s := &stream{index: i}
		if i < len(inherited) {
			s = inherited[i]
		}
		s.view = v
		c.streams.byView[v] = append(c.streams.byView[v], s)
		if i >= len(inherited) && s.current().Root != nil {
			s.wake(0)
		}
	}
}

func (c *Conn) closeStreams(v *view) {
	for _, s := range c.streams.byView[v] {
		s.view = nil
	}
	delete(c.streams.byView, v)
}

func (r *observer) CollectionChanged(e *store.Entity, index int) {
	for _, v := range r.viewsOf[e.Slot()] {
		if known := v.conn.streams.byView[v]; index < len(known) && !known[index].awake {
			known[index].wake(r.tick - 1)
		}
	}
}

func (s *stream) wake(baseTick uint32) {
	c := s.view.conn
	s.awake, s.baseTick, s.waitingSince = true, baseTick, c.replicator.tick-1
	c.streams.awake = append(c.streams.awake, s)
}

// settleStreams takes in the acknowledgements, and lets the streams sleep whose client is up to date.
func (c *Conn) settleStreams() {
	c.streams.awake = slices.DeleteFunc(c.streams.awake, func(s *stream) bool {
		if s.view == nil {
			return true
		}
		s.settle(&c.acks)
		if s.transfer == nil && s.baseTick >= s.current().Tick {
			s.awake, s.unacked = false, nil
		}
		return !s.awake
	})
}

func (s *stream) settle(acks *ackWindow) {
	s.unacked = slices.DeleteFunc(s.unacked, func(sent sentPatch) bool {
		if acks.arrived(sent.sequence) && sent.tick > s.baseTick {
			s.base, s.baseTick = sent.content, sent.tick
		}
		return acks.arrived(sent.sequence) || acks.lost(sent.sequence, sent.tick)
	})
	t := s.transfer
	if t == nil {
		return
	}
	t.unacked = slices.DeleteFunc(t.unacked, func(sent sentRange) bool {
		lost := acks.lost(sent.sequence, sent.tick)
		if lost {
			t.unsent = append(t.unsent, sent.byteRange)
		}
		return lost || acks.arrived(sent.sequence)
	})
	if len(t.unsent)+len(t.unacked) == 0 {
		s.base, s.baseTick, s.transfer = t.content, t.tick, nil
	}
}

// piece returns the head of a piece of the stream's patch of some tick.
func (s *stream) piece(tick uint32) codec1.Piece {
	p := codec1.Piece{Entity: uint32(s.view.id), Collection: uint32(s.index)}
	if s.base != nil {
		p.BaseAge = tick - s.baseTick
	}
	return p
}

// addToBaseline puts those of a view's collections in a baseline whose items fit its room in bits, which they then lessen.
func (c *Conn) addToBaseline(entity *corev1.Entity, v *view, room *int) {
	r := c.replicator
	for _, s := range c.streams.byView[v] {
		content := s.current().Root
		bits := content.Len() * s.field().ItemBits
		if bits == 0 || bits > *room {
			continue
		}
		patch := r.coder.EncodePatch(s.field(), nil, content)
		entity.Collections = append(entity.Collections, &corev1.Patch{Collection: uint32(s.index), Tick: r.tick, Edits: patch})
		s.base, s.baseTick = content, r.tick
		*room -= bits
	}
}
