package codec1

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// MaxInputs is the most inputs in one upload.
const MaxInputs = 32

// Upload opens a client's datagram. Its inputs follow, newest first: the newest as a record without a base,
// and each other against the one before it. After reading, its numbers hold only their low bits.
type Upload struct {
	Generation uint32 // of the baseline that the client holds
	Serial     uint32 // counts uploads
	Ack        uint32 // the newest sequence received
	AckMask    uint32 // bit i: Ack-1-i was received too
	NextEvent  uint32
	Inputs     uint32 // how many follow
	InputTick  uint32 // of the newest
	Broken     bool   // the client could not apply the newest datagram; only protocol 2 can say so
}

// UploadFormat is how a protocol writes the header. The inputs are the same in each.
type UploadFormat interface {
	Write(*bitio.Writer, Upload)
	Read(*bitio.Reader) Upload
}

// Format is protocol 1's.
type Format struct{}

func (Format) Write(w *bitio.Writer, u Upload) { u.Write(w) }
func (Format) Read(r *bitio.Reader) Upload     { return ReadUpload(r) }

// Write writes u.
func (u Upload) Write(w *bitio.Writer) {
	w.Low(u.Generation, GenerationBits)
	w.Low(u.Serial, SerialBits)
	w.Low(u.Ack, SequenceBits)
	w.Low(u.AckMask, 32)
	w.Low(u.NextEvent, EventBits)
	w.Low(u.Inputs, 6)
	w.Low(u.InputTick, InputTickBits)
}

// ReadUpload reads what [Upload.Write] wrote.
func ReadUpload(r *bitio.Reader) Upload {
	u := Upload{
		Generation: r.Bits(GenerationBits),
		Serial:     r.Bits(SerialBits),
		Ack:        r.Bits(SequenceBits),
		AckMask:    r.Bits(32),
		NextEvent:  r.Bits(EventBits),
		Inputs:     r.Bits(6),
		InputTick:  r.Bits(InputTickBits),
	}
	if u.Inputs > MaxInputs {
		r.Fail()
	}
	return u
}

// UploadWriter writes whole uploads. The zero UploadWriter is ready.
type UploadWriter struct {
	coder Coder
	bits  bitio.Writer
	bytes []byte
}

// Write returns the datagram of u and its inputs, which is valid until the next call. It leaves out the oldest inputs
// if they do not all fit.
func (w *UploadWriter) Write(format UploadFormat, u Upload, layout *schema.Layout, inputAt func(tick uint32) schema.Row) []byte {
	for {
		w.bits.Reset()
		format.Write(&w.bits, u)
		bases := *NoBase(layout)
		for i := range u.Inputs {
			row := inputAt(u.InputTick - i)
			w.coder.Encode(&w.bits, layout.Cells, row, &bases)
			bases = *AdjacentInput(row)
		}
		if w.bits.Len() <= MaxDatagramBytes*8 {
			w.bytes = w.bits.AppendTo(w.bytes[:0])
			return w.bytes
		}
		u.Inputs /= 2
	}
}

// UploadReader reads whole uploads. The zero UploadReader is ready.
type UploadReader struct {
	coder Coder
	bits  bitio.Reader
	cells []int32
	width int
}

// Read decodes a datagram, and returns false if it is malformed.
func (r *UploadReader) Read(format UploadFormat, datagram []byte, layout *schema.Layout) (Upload, bool) {
	r.bits = bitio.NewReader(datagram)
	bits := &r.bits
	u := format.Read(bits)
	if bits.Failed() || len(datagram) > MaxDatagramBytes {
		return u, false
	}
	r.width = len(layout.Cells)
	size := int(u.Inputs) * r.width
	r.cells = slices.Grow(r.cells[:0], size)[:size]
	bases := *NoBase(layout)
	for i := range u.Inputs {
		row := r.Input(i)
		r.coder.Decode(bits, layout.Cells, row, &bases, nil)
		bases = *AdjacentInput(row)
	}
	return u, bits.Done()
}

// Input returns an input of the upload that was last read, counting from the newest. It is valid until the next Read.
func (r *UploadReader) Input(i uint32) schema.Row { return r.cells[int(i)*r.width:][:r.width] }
