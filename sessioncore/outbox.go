package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/delta"
	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// maxOutbox is the most events that wait for one player. Past it the oldest go, and the player is told.
const maxOutbox = 1024

const anyPlayer = ^PlayerID(0)

// notice is an event that was raised, encoded once for all who get it.
type notice struct {
	kind      *eventType
	tick      uint32
	source    EntityID
	predictor PlayerID // who may have raised it too: none, one, or anyPlayer
	row       schema.Row
	bits      bitio.Writer
	holders   int
}

// outbox holds the events that a player has yet to acknowledge. Each player's are numbered apart, so the numbers
// say nothing of what others get.
type outbox struct {
	fifo.Queue[*notice]
	oldest        uint32 // the number of the first
	timelineStart uint32 // the number of the first that was raised after the last recovery
}

func (o *outbox) next() uint32 { return o.oldest + uint32(o.Len()) }

func (o *outbox) add(s *Server, n *notice) {
	if n.holders++; o.Len() == maxOutbox {
		o.acknowledge(s, o.oldest+1)
	}
	o.Push(n)
}

// acknowledge forgets the events before next.
func (o *outbox) acknowledge(s *Server, next uint32) {
	for ; o.oldest != next; o.oldest++ {
		s.releaseNotice(o.Pop())
	}
}

func (s *Server) newNotice(kind *eventType, row schema.Row, tick uint32, source EntityID, predictor PlayerID) *notice {
	n := s.spareEvents.Get()
	*n = notice{kind: kind, tick: tick, source: source, predictor: predictor, row: append(n.row[:0], row...), bits: n.bits, holders: 1}
	n.bits.Reset()
	s.sender.coder.Encode(&n.bits, kind.layout.Cells[:kind.layout.Ends[schema.Everyone]], row, noBase(kind.layout))
	return n
}

func (s *Server) releaseNotice(n *notice) {
	if n.holders--; n.holders == 0 {
		s.spareEvents.Put(n)
	}
}

func (s *Server) post(kind *eventType, row schema.Row, to Recipients, predictable bool) {
	n, source := s.newNotice(kind, row, s.now.Number, to.source, 0), s.find(to.source)
	if source != nil {
		source.noteViews()
	}
	if source != nil && predictable {
		n.predictor = [...]PlayerID{ByOwner: source.owner(), ByEveryone: anyPlayer, ByNobody: 0}[source.class.prediction]
	}
	for _, seat := range s.seats {
		if seat.status() != StatusExpected && to.include(s, seat, source) {
			seat.outbox.add(s, n)
		}
	}
	s.releaseNotice(n)
}

func noBase(layout *schema.Layout) *delta.Bases {
	return &delta.Bases{Rows: [3]schema.Row{layout.Zero}}
}
