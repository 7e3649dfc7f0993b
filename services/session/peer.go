package session

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/peerv1"
)

const (
	chunkBytes   = 16 << 10
	probeTimeout = 500 * time.Millisecond
)

// peer is another session process, and a [hall.Target].
type peer struct {
	id, name string
	record   atomic.Pointer[record.Process]
	tls      *tls.Config
	conn     *grpc.ClientConn // it connects at the first call
	sent     prometheus.Counter

	// Guarded by the mutex of peers.
	seenAt, avoidedAt time.Time
}

// Route is where the players of a match find the process.
func (p *peer) Route(match string) *tickhallv1.Route { return p.record.Load().RouteTo(match) }

// Store returns once the process has done what the checkpoint's purpose asks.
func (p *peer) Store(ctx context.Context, checkpoint *tickhallv1.Checkpoint) error {
	encoded, err := proto.Marshal(checkpoint)
	if err != nil {
		return err
	}
	stream, err := peerv1.NewPeerServiceClient(p.conn).Store(ctx)
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(encoded, chunkBytes) {
		if stream.Send(&peerv1.StoreRequest{Chunk: chunk}) != nil {
			break // the reason comes with the response
		}
		p.sent.Add(float64(len(chunk)))
	}
	_, err = stream.CloseAndRecv()
	return err
}

// handshake makes a new connection, since gRPC's own would report an earlier failure. Only this run of the process
// has its certificate's key.
func (p *peer) handshake(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	conn, err := (&tls.Dialer{Config: p.tls}).DialContext(ctx, "tcp", p.record.Load().DialAddress())
	if err == nil {
		conn.Close()
	}
	return err
}

// isDead reports whether the process's address refuses a connection, or has another program. Silence proves nothing.
func (p *peer) isDead(ctx context.Context) bool {
	err := p.handshake(ctx)
	netErr, ok := errors.AsType[net.Error](err)
	return err != nil && ctx.Err() == nil && (!ok || !netErr.Timeout())
}
