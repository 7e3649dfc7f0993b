package quicconn

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
)

// DialOptions are optional: the zero value works.
type DialOptions struct {
	// Timeout bounds the whole of Dial. The default is 10 s.
	Timeout time.Duration

	// IdleTimeout defaults to DefaultIdleTimeout. The shorter of both ends' applies,
	// but quic-go takes no less than 5 s from its peer.
	IdleTimeout time.Duration

	// Link impairs the connection's packets, underneath QUIC.
	Link impair.Link
}

const (
	defaultDialTimeout = 10 * time.Second

	// attemptTimeout ends a silent handshake. QUIC has backed off so far by then
	// that a new one is quicker.
	attemptTimeout = 4 * time.Second

	// stagger is the head start of each of a host's addresses over the next, and
	// the pause before another attempt.
	stagger = 250 * time.Millisecond

	maxAddresses = 4
)

// Dial connects to the session process at address, a host and port, which must
// show a certificate with one of the pins. It keeps trying until ctx or the
// timeout ends. Errors wrap [transport.ErrUnreachable], [transport.ErrBusy] or
// [transport.ErrPinMismatch] where one of those is the cause.
func Dial(ctx context.Context, address string, pins []transport.Pin, options DialOptions) (transport.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(options.Timeout, defaultDialTimeout))
	defer cancel()
	conn, err := dial(ctx, address, pins, options)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", address, err)
	}
	return conn, nil
}

func dial(ctx context.Context, address string, pins []transport.Pin, options DialOptions) (transport.Conn, error) {
	if err := options.Link.Validate(); err != nil {
		return nil, err
	}
	targets, err := resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	d := dialer{
		tls:  identity.ClientConfig(identity.Pinned(pins...)),
		quic: Config(cmp.Or(options.IdleTimeout, DefaultIdleTimeout)),
		link: options.Link,
	}
	d.tls.NextProtos = []string{transport.ALPN}
	// A post-quantum key share would spread each side's hello over two packets,
	// which doubles its chance of being lost. Nothing here stays secret for years.
	d.tls.CurvePreferences = []tls.CurveID{tls.X25519, tls.CurveP256}
	d.quic.HandshakeIdleTimeout = attemptTimeout
	d.quic.MaxIncomingUniStreams = -1
	// A later server may open a stream, which we would never read. One alone cannot
	// fill the connection's window, which quic-go makes half as large again as a stream's.
	d.quic.MaxIncomingStreams = 1
	return d.race(ctx, targets)
}

func resolve(ctx context.Context, address string) ([]netip.AddrPort, error) {
	if target, err := netip.ParseAddrPort(address); err == nil {
		return []netip.AddrPort{target}, nil
	}
	host, service, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("write the address as host:port: %w", err)
	}
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return nil, err
	}
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	var targets []netip.AddrPort
	for _, ip := range ips[:min(len(ips), maxAddresses)] {
		targets = append(targets, netip.AddrPortFrom(ip.Unmap(), uint16(port)))
	}
	return targets, nil
}

type dialer struct {
	tls  *tls.Config
	quic *quic.Config
	link impair.Link
}

// race tries every target, since a client may reach only one IP version, and
// returns the first connection or else the most telling error.
func (d dialer) race(ctx context.Context, targets []netip.AddrPort) (transport.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type result struct {
		conn transport.Conn
		err  error
	}
	results := make(chan result)
	for i, target := range targets {
		go func() {
			conn, err := d.dialWithRetries(ctx, target, time.Duration(i)*stagger)
			results <- result{conn, err}
		}()
	}
	var winner transport.Conn
	failure := transport.ErrUnreachable
	for range targets {
		r := <-results
		switch {
		case r.err == nil && winner == nil:
			winner = r.conn
			cancel()
		case r.err == nil:
			r.conn.Close(transport.CodeNormal, "connected at another address")
		case !errors.Is(r.err, transport.ErrUnreachable):
			failure = r.err
		}
	}
	if winner == nil {
		return nil, failure
	}
	return winner, nil
}

// dialWithRetries repeats the handshake for as long as its failure may pass.
func (d dialer) dialWithRetries(ctx context.Context, target netip.AddrPort, wait time.Duration) (transport.Conn, error) {
	failure := transport.ErrUnreachable
	for ; ; wait = stagger {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				return nil, context.Cause(ctx)
			}
			return nil, failure
		}
		conn, err := d.attempt(ctx, target)
		if err == nil {
			return conn, nil
		}
		refusal, refused := errors.AsType[*quic.TransportError](err)
		network, networkFailed := errors.AsType[net.Error](err)
		switch {
		case errors.Is(err, transport.ErrPinMismatch):
			return nil, transport.ErrPinMismatch
		case refused && refusal.ErrorCode == quic.ConnectionRefused:
			failure = transport.ErrBusy
		case refused && refusal.ErrorCode == quic.InvalidToken: // A Retry token expired on the way.
		case ctx.Err() != nil, networkFailed && network.Timeout():
		default:
			return nil, explainRaw(err)
		}
	}
}

// attempt makes one handshake, on a socket that lives as long as the connection.
func (d dialer) attempt(ctx context.Context, target netip.AddrPort) (transport.Conn, error) {
	// On loopback, stay there: a wildcard socket makes desktop firewalls ask.
	var local net.UDPAddr
	if target.Addr().IsLoopback() {
		local.IP = net.IPv6loopback
		if target.Addr().Unmap().Is4() {
			local.IP = net.IPv4(127, 0, 0, 1)
		}
	}
	udp, err := net.ListenUDP("udp", &local)
	if err != nil {
		return nil, err
	}
	var socket net.PacketConn = udp
	if d.link != (impair.Link{}) {
		socket = impair.Wrap(udp, d.link)
	}
	endpoint := &quic.Transport{Conn: socket}
	release := func() {
		socket.Close()
		endpoint.Close()
	}
	qc, err := endpoint.Dial(ctx, net.UDPAddrFromAddrPort(target), d.tls, d.quic)
	if err != nil {
		release()
		return nil, err
	}
	context.AfterFunc(qc.Context(), release)
	return New(qc, dialed{raw{qc}, socket}), nil
}

// dialed is a raw connection with a socket of its own.
type dialed struct {
	raw
	socket net.PacketConn
}

// Close flushes an impaired socket, so that the peer hears of it even if the
// program exits next.
func (d dialed) Close(code transport.Code, reason string) {
	d.raw.Close(code, reason)
	d.socket.Close()
}
