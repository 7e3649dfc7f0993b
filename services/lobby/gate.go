package lobby

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/netip"
	"net/url"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/registry"
	"github.com/tickhall/tickhall/internal/token"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

const (
	lobbyService   = "tickhall.v1.LobbyService"
	backendService = "tickhall.v1.BackendService"
	// accountHeader names the player for whom the backend acts.
	accountHeader = "tickhall-account"

	// A replica creates maxCreating tickets at a time, and refuses one that has waited maxTurnWait for its turn.
	// Under more load than it can carry, it thus goes on renewing its lease and matching the tickets that it has.
	maxCreating = 128
	maxTurnWait = 2 * time.Second
)

// gate stands before every method. It checks the caller's credential and rate, and words the method's errors.
type gate struct {
	s              *Server
	calls, signIns *limiter
	// verified spares a player's later calls the check of a signature, which costs more than most methods.
	verified recent[token.Access]
	creating chan struct{}
}

func newGate(s *Server) *gate {
	return &gate{s: s, calls: newLimiter(s.cfg.CallRate), signIns: newLimiter(s.cfg.SignInRate), creating: make(chan struct{}, maxCreating)}
}

type callerKey struct{}

// caller returns the player on whose behalf a method of the lobby service runs.
func caller(ctx context.Context) *tickhallv1.Player {
	return ctx.Value(callerKey{}).(*tickhallv1.Player)
}

func (g *gate) unary(ctx context.Context, request any, info *grpc.UnaryServerInfo, method grpc.UnaryHandler) (response any, err error) {
	defer func() { g.s.metrics.called(info.FullMethod, err) }()
	switch request.(type) {
	case *tickhallv1.CreateTicketRequest, *tickhallv1.QueuePlayersRequest:
		select {
		case g.creating <- struct{}{}:
			defer func() { <-g.creating }()
		case <-time.After(maxTurnWait):
			return nil, refuse(codes.Unavailable, "this lobby replica is overloaded; try again, and add replicas if it lasts")
		}
	}
	err = g.pass(ctx, info.FullMethod, func(ctx context.Context) (err error) {
		response, err = method(ctx, request)
		return err
	})
	return response, err
}

func (g *gate) stream(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, method grpc.StreamHandler) error {
	ctx, cancel := context.WithCancel(stream.Context())
	defer cancel()
	defer context.AfterFunc(g.s.life, cancel)()
	err := g.pass(ctx, info.FullMethod, func(ctx context.Context) error { return method(service, admittedStream{stream, ctx}) })
	g.s.metrics.called(info.FullMethod, err)
	return err
}

type admittedStream struct {
	grpc.ServerStream
	ctx context.Context
}

func (s admittedStream) Context() context.Context { return s.ctx }

func (g *gate) pass(ctx context.Context, method string, call func(context.Context) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			g.s.log.Error("a call panicked", "method", method, "cause", cause, "stack", string(debug.Stack()))
			err = status.Error(codes.Internal, "the lobby failed on this call; its log has the cause")
		}
	}()
	player, err := g.admit(ctx, method)
	if err == nil {
		err = call(context.WithValue(ctx, callerKey{}, player))
	}
	_, worded := errors.AsType[*registry.Refusal](err)
	switch {
	case err == nil || worded:
		return err
	case g.s.life.Err() != nil:
		return status.Error(codes.Unavailable, "this lobby replica is stopping; call another")
	case ctx.Err() != nil:
		return status.FromContextError(ctx.Err()).Err()
	case registry.IsFull(err):
		return status.Error(codes.ResourceExhausted, "the lobby's etcd is full; try again while it makes room, or raise its quota")
	case slices.Contains([]codes.Code{codes.InvalidArgument, codes.NotFound, codes.ResourceExhausted, codes.Internal}, status.Code(err)):
		return err // from gRPC itself, or its health and reflection services
	}
	g.s.log.Debug("a call failed", "method", method, "error", err)
	return errNoEtcd
}

var errNoEtcd = refuse(codes.Unavailable, "the lobby cannot reach etcd; try again, on another replica if there is one")

// admit returns the calling player, if the method has one. A service that is not named here is for operators.
func (g *gate) admit(ctx context.Context, method string) (*tickhallv1.Player, error) {
	cfg := &g.s.cfg
	scheme, credential, _ := strings.Cut(header(ctx, "authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		credential = ""
	}
	switch service, _, _ := strings.Cut(method[1:], "/"); {
	case strings.HasPrefix(service, "grpc."): // health and reflection
	case method == tickhallv1grpc.LobbyService_SignIn_FullMethodName:
		if !g.signIns.allow(g.network(ctx), time.Now()) {
			return nil, refuse(codes.ResourceExhausted, "too many sign-ins from your address; wait a moment, or raise --sign-in-rate")
		}
	case service == lobbyService && isKey(credential, cfg.BackendKeys):
		player := &tickhallv1.Player{Account: header(ctx, accountHeader)}
		if player.Account == "" {
			return nil, invalid("the backend must name the player for whom it acts; send the header %s", accountHeader)
		}
		return player, checkPlayer(player)
	case service == lobbyService:
		return g.player(ctx, credential)
	case service == backendService:
		if !isKey(credential, cfg.BackendKeys) {
			return nil, refuse(codes.Unauthenticated, `this call is for the backend; send "authorization: Bearer KEY" with the lobby's --backend-key`)
		}
	case !isKey(credential, cfg.OperatorKeys) && (!cfg.LocalOperators || !isLocal(ctx)):
		return nil, refuse(codes.Unauthenticated, `this call is for operators; send "authorization: Bearer KEY" with the lobby's --operator-key`)
	}
	return nil, nil
}

func (g *gate) player(ctx context.Context, credential string) (*tickhallv1.Player, error) {
	if credential == "" {
		return nil, refuse(codes.Unauthenticated, `the call has no access token; get one with SignIn, and send "authorization: Bearer TOKEN"`)
	}
	now := time.Now()
	access := g.verified.keep(credential, nil, now)
	if access == nil || !now.Before(access.Expires) {
		checked, err := token.VerifyAccess(ctx, g.s.view, credential, now)
		if errors.Is(err, token.ErrForged) || errors.Is(err, token.ErrExpired) {
			return nil, refuse(codes.Unauthenticated, "%v", err)
		} else if err != nil {
			return nil, err
		}
		access = g.verified.keep(credential, &checked, now)
	}
	if !g.calls.allow(access.Account, now) {
		return nil, refuse(codes.ResourceExhausted, "too many calls from this player; keep to %g a second, and watch instead of polling", g.s.cfg.CallRate)
	}
	return &tickhallv1.Player{
		Account: access.Account, DisplayName: access.DisplayName, Skill: access.Skill, QueueSkills: access.QueueSkills,
	}, g.s.checkBan(access.Account)
}

func header(ctx context.Context, name string) string {
	return strings.Join(metadata.ValueFromIncomingContext(ctx, name), ",")
}

// isKey compares hashes, so that its time shows neither a key's length nor its start.
func isKey(credential string, keys []string) bool {
	given := sha256.Sum256([]byte(credential))
	return slices.ContainsFunc(keys, func(key string) bool {
		wanted := sha256.Sum256([]byte(key))
		return subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
	})
}

func peerAddress(ctx context.Context) netip.Addr {
	p, _ := peer.FromContext(ctx)
	address, _ := netip.ParseAddrPort(p.Addr.String()) // that of a TCP connection
	return address.Addr().Unmap()
}

// isLocal checks the name that was called as well as the caller, since a web site can point its own name at loopback.
func isLocal(ctx context.Context) bool {
	host := (&url.URL{Host: header(ctx, ":authority")}).Hostname()
	called, _ := netip.ParseAddr(host) // a name gives the zero address
	return peerAddress(ctx).IsLoopback() && (called.IsValid() || host == "localhost") && header(ctx, "x-forwarded-for") == ""
}

// network returns the caller's address, or its /64 for IPv6, where one subscriber has that many.
func (g *gate) network(ctx context.Context) string {
	address := peerAddress(ctx)
	for _, hop := range slices.Backward(strings.Split(header(ctx, "x-forwarded-for"), ",")) {
		forwarded, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !slices.ContainsFunc(g.s.cfg.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) }) {
			break
		}
		address = forwarded.Unmap()
	}
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked().String()
}
