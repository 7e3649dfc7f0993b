package lobby

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/store"
)

var errNoEtcd = refuse(codes.Unavailable, "the lobby cannot reach etcd; try again, on another replica if there is one")

func (s *Server) unary(ctx context.Context, request any, info *grpc.UnaryServerInfo, method grpc.UnaryHandler) (response any, err error) {
	defer s.finishCall(ctx, info.FullMethod, &err)
	return method(ctx, request)
}

// stream ends a watch when the replica closes.
func (s *Server) stream(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, method grpc.StreamHandler) (err error) {
	ctx, cancel := context.WithCancel(stream.Context())
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	defer s.finishCall(ctx, info.FullMethod, &err)
	return method(service, serverStream{stream, ctx})
}

// serverStream has a context that also ends with the replica.
type serverStream struct {
	grpc.ServerStream
	ctx context.Context
}

func (s serverStream) Context() context.Context { return s.ctx }

// RecvMsg limits a request once it is inflated, since a stream may hold it for as long as the caller likes.
func (s serverStream) RecvMsg(request any) error {
	err := s.ServerStream.RecvMsg(request)
	if err == nil && proto.Size(request.(proto.Message)) > maxPublicBytes {
		return refuse(codes.ResourceExhausted, "the request is too large; keep it to %d KiB", maxPublicBytes>>10)
	}
	return err
}

// finishCall is deferred by a call. It recovers from a panic, converts the error and counts the call.
func (s *Server) finishCall(ctx context.Context, method string, err *error) {
	if cause := recover(); cause != nil {
		s.log.Error("a call panicked", "method", method, "cause", cause, "stack", string(debug.Stack()))
		*err = refuse(codes.Internal, "the lobby failed on this call; its log has the cause")
	}
	*err = s.toStatus(ctx, method, *err)
	s.metrics.called(method, *err)
}

// toStatus gives an error the gRPC code and the message that its caller should see.
func (s *Server) toStatus(ctx context.Context, method string, err error) error {
	_, refused := errors.AsType[*registry.Refusal](err)
	switch {
	case err == nil || refused:
		return err
	case s.life.Err() != nil:
		return status.Error(codes.Unavailable, "this lobby replica is stopping; call another")
	case ctx.Err() != nil:
		return status.FromContextError(ctx.Err()).Err()
	case errors.Is(err, store.ErrUnavailable):
		s.logStoreFailure(method, err)
		return errStoreAway
	case registry.IsFull(err):
		return status.Error(codes.ResourceExhausted, "the lobby's etcd is full; try again while it makes room, or raise its quota")
	case slices.Contains([]codes.Code{codes.InvalidArgument, codes.NotFound, codes.ResourceExhausted, codes.Internal}, status.Code(err)):
		return err // from gRPC itself, or its health and reflection services
	}
	s.log.Debug("a call failed", "method", method, "error", err)
	return errNoEtcd
}
