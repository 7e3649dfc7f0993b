//go:build !js

package seat

import (
	"context"
	"io"
	"strconv"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/tickhall/tickhall/internal/net/callheader"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// grpcTimeout is how long a call may take before gRPC is given up for the rest of a link's life.
const grpcTimeout = 2 * time.Second

func dialQUIC(ctx context.Context, address string, pins []transport.Pin, network transport.Impairment) (transport.Conn, error) {
	return quicconn.Dial(ctx, address, pins, quicconn.DialOptions{
		Link: impair.Link{RTT: network.RTT, Jitter: network.Jitter, Loss: network.Loss},
	})
}

func impairTunnel(pipe io.ReadWriteCloser, network transport.Impairment) io.ReadWriteCloser {
	if network == (transport.Impairment{}) {
		return pipe
	}
	return tunnel.Impair(pipe, &network)
}

// grpcLine is a gRPC connection to the process at the end of a link. It is made for the link's first request.
type grpcLine struct {
	link *link
	conn *grpc.ClientConn // nil once it has failed
}

// call returns nil unless the match has answered.
func (g *grpcLine) call(ctx context.Context, l *link, pins [][]byte, request *tickhallv1.Request) *tickhallv1.Response {
	if g.link != l {
		g.close()
		g.link = l
		parsed, _ := transport.ParsePins(pins) // with none, the handshake fails
		tls := credentials.NewTLS(identity.ClientConfig(identity.Pinned(parsed...)))
		g.conn, _ = grpc.NewClient("passthrough:///"+l.conn.RemoteAddr().String(), grpc.WithTransportCredentials(tls), grpc.WithNoProxy())
	}
	if g.conn == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, grpcTimeout)
	defer cancel()
	ctx = metadata.AppendToOutgoingContext(ctx,
		callheader.SeatKey, "Bearer "+l.welcome.SeatKey, callheader.RequestID, strconv.FormatUint(request.Id, 10))
	// An Empty keeps every field as unknown, and so carries any message's bytes.
	var in, out emptypb.Empty
	in.ProtoReflect().SetUnknown(request.Body)
	var trailer metadata.MD
	err := g.conn.Invoke(ctx, request.Method, &in, &out, grpc.Trailer(&trailer))
	if err == nil {
		return &tickhallv1.Response{Body: out.ProtoReflect().GetUnknown()}
	}
	if len(trailer.Get(callheader.Answered)) == 0 {
		g.close()
		return nil
	}
	s := status.Convert(err)
	return &tickhallv1.Response{Refusal: &tickhallv1.Status{Code: uint32(s.Code()), Reason: s.Message()}}
}

func (g *grpcLine) close() {
	if g.conn != nil {
		g.conn.Close()
		g.conn = nil
	}
}
