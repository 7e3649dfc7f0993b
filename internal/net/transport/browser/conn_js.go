// Package browser implements [transport.Conn] on a browser's own WebTransport. WebAssembly has one thread, and
// its goroutines switch only where they wait, so nothing here needs a lock.
package browser

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"syscall/js"
	"time"

	"github.com/tickhall/tickhall/internal/base/jsvalue"
	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/transport"
)

const (
	// dialTimeout leaves it to the caller to try again, which a browser does ever more slowly.
	dialTimeout = 5 * time.Second
	// maxUnread datagrams are kept while no frame polls, as in a hidden tab. The oldest go first.
	maxUnread = 128
)

type conn struct {
	session js.Value
	address string
	life    context.Context
	end     context.CancelCauseFunc

	writer   js.Value
	up, down lane
	unread   []arrival
	arrived  chan struct{}
	stats    transport.Stats
}

type arrival struct {
	datagram []byte
	due      time.Time
}

// Dial connects to host:port, and accepts only a certificate with one of the pins. A browser does not say why a
// handshake failed, so each failure wraps [transport.ErrUnreachable].
func Dial(ctx context.Context, address string, pins []transport.Pin) (transport.Conn, error) {
	if js.Global().Get("WebTransport").IsUndefined() {
		return nil, errors.New("this page has no WebTransport, which takes a current browser, on https or localhost")
	}
	var hashes []any
	for _, pin := range pins {
		hashes = append(hashes, map[string]any{"algorithm": "sha-256", "value": jsvalue.Array(pin[:])})
	}
	session, err := jsvalue.New("WebTransport", "https://"+address+transport.WebTransportPath,
		map[string]any{"serverCertificateHashes": hashes, "congestionControl": "low-latency"})
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", transport.CleanReason(address), err)
	}
	c := &conn{session: session, address: address, arrived: make(chan struct{}, 1)}
	c.life, c.end = context.WithCancelCause(context.Background())
	go c.awaitEnd()
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	if _, err := jsvalue.Await(ctx, session.Get("ready")); err != nil {
		c.Close(transport.CodeNormal, "")
		return nil, transport.ErrUnreachable
	}
	datagrams := session.Get("datagrams")
	// Chromium's default keeps one. The specification has renamed the setting.
	datagrams.Set("incomingHighWaterMark", maxUnread)
	datagrams.Set("incomingMaxBufferedDatagrams", maxUnread)
	writable := datagrams.Get("writable")
	if writable.IsUndefined() { // as in the newer specification
		writable = datagrams.Call("createWritable")
	}
	c.writer = writable.Call("getWriter")
	go c.receive(jsvalue.NewReader(c.life, datagrams.Get("readable")))
	return c, nil
}

func (c *conn) awaitEnd() {
	info, err := jsvalue.Await(c.life, c.session.Get("closed"))
	if err != nil {
		c.end(fmt.Errorf("%w: %w", transport.ErrLost, err))
		return
	}
	c.end(&transport.CloseError{
		Code: transport.Code(info.Get("closeCode").Int()), Reason: transport.CleanReason(info.Get("reason").String()), Remote: true,
	})
}

func (c *conn) receive(datagrams *jsvalue.Reader) {
	for {
		datagram, err := datagrams.Chunk()
		if err != nil {
			return
		}
		c.stats.PacketsReceived++
		c.stats.BytesReceived += uint64(len(datagram))
		if due, arrives := c.down.schedule(); arrives {
			c.unread = append(c.unread[len(c.unread)/maxUnread:], arrival{datagram, due})
			wait.Signal(c.arrived)
		}
	}
}

func (c *conn) PollDatagram() ([]byte, bool) {
	if len(c.unread) == 0 || time.Until(c.unread[0].due) > 0 {
		return nil, false
	}
	first := c.unread[0]
	c.unread = c.unread[1:]
	return first.datagram, true
}

func (c *conn) ReceiveDatagram(ctx context.Context) ([]byte, error) {
	for {
		if datagram, ok := c.PollDatagram(); ok {
			return datagram, nil
		}
		var due <-chan time.Time
		if len(c.unread) > 0 {
			due = time.After(time.Until(c.unread[0].due))
		}
		select {
		case <-due:
		case <-c.arrived:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-c.Done():
			return nil, c.Err()
		}
	}
}

func (c *conn) SendDatagram(p []byte) error {
	switch {
	case len(p) > transport.MaxDatagram:
		return transport.DatagramTooLarge(p)
	case c.Err() != nil:
		return c.Err()
	}
	c.stats.PacketsSent++
	c.stats.BytesSent += uint64(len(p))
	array := jsvalue.Array(p)
	write := func() { jsvalue.Ignore(c.writer.Call("write", array)) } // the browser drops what waits too long
	if due, arrives := c.up.schedule(); arrives && time.Until(due) > 0 {
		time.AfterFunc(time.Until(due), write)
	} else if arrives {
		write()
	}
	return nil
}

// Budget is one datagram, since a page cannot see the congestion window.
func (c *conn) Budget(time.Duration) int { return transport.MaxDatagram }

// Stats counts datagrams alone, and has no round trip.
func (c *conn) Stats() transport.Stats { return c.stats }

// RemoteAddr is zero if a name was dialled, since a page is not told what that resolved to.
func (c *conn) RemoteAddr() netip.AddrPort {
	address, _ := netip.ParseAddrPort(c.address)
	return address
}

func (c *conn) Close(code transport.Code, reason string) {
	if c.Err() == nil {
		reason = transport.CleanReason(reason)
		c.end(&transport.CloseError{Code: code, Reason: reason})
		c.session.Call("close", map[string]any{"closeCode": int(code), "reason": reason})
	}
}

func (c *conn) Done() <-chan struct{} { return c.life.Done() }

func (c *conn) Err() error { return context.Cause(c.life) }
