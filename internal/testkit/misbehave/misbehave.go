// Package misbehave has clients that break the rules, for the tests and the benchmark of a session process. They
// aim only at loopback.
package misbehave

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// Kind is one way to misbehave.
type Kind struct {
	Name string
	// Want is the answer that shows that the server has met it.
	Want string

	// So many workers each repeat once, with a pause between.
	workers int
	pause   time.Duration
	once    func(*Client, context.Context) error
}

// Answers that are no gRPC code.
const (
	done    = "done"
	evicted = "evicted"
)

// crowd is more strangers than a process of up to 32 seats takes, and tcpCrowd the same for TCP.
const crowd, tcpCrowd = 160, 1200

// Kinds lists them all.
var Kinds = []Kind{
	{"inputs flood", done, 1, 0, (*Client).floodInputs},
	{"requests flood the stream", codes.ResourceExhausted.String(), 1, 0, (*Client).floodRequests},
	{"unknown messages flood", codes.ResourceExhausted.String(), 1, 0, (*Client).floodMessages},
	{"requests flood gRPC", codes.ResourceExhausted.String(), 32, 0, (*Client).call},
	{"handshakes flood", done, 16, 0, (*Client).shakeHands},
	{"joins flood one seat", codes.Unavailable.String(), 16, 0, (*Client).rejoin},
	{"connections never join", evicted, crowd, time.Second, (*Client).loiter},
	{"joins trickle", evicted, crowd, time.Second, (*Client).trickle},
	{"streams are stuffed", evicted, crowd, time.Second, (*Client).stuffStreams},
	{"TCP connections idle", evicted, tcpCrowd, time.Second, (*Client).loiterOnTCP},
	{"the stream is not read", codes.Unavailable.String(), 1, 0, (*Client).stallStream},
	{"gRPC is not read", done, 1, 0, (*Client).stallCalls},
	{"gRPC bodies never come", codes.ResourceExhausted.String(), 32, 100 * time.Millisecond, (*Client).holdCall},
	{"frames are oversized", codes.InvalidArgument.String(), 4, 0, (*Client).oversize},
	{"a used token is replayed", codes.Unauthenticated.String(), 4, 0, (*Client).replayToken},
	{"an outsider calls peers", codes.Unauthenticated.String(), 32, 0, (*Client).plantCheckpoint},
}

// Target is a seat that the client has come by honestly.
type Target struct {
	Assignment *tickhallv1.Assignment
	Game       *sessioncore.Game
	// Method is one of the game's, which takes an empty message.
	Method string
}

// Client misbehaves in one way at a time.
type Client struct {
	Target
	address  netip.AddrPort
	trust    identity.Trust
	seatKey  string
	endpoint *quic.Transport
	calls    *callers
	// dialing bounds the handshakes under way, so that a crowd does not starve a test that shares its process.
	dialing chan struct{}

	mu      sync.Mutex
	answers map[string]int
}

// Join takes the seat, to learn its key, and leaves it empty.
func Join(ctx context.Context, target Target) (*Client, error) {
	address, err := netip.ParseAddrPort(target.Assignment.Address)
	if err != nil || !address.Addr().IsLoopback() {
		return nil, fmt.Errorf("%q is no address on loopback", target.Assignment.Address)
	}
	pins, err := transport.ParsePins(target.Assignment.CertificatePins)
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: address.Addr().AsSlice()})
	if err != nil {
		return nil, err
	}
	c := &Client{Target: target, address: address, trust: identity.Pinned(pins...), endpoint: &quic.Transport{Conn: socket}, dialing: make(chan struct{}, 16)}
	hello := c.hello()
	hello.Proof = &tickhallv1.Hello_JoinToken{JoinToken: target.Assignment.JoinToken}
	err = c.join(ctx, hello, func(_ line, welcome *tickhallv1.Welcome) error {
		c.seatKey = welcome.SeatKey
		return nil
	})
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close frees the client's socket.
func (c *Client) Close() {
	c.endpoint.Close()
	c.endpoint.Conn.Close()
}

// Start misbehaves until stop is called, which closes every connection.
func (c *Client) Start(kind Kind) (stop func(), err error) {
	if c.calls, err = c.newCallers(); err != nil {
		return nil, err
	}
	c.answers = map[string]int{}
	ctx, cancel := context.WithCancel(context.Background())
	var workers sync.WaitGroup
	for range kind.workers {
		workers.Go(func() {
			for ok := true; ok; ok = wait.Sleep(ctx, kind.pause) && ctx.Err() == nil {
				if err := kind.once(c, ctx); ctx.Err() == nil {
					c.note(err)
				}
			}
		})
	}
	return func() {
		cancel()
		workers.Wait()
		c.calls.close()
	}, nil
}

// Answers counts what the server has said since the latest Start.
func (c *Client) Answers() map[string]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.answers)
}

var errEvicted = errors.New(evicted)

func (c *Client) note(err error) {
	answer := "failed"
	closed, _ := errors.AsType[*transport.CloseError](err)
	if refusal, ok := errors.AsType[*sessioncore.Refusal](protocol.Cause(err)); ok {
		answer = codes.Code(refusal.Code).String()
	} else if err == nil {
		answer = done
	} else if s, ok := status.FromError(err); ok {
		answer = s.Code().String()
	} else if errors.Is(err, errEvicted) || closed != nil && closed.Code == transport.CodeFull {
		answer = evicted
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answers[answer]++
}
