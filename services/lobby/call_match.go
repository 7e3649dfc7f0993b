package lobby

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/callheader"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	maxCallBytes = 16 << 10
	// callTimeout outlasts a recovery. attemptTimeout gives up on a process that has frozen.
	callTimeout    = 10 * time.Second
	attemptTimeout = 2 * time.Second
	attemptEvery   = 100 * time.Millisecond
)

var methodPattern = regexp.MustCompile(`^/[\w.]{1,128}/\w{1,128}$`)

// CallMatch passes a request on as a player's gRPC call would come, but with a token in place of a seat key.
// Every attempt has the same id, so one that is repeated at the match's next owner takes effect once.
func (s backendAPI) CallMatch(ctx context.Context, r *tickhallv1.CallMatchRequest) (*tickhallv1.CallMatchResponse, error) {
	switch {
	case !methodPattern.MatchString(r.Method):
		return nil, invalid("method %.80q is not a full name; write it as /package.Service/Method", r.Method)
	case len(r.Body) > maxCallBytes:
		return nil, invalid("the body has %d bytes; keep it to %d", len(r.Body), maxCallBytes)
	}
	sum := sha256.Sum256([]byte(cmp.Or(r.RequestId, registry.NewID())))
	signed, err := s.signer.Load().SignCall(r.MatchId, time.Now())
	if err != nil {
		return nil, err
	}
	outgoing := metadata.AppendToOutgoingContext(ctx, callheader.Backend, signed,
		callheader.RequestID, strconv.FormatUint(binary.BigEndian.Uint64(sum[:])|1, 10)) // 0 means no id
	for deadline := time.Now().Add(callTimeout); ; {
		var owner *record.Process
		if err := s.view.Find(ctx, func(state *registry.State) error {
			m, err := state.RunningMatch(r.MatchId)
			owner = state.Owners[m.GetOwner()]
			return err
		}); err != nil {
			return nil, err
		}
		body, final, err := s.sessions.call(outgoing, owner, r)
		switch {
		case final:
			return &tickhallv1.CallMatchResponse{Body: body}, err
		case time.Now().After(deadline):
			return nil, refuse(codes.Unavailable, "the match's session process does not answer (%s); call again with the same request_id, "+
				"and check that the lobby can reach its TCP port", status.Convert(err).Message())
		}
		select {
		case <-time.After(attemptEvery):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// sessions holds a connection to each session process that the backend has called.
type sessions struct {
	registered func(id string) *record.Process

	mu    sync.Mutex
	conns map[string]*grpc.ClientConn // by the process's id
}

// call makes one attempt. final means that the match itself has answered, be it with a refusal.
func (ss *sessions) call(ctx context.Context, owner *record.Process, r *tickhallv1.CallMatchRequest) (body []byte, final bool, err error) {
	if owner == nil {
		return nil, false, status.Error(codes.Unavailable, "it is not registered")
	}
	conn, err := ss.conn(owner)
	if err != nil {
		return nil, false, err
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	// An Empty keeps every field as unknown, and so carries any message's bytes.
	var in, out emptypb.Empty
	var trailer metadata.MD
	in.ProtoReflect().SetUnknown(r.Body)
	err = conn.Invoke(ctx, r.Method, &in, &out, grpc.Trailer(&trailer))
	switch {
	case len(trailer.Get(callheader.Answered)) > 0:
		return nil, true, refuse(status.Code(err), "%s", status.Convert(err).Message())
	case status.Code(err) == codes.Internal:
		return nil, true, invalid("the body is not a protobuf message (%s); send the method's request in binary", status.Convert(err).Message())
	}
	return out.ProtoReflect().GetUnknown(), err == nil, err
}

func (ss *sessions) conn(p *record.Process) (*grpc.ClientConn, error) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	if conn := ss.conns[p.Id]; conn != nil {
		return conn, nil
	}
	for id, conn := range ss.conns {
		if ss.registered(id) == nil {
			conn.Close()
			delete(ss.conns, id)
		}
	}
	tls := identity.ClientConfig(func(pin transport.Pin) bool {
		pins, err := transport.ParsePins(ss.registered(p.Id).GetPins())
		return err == nil && slices.Contains(pins, pin)
	})
	conn, err := grpc.NewClient("passthrough:///"+p.DialAddress(),
		grpc.WithTransportCredentials(credentials.NewTLS(tls)), grpc.WithNoProxy(), grpc.WithIdleTimeout(10*time.Second), registry.QuickReconnect)
	if err == nil {
		ss.conns[p.Id] = conn
	}
	return conn, err
}

func (ss *sessions) close() {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	for _, conn := range ss.conns {
		conn.Close()
	}
}
