package listener_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is how long a test waits for what should happen at once.
const patience = time.Minute

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually polls until done reports true.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// server is a listener on loopback that lasts as long as its test.
type server struct {
	*listener.Listener
	t   *testing.T
	ctx context.Context
	id  *identity.Identity
}

func serve(t *testing.T, config listener.Config) server { return serveAt(t, "127.0.0.1:0", config) }

func serveAt(t *testing.T, address string, config listener.Config) server {
	t.Helper()
	tcp, udp, err := listener.Bind(address)
	check(t, err)
	tcp.Close()
	id, err := identity.New()
	check(t, err)
	l, err := listener.Listen(udp, id, config)
	check(t, err)
	t.Cleanup(l.Close)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return server{l, t, ctx, id}
}

func (s server) address() string { return s.Addr().String() }

func (s server) relay(link impair.Link) *impair.Relay {
	s.t.Helper()
	relay, err := impair.NewRelay(s.address(), link)
	check(s.t, err)
	s.t.Cleanup(relay.Close)
	return relay
}

func (s server) dial(address string, options quicconn.DialOptions) (transport.Conn, error) {
	conn, err := quicconn.Dial(s.ctx, address, s.id.Pins(), options)
	if err == nil {
		s.t.Cleanup(func() { conn.Close(transport.CodeNormal, "") })
	}
	return conn, err
}

func (s server) accept() transport.Conn {
	s.t.Helper()
	conn, err := s.Accept(s.ctx)
	check(s.t, err)
	conn.Vouch()
	return conn
}

// connect returns both ends of a new connection.
func (s server) connect(address string) (client, accepted transport.Conn) {
	s.t.Helper()
	client, err := s.dial(address, quicconn.DialOptions{Timeout: patience})
	check(s.t, err)
	return client, s.accept()
}

// deliver sends the largest datagram until one arrives.
func deliver(t *testing.T, from, to transport.Conn) {
	t.Helper()
	for _, stale := to.PollDatagram(); stale; {
		_, stale = to.PollDatagram()
	}
	want := bytes.Repeat([]byte{7}, transport.MaxDatagram)
	eventually(t, "a datagram arrives", func() bool {
		if err := from.SendDatagram(want); !errors.Is(err, transport.ErrQueueFull) {
			check(t, err)
		}
		got, _ := to.PollDatagram()
		return bytes.Equal(got, want)
	})
}

// echo answers the frame on each stream with itself, until conn ends.
func echo(conn transport.Conn) {
	for {
		stream, err := conn.AcceptStream(context.Background())
		if err != nil {
			return
		}
		if frame, err := transport.ReadFrame(stream, 1<<20); err == nil {
			_ = transport.WriteFrame(stream, frame) // The caller notices a missing answer.
		}
		stream.Close()
	}
}

// ask sends a frame to echo and checks the answer.
func ask(stream io.ReadWriteCloser, size int) error {
	defer stream.Close()
	question := bytes.Repeat([]byte{9}, size)
	if err := transport.WriteFrame(stream, question); err != nil {
		return err
	}
	answer, err := transport.ReadFrame(stream, size)
	if err == nil && !bytes.Equal(answer, question) {
		return errors.New("the echo differs")
	}
	return err
}

func call(ctx context.Context, conn transport.Conn, size int) error {
	stream, err := conn.OpenStream(ctx)
	if err != nil {
		return err
	}
	return ask(stream, size)
}

func wantClosed(t *testing.T, err error, code transport.Code, remote bool) string {
	t.Helper()
	closed, ok := errors.AsType[*transport.CloseError](err)
	if !ok || closed.Code != code || closed.Remote != remote {
		t.Fatalf("got %#v, want a CloseError with code %d and Remote %v", err, code, remote)
	}
	return closed.Reason
}

// ending waits for conn to end and returns why.
func (s server) ending(conn transport.Conn) error {
	_, err := conn.AcceptStream(s.ctx)
	return err
}
