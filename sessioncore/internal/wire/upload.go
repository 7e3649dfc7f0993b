package wire

import "github.com/tickhall/tickhall/sessioncore/internal/bitio"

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
}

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
