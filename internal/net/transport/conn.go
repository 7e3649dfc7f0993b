// Package transport defines the game connection: datagrams that never make a
// tick wait, and reliable streams beside them.
//
// It links neither QUIC nor net/http, so that a browser build can implement
// [Conn] with the browser's own WebTransport. The rest is in its sub-packages:
//
//   - quicconn implements Conn on quic-go, and dials;
//   - tunnel implements it on TCP, for a gateway's players;
//   - listener accepts raw QUIC and WebTransport on one UDP port;
//   - identity makes the certificates that peers pin;
//   - impair puts a bad network underneath QUIC.
package transport

import (
	"context"
	"io"
	"net/netip"
	"time"
)

const (
	// MaxDatagram is the largest payload of a datagram, in bytes. It fits the
	// 1,200 B packet that every QUIC path carries, WebTransport's prefix included.
	MaxDatagram = 1150

	// ALPN names the game connection in a raw QUIC handshake.
	ALPN = "tickhall"

	// WebTransportPath is where a browser connects: https://host:port/play.
	WebTransportPath = "/play"
)

// Conn is a connection between a client and a session process. Its methods are
// safe to call concurrently, except that one goroutine at a time may receive
// datagrams. Once it has ended, calls that return an error return Err.
type Conn interface {
	// Budget returns how many payload bytes can be sent now and still arrive
	// fresh. Call it once per interval, just before sending. Zero means that the
	// path is busy: skip this turn. Any other result is at least MinBudget.
	Budget(interval time.Duration) int

	// SendDatagram queues a copy of p and never blocks. When the queue is full it
	// drops p and returns ErrQueueFull, which a caller may treat as packet loss.
	SendDatagram(p []byte) error

	// ReceiveDatagram waits for a datagram, which the caller then owns. At least
	// 32 unread ones are kept (128 without WebTransport), and later ones are dropped.
	ReceiveDatagram(ctx context.Context) ([]byte, error)

	// PollDatagram is ReceiveDatagram without the wait: ok is false if there is
	// none. A tick that polls needs no goroutine for each connection.
	PollDatagram() (p []byte, ok bool)

	// OpenStream opens a stream, and waits if the peer's limit is reached. The
	// peer learns of the stream with the first write.
	OpenStream(ctx context.Context) (Stream, error)

	// AcceptStream waits for a stream that the peer opened.
	AcceptStream(ctx context.Context) (Stream, error)

	// Stats returns the current measurements. It is cheap enough for every tick.
	Stats() Stats

	// RemoteAddr returns the peer's address, which a NAT can change at any time.
	RemoteAddr() netip.AddrPort

	// Close ends the connection; the peer's Err is then a *CloseError with this
	// code and reason. Whatever is still on its way is abandoned, stream data too,
	// so a final message belongs in the reason. Close waits for the local socket but
	// never for the peer. Only the first call counts.
	Close(code Code, reason string)

	// Done is closed when the connection has ended.
	Done() <-chan struct{}

	// Err is nil until Done is closed. Then it is a *CloseError or wraps ErrLost.
	Err() error
}

// MinBudget is the smallest budget worth a packet. On a path too slow to carry
// this much every interval, [Conn.Budget] skips turns instead of shrinking.
const MinBudget = 400

// Stream is a reliable, ordered byte stream in each direction.
type Stream interface {
	io.Reader
	io.Writer

	// CloseWrite makes the peer read io.EOF after what was written.
	CloseWrite() error

	// Close is CloseWrite, and also discards what is unread. A stream counts
	// against the connection's limit until both ends have closed it.
	Close() error

	// SetDeadline makes reads and writes fail with os.ErrDeadlineExceeded after t.
	SetDeadline(t time.Time) error
}

// Stats are a connection's measurements. Bytes and packets are QUIC's, with its
// headers and acknowledgements but without those of UDP and IP.
type Stats struct {
	RTT, MinRTT, RTTDeviation time.Duration

	BytesSent, BytesReceived     uint64
	PacketsSent, PacketsReceived uint64

	// PacketsLost counts packets sent. It falls again if one was only late.
	PacketsLost uint64

	// DatagramsDropped counts the times that SendDatagram returned ErrQueueFull.
	DatagramsDropped uint64
}
