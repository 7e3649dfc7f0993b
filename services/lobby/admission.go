package lobby

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/net/token"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services/lobby/internal/web"
)

const (
	lobbyService     = "tickhall.v1.LobbyService"
	backendService   = "tickhall.v1.BackendService"
	accountService   = "tickhall.v1.AccountService"
	savedDataService = "tickhall.v1.SavedDataService"

	// maxPublicBytes has room for an ID token, and maxKeyedBytes for the largest party with the most seat data, in JSON.
	maxPublicBytes = 32 << 10
	maxKeyedBytes  = 512 << 10
	// maxOpenCalls limits one player's calls on a replica, watches included.
	maxOpenCalls = 16
	// openTime times the sign-in rate is how many connections, and how many requests without a credential, an
	// address may have open. One setting thus makes room for an address that many players share.
	openTime = 100 * time.Second
)

// playerServices are called by players, from pages of any origin too, and by the backend for a player. A released
// service cannot gain a method, since that would break whoever implements its Go client's interface.
var playerServices = []string{
	roomService,
	lobbyService, accountService,
	ratingService,
}

// admission authenticates and rate-limits each connection and request before anything is read from it. Whatever a
// caller can make the replica hold is counted against a player or, failing that, an address. Only the holders of keys
// are not counted.
type admission struct {
	s       *Server
	proxies edge.Proxies
	// players is by account, and the others by address. Connections have a count of their own, or an address with
	// all of them open could sign in on none.
	players, networks, conns *edge.Limiter
	// verified spares a player's later calls the check of a signature, which costs more than most methods.
	verified edge.ExpiringMap[token.Access]
	// connected counts all connections.
	connected atomic.Int64
}

func newAdmission(s *Server) *admission {
	maxOpen := max(s.cfg.SignInRate*openTime.Seconds(), maxOpenCalls)
	return &admission{
		s: s, proxies: s.cfg.TrustedProxies, players: edge.NewLimiter(s.cfg.CallRate, maxOpenCalls),
		networks: edge.NewLimiter(s.cfg.SignInRate, maxOpen), conns: edge.NewLimiter(0, maxOpen),
	}
}

type (
	callerKey  struct{}
	backendKey struct{}
)

// isBackend reports whether the backend makes the call for its player.
func isBackend(ctx context.Context) bool { return ctx.Value(backendKey{}) != nil }

// caller returns the player on whose behalf a method of one of playerServices runs.
func caller(ctx context.Context) *tickhallv1.Player {
	return ctx.Value(callerKey{}).(*tickhallv1.Player)
}

// countConn is an [http.Server.ConnState]. A peer on loopback is a developer, or a proxy for many.
func (a *admission) countConn(conn net.Conn, state http.ConnState) {
	if state == http.StateActive || state == http.StateIdle {
		return
	}
	if state == http.StateNew {
		a.connected.Add(1)
	} else {
		a.connected.Add(-1)
	}
	switch peer := edge.ParseAddress(conn.RemoteAddr().String()); {
	case peer.IsLoopback() || a.proxies.Has(peer):
	case state != http.StateNew:
		a.conns.Release(edge.NetworkOf(peer))
	default:
		allowed := a.conns.Acquire(edge.NetworkOf(peer))
		if !allowed {
			conn.Close()
		}
	}
}

// admit decides on a request. method is its full gRPC name, or empty for a page.
func (a *admission) admit(r *http.Request, method string) web.Verdict {
	v := web.Verdict{Context: r.Context(), MaxBytes: maxPublicBytes}
	player, hasKey, err := a.identify(r, method)
	if player != nil {
		v.Context = context.WithValue(v.Context, callerKey{}, player)
	}
	// An idle connection costs nearly as much as a waiting player, and those who are refused would keep theirs.
	v.LastOnConn = !hasKey && a.connected.Load() > a.s.cfg.withMargin() && !a.proxies.Has(edge.ParseAddress(r.RemoteAddr))
	switch {
	case err != nil:
	case hasKey:
		v.Context = context.WithValue(v.Context, backendKey{}, true)
		v.Context = context.WithValue(v.Context, originKey{}, func() origin { return a.originOf(r) })
		v.MaxBytes, v.Done = maxKeyedBytes, func() {}
		return v
	case player != nil:
		v.Done = func() { a.players.Release(player.Account) }
		allowed := a.players.Acquire(player.Account)
		if allowed {
			return v
		}
		v.Done()
		err = refuse(codes.ResourceExhausted, "this player has %d calls open; close a watch", maxOpenCalls)
	}
	if err != nil {
		v.Refusal = a.s.toStatus(v.Context, method, err)
		a.s.metrics.called(method, v.Refusal)
	}
	network := a.network(r)
	allowed := a.networks.Acquire(network)
	v.TooManyOpen = !allowed
	v.Done = func() { a.networks.Release(network) }
	return v
}

// identify returns the calling player, if the method has one, and whether the caller has the backend's rights or an
// operator's. A service that is not named here is for operators.
func (a *admission) identify(r *http.Request, method string) (player *tickhallv1.Player, hasKey bool, err error) {
	cfg := &a.s.cfg
	credential := bearer(r)
	switch service, _, _ := strings.Cut(strings.TrimPrefix(method, "/"), "/"); {
	case method == "" || strings.HasPrefix(service, "grpc."): // pages, health and reflection
	case method == tickhallv1grpc.LobbyService_SignIn_FullMethodName:
		allowed := a.networks.Allow(a.network(r), time.Now())
		if !allowed {
			err = refuse(codes.ResourceExhausted, "too many sign-ins from your address; wait a moment, or raise --sign-in-rate")
		}
	case slices.Contains(playerServices, service) && isKey(credential, cfg.BackendKeys):
		hasKey = true
		player, err = namedPlayer(r)
	case slices.Contains(playerServices, service):
		player, err = a.player(r.Context(), credential)
	case service == backendService || service == savedDataService:
		hasKey = isKey(credential, cfg.BackendKeys)
		if !hasKey {
			err = refuse(codes.Unauthenticated, `this call is for the backend; send "authorization: Bearer KEY" with the lobby's --backend-key`)
		}
	case len(cfg.OperatorKeys) == 0 && !cfg.LocalOperators:
		err = refuse(codes.PermissionDenied, "this call is for operators, and the lobby has no operator key; start it with --operator-key")
	default:
		hasKey = isKey(credential, cfg.OperatorKeys) || cfg.LocalOperators && isLocal(r)
		if !hasKey {
			err = refuse(codes.Unauthenticated, `this call is for operators; send "authorization: Bearer KEY" with the lobby's --operator-key`)
		}
	}
	if err == nil && player != nil {
		err = a.s.checkBan(player.Account)
	}
	return player, hasKey, err
}

func (a *admission) player(ctx context.Context, credential string) (*tickhallv1.Player, error) {
	if credential == "" {
		return nil, refuse(codes.Unauthenticated, `the call has no access token; get one with SignIn, and send "authorization: Bearer TOKEN"`)
	}
	now := time.Now()
	access := a.verified.LoadOrStore(credential, nil, now)
	if access == nil || !now.Before(access.Expires) {
		checked, err := token.VerifyAccess(ctx, a.s.view, credential, now)
		if errors.Is(err, token.ErrForged) || errors.Is(err, token.ErrExpired) {
			return nil, refuse(codes.Unauthenticated, "%v", err)
		} else if err != nil {
			return nil, err
		}
		access = a.verified.LoadOrStore(credential, &checked, now)
	}
	allowed := a.players.Allow(access.Account, now)
	if !allowed {
		return nil, refuse(codes.ResourceExhausted, "too many calls from this player; keep to %g a second, and watch instead of polling", a.s.cfg.CallRate)
	}
	return &tickhallv1.Player{Account: access.Account, DisplayName: access.DisplayName, Skill: access.Skill, QueueSkills: access.QueueSkills}, nil
}

func header(r *http.Request, name string) string { return strings.Join(r.Header.Values(name), ",") }

func bearer(r *http.Request) string {
	scheme, credential, _ := strings.Cut(header(r, "Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return credential
}

func isKey(credential string, keys []string) bool { return edge.KeyIndex(credential, keys) >= 0 }

// isLocal checks the name that was called as well as the caller, since a web site can point its own name at loopback.
func isLocal(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	return edge.ParseAddress(r.RemoteAddr).IsLoopback() && (edge.ParseAddress(host).IsValid() || host == "localhost") && header(r, "X-Forwarded-For") == ""
}

func (a *admission) network(r *http.Request) string { return edge.NetworkOf(a.proxies.Caller(r)) }
