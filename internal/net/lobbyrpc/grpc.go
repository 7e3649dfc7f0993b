//go:build !js

package lobbyrpc

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/net/origin"
)

// Client keeps a connection to each replica that it has called. It is safe for concurrent use.
type Client struct {
	tls   *tls.Config
	mu    sync.Mutex
	conns map[string]*grpc.ClientConn // by origin; nil once closed
}

// New returns a client that trusts the certificates in ca, which is PEM, or else the system's.
func New(ca []byte) (*Client, error) {
	trust, err := origin.Trust(ca)
	return &Client{tls: trust, conns: map[string]*grpc.ClientConn{}}, err
}

func (c *Client) conn(replica string) (conn *grpc.ClientConn, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.conns == nil {
		return nil, errClosed
	}
	conn = c.conns[replica]
	if conn != nil {
		return conn, nil
	}
	scheme, address, _ := strings.Cut(replica, "://")
	security := credentials.NewTLS(c.tls)
	if scheme == "http" {
		security = insecure.NewCredentials()
	}
	// gRPC's own backoff grows to two minutes, which would prolong every outage.
	reconnect := backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 2, Jitter: 0.5, MaxDelay: 2 * time.Second}
	conn, err = grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(security),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: 5 * time.Second}))
	if err == nil {
		c.conns[replica] = conn
	}
	return conn, err
}

// discard makes the next call dial again. Other calls on the connection fail, as they would soon have done.
func (c *Client) discard(replica string, conn *grpc.ClientConn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.conns[replica] == conn {
		delete(c.conns, replica)
	}
	conn.Close()
}

// Call sends one request, and passes each response to receive until the call ends, ctx ends or receive fails.
// A status from the lobby is a *sessioncore.Refusal. Any other error is a failure to reach it.
func (c *Client) Call(ctx context.Context, call Call, receive func([]byte) error) error {
	conn, err := c.conn(call.Origin)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer func() {
		if errors.Is(context.Cause(ctx), ErrSilent) {
			c.discard(call.Origin, conn)
		}
	}()
	if call.Token != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+call.Token)
	}
	stream, err := conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, call.Method,
		grpc.ForceCodec(encodedMessages{}), grpc.MaxCallRecvMsgSize(maxResponseBytes))
	if err != nil {
		return errors.New(status.Convert(err).Message())
	}
	_ = stream.SendMsg(call.Request) // RecvMsg reports why it failed
	for {
		var response []byte
		err := stream.RecvMsg(&response)
		switch failure := status.Convert(err); {
		case errors.Is(err, io.EOF):
			return nil
		case failure.Code() == codes.Canceled || failure.Code() == codes.Internal && len(stream.Trailer()) == 0:
			return errors.New(failure.Message()) // a proxy has reset the stream
		case err != nil:
			return refusal(uint32(failure.Code()), failure.Message())
		}
		if err := receive(response); err != nil {
			return err
		}
	}
}

// Ping times a TCP handshake, which is one round trip.
func Ping(ctx context.Context, address string) (time.Duration, error) {
	var start time.Time
	var once sync.Once
	dialer := net.Dialer{Control: func(string, string, syscall.RawConn) error {
		once.Do(func() { start = time.Now() }) // after the name is resolved
		return nil
	}}
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	return time.Since(start), nil
}

// Close ends the calls in progress, and refuses later ones.
func (c *Client) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	c.conns = nil
}

// encodedMessages is the codec of messages that are protobuf already.
type encodedMessages struct{}

func (encodedMessages) Name() string                  { return "proto" }
func (encodedMessages) Marshal(v any) ([]byte, error) { return v.([]byte), nil }

func (encodedMessages) Unmarshal(data []byte, v any) error {
	*v.(*[]byte) = data
	return nil
}
