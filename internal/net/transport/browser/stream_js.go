package browser

import (
	"context"
	"errors"
	"io"
	"os"
	"syscall/js"
	"time"

	"github.com/tickhall/tickhall/internal/base/jsvalue"
	"github.com/tickhall/tickhall/internal/net/transport"
)

// causeDelay is how long after a stream has failed the connection may say why. Firefox fails the stream first, and
// a page that hung up too soon would take a kick for a lost connection.
const causeDelay = 4 * time.Second

type stream struct {
	conn     *conn
	ctx      context.Context
	expire   context.CancelCauseFunc
	deadline *time.Timer
	reader   *jsvalue.Reader
	writer   js.Value
}

func (c *conn) OpenStream(ctx context.Context) (transport.Stream, error) {
	opened, err := jsvalue.Await(ctx, c.session.Call("createBidirectionalStream"))
	if err != nil {
		return nil, c.explain(ctx, err)
	}
	return c.newStream(opened), nil
}

// AcceptStream waits for the end, because a session process opens no stream.
func (c *conn) AcceptStream(ctx context.Context) (transport.Stream, error) {
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-c.Done():
		return nil, c.Err()
	}
}

func (c *conn) newStream(duplex js.Value) *stream {
	s := &stream{conn: c, writer: duplex.Get("writable").Call("getWriter")}
	s.ctx, s.expire = context.WithCancelCause(c.life)
	s.reader = jsvalue.NewReader(s.ctx, duplex.Get("readable"))
	return s
}

// explain prefers the reason for which the connection was closed to the browser's bare error.
func (c *conn) explain(ctx context.Context, err error) error {
	if err == nil || errors.Is(err, io.EOF) {
		return err
	}
	select {
	case <-c.Done():
		return c.Err()
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(causeDelay):
		return err
	}
}

func (s *stream) Read(p []byte) (int, error) {
	n, err := s.reader.Read(p)
	return n, s.conn.explain(s.ctx, err)
}

func (s *stream) Write(p []byte) (int, error) {
	if _, err := jsvalue.Await(s.ctx, s.writer.Call("write", jsvalue.Array(p))); err != nil {
		return 0, s.conn.explain(s.ctx, err)
	}
	return len(p), nil
}

func (s *stream) CloseWrite() error {
	jsvalue.Ignore(s.writer.Call("close"))
	return nil
}

func (s *stream) Close() error {
	s.reader.Cancel()
	return s.CloseWrite()
}

// SetDeadline ends the stream for good once t has passed.
func (s *stream) SetDeadline(t time.Time) error {
	if s.deadline != nil {
		s.deadline.Stop()
	}
	if !t.IsZero() {
		s.deadline = time.AfterFunc(time.Until(t), func() { s.expire(os.ErrDeadlineExceeded) })
	}
	return nil
}
