// Package bitio packs numbers into bits, least significant first.
package bitio

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Writer collects bits. The zero Writer is empty and ready.
type Writer struct {
	tail  uint64 // the bits that do not fill a word yet
	used  uint   // how many those are
	words []uint64
}

// Reset empties w and keeps its memory.
func (w *Writer) Reset() { w.words, w.tail, w.used = w.words[:0], 0, 0 }

// Len returns the number of bits written.
func (w *Writer) Len() int { return len(w.words)*64 + int(w.used) }

// Bits writes v, which must fit in n bits. n is at most 64.
func (w *Writer) Bits(v uint64, n uint) {
	w.tail |= v << (w.used & 63)
	w.used += n
	if w.used >= 64 {
		w.words = append(w.words, w.tail)
		w.used -= 64
		w.tail = v >> (n - w.used)
	}
}

// Low writes the lowest n bits of v.
func (w *Writer) Low(v uint32, n uint) { w.Bits(uint64(v)&(1<<n-1), n) }

// Bool writes one bit.
func (w *Writer) Bool(b bool) {
	var v uint64
	if b {
		v = 1
	}
	w.Bits(v, 1)
}

// Golomb writes v in the exponential Golomb code of the given order, in which values under 2^order take
// order+1 bits and each doubling takes two more.
func (w *Writer) Golomb(v uint32, order uint) {
	biased := uint64(v) + 1<<(order&63)
	width := uint(bits.Len64(biased)) - 1
	zeros := width - order
	body := biased&^(1<<(width&63))<<1 | 1
	if zeros+width >= 64 {
		w.Bits(0, zeros)
		zeros = 0
	}
	w.Bits(body<<(zeros&63), zeros+width+1)
}

// Signed writes v as [Writer.Golomb] does, counting 0, -1, 1, -2, 2 and so on.
func (w *Writer) Signed(v int32, order uint) { w.Golomb(uint32(v<<1^v>>31), order) }

// Append writes all that src holds.
func (w *Writer) Append(src *Writer) {
	for _, word := range src.words {
		w.Bits(word, 64)
	}
	w.Bits(src.tail, src.used)
}

// Word returns all that w holds, and true, if that is under 64 bits.
func (w *Writer) Word() (v uint64, n uint, ok bool) { return w.tail, w.used, len(w.words) == 0 }

// AppendTo appends the bits to p, with zeros up to the next whole byte.
func (w *Writer) AppendTo(p []byte) []byte {
	end := len(p) + (w.Len()+7)/8
	p = slices.Grow(p, len(w.words)*8+8)
	for _, word := range w.words {
		p = binary.LittleEndian.AppendUint64(p, word)
	}
	return binary.LittleEndian.AppendUint64(p, w.tail)[:end]
}
