package misbehave

import (
	"context"
	"errors"
	"net"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/internal/net/callheader"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
)

// callers are gRPC connections, each made at its first call. The outsider shows a certificate of its own making.
type callers struct{ player, outsider *grpc.ClientConn }

func (c *Client) newCallers() (*callers, error) {
	self, err := identity.New()
	if err != nil {
		return nil, err
	}
	player, err := c.dialGRPC()
	outsider, failure := c.dialGRPC(grpc.WithTransportCredentials(credentials.NewTLS(self.MutualClientConfig(c.trust))))
	return &callers{player, outsider}, errors.Join(err, failure)
}

func (c *callers) close() {
	c.player.Close()
	c.outsider.Close()
}

func (c *Client) dialGRPC(options ...grpc.DialOption) (*grpc.ClientConn, error) {
	usual := []grpc.DialOption{grpc.WithNoProxy(), grpc.WithTransportCredentials(credentials.NewTLS(identity.ClientConfig(c.trust)))}
	return grpc.NewClient("passthrough:///"+c.address.String(), append(usual, options...)...)
}

func (c *Client) withKey(ctx context.Context) context.Context {
	return metadata.AppendToOutgoingContext(ctx, callheader.SeatKey, "Bearer "+c.seatKey)
}

var streaming = &grpc.StreamDesc{ClientStreams: true}

func (c *Client) call(ctx context.Context) error {
	return c.calls.player.Invoke(c.withKey(ctx), c.Method, &emptypb.Empty{}, &emptypb.Empty{})
}

func (c *Client) holdCall(ctx context.Context) error {
	stream, err := c.calls.player.NewStream(c.withKey(ctx), streaming, c.Method)
	if err != nil {
		return err
	}
	return stream.RecvMsg(&emptypb.Empty{})
}

// stallCalls stops reading its socket after the first answer, and goes on calling and giving up.
func (c *Client) stallCalls(ctx context.Context) error {
	var stalled atomic.Bool
	conn, err := c.dialGRPC(grpc.WithContextDialer(func(dialing context.Context, address string) (net.Conn, error) {
		tcp, err := new(net.Dialer).DialContext(dialing, "tcp", address)
		return deaf{tcp, &stalled, ctx.Done()}, err
	}))
	if err != nil {
		return err
	}
	defer conn.Close()
	call := func(ctx context.Context) {
		_ = conn.Invoke(c.withKey(ctx), c.Method, &emptypb.Empty{}, &emptypb.Empty{}) // any answer will do, or none
	}
	call(ctx)
	stalled.Store(true)
	for calls := 1; ctx.Err() == nil; calls++ {
		brief, cancel := context.WithTimeout(ctx, time.Millisecond)
		call(brief)
		if cancel(); calls%200 == 0 {
			c.note(nil)
		}
	}
	return ctx.Err()
}

type deaf struct {
	net.Conn
	stalled *atomic.Bool
	until   <-chan struct{}
}

func (d deaf) Read(p []byte) (int, error) {
	if d.stalled.Load() {
		<-d.until
	}
	return d.Conn.Read(p)
}

func (c *Client) plantCheckpoint(ctx context.Context) error {
	stream, err := c.calls.outsider.NewStream(ctx, streaming, "/tickhall.peer.v1.PeerService/Store")
	if err != nil {
		return err
	}
	for range 64 { // more than the window holds
		if stream.SendMsg(wrapperspb.Bytes(stuffing[:16<<10])) != nil {
			break // the reason comes with the response
		}
	}
	_ = stream.CloseSend() // it never fails
	return stream.RecvMsg(&emptypb.Empty{})
}
