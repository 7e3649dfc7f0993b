package quicconn

import (
	"io"
	"time"
)

// Duplex is a stream as quic-go and webtransport-go have it: Close ends only the
// sending direction.
type Duplex interface {
	io.ReadWriteCloser
	SetDeadline(t time.Time) error
}

// Stream makes a transport.Stream of a [Carrier]'s own.
type Stream struct {
	Duplex
	StopReading func()

	// Explain translates errors that mean the end of the connection, and returns
	// others, nil included, as they are.
	Explain func(error) error
}

func (s *Stream) Read(p []byte) (int, error) {
	n, err := s.Duplex.Read(p)
	return n, s.Explain(err)
}

func (s *Stream) Write(p []byte) (int, error) {
	n, err := s.Duplex.Write(p)
	return n, s.Explain(err)
}

// CloseWrite ends the sending direction.
func (s *Stream) CloseWrite() error {
	_ = s.Duplex.Close() // It fails only if the peer has stopped reading, which is as good.
	return nil
}

// Close ends both directions.
func (s *Stream) Close() error {
	s.StopReading()
	return s.CloseWrite()
}
