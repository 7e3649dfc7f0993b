package sessioncore

import (
	"slices"

	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// maxUnnamedBases is how many contents a client keeps beside the last that a patch started from. An acknowledgement
// counts only while its datagram is among the server's last 64, so no older one can become a base.
const maxUnnamedBases = 65

// incoming is what a client has received of one collection since its baseline.
type incoming struct {
	bases []receivedContent // by tick: what the next patch may start from
	tick  uint32            // of the newest patch that was applied

	// The patch that is arriving in pieces. It takes memory only for the blocks that have come.
	partial  codec1.Piece // the first of them
	partTick uint32
	blocks   map[uint32][]byte
}

type receivedContent struct {
	tick uint32
	root *rope.Node
}

// confirmRow takes the server's row for an entity, and with it the digest of each collection.
func (c *Client) confirmRow(record change, row schema.Row, tick uint32) *replica {
	r := c.confirm(record, row, tick)
	if r.class.layout.Collections == nil {
		return r
	}
	for i, field := range r.class.layout.Collections {
		r.entity.Collection(i).Confirm(tick, row[field.Cell], c.sim.terms.Window)
	}
	if !r.predicted {
		r.applyConfirmed()
	}
	return r
}

func (c *Client) readPieces() {
	in := &c.inbox
	for c.sim.game.hasCollections {
		piece, ok := in.reader.NextPiece()
		if !ok {
			return
		}
		in.pieces = append(in.pieces, piece)
	}
}

// acceptPiece takes a piece of a snapshot of some tick. It returns false if the piece is malformed.
func (c *Client) acceptPiece(piece codec1.Piece, tick uint32) bool {
	r := c.findReplica(EntityID(piece.Entity))
	if r == nil { // its record was lost, and the server sends both again
		return true
	}
	if piece.Collection >= uint32(len(r.class.layout.Collections)) || uint64(piece.Age)+uint64(piece.BaseAge) >= uint64(tick) {
		return false
	}
	index := int(piece.Collection)
	field, in := r.class.layout.Collections[index], r.incomingOf(index)
	c.counters.classes[r.class.index][field.Cell] += 8 * uint64(len(piece.Data))
	tick -= piece.Age
	if tick <= in.tick {
		return true
	}
	patch := piece.Data
	if piece.Total != 0 {
		patch = in.assemble(piece, tick)
	}
	if patch == nil {
		return true
	}
	base, known := in.takeBase(tick, piece.BaseAge)
	if !known {
		return false
	}
	content, ok := c.coder.ApplyPatch(field, base, patch)
	if ok {
		c.acceptContent(r, index, tick, content)
	}
	return ok
}

func (r *replica) incomingOf(index int) *incoming {
	if r.incoming == nil {
		r.incoming = make([]incoming, len(r.class.layout.Collections))
	}
	return &r.incoming[index]
}

// assemble adds a piece to the divided patch of a tick, and returns that once it is whole.
func (in *incoming) assemble(piece codec1.Piece, tick uint32) []byte {
	if tick != in.partTick || piece.Total != in.partial.Total || piece.BaseAge != in.partial.BaseAge {
		in.partial, in.partTick, in.blocks = piece, tick, map[uint32][]byte{}
	}
	next := piece.FirstBlock
	for block := range slices.Chunk(piece.Data, codec1.BlockBytes) {
		in.blocks[next] = block
		next++
	}
	if len(in.blocks)*codec1.BlockBytes < int(piece.Total) {
		return nil
	}
	patch := make([]byte, 0, piece.Total)
	for i := range uint32(len(in.blocks)) {
		patch = append(patch, in.blocks[i]...)
	}
	return patch
}

// takeBase returns the content that a patch starts from, and forgets those that no later patch can.
func (in *incoming) takeBase(tick, age uint32) (base *rope.Node, known bool) {
	named := 0
	if age != 0 {
		if len(in.bases) == 0 || in.bases[0].tick > tick-age {
			return nil, false
		}
		for len(in.bases) > 1 && in.bases[1].tick <= tick-age {
			in.bases = slices.Delete(in.bases, 0, 1)
		}
		base, named = in.bases[0].root, 1
	}
	if len(in.bases)-named > maxUnnamedBases {
		in.bases = slices.Delete(in.bases, named, named+1)
	}
	return base, true
}

// acceptContent takes all the items that a collection had on a tick.
func (c *Client) acceptContent(r *replica, index int, tick uint32, content *rope.Node) {
	field, in := r.class.layout.Collections[index], r.incomingOf(index)
	in.tick, in.partTick, in.blocks = tick, 0, nil
	// The items may be known already, from a prediction or an earlier patch. Keeping those spares the game a redraw.
	collection := r.entity.Collection(index)
	if known := collection.Find(content.Digest()).Root; field.Equal(known, content) {
		content = known
	}
	if n := len(in.bases); n == 0 || in.bases[n-1].root != content {
		in.bases = append(in.bases, receivedContent{tick, content})
	}
	changed := collection.Arrive(tick, content)
	if !changed {
		return
	}
	r.render.invalidate()
	if r.predicted {
		c.staleCollections = true
	} else {
		r.applyConfirmed()
	}
}

// baselineContent is a collection that came in a baseline.
type baselineContent struct {
	entity EntityID
	index  int
	root   *rope.Node
}

// openCollections decodes the collections of an entity in a baseline. It returns false if one is malformed.
func (b *Baseline) openCollections(e *corev1.Entity, layout *schema.Layout) bool {
	var coder codec1.Coder
	next := uint32(0)
	for _, patch := range e.Collections {
		if patch.Collection < next || patch.Collection >= uint32(len(layout.Collections)) {
			return false
		}
		field := layout.Collections[patch.Collection]
		root, ok := coder.ApplyPatch(field, nil, patch.Edits)
		b.itemBits += root.Len() * field.ItemBits
		if !ok || b.itemBits > codec1.MaxBaselineItemBits {
			return false
		}
		b.contents = append(b.contents, baselineContent{EntityID(e.Id), int(patch.Collection), root})
		next = patch.Collection + 1
	}
	return true
}

// applyCollections follows a baseline's entities. What the client had of each collection goes on being shown.
func (c *Client) applyCollections(b *Baseline) {
	for e := range c.sim.entities.All {
		c.replicas.of(e).incoming = nil
	}
	for _, content := range b.contents {
		if r := c.findReplica(content.entity); r != nil && content.index < len(r.class.layout.Collections) {
			c.acceptContent(r, content.index, b.message.Tick, content.root)
		}
	}
}

// pendingCollection names a collection whose newest content has yet to arrive, or returns "".
func (c *Client) pendingCollection() string {
	for e := range c.sim.entities.All {
		r := c.replicas.of(e)
		for i, field := range r.class.layout.Collections {
			if r.removedTick == 0 && r.confirmed.Len() > 0 && e.CollectionIn(r.newestRow(), i).Pending {
				return "class " + r.class.name + ", field " + field.Name
			}
		}
	}
	return ""
}
