// Package quicconn implements [transport.Conn] on quic-go, and dials it. It does
// not link net/http: WebTransport plugs in from outside, as a [Carrier].
package quicconn

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// DefaultIdleTimeout is how long a peer may be silent before the connection is
// lost. A peer that is alive answers keep-alives, and so is never silent.
const DefaultIdleTimeout = 15 * time.Second

// Config returns the QUIC settings that both ends share.
func Config(idleTimeout time.Duration) *quic.Config {
	return &quic.Config{
		EnableDatagrams: true,
		MaxIdleTimeout:  idleTimeout,
		KeepAlivePeriod: idleTimeout / 5,
		// The default of 1,280 B plus headers does not fit a path whose MTU is 1,280.
		// No datagram needs a larger packet, so probing for one would be waste.
		InitialPacketSize:       1200,
		DisablePathMTUDiscovery: true,
	}
}

// Carrier is what differs between raw QUIC and WebTransport.
type Carrier interface {
	Context() context.Context
	SendDatagram(p []byte) error // May block.
	ReceiveDatagram(ctx context.Context) ([]byte, error)

	Open(ctx context.Context) (transport.Stream, error)
	Accept(ctx context.Context) (transport.Stream, error)
	Close(code transport.Code, reason string)

	// Cause returns a *transport.CloseError or another reason, once Context has ended.
	Cause() error
}

// sendQueueLen bounds the datagrams that wait in front of quic-go's own queue.
const sendQueueLen = 32

type datagram struct {
	buffer [transport.MaxDatagram]byte
	size   int
}

var datagrams = sync.Pool{New: func() any { return new(datagram) }}

type conn struct {
	quic    *quic.Conn
	carrier Carrier
	done    <-chan struct{}

	outbox  chan *datagram
	dropped atomic.Uint64
	pacer   pacer
	poll    pollContext
}

// New returns the game connection that carrier provides on top of qc.
func New(qc *quic.Conn, carrier Carrier) transport.Conn {
	c := &conn{quic: qc, carrier: carrier, done: carrier.Context().Done(), outbox: make(chan *datagram, sendQueueLen)}
	c.poll.Context = context.Background()
	go c.send()
	return c
}

// send does the waiting for SendDatagram, because quic-go blocks without a
// deadline once it holds 32 datagrams. Pacing alone cannot rule that out: a peer
// that keeps talking but acknowledges nothing draws acknowledgements from us,
// and in the statistics those look like the backlog draining.
func (c *conn) send() {
	for {
		select {
		case <-c.done:
			return
		case d := <-c.outbox:
			_ = c.carrier.SendDatagram(d.buffer[:d.size]) // A failure is a loss, or shows in Err.
			datagrams.Put(d)
		}
	}
}

func (c *conn) Budget(interval time.Duration) int {
	return c.pacer.budget(c.quic.ConnectionStats(), interval)
}

func (c *conn) SendDatagram(p []byte) error {
	if len(p) > transport.MaxDatagram {
		return transport.DatagramTooLarge(p)
	}
	if err := c.Err(); err != nil {
		return err
	}
	d := datagrams.Get().(*datagram)
	d.size = copy(d.buffer[:], p)
	select {
	case c.outbox <- d:
		c.pacer.spend(len(p))
		return nil
	default:
		datagrams.Put(d)
		c.dropped.Add(1)
		return transport.ErrQueueFull
	}
}

func (c *conn) ReceiveDatagram(ctx context.Context) ([]byte, error) {
	p, err := c.carrier.ReceiveDatagram(ctx)
	return p, c.explain(ctx, err)
}

func (c *conn) PollDatagram() ([]byte, bool) {
	c.poll.waited = false
	p, err := c.carrier.ReceiveDatagram(&c.poll)
	return p, err == nil
}

func (c *conn) OpenStream(ctx context.Context) (transport.Stream, error) {
	s, err := c.carrier.Open(ctx)
	return s, c.explain(ctx, err)
}

func (c *conn) AcceptStream(ctx context.Context) (transport.Stream, error) {
	s, err := c.carrier.Accept(ctx)
	return s, c.explain(ctx, err)
}

// explain names the reason why a call on the carrier failed. That is the end of
// either ctx or the connection, and calls fail a moment before the latter shows.
func (c *conn) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-c.done:
		return c.Err()
	}
}

func (c *conn) Stats() transport.Stats {
	s := c.quic.ConnectionStats()
	return transport.Stats{
		RTT: s.SmoothedRTT, MinRTT: s.MinRTT, RTTDeviation: s.MeanDeviation,
		BytesSent: s.BytesSent, BytesReceived: s.BytesReceived,
		PacketsSent: s.PacketsSent, PacketsReceived: s.PacketsReceived, PacketsLost: s.PacketsLost,
		DatagramsDropped: c.dropped.Load(),
	}
}

func (c *conn) RemoteAddr() netip.AddrPort {
	udp, _ := c.quic.RemoteAddr().(*net.UDPAddr)
	address := udp.AddrPort()
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}

func (c *conn) Close(code transport.Code, reason string) {
	c.carrier.Close(code, transport.CleanReason(reason))
}

func (c *conn) Done() <-chan struct{} { return c.done }

func (c *conn) Err() error {
	select {
	case <-c.done:
		return c.carrier.Cause()
	default:
		return nil
	}
}

// pollContext is a context that is cancelled at the moment somebody waits on it.
// That turns quic-go's blocking receive into a poll; a context cancelled in
// advance would be refused before the queue is looked at.
type pollContext struct {
	context.Context
	waited bool
}

var cancelled = func() <-chan struct{} {
	done := make(chan struct{})
	close(done)
	return done
}()

func (c *pollContext) Done() <-chan struct{} {
	c.waited = true
	return cancelled
}

func (c *pollContext) Err() error {
	if c.waited {
		return context.Canceled
	}
	return nil
}
