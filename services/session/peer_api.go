package session

import (
	"bytes"
	"context"
	"errors"
	"io"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	grpcpeer "google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/peerv1"
)

var errStranger = status.Error(codes.Unauthenticated, "only a registered session process may send a checkpoint or a journal")

// peerAPI serves the processes for whose matches this one stands by.
type peerAPI struct {
	peerv1.UnsafePeerServiceServer
	*Server
}

func (srv peerAPI) Store(stream peerv1.PeerService_StoreServer) error {
	ctx := stream.Context()
	owner := srv.identify(ctx)
	if owner == "" {
		return errStranger
	}
	var checkpoint tickhallv1.Checkpoint
	err := assemble(&checkpoint, func() ([]byte, bool, error) {
		request, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil, true, nil
		}
		return request.GetChunk(), false, err
	})
	if err != nil {
		return err
	}
	if err := srv.store(ctx, owner, &checkpoint); err != nil {
		return toStatus(protocol.Status(err))
	}
	return stream.SendAndClose(&peerv1.StoreResponse{})
}

func (srv peerAPI) Journal(stream peerv1.PeerService_JournalServer) error {
	owner := srv.identify(stream.Context())
	if owner == "" {
		return errStranger
	}
	for {
		var batch peerv1.Batch
		err := assemble(&batch, func() ([]byte, bool, error) {
			request, err := stream.Recv()
			return request.GetChunk(), request.GetLast(), err
		})
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = stream.Send(srv.takeBatch(owner, &batch))
		}
		if err != nil {
			srv.probe(owner)
			return err
		}
	}
}

func (srv peerAPI) takeBatch(owner string, batch *peerv1.Batch) *peerv1.JournalResponse {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	response := &peerv1.JournalResponse{Refused: map[uint32]string{}, Draining: srv.windDown != nil}
	for i, update := range batch.Updates {
		if err := srv.extend(owner, update); err != nil {
			response.Refused[uint32(i)] = transport.CleanReason(err.Error())
		}
	}
	return response
}

// assemble reads a message from its chunks.
func assemble(message proto.Message, next func() (chunk []byte, last bool, err error)) error {
	var chunks [][]byte
	for size, last := 0, false; !last; {
		chunk, isLast, err := next()
		if err != nil {
			return err
		}
		chunks, size, last = append(chunks, chunk), size+len(chunk), isLast
		if size > protocol.MaxServerFrame {
			return status.Errorf(codes.ResourceExhausted, "a message from a peer may have %d bytes; keep less state", protocol.MaxServerFrame)
		}
	}
	if err := proto.Unmarshal(bytes.Join(chunks, nil), message); err != nil {
		return status.Errorf(codes.InvalidArgument, "the %s is damaged: %v", proto.MessageName(message), err)
	}
	return nil
}

// identify returns the id of the session process that makes a call, or "".
func (srv peerAPI) identify(ctx context.Context) (owner string) {
	caller, _ := grpcpeer.FromContext(ctx)
	info, _ := caller.AuthInfo.(credentials.TLSInfo)
	if pin, ok := identity.PeerPin(info.State); ok {
		owner = srv.peers.identify(ctx, pin)
	}
	if owner != "" {
		srv.tcp.Vouch(caller.Addr)
	}
	return owner
}
