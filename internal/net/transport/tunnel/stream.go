package tunnel

import (
	"bytes"
	"errors"
	"io"
	"os"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
)

// streamWindow is how far a writer may be ahead of its reader. A reader can thus take every frame at once, and a
// stream that nobody reads holds up no datagram.
const streamWindow = 128 << 10

// stream is a tunnel's reliable stream. The connection's mutex guards it. Its counts are of bytes, and wrap.
type stream struct {
	conn *conn

	unread         bytes.Buffer
	read, reported uint32
	ended          bool

	written, credited uint32
	closed            bool

	deadline time.Time
}

func (s *stream) take(payload []byte) error {
	if s.unread.Len()+len(payload) > streamWindow {
		return errors.New("the peer has overrun the stream's window")
	}
	s.unread.Write(payload)
	s.ended = s.ended || len(payload) == 0
	return nil
}

// report returns the count for an acknowledgement.
func (s *stream) report() uint32 {
	s.reported = s.read
	return s.read
}

// credit takes the peer's report.
func (s *stream) credit(read uint32) error {
	if read-s.credited > s.written-s.credited {
		return errors.New("the peer claims to have read more than was sent")
	}
	s.credited = read
	return nil
}

// await waits until ready is true, or says why it never will be.
func (s *stream) await(ready func() bool) error {
	for !ready() {
		if err := s.conn.Err(); err != nil {
			return err
		}
		if !s.deadline.IsZero() && !time.Now().Before(s.deadline) {
			return os.ErrDeadlineExceeded
		}
		s.conn.changed.Wait()
	}
	return nil
}

// Read returns what came before the connection's end, and only then its cause.
func (s *stream) Read(p []byte) (int, error) {
	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := s.await(func() bool { return s.unread.Len() > 0 || s.ended }); err != nil {
		return 0, err
	}
	n, err := s.unread.Read(p)
	s.read += uint32(n)
	c.acknowledgeSoon()
	if s.read-s.reported >= streamWindow/4 {
		wait.Signal(c.wake)
	}
	return n, err
}

func (s *stream) Write(p []byte) (n int, err error) {
	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	room := func() int { return streamWindow - int(s.written-s.credited) }
	for n < len(p) {
		if err := s.await(func() bool { return c.Err() == nil && c.hasRoom() && room() > 0 }); err != nil {
			return n, err
		}
		if s.closed {
			return n, io.ErrClosedPipe
		}
		size := min(len(p)-n, room(), maxPayload)
		c.queue(streamFrame, p[n:n+size])
		s.written += uint32(size)
		n += size
	}
	return n, nil
}

func (s *stream) CloseWrite() error {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	if !s.closed && s.conn.Err() == nil {
		s.conn.queue(streamFrame, nil)
	}
	s.closed = true
	return nil
}

// Close leaves what is unread to the window, which bounds it.
func (s *stream) Close() error { return s.CloseWrite() }

func (s *stream) SetDeadline(t time.Time) error {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	s.deadline = t
	time.AfterFunc(time.Until(t), s.conn.wakeCallers)
	return nil
}
