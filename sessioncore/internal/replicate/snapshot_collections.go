package replicate

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
)

// Collections go last in a snapshot, in the room that entities have left.
const (
	// leastShare of the budget is kept for collections that wait, so that a crowd cannot starve them.
	leastShare = 1.0 / 8
	// mostShare leaves the rest unused, because a link that is kept full skips snapshots.
	mostShare = 1.0 / 2
	// shareRecovery is how long the share takes to rise from the least to the most, once the link has skipped one.
	shareRecovery = 3 * time.Second
	// leastRoom holds any piece of one block.
	leastRoom = 72 * 8
	// maxShortPatch is the most bits in a patch that goes whole, which leaves room for a datagram's header.
	maxShortPatch = 1000 * 8
	// maxExtraDatagrams is the most that a snapshot adds for collections.
	maxExtraDatagrams = 4
	// ackSpan is how many datagrams one upload can acknowledge.
	ackSpan = 32
	// transferTurn is how often, in snapshots, transfers go before short patches, which could otherwise starve them.
	transferTurn = 4
)

// pieceState is the part of a snapshot that holds collections.
type pieceState struct {
	reserved int // of the budget, in bits
	room     int // the bits that are left
	lastPart uint32
	head     bitio.Writer // for measuring
	// patches are those of this tick, by their two contents. Clients that have the same content share the work.
	patches map[[2]*rope.Node][]byte
}

// reserveForCollections takes their least share out of the budget, if any of them has something to send.
func (b *snapshotBuilder) reserveForCollections(budgetBits int) {
	b.conn.settleStreams()
	b.pieces.reserved = 0
	hasNews := func(s *stream) bool { return s.transfer == nil || len(s.transfer.unsent) > 0 }
	if slices.ContainsFunc(b.conn.streams.awake, hasNews) {
		b.pieces.reserved = max(leastRoom, int(leastShare*float64(budgetBits)))
		b.budget -= b.pieces.reserved
	}
}

// writeCollections follows the end of the snapshot's last datagram. The datagrams that it adds are none of those that
// make the snapshot whole, so the loss of one delays no entity.
func (b *snapshotBuilder) writeCollections(budgetBits int) {
	c, p := b.conn, &b.pieces
	if p.reserved == 0 {
		return
	}
	share := mostShare
	if c.streams.skipTick != 0 {
		recovered := float64(b.tick-c.streams.skipTick) / float64(b.replicator.ticksIn(shareRecovery))
		share = min(mostShare, leastShare+(mostShare-leastShare)*recovered)
	}
	p.room = max(p.reserved, min(int(share*float64(budgetBits)), b.budget+p.reserved-b.out.Len()))
	// A client with slow frames acknowledges several snapshots at once.
	parts := min(b.maxParts, uint32(ackSpan/(1+c.FrameWait()/float64(c.interval))))
	p.lastPart = min(max(parts, b.header.Part+2)-1, b.header.Part+maxExtraDatagrams, codec1.MaxParts-1)

	// Each gets its turn, and the player's own are a second ahead in the line.
	turn := func(s *stream) uint32 { return s.waitingSince + uint32(s.view.lane)*b.replicator.terms.TickRate }
	slices.SortStableFunc(c.streams.awake, func(x, y *stream) int { return cmp.Compare(turn(x), turn(y)) })
	longest := min(p.room, maxShortPatch)
	if b.tick/c.interval%transferTurn == 0 {
		b.writeTransfers()
	}
	b.writeShortPatches(longest)
	b.writeTransfers()
}

// writeShortPatches sends the patches of up to so many bits, and starts a transfer for each longer one.
func (b *snapshotBuilder) writeShortPatches(longest int) {
	awake := b.conn.streams.awake
	backlog := firstBacklog(awake)
	for _, s := range awake {
		v, content := s.view, s.current().Root
		if s.transfer != nil || v.ackedTick == 0 && v.sent == 0 {
			continue
		}
		// A world of large collections is coded no faster than it is sent.
		large := s.base == nil && content.Len()*s.field().ItemBits > maxShortPatch
		if large && (backlog > b.pieces.room || v.ackedTick == 0) {
			continue
		}
		piece := s.piece(b.tick)
		piece.Data = b.patch(s, content)
		bits := b.headBits(&piece) + 8*len(piece.Data)
		if bits > longest {
			backlog += b.beginTransfer(s, content, piece.Data)
			continue
		}
		if b.roomFor(bits) < bits {
			return
		}
		b.writePiece(s, &piece)
		// A client drops the piece of an entity that it lacks, and acknowledges the datagram all the same.
		if v.ackedTick != 0 || v.sequence == b.header.Sequence {
			s.unacked = append(s.unacked, sentPatch{b.header.Sequence, b.tick, content})
		}
	}
}

// firstBacklog returns the bits that are unsent in the transfers to a client that has no items yet.
func firstBacklog(awake []*stream) (bits int) {
	for _, s := range awake {
		if s.transfer != nil && s.base == nil {
			for _, unsent := range s.transfer.unsent {
				bits += 8 * (unsent.to - unsent.from)
			}
		}
	}
	return bits
}

// beginTransfer returns what it adds to firstBacklog. It waits until the client is known to have the entity.
func (b *snapshotBuilder) beginTransfer(s *stream, content *rope.Node, patch []byte) (bits int) {
	if s.view.ackedTick == 0 {
		return 0
	}
	s.transfer = &transfer{tick: b.tick, content: content, patch: patch, unsent: []byteRange{{0, len(patch)}}}
	s.unacked = nil // the base must stay as it is
	return firstBacklog([]*stream{s})
}

func (b *snapshotBuilder) patch(s *stream, content *rope.Node) []byte {
	p, key := &b.pieces, [2]*rope.Node{s.base, content}
	if p.patches == nil {
		p.patches = map[[2]*rope.Node][]byte{}
	}
	if p.patches[key] == nil {
		p.patches[key] = b.replicator.coder.EncodePatch(s.field(), s.base, content)
	}
	return p.patches[key]
}

func (b *snapshotBuilder) writeTransfers() {
	for _, s := range b.conn.streams.awake {
		for s.transfer != nil && len(s.transfer.unsent) > 0 {
			written := b.writeBlocks(s)
			if !written {
				return
			}
		}
	}
}

// writeBlocks sends as many of a transfer's next blocks as fit in one datagram.
func (b *snapshotBuilder) writeBlocks(s *stream) (written bool) {
	t := s.transfer
	next, piece := &t.unsent[0], s.piece(t.tick)
	piece.Total, piece.Age, piece.FirstBlock = uint32(len(t.patch)), b.tick-t.tick, uint32(next.from/codec1.BlockBytes)
	piece.Data = t.patch[next.from:min(next.to, next.from+codec1.MaxDatagramBytes)]
	head := b.headBits(&piece)
	least := head + 8*min(len(piece.Data), codec1.BlockBytes)
	room := b.roomFor(least)
	if room < least {
		return false
	}
	if fitting := (room - head) / 8; fitting < len(piece.Data) {
		piece.Data = piece.Data[:fitting/codec1.BlockBytes*codec1.BlockBytes]
	}
	b.writePiece(s, &piece)
	sent := byteRange{next.from, next.from + len(piece.Data)}
	t.unacked = append(t.unacked, sentRange{sent, b.header.Sequence, b.tick})
	next.from = sent.to
	if next.from == next.to {
		t.unsent = t.unsent[1:]
	}
	return true
}

func (b *snapshotBuilder) headBits(piece *codec1.Piece) int {
	b.pieces.head.Reset()
	piece.WriteHead(&b.pieces.head)
	return b.pieces.head.Len()
}

// roomFor returns the bits that the next piece may take. It starts another datagram if that makes room for so many.
func (b *snapshotBuilder) roomFor(bits int) int {
	p := &b.pieces
	if bits <= p.room && b.out.Len()+bits > datagramBits && b.header.Part < p.lastPart {
		b.flush()
		b.header.Part++
		b.beginDatagram()
		b.out.NoEvents()
		b.out.End(false, false)
		// The piece goes even if the header leaves it too little, or the longest patch would never go.
		p.room = max(bits, p.room-b.out.Len())
	}
	return min(p.room, datagramBits-b.out.Len())
}

func (b *snapshotBuilder) writePiece(s *stream, piece *codec1.Piece) {
	before := b.out.Len()
	b.out.Piece(piece)
	b.pieces.room -= b.out.Len() - before
	s.waitingSince = b.tick
}
