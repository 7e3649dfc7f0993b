package codec2

import (
	"math/bits"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
)

// Probabilities are counts out of total.
const (
	totalBits = 15
	total     = 1 << totalBits
)

// The coder narrows an interval of 32 bits, and moves on by a byte whenever that has become narrower than minWidth.
const (
	fullWidth = 1 << 32
	minWidth  = 1 << 24
)

// Token is one symbol, as its part of the total.
type Token struct{ start, size uint16 }

// raw is the token of n bits that are all equally likely. n is at most totalBits.
func raw(v uint32, n uint) Token {
	return Token{uint16(v << (totalBits - n)), 1 << (totalBits - n)}
}

// Encoder turns tokens into a block. Call Reset first.
type Encoder struct {
	low, width uint64
	bytes      []byte
}

// Reset begins a block.
func (e *Encoder) Reset() { e.low, e.width, e.bytes = 0, fullWidth, e.bytes[:0] }

// Put codes tokens.
func (e *Encoder) Put(tokens ...Token) {
	low, width := e.low, e.width
	for _, t := range tokens {
		unit := width >> totalBits
		low, width = low+unit*uint64(t.start), unit*uint64(t.size)
		for width < minWidth {
			low, width = e.shift(low), width<<8
		}
	}
	e.low, e.width = low, width
}

// shift moves the top byte out of low, after any carry into the earlier ones.
func (e *Encoder) shift(low uint64) uint64 {
	if low >= fullWidth {
		i := len(e.bytes) - 1
		for ; e.bytes[i] == 0xff; i-- {
			e.bytes[i] = 0
		}
		e.bytes[i]++
	}
	e.bytes = append(e.bytes, byte(low>>24))
	return low << 8 % fullWidth
}

// blockBits returns the length of a block: enough digits that whatever follows them stays within the interval.
func blockBits(bytes int, width uint64) int { return 8*bytes + 34 - bits.Len64(width) }

// Len returns the bits that the block would take if it ended here.
func (e *Encoder) Len() int { return blockBits(len(e.bytes), e.width) }

// End writes the block: the binary digits of a number in the interval, most significant first.
func (e *Encoder) End(w *bitio.Writer) {
	left, grain := e.Len(), uint64(1)<<(bits.Len64(e.width)-2)
	e.shift(e.shift((e.low + grain - 1) &^ (grain - 1)))
	for _, digits := range e.bytes {
		n := min(left, 8)
		w.Low(uint32(bits.Reverse8(digits)), uint(n))
		left -= n
	}
}

// Decoder reads a block.
type Decoder struct {
	// ahead runs up to 32 bits beyond the block, and may pass the datagram's end.
	ahead        bitio.Reader
	value, width uint64
	bytes        int
	failed       bool
}

// Begin starts on the block at which r is.
func (d *Decoder) Begin(r *bitio.Reader) {
	*d = Decoder{ahead: *r, width: fullWidth}
	d.value = uint64(bits.Reverse32(d.ahead.Bits(32)))
}

// Len is as the encoder's was at this point.
func (d *Decoder) Len() int { return blockBits(d.bytes, d.width) }

// Fail marks the block as wrong.
func (d *Decoder) Fail() { d.failed = true }

// Failed reports whether anything read so far was wrong.
func (d *Decoder) Failed() bool { return d.failed }

// End moves r past the block.
func (d *Decoder) End(r *bitio.Reader) {
	r.Skip(d.Len())
	if d.failed {
		r.Fail()
	}
}

// peek returns a count within the next token.
func (d *Decoder) peek() uint16 {
	count := d.value / (d.width >> totalBits)
	if count >= total {
		d.failed, d.value = true, 0
		return 0
	}
	return uint16(count)
}

func (d *Decoder) take(t Token) {
	unit := d.width >> totalBits
	d.value, d.width = d.value-unit*uint64(t.start), unit*uint64(t.size)
	for d.width < minWidth {
		d.value, d.width = d.value<<8|uint64(bits.Reverse8(uint8(d.ahead.Bits(8)))), d.width<<8
		d.bytes++
	}
}

// symbol reads one of a table's.
func (d *Decoder) symbol(t table) int {
	s := t.find(d.peek())
	d.take(t.token(s))
	return s
}

// bits reads what appendBits wrote.
func (d *Decoder) bits(n uint) (v uint32) {
	for done := uint(0); done < n; done += totalBits {
		size := min(n-done, totalBits)
		part := uint32(d.peek()) >> (totalBits - size)
		d.take(raw(part, size))
		v |= part << done
	}
	return v
}

// appendBits adds the lowest n bits of v, in tokens of up to totalBits from the lowest on.
func appendBits(tokens []Token, v uint32, n uint) []Token {
	for done := uint(0); done < n; done += totalBits {
		size := min(n-done, totalBits)
		tokens = append(tokens, raw(v>>done&(1<<size-1), size))
	}
	return tokens
}

// appendGolomb is [bitio.Writer.Golomb] in tokens.
func appendGolomb(tokens []Token, v uint32, order uint) []Token {
	biased := uint64(v) + 1<<order
	width := uint(bits.Len64(biased)) - 1
	for range width - order {
		tokens = append(tokens, raw(0, 1))
	}
	return appendBits(append(tokens, raw(1, 1)), uint32(biased), width)
}

func (d *Decoder) golomb(order uint) uint32 {
	width := order
	for d.bits(1) == 0 {
		width++
		if width > 32 {
			d.failed = true
			return 0
		}
	}
	return uint32(1<<width + uint64(d.bits(width)) - 1<<order)
}

func zigzag(v int32) uint32   { return uint32(v<<1 ^ v>>31) }
func unzigzag(v uint32) int32 { return int32(v>>1) ^ -int32(v&1) }
