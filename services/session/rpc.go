package session

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/tickhall/tickhall/internal/fleet/storagev1"
	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/internal/net/callheader"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/token"
	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/peerv1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	maxConnectionIdle = 30 * time.Second
	maxConnectionAge  = remember / 2
	// maxStreams is for a peer, which sends the checkpoints and journals of all its matches over one connection.
	maxStreams = 128
	// windowBytes is what grpc-go buffers for a call until its handler reads or returns. The connection's window
	// bounds nothing, as it is reopened on arrival. So a handler refuses a stranger without waiting for a message.
	windowBytes = 256 << 10
)

// newRPCServer returns a server with the limits on what a connection may cost.
func newRPCServer(options ...grpc.ServerOption) *grpc.Server {
	return grpc.NewServer(append(options,
		grpc.MaxRecvMsgSize(protocol.MaxClientFrame), grpc.MaxHeaderListSize(8<<10), grpc.MaxConcurrentStreams(maxStreams),
		grpc.ConnectionTimeout(10*time.Second), // for TLS and the HTTP/2 preface
		// A connection is idle only while it has no call, so it is the age that ends a call which stalls. The
		// default enforcement stays: a client that keeps pinging more often than every 5 minutes is sent away.
		grpc.KeepaliveParams(keepalive.ServerParameters{
			MaxConnectionIdle: maxConnectionIdle, MaxConnectionAge: maxConnectionAge, MaxConnectionAgeGrace: maxConnectionIdle,
		}),
		// Every player has a connection, and TLS buffers what it reads already.
		grpc.ReadBufferSize(0),
		// Fixed windows spare each call the pings with which gRPC would size them.
		grpc.StaticStreamWindowSize(windowBytes), grpc.StaticConnWindowSize(windowBytes),
	)...)
}

// serveRPC serves players' requests, gateways' tunnels and peers' copies on one port. Only peers show a certificate.
func (srv *Server) serveRPC() {
	config := srv.hall.Identity.ServerConfig()
	config.ClientAuth = tls.RequestClientCert
	config.NextProtos = []string{tunnel.Protocol} // gRPC adds its own
	security := tunnelSplitter{credentials.NewTLS(config), srv}
	srv.rpc = newRPCServer(grpc.Creds(security), grpc.UnknownServiceHandler(srv.serveRequest), grpc.WaitForHandlers(true))
	peerv1.RegisterPeerServiceServer(srv.rpc, peerAPI{Server: srv})
	storagev1.RegisterStorageServiceServer(srv.rpc, srv.storage)
	srv.tasks.Go(func() {
		if err := srv.rpc.Serve(srv.tcp); err != nil && !errors.Is(err, net.ErrClosed) && srv.life.Err() == nil {
			srv.cfg.Logger.Error("no longer serving TCP; restart this process", "error", err)
		}
	})
}

// serveRequest serves every method of the game.
func (srv *Server) serveRequest(_ any, stream grpc.ServerStream) error {
	ctx := stream.Context()
	header := func(name string) string { return strings.Join(metadata.ValueFromIncomingContext(ctx, name), ",") }
	request := &tickhallv1.Request{}
	request.Method, _ = grpc.MethodFromServerStream(stream)
	if strings.HasPrefix(request.Method, "/tickhall.peer.") {
		return status.Errorf(codes.Unimplemented, "this release has no method %.100q; update it", request.Method)
	}
	if id := header(callheader.RequestID); id != "" {
		var err error
		if request.Id, err = strconv.ParseUint(id, 10, 64); err != nil {
			return status.Errorf(codes.InvalidArgument, "%s must be a decimal number", callheader.RequestID)
		}
	}
	caller, err := srv.caller(ctx, header)
	if err != nil {
		return toStatus(protocol.Status(err))
	}
	// An Empty keeps every field as unknown, and so carries any message's bytes.
	var in, out emptypb.Empty
	response, err := caller.Call(ctx, request, func() ([]byte, error) {
		err := stream.RecvMsg(&in) // if it fails, gRPC itself tells the client why
		return in.ProtoReflect().GetUnknown(), err
	})
	if err != nil {
		return toStatus(protocol.Status(err))
	}
	if response.Refusal != nil {
		stream.SetTrailer(metadata.Pairs(callheader.Answered, "1"))
		return toStatus(response.Refusal)
	}
	out.ProtoReflect().SetUnknown(response.Body)
	return stream.SendMsg(&out)
}

// caller checks a player's seat key, or the token of a lobby that speaks for the backend.
func (srv *Server) caller(ctx context.Context, header func(name string) string) (hall.Caller, error) {
	signed := header(callheader.Backend)
	if signed == "" {
		return srv.hall.Caller(strings.TrimPrefix(header(callheader.SeatKey), "Bearer "))
	}
	match, err := token.VerifyCall(ctx, srv.member, signed, time.Now())
	if errors.Is(err, token.ErrForged) || errors.Is(err, token.ErrExpired) {
		return hall.Caller{}, protocol.Refuse(sessioncore.CodeUnauthenticated, "%v", err)
	} else if err != nil {
		return hall.Caller{}, err // etcd is away, which passes
	}
	return srv.hall.Backend(match)
}

func toStatus(s *tickhallv1.Status) error { return status.Error(codes.Code(s.Code), s.Reason) }
