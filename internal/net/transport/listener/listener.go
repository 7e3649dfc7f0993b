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

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
)

// Config holds a listener's limits. The zero value works.
type Config struct {
	// MaxConns bounds open connections. One more is closed with
	// transport.CodeFull. The default is 8,192.
	//
	// An eighth of them, and at least 128, may be unauthenticated: see [Conn.Vouch].
	MaxConns int

	// MaxHandshakes bounds handshakes under way; one source may hold a quarter.
	// One more is refused, which a client sees as transport.ErrBusy. Above a
	// sixteenth, clients must first prove their address with a Retry. The default
	// is 2,048.
	MaxHandshakes int

	// IdleTimeout defaults to quicconn.DefaultIdleTimeout.
	IdleTimeout time.Duration
}

const (
	// handshakeTimeout bounds a silent handshake. quic-go gives one that keeps
	// talking twice as long.
	handshakeTimeout = 5 * time.Second

	// minUnauthenticated lets the players of one match arrive together.
	minUnauthenticated = 128

	// maxStreams is for the one stream of the protocol, WebTransport's request,
	// and two to spare. maxUniStreams is for HTTP/3, which opens three.
	maxStreams, maxUniStreams = 4, 8

	// quic-go buffers what the windows allow whether or not a stream has been
	// accepted, and would grow them to megabytes. With its queue of 128 datagrams,
	// they bound what a client can make us hold to about 300 KiB. Streams that
	// nobody reads cannot use up the share of the one that is read.
	streamWindowBytes = 32 << 10
	connWindowBytes   = maxStreams * streamWindowBytes
)

// Conn is an accepted connection.
type Conn struct {
	transport.Conn

	// Vouch says that the client has proved its right to be here. Until then it is
	// unauthenticated, and is closed with transport.CodeFull if a newer one needs its place.
	Vouch func()
}

// Stats count what a listener holds now and what it has turned away.
type Stats struct {
	Conns, Handshakes                        int
	Retries, RefusedHandshakes, RefusedConns uint64
}

// Listener accepts game connections.
type Listener struct {
	endpoint *quic.Transport
	web      *webtransport.Server

	handshakes, conns                        *quota
	unauthenticated                          *evictingLimit
	retries, refusedHandshakes, refusedConns atomic.Uint64

	accepted chan Conn
	closing  context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// Listen serves on socket as id. It owns the socket from then on, also if it fails.
func Listen(socket *net.UDPConn, id *identity.Identity, config Config) (*Listener, error) {
	maxConns, maxHandshakes := cmp.Or(config.MaxConns, 8192), cmp.Or(config.MaxHandshakes, 2048)
	l := &Listener{
		handshakes:      newQuota(maxHandshakes, max(1, maxHandshakes/4)),
		conns:           newQuota(maxConns, maxConns),
		unauthenticated: newEvictingLimit(max(minUnauthenticated, maxConns/8)),
		accepted:        make(chan Conn),
	}
	l.web = l.newWebServer()
	// This is no early listener and TLS resumes no session, so there is no 0-RTT data to replay. quic-go follows
	// a client to a new address only once that has answered a challenge.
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
		for { // It must not wait: quic-go refuses connections once 32 are unaccepted.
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
	q.MaxIncomingStreams, q.MaxIncomingUniStreams = maxStreams, maxUniStreams
	q.InitialStreamReceiveWindow, q.MaxStreamReceiveWindow = streamWindowBytes, streamWindowBytes
	q.InitialConnectionReceiveWindow, q.MaxConnectionReceiveWindow = connWindowBytes, connWindowBytes
	q.EnableStreamResetPartialDelivery, q.RequireStreamCreditRelease = true, true // For WebTransport.
	return q
}

// Addr returns the address that the listener is bound to.
func (l *Listener) Addr() net.Addr { return l.endpoint.Conn.LocalAddr() }

// Accept waits for a connection. It returns net.ErrClosed after [Listener.Close].
// The client has proved nothing but its address, so give it a deadline to join.
func (l *Listener) Accept(ctx context.Context) (Conn, error) {
	select {
	case conn := <-l.accepted:
		return conn, nil
	case <-l.closing.Done():
		return Conn{}, net.ErrClosed
	case <-ctx.Done():
		return Conn{}, context.Cause(ctx)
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

// needsRetry keeps forged addresses to a small part of the handshake quota. quic-go
// asks before it makes any state, and sends an unproved address at most three times
// what came from it.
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
	session      chan *web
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
	context.AfterFunc(ctx, release) // quic-go ends ctx when a handshake fails for any reason.
	a := &arrival{endHandshake: release, session: make(chan *web, 1)}
	return context.WithValue(ctx, arrivalKey{}, a), nil
}

// serve looks after one QUIC connection from its handshake to its end.
func (l *Listener) serve(qc *quic.Conn) {
	a := l.admit(sourceOf(qc.RemoteAddr()))
	defer a.leave()
	// One that is refused stays a handshake until it has been told why, so that it is still counted.
	if a.admitted {
		arrivalOf(qc.Context()).endHandshake()
	}
	if qc.ConnectionState().TLS.NegotiatedProtocol == transport.ALPN {
		l.offer(quicconn.Raw(qc), a)
		return
	}
	defer qc.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "") //nolint:errcheck // Always nil.
	conn := l.awaitWebTransport(a.evicted, qc)
	if conn == nil {
		return
	}
	l.offer(conn, a)
	if a.evicted.Err() == nil || l.closing.Err() != nil { // or the evicted could pile up
		l.linger(qc)
	}
}

// Adopt takes a connection that has come by another way. It counts against the same limits, by its remote address.
// It must not be called during or after [Listener.Close].
func (l *Listener) Adopt(conn transport.Conn) {
	l.running.Go(func() {
		a := l.admit(sourceOf(net.UDPAddrFromAddrPort(conn.RemoteAddr())))
		defer a.leave()
		l.offer(conn, a)
	})
}

// admission is a connection's place within the listener's limits.
type admission struct {
	admitted bool
	// evicted ends when a newer connection needs the place, or the listener closes.
	evicted      context.Context
	vouch, leave func()
}

func (l *Listener) admit(source netip.Prefix) admission {
	release, admitted := l.conns.take(source)
	if !admitted {
		l.refusedConns.Add(1)
	}
	evicted, evict := context.WithCancel(l.closing)
	vouch := l.unauthenticated.join(source, func() {
		l.refusedConns.Add(1)
		evict()
	})
	return admission{admitted, evicted, vouch, func() {
		vouch()
		evict()
		if admitted {
			release()
		}
	}}
}

// offer passes a connection to Accept, and returns when it has ended.
func (l *Listener) offer(conn transport.Conn, a admission) {
	for accepted := l.accepted; a.admitted && a.evicted.Err() == nil; accepted = nil {
		select {
		case accepted <- Conn{conn, a.vouch}:
		case <-conn.Done():
			return
		case <-a.evicted.Done():
		}
	}
	if l.closing.Err() != nil {
		conn.Close(transport.CodeShutdown, "the server is shutting down")
	} else {
		conn.Close(transport.CodeFull, "the server has too many connections: try again shortly")
	}
}
