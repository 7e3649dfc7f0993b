// Package listener accepts game connections on one UDP port, as raw QUIC from
// native clients and as WebTransport from browsers.
package listener

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/tickhall/tickhall/internal/transport"
	"github.com/tickhall/tickhall/internal/transport/identity"
	"github.com/tickhall/tickhall/internal/transport/quicconn"
)

// Config holds a listener's limits. The zero value works.
type Config struct {
	// MaxConns bounds open connections. One more is closed with
	// transport.CodeFull. The default is 8,192.
	MaxConns int

	// MaxConnsPerSource does the same for one IPv4 address or IPv6 /64. The
	// default of 2,048 leaves room for a carrier's NAT or a load test.
	MaxConnsPerSource int

	// MaxHandshakes bounds handshakes under way; one source may hold a quarter.
	// One more is refused, which a client sees as transport.ErrBusy. Above a
	// sixteenth, clients must first prove their address with a Retry. The default
	// is 2,048.
	MaxHandshakes int

	// MaxStreams bounds the streams that a client has open. The default is 32.
	MaxStreams int

	// IdleTimeout defaults to quicconn.DefaultIdleTimeout.
	IdleTimeout time.Duration

	// AllowOrigin decides which web pages may connect. The default allows all,
	// since a seat is claimed with a token and never with a cookie.
	AllowOrigin func(origin string) bool
}

const (
	handshakeTimeout = 10 * time.Second

	// A client sends only small messages on streams. These windows bound what it
	// can make us buffer.
	streamWindowBytes = 64 << 10
	connWindowBytes   = 256 << 10

	// maxUniStreams is for HTTP/3, which opens three.
	maxUniStreams = 8
)

// Stats count what a listener holds now and what it has turned away.
type Stats struct {
	Conns, Handshakes                        int
	Retries, RefusedHandshakes, RefusedConns uint64
}

// Listener accepts game connections.
type Listener struct {
	config   Config
	endpoint *quic.Transport
	web      *webtransport.Server

	handshakes, conns                        *quota
	retries, refusedHandshakes, refusedConns atomic.Uint64

	accepted chan transport.Conn
	closing  context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// Listen serves on socket as id. It owns the socket from then on, also if it fails.
func Listen(socket *net.UDPConn, id *identity.Identity, config Config) (*Listener, error) {
	maxHandshakes := cmp.Or(config.MaxHandshakes, 2048)
	l := &Listener{
		config:     config,
		handshakes: newQuota(maxHandshakes, max(1, maxHandshakes/4)),
		conns:      newQuota(cmp.Or(config.MaxConns, 8192), cmp.Or(config.MaxConnsPerSource, 2048)),
		accepted:   make(chan transport.Conn),
	}
	l.web = l.newWebServer()
	l.endpoint = &quic.Transport{
		Conn:                socket,
		VerifySourceAddress: l.needsRetry,
		ConnContext:         l.beginHandshake,
		StatelessResetKey:   new(quic.StatelessResetKey), // Tells a client that missed our close.
	}
	rand.Read(l.endpoint.StatelessResetKey[:])

	tlsConfig := id.ServerConfig()
	tlsConfig.NextProtos = []string{transport.ALPN, http3.NextProtoH3}
	handshaken, err := l.endpoint.Listen(tlsConfig, config.quic())
	if err != nil {
		socket.Close()
		return nil, fmt.Errorf("serve QUIC on %s: %w", socket.LocalAddr(), err)
	}
	l.closing, l.stop = context.WithCancel(context.Background())
	l.running.Go(func() {
		defer l.stop()
		defer handshaken.Close()
		for {
			qc, err := handshaken.Accept(l.closing)
			if err != nil {
				return
			}
			l.running.Go(func() { l.serve(qc) })
		}
	})
	return l, nil
}

func (c Config) quic() *quic.Config {
	q := quicconn.Config(cmp.Or(c.IdleTimeout, quicconn.DefaultIdleTimeout))
	q.HandshakeIdleTimeout = handshakeTimeout
	q.MaxIncomingStreams, q.MaxIncomingUniStreams = int64(cmp.Or(c.MaxStreams, 32)), maxUniStreams
	q.InitialStreamReceiveWindow, q.MaxStreamReceiveWindow = streamWindowBytes, streamWindowBytes
	q.InitialConnectionReceiveWindow, q.MaxConnectionReceiveWindow = connWindowBytes, connWindowBytes
	q.EnableStreamResetPartialDelivery, q.RequireStreamCreditRelease = true, true // For WebTransport.
	return q
}

// Addr returns the address that the listener is bound to.
func (l *Listener) Addr() net.Addr { return l.endpoint.Conn.LocalAddr() }

// Accept waits for a connection. It returns net.ErrClosed after [Listener.Close].
// The client has proved nothing but its address, so give it a deadline to join.
func (l *Listener) Accept(ctx context.Context) (transport.Conn, error) {
	select {
	case conn := <-l.accepted:
		return conn, nil
	case <-l.closing.Done():
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Stats returns the current counts.
func (l *Listener) Stats() Stats {
	return Stats{
		Conns: l.conns.held(), Handshakes: l.handshakes.held(),
		Retries: l.retries.Load(), RefusedHandshakes: l.refusedHandshakes.Load(), RefusedConns: l.refusedConns.Load(),
	}
}

// Close ends every connection with [transport.CodeShutdown] and frees the port.
// It gives browsers up to a second to hear the reason.
func (l *Listener) Close() {
	l.stop()
	l.running.Wait()
	l.web.Close()
	l.endpoint.Close()
	l.endpoint.Conn.Close()
}

// needsRetry keeps forged addresses to a small part of the handshake quota.
func (l *Listener) needsRetry(net.Addr) bool {
	busy := l.handshakes.held() >= l.handshakes.limit/16
	if busy {
		l.retries.Add(1)
	}
	return busy
}

// arrival is what we know of a client that is still connecting. It rides in the
// QUIC connection's context, from which HTTP requests inherit it.
type arrival struct {
	endHandshake func()
	upgraded     atomic.Bool
	session      chan *webtransport.Session
}

type arrivalKey struct{}

func arrivalOf(ctx context.Context) *arrival { return ctx.Value(arrivalKey{}).(*arrival) }

func (l *Listener) beginHandshake(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	var source netip.Prefix // An address that may be forged must not use up its owner's share.
	if client.AddrVerified {
		source = sourceOf(client.RemoteAddr)
	}
	release, ok := l.handshakes.take(source)
	if !ok {
		l.refusedHandshakes.Add(1)
		return nil, transport.ErrBusy
	}
	context.AfterFunc(ctx, release)
	a := &arrival{endHandshake: release, session: make(chan *webtransport.Session, 1)}
	return context.WithValue(ctx, arrivalKey{}, a), nil
}

// serve looks after one QUIC connection from its handshake to its end.
func (l *Listener) serve(qc *quic.Conn) {
	release, admitted := l.conns.take(sourceOf(qc.RemoteAddr()))
	if admitted {
		arrivalOf(qc.Context()).endHandshake()
		defer release()
	} else {
		// It stays a handshake until it has been told why, so that it is still counted.
		l.refusedConns.Add(1)
	}

	var conn transport.Conn
	if qc.ConnectionState().TLS.NegotiatedProtocol == transport.ALPN {
		conn = quicconn.Raw(qc)
	} else {
		defer qc.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "") //nolint:errcheck // Always nil.
		if conn = l.awaitWebTransport(qc); conn == nil {
			return
		}
		defer linger(qc)
	}
	if !admitted {
		conn.Close(transport.CodeFull, "the session process has too many connections, in all or from your address: try again shortly")
		return
	}
	for accepted := l.accepted; ; accepted = nil {
		select {
		case accepted <- conn:
		case <-conn.Done():
			return
		case <-l.closing.Done():
			conn.Close(transport.CodeShutdown, "the session process is shutting down")
			return
		}
	}
}
