package transport

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// A frame is one message on a stream: a 32-bit big-endian length, then as many bytes.
const frameHeaderBytes = 4

// WriteFrame writes message as one frame, in a single Write.
func WriteFrame(w io.Writer, message []byte) error {
	if len(message) > math.MaxInt32 {
		return fmt.Errorf("%w: a frame of %d bytes", ErrTooLarge, len(message))
	}
	frame := make([]byte, frameHeaderBytes, frameHeaderBytes+len(message))
	binary.BigEndian.PutUint32(frame, uint32(len(message)))
	_, err := w.Write(append(frame, message...))
	return err
}

// ReadFrame reads one frame, and refuses with [ErrTooLarge] one of more than
// limit bytes. It returns io.EOF only if the stream ends between frames.
func ReadFrame(r io.Reader, limit int) ([]byte, error) {
	var header [frameHeaderBytes]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return nil, err
	}
	size := int64(binary.BigEndian.Uint32(header[:]))
	if size > int64(limit) {
		return nil, fmt.Errorf("%w: a frame of %d bytes, where the limit is %d", ErrTooLarge, size, limit)
	}
	// Memory grows with the bytes that arrive, not with the size that is claimed.
	var message bytes.Buffer
	if _, err := io.CopyN(&message, r, size); err != nil {
		if errors.Is(err, io.EOF) {
			return nil, io.ErrUnexpectedEOF
		}
		return nil, err
	}
	return message.Bytes(), nil
}
