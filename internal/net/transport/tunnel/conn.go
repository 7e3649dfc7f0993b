// Package tunnel implements [transport.Conn] on one ordered stream of bytes, for players who cannot use UDP. The
// stream is a WebSocket from the client to a gateway, and TLS from there to the session process.
//
// The two ends acknowledge each other's frames. So a sender knows what waits in any buffer on the way, be it a
// kernel's, a proxy's or the gateway's, and can skip a snapshot instead of adding to that.
// docs/contributors/connection.md has the format. The package builds for a browser.
package tunnel

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/transport"
)

const (
	// Path is where a gateway takes WebSockets.
	Path = "/tickhall/gateway"
	// Protocol is the WebSocket's subprotocol, and the ALPN from a gateway to a session process.
	Protocol = "tickhall.tunnel.1"
	// PassPrefix marks the second subprotocol that a client offers, which is its pass. A page can set no other header,
	// and a URL would end up in logs.
	PassPrefix = "pass."
)

const (
	// ackDelay is just over the usual time between snapshots, so that an acknowledgement seldom needs a packet of its own.
	ackDelay = 40 * time.Millisecond
	// Each end sends something at every heartbeat, and gives up after idleBeats without an answer.
	heartbeat, idleBeats = time.Second, 15
	// lingerTime is how long a closed tunnel waits for its peer to hang up. Hanging up first could reset the TCP
	// connection, and take the reason with it. Close itself waits only flushTime, for the reason to be written.
	lingerTime, flushTime = 2 * time.Second, 200 * time.Millisecond

	// maxUnread datagrams are kept. The oldest go first.
	maxUnread = 128
	// maxUnwritten bounds the bytes that wait for the socket.
	maxUnwritten = 32 * transport.MaxDatagram
)

// conn has two goroutines: one reads frames, and one writes them.
type conn struct {
	pipe   io.ReadWriteCloser
	remote netip.AddrPort
	life   context.Context
	end    context.CancelCauseFunc
	// answered is closed by the peer's first frame, and flushed once the writer has ended.
	answered, flushed chan struct{}
	wake              chan struct{} // for the writer
	ackTimer, beat    *time.Timer

	mu sync.Mutex
	// changed is broadcast whenever a call that waits might go on.
	changed   sync.Cond
	unwritten []byte
	unread    [][]byte
	stream    stream
	pacer     pacer
	// arrived counts the frames to acknowledge, and ackDue says that the next write is to do so.
	arrived     uint32
	ackDue      bool
	silentBeats int
	stats       transport.Stats
}

// Serve returns the session process's end of a tunnel, for a player at an address. It owns the pipe.
func Serve(pipe io.ReadWriteCloser, player netip.AddrPort) transport.Conn {
	c := start(pipe, player)
	c.acknowledgeNow() // which tells the client that it has got through
	return c
}

// Open returns the client's end, once the session process has answered. It owns the pipe, also if it fails.
// A gateway's refusal is a *[transport.CloseError].
func Open(ctx context.Context, pipe io.ReadWriteCloser) (transport.Conn, error) {
	c := start(pipe, netip.AddrPort{})
	select {
	case <-c.answered:
		return c, nil
	case <-c.Done():
		return nil, c.Err()
	case <-ctx.Done():
		c.lose(ctx.Err())
		return nil, context.Cause(ctx)
	}
}

func start(pipe io.ReadWriteCloser, remote netip.AddrPort) *conn {
	c := &conn{pipe: pipe, remote: remote, answered: make(chan struct{}), flushed: make(chan struct{}), wake: make(chan struct{}, 1)}
	c.life, c.end = context.WithCancelCause(context.Background())
	c.changed.L, c.stream.conn = &c.mu, c
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ackTimer = time.AfterFunc(heartbeat, func() { wait.Signal(c.wake) })
	c.beat = time.AfterFunc(heartbeat, c.onHeartbeat)
	read := make(chan struct{})
	go func() {
		defer close(read)
		c.lose(c.read())
	}()
	go c.write()
	context.AfterFunc(c.life, func() { c.hangUp(read) })
	return c
}

// hangUp frees all that an ended connection holds.
func (c *conn) hangUp(read <-chan struct{}) {
	c.wakeCallers()
	if closed, ok := errors.AsType[*transport.CloseError](c.Err()); ok && !closed.Remote {
		select {
		case <-read:
		case <-time.After(lingerTime):
		}
	}
	c.pipe.Close()
}

func (c *conn) wakeCallers() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changed.Broadcast()
}

func (c *conn) lose(cause error) {
	c.end(fmt.Errorf("%w: %s", transport.ErrLost, transport.CleanReason(cause.Error())))
}

// onHeartbeat counts beats and not time, so that a machine which slept does not give up on waking.
func (c *conn) onHeartbeat() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.silentBeats++
	if c.silentBeats > idleBeats {
		c.lose(errors.New("nothing has come for 15 s"))
	}
	if c.Err() == nil {
		c.ackDue = true
		wait.Signal(c.wake)
		c.beat.Reset(heartbeat)
	}
}

func (c *conn) acknowledgeNow() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ackDue = true
	wait.Signal(c.wake)
}

// acknowledgeSoon is called with the mutex held.
func (c *conn) acknowledgeSoon() {
	if !c.ackDue {
		c.ackDue = true
		c.ackTimer.Reset(ackDelay)
	}
}

func (c *conn) read() error {
	frames := bufio.NewReaderSize(c.pipe, readBuffer)
	for {
		kind, payload, err := readFrame(frames)
		if err == nil && c.Err() == nil {
			err = c.take(kind, payload)
		}
		if err != nil {
			return err
		}
	}
}

func (c *conn) take(kind byte, payload []byte) (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.changed.Broadcast()
	switch {
	case kind == closeFrame && len(payload) >= codeBytes:
		code := transport.Code(binary.BigEndian.Uint32(payload))
		c.end(&transport.CloseError{Code: code, Reason: transport.CleanReason(string(payload[codeBytes:])), Remote: true})
		return nil
	case kind == ackFrame && len(payload) >= ackBytes:
		err = errors.Join(
			c.pacer.acknowledge(binary.BigEndian.Uint32(payload), time.Now()),
			c.stream.credit(binary.BigEndian.Uint32(payload[4:])))
	case kind == datagramFrame && len(payload) <= transport.MaxDatagram:
		c.unread = append(c.unread[len(c.unread)/maxUnread:], slices.Clone(payload))
		c.arrived++
		c.acknowledgeSoon()
	case kind == streamFrame:
		err = c.stream.take(payload)
		c.arrived++
		c.acknowledgeSoon()
	case kind <= closeFrame:
		err = fmt.Errorf("a frame of kind %d cannot have %d bytes", kind, len(payload))
	}
	if c.stats.PacketsReceived == 0 {
		close(c.answered)
	}
	c.stats.PacketsReceived++
	c.stats.BytesReceived += uint64(headerBytes + len(payload))
	c.silentBeats = 0
	return err
}

func (c *conn) write() {
	defer close(c.flushed)
	var batch []byte
	for ended := false; !ended; {
		select {
		case <-c.wake:
		case <-c.Done():
			ended = true
		}
		batch = c.nextBatch(batch[:0])
		if len(batch) == 0 {
			continue
		}
		if _, err := c.pipe.Write(batch); err != nil {
			return // the reader may yet get the reason, and otherwise finds the pipe broken too
		}
	}
}

// nextBatch returns all that is to be written, in exchange for an empty buffer.
func (c *conn) nextBatch(empty []byte) (batch []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ackDue && c.Err() == nil {
		var ack [ackBytes]byte
		binary.BigEndian.PutUint32(ack[:], c.arrived)
		binary.BigEndian.PutUint32(ack[4:], c.stream.report())
		c.unwritten, c.ackDue = appendFrame(c.unwritten, ackFrame, ack[:]), false
		c.ackTimer.Stop()
	}
	batch, c.unwritten = c.unwritten, empty
	if len(batch) > 0 {
		c.stats.PacketsSent++
		c.stats.BytesSent += uint64(len(batch))
	}
	c.changed.Broadcast()
	return batch
}

// hasRoom reports whether another frame may be queued. Call it, and queue, with the mutex held.
func (c *conn) hasRoom() bool { return len(c.unwritten) < maxUnwritten && !c.pacer.full() }

func (c *conn) queue(kind byte, payload []byte) {
	c.unwritten = appendFrame(c.unwritten, kind, payload)
	c.pacer.send(len(payload), time.Now())
	wait.Signal(c.wake)
}

func (c *conn) Budget(time.Duration) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pacer.budget(time.Now())
}

func (c *conn) SendDatagram(p []byte) error {
	if len(p) > transport.MaxDatagram {
		return transport.DatagramTooLarge(p)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.Err(); err != nil {
		return err
	}
	if !c.hasRoom() || c.pacer.stalled(time.Now()) {
		c.stats.DatagramsDropped++
		return transport.ErrQueueFull
	}
	c.queue(datagramFrame, p)
	return nil
}

func (c *conn) PollDatagram() ([]byte, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.popDatagram()
}

func (c *conn) popDatagram() (p []byte, ok bool) {
	if len(c.unread) == 0 {
		return nil, false
	}
	p, c.unread = c.unread[0], c.unread[1:]
	return p, true
}

func (c *conn) ReceiveDatagram(ctx context.Context) ([]byte, error) {
	defer context.AfterFunc(ctx, c.wakeCallers)()
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		switch p, ok := c.popDatagram(); {
		case ok:
			return p, nil
		case c.Err() != nil:
			return nil, c.Err()
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		}
		c.changed.Wait()
	}
}

// OpenStream returns the tunnel's one stream, as AcceptStream does.
func (c *conn) OpenStream(context.Context) (transport.Stream, error) { return &c.stream, c.Err() }

func (c *conn) AcceptStream(ctx context.Context) (transport.Stream, error) { return c.OpenStream(ctx) }

// Stats counts a write, and a frame that is read, as a packet. Its round trips include the wait for an acknowledgement.
func (c *conn) Stats() transport.Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	stats := c.stats
	stats.RTT, stats.MinRTT = c.pacer.smoothed, c.pacer.base
	return stats
}

// RemoteAddr is zero at the client's end.
func (c *conn) RemoteAddr() netip.AddrPort { return c.remote }

func (c *conn) Close(code transport.Code, reason string) {
	reason = transport.CleanReason(reason)
	c.mu.Lock()
	open := c.Err() == nil
	if open {
		c.unwritten = appendClose(c.unwritten, code, reason)
		c.end(&transport.CloseError{Code: code, Reason: reason})
	}
	c.mu.Unlock()
	if open {
		select {
		case <-c.flushed:
		case <-time.After(flushTime):
		}
	}
}

func (c *conn) Done() <-chan struct{} { return c.life.Done() }

func (c *conn) Err() error { return context.Cause(c.life) }
