package codec2

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
)

// Upload is the [codec1.UploadFormat] of protocol 2. It leaves out a mask that has no gap, and says whether the chain is broken.
type Upload struct{}

// Write writes a header.
func (Upload) Write(w *bitio.Writer, u codec1.Upload) {
	w.Low(u.Generation, codec1.GenerationBits)
	w.Low(u.Serial, codec1.SerialBits)
	w.Low(u.Ack, codec1.SequenceBits)
	troubled := u.Broken || u.AckMask != math.MaxUint32
	w.Bool(troubled)
	if troubled {
		w.Bool(u.Broken)
		w.Low(u.AckMask, 32)
	}
	w.Low(u.NextEvent, codec1.EventBits)
	w.Golomb(u.Inputs, 2)
	w.Low(u.InputTick, codec1.InputTickBits)
}

// Read reads what Write wrote.
func (Upload) Read(r *bitio.Reader) codec1.Upload {
	u := codec1.Upload{Generation: r.Bits(codec1.GenerationBits), Serial: r.Bits(codec1.SerialBits), Ack: r.Bits(codec1.SequenceBits), AckMask: math.MaxUint32}
	if r.Bool() {
		u.Broken, u.AckMask = r.Bool(), r.Bits(32)
	}
	u.NextEvent, u.Inputs, u.InputTick = r.Bits(codec1.EventBits), r.Golomb(2), r.Bits(codec1.InputTickBits)
	if u.Inputs > codec1.MaxInputs {
		r.Fail()
	}
	return u
}

// UploadFormat returns that of a protocol's version.
func UploadFormat(protocol uint32) codec1.UploadFormat {
	if protocol >= 2 {
		return Upload{}
	}
	return codec1.Format{}
}
