package tunnel

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// A frame is its kind, a 16-bit big-endian length, and as many bytes. A receiver ignores a kind that it does not know.
const (
	datagramFrame = 1
	// streamFrame has the stream's next bytes, or none at its end.
	streamFrame = 2
	// ackFrame has two counts of 32 bits, which wrap: the frames of the first two kinds that have arrived, and the
	// bytes of the stream that have been read.
	ackFrame = 3
	// closeFrame has a code of 32 bits and a reason.
	closeFrame = 4

	headerBytes = 3
	ackBytes    = 8
	codeBytes   = 4
	// maxPayload lets a whole frame be read in place, from a buffer of readBuffer bytes.
	maxPayload = 4000
	readBuffer = 4096
)

func appendFrame(to []byte, kind byte, payload []byte) []byte {
	return append(binary.BigEndian.AppendUint16(append(to, kind), uint16(len(payload))), payload...)
}

// readFrame returns a payload that is good until the next call.
func readFrame(r *bufio.Reader) (kind byte, payload []byte, err error) {
	header, err := r.Peek(headerBytes)
	if err != nil {
		return 0, nil, err
	}
	size := int(binary.BigEndian.Uint16(header[1:]))
	if size > maxPayload {
		return 0, nil, fmt.Errorf("a frame has %d bytes, where the limit is %d", size, maxPayload)
	}
	frame, err := r.Peek(headerBytes + size)
	if err != nil {
		return 0, nil, err
	}
	_, _ = r.Discard(len(frame)) // Peek has them
	return frame[0], frame[headerBytes:], nil
}

func appendClose(to []byte, code transport.Code, reason string) []byte {
	return appendFrame(to, closeFrame, append(binary.BigEndian.AppendUint32(nil, uint32(code)), reason...))
}

// Refuse is for a gateway that will not open a tunnel. A browser shows a page nothing of a failed upgrade, so the
// reason has to come after it.
func Refuse(w io.Writer, code transport.Code, reason string) error {
	_, err := w.Write(appendClose(nil, code, transport.CleanReason(reason)))
	return err
}
