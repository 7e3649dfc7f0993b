package codec1

import "github.com/tickhall/tickhall/sessioncore/internal/bitio"

const (
	// BlockBytes is the unit in which a patch is divided among pieces.
	BlockBytes = 32
	// MaxPatchBytes is above what any collection's patch can take.
	MaxPatchBytes = 1 << 20
	// MaxBaselineItemBits limits the items in a baseline, by the widths of their cells, as play waits for all of a baseline.
	MaxBaselineItemBits = 8 << 10 * 8
)

// Piece is a patch of one collection, or some blocks of one. Pieces follow the end of a datagram's steps, so a game
// that has no collection pays no bit for them, and neither does a datagram that has none.
type Piece struct {
	Entity     uint32
	Collection uint32 // its place among those of the class
	// BaseAge is how many ticks before its own the patch starts from, or 0 if it starts from no items.
	BaseAge uint32
	// Total is the length of a patch that is divided, and 0 for one that is whole and of the snapshot's tick.
	Total uint32
	// Age is that of a divided patch in ticks, and FirstBlock is where in it Data belongs.
	Age, FirstBlock uint32
	Data            []byte
}

// WriteHead writes all of a piece but the bytes of its data.
func (p *Piece) WriteHead(w *bitio.Writer) {
	w.Golomb(p.Entity, 3)
	w.Golomb(p.Collection, 0)
	w.Golomb(p.BaseAge, 2)
	w.Bool(p.Total != 0)
	if p.Total != 0 {
		w.Golomb(p.Total-1, 10)
		w.Golomb(p.Age, 3)
		w.Golomb(p.FirstBlock, 5)
	}
	w.Golomb(uint32(len(p.Data)-1), 3)
}

// Piece writes a piece, after [SnapshotWriter.End]. It must have data.
func (w *SnapshotWriter) Piece(p *Piece) {
	p.WriteHead(&w.Writer)
	for _, b := range p.Data {
		w.Bits(uint64(b), 8)
	}
}

// NextPiece reads a piece, if the datagram goes on.
func (r *SnapshotReader) NextPiece() (Piece, bool) {
	if r.Done() || r.Failed() {
		return Piece{}, false
	}
	p := Piece{Entity: r.Golomb(3), Collection: r.Golomb(0), BaseAge: r.Golomb(2)}
	divided := r.Bool()
	if divided {
		p.Total, p.Age, p.FirstBlock = min(r.Golomb(10), MaxPatchBytes)+1, r.Golomb(3), r.Golomb(5)
	}
	length := uint64(r.Golomb(3)) + 1
	end, total := uint64(p.FirstBlock)*BlockBytes+length, uint64(p.Total)
	wholeBlocks := end == total || end < total && length%BlockBytes == 0
	if length > MaxDatagramBytes || total > MaxPatchBytes || divided && !wholeBlocks {
		r.Fail()
		return Piece{}, false
	}
	p.Data = make([]byte, length)
	for i := range p.Data {
		p.Data[i] = byte(r.Bits(8))
	}
	return p, !r.Failed()
}
