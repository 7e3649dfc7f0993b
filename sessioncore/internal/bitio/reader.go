package bitio

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Reader reads what a [Writer] wrote. Past the end, or after a code that no Writer makes, it has failed
// and reads zeros, so a parser need only ask [Reader.Failed] once per loop.
type Reader struct {
	data []byte
	next uint
	last uint64 // the 64 bits that end where data does
}

// NewReader returns a Reader at the first bit of p.
func NewReader(p []byte) Reader {
	var last [8]byte
	copy(last[max(0, 8-len(p)):], p[max(0, len(p)-8):])
	return Reader{data: p, last: binary.LittleEndian.Uint64(last[:])}
}

// Position returns the number of bits read.
func (r *Reader) Position() int { return int(r.next) }

// Failed reports whether anything read so far was wrong.
func (r *Reader) Failed() bool { return r.next > uint(len(r.data))*8 }

// Done reports whether the data was read without a failure, and up to its last byte.
func (r *Reader) Done() bool { return (r.next+7)/8 == uint(len(r.data)) }

// Fail marks the data as wrong.
func (r *Reader) Fail() { r.next = uint(len(r.data))*8 + 1 }

// Skip moves on by n bits.
func (r *Reader) Skip(n int) { r.next += uint(n) }

// peek returns the next 57 bits or more.
func (r *Reader) peek() uint64 {
	at := r.next / 8
	if at+8 <= uint(len(r.data)) {
		return binary.LittleEndian.Uint64(r.data[at:]) >> (r.next % 8)
	}
	return r.last >> (r.next + 64 - uint(len(r.data))*8)
}

// Bits reads n bits. n is at most 32.
func (r *Reader) Bits(n uint) uint32 {
	v := r.peek() & (1<<n - 1)
	r.next += n
	return uint32(v)
}

// Bool reads one bit.
func (r *Reader) Bool() bool { return r.Bits(1) == 1 }

// Golomb reads what [Writer.Golomb] wrote.
func (r *Reader) Golomb(order uint) uint32 {
	zeros := uint(bits.TrailingZeros64(r.peek()))
	width := zeros + order
	if width > 32 {
		r.Fail()
		return 0
	}
	r.next += zeros + 1
	v := 1<<width + uint64(r.Bits(width)) - 1<<order
	if v > math.MaxUint32 {
		r.Fail()
		return 0
	}
	return uint32(v)
}

// Signed reads what [Writer.Signed] wrote.
func (r *Reader) Signed(order uint) int32 {
	v := r.Golomb(order)
	return int32(v>>1) ^ -int32(v&1)
}
