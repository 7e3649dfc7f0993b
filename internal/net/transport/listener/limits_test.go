package listener_test

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
)

func TestLimitStreamsAndWhatTheyBuffer(t *testing.T) {
	const streams, window = 4, 32 << 10
	s := serve(t, listener.Config{})
	client, accepted := s.connect(s.address())
	first, err := client.OpenStream(s.ctx)
	check(t, err)
	for range streams - 1 {
		unread, err := client.OpenStream(s.ctx)
		check(t, err)
		_, err = unread.Write(make([]byte, window))
		check(t, err)
		check(t, unread.SetDeadline(time.Now().Add(50*time.Millisecond)))
		if _, err := unread.Write(make([]byte, 2000)); err == nil { // QUIC itself buffers a packet's worth
			t.Error("a stream that nobody reads took more than its window")
		}
	}
	ctx, cancel := context.WithTimeout(s.ctx, 50*time.Millisecond)
	defer cancel()
	if _, err := client.OpenStream(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("one more stream: %v, want it to wait", err)
	}
	go echo(onlyFirst{accepted, new(bool)})
	check(t, first.SetDeadline(time.Now().Add(patience)))
	check(t, ask(first, 10*window))
}

// onlyFirst accepts one stream, as a server does.
type onlyFirst struct {
	transport.Conn
	accepted *bool
}

func (c onlyFirst) AcceptStream(ctx context.Context) (transport.Stream, error) {
	if *c.accepted {
		return nil, io.EOF
	}
	*c.accepted = true
	return c.Conn.AcceptStream(ctx)
}

func TestLimitConnections(t *testing.T) {
	s := serve(t, listener.Config{MaxConns: 1})
	first, _ := s.connect(s.address())
	second, err := s.dial(s.address(), quicconn.DialOptions{})
	if err == nil {
		err = s.ending(second)
	}
	wantClosed(t, err, transport.CodeFull, true)

	first.Close(transport.CodeNormal, "")
	eventually(t, "its place is free", func() bool { return s.Stats().Conns == 0 })
	s.connect(s.address())
	if refused := s.Stats().RefusedConns; refused != 1 {
		t.Errorf("counted %d refusals, want 1", refused)
	}
}

func TestLimitStrangers(t *testing.T) {
	const limit = 128
	s := serve(t, listener.Config{MaxConns: 8 * limit})
	known, accepted := s.connect(s.address())
	stranger := func() transport.Conn {
		conn, err := s.dial(s.address(), quicconn.DialOptions{Timeout: patience})
		check(t, err)
		_, err = s.Accept(s.ctx)
		check(t, err)
		return conn
	}
	oldest := stranger()
	for range limit - 1 {
		stranger()
	}
	if stats := s.Stats(); stats.RefusedConns != 0 {
		t.Fatalf("at the limit: %+v", stats)
	}
	stranger()
	wantClosed(t, s.ending(oldest), transport.CodeFull, true)
	deliver(t, known, accepted)
}

func TestLimitTCPConnections(t *testing.T) {
	inner, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	l := listener.LimitTCP(inner, 2)
	defer l.Close()
	connect := func() (client, accepted net.Conn) {
		client, err := net.Dial("tcp", l.Addr().String())
		check(t, err)
		t.Cleanup(func() { client.Close() })
		accepted, err = l.Accept()
		check(t, err)
		t.Cleanup(func() { accepted.Close() })
		return client, accepted
	}
	_, peer := connect()
	l.Vouch(peer.RemoteAddr())
	oldest, _ := connect()
	_, second := connect()
	_, third := connect()
	check(t, oldest.SetDeadline(time.Now().Add(patience)))
	if _, err := oldest.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("the oldest stranger reads %v", err)
	}
	for _, open := range []net.Conn{peer, second, third} {
		_, err := open.Write([]byte{1})
		check(t, err)
	}
}

func TestLimitHandshakes(t *testing.T) {
	t.Parallel()
	s := serve(t, listener.Config{MaxHandshakes: 1})

	// This client holds the only place, by dawdling over the certificate.
	holding, proceed := make(chan struct{}), make(chan struct{})
	config := identity.ClientConfig(func(transport.Pin) bool {
		close(holding)
		<-proceed
		return false
	})
	config.NextProtos, config.CurvePreferences = []string{transport.ALPN}, []tls.CurveID{tls.X25519}
	go quic.DialAddr(s.ctx, s.address(), config, nil) //nolint:errcheck // It is meant to fail.
	<-holding

	_, err := s.dial(s.address(), quicconn.DialOptions{Timeout: 2 * time.Second})
	close(proceed)
	if stats := s.Stats(); !errors.Is(err, transport.ErrBusy) || stats.Retries == 0 || stats.RefusedHandshakes == 0 {
		t.Errorf("got %v with %+v, want ErrBusy after a Retry", err, stats)
	}
	s.connect(s.address())
}

func TestLimitSilenceInAHandshake(t *testing.T) {
	t.Parallel()
	s := serve(t, listener.Config{})
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	check(t, err)
	defer socket.Close()
	// The client falls silent when it has seen the certificate.
	config := identity.ClientConfig(func(transport.Pin) bool { return socket.Close() == nil })
	config.NextProtos = []string{transport.ALPN}
	began := time.Now()
	if conn, err := quic.Dial(s.ctx, socket, s.Addr(), config, nil); err == nil {
		defer conn.CloseWithError(0, "") //nolint:errcheck // Always nil.
	}
	eventually(t, "its place is free", func() bool { return s.Stats().Handshakes == 0 })
	if stats := s.Stats(); time.Since(began) < 5*time.Second || stats.Conns != 0 {
		t.Errorf("it ended after %v, with %+v", time.Since(began), stats)
	}
}
