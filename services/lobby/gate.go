package lobby

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/net/token"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services/lobby/internal/web"
)

const (
	lobbyService   = "tickhall.v1.LobbyService"
	backendService = "tickhall.v1.BackendService"
	// accountHeader names the player for whom the backend acts.
	accountHeader = "tickhall-account"

	// maxPublicBytes has room for an ID token, and maxKeyedBytes for the largest party with the most seat data, in JSON.
	maxPublicBytes = 32 << 10
	maxKeyedBytes  = 512 << 10
	// maxOpenCalls limits one player's calls on a replica, watches included.
	maxOpenCalls = 16
	// openTime is how much of its sign-in rate an address may have open, as connections and as requests without
	// a credential. One setting thus makes room for an address that many players share.
	openTime = 100 * time.Second
)

// gate judges each connection and request before anything is read from it. Whatever a caller can make the replica
// hold is counted against a player or, failing that, an address. Only the holders of keys are not counted.
type gate struct {
	s *Server
	// players is by account, and the others by address. Connections have a count of their own, or an address with
	// all of them open could sign in on none.
	players, networks, conns *limiter
	// verified spares a player's later calls the check of a signature, which costs more than most methods.
	verified recent[token.Access]
}

func newGate(s *Server) *gate {
	maxOpen := max(s.cfg.SignInRate*openTime.Seconds(), maxOpenCalls)
	return &gate{
		s: s, players: newLimiter(s.cfg.CallRate, maxOpenCalls),
		networks: newLimiter(s.cfg.SignInRate, maxOpen), conns: newLimiter(0, maxOpen),
	}
}

type callerKey struct{}

// caller returns the player on whose behalf a method of the lobby service runs.
func caller(ctx context.Context) *tickhallv1.Player {
	return ctx.Value(callerKey{}).(*tickhallv1.Player)
}

// countConn is an [http.Server.ConnState]. A peer on loopback is a developer, or a proxy for many.
func (g *gate) countConn(conn net.Conn, state http.ConnState) {
	if state == http.StateActive || state == http.StateIdle {
		return
	}
	switch peer := parseAddress(conn.RemoteAddr().String()); {
	case peer.IsLoopback() || g.isProxy(peer):
	case state != http.StateNew:
		g.conns.release(networkOf(peer))
	default:
		allowed := g.conns.hold(networkOf(peer))
		if !allowed {
			conn.Close()
		}
	}
}

// admit takes the path of a method, or none for a page.
func (g *gate) admit(r *http.Request, method string) web.Verdict {
	v := web.Verdict{Context: r.Context(), MaxBytes: maxPublicBytes}
	player, keyed, err := g.identify(r, method)
	if player != nil {
		v.Context = context.WithValue(v.Context, callerKey{}, player)
	}
	switch {
	case err != nil:
	case keyed:
		v.MaxBytes, v.Done = maxKeyedBytes, func() {}
		return v
	case player != nil:
		v.Done = func() { g.players.release(player.Account) }
		allowed := g.players.hold(player.Account)
		if allowed {
			return v
		}
		v.Done()
		err = refuse(codes.ResourceExhausted, "this player has %d calls open; close a watch", maxOpenCalls)
	}
	if err != nil {
		v.Refusal = g.s.word(v.Context, method, err)
		g.s.metrics.called(method, v.Refusal)
	}
	network := g.network(r)
	allowed := g.networks.hold(network)
	v.Crowded = !allowed
	v.Done = func() { g.networks.release(network) }
	return v
}

// identify returns the calling player, if the method has one, and whether the caller has the backend's rights or an
// operator's. A service that is not named here is for operators.
func (g *gate) identify(r *http.Request, method string) (player *tickhallv1.Player, keyed bool, err error) {
	cfg := &g.s.cfg
	scheme, credential, _ := strings.Cut(header(r, "Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		credential = ""
	}
	switch service, _, _ := strings.Cut(strings.TrimPrefix(method, "/"), "/"); {
	case method == "" || strings.HasPrefix(service, "grpc."): // pages, health and reflection
	case method == tickhallv1grpc.LobbyService_SignIn_FullMethodName:
		allowed := g.networks.allow(g.network(r), time.Now())
		if !allowed {
			err = refuse(codes.ResourceExhausted, "too many sign-ins from your address; wait a moment, or raise --sign-in-rate")
		}
	case service == lobbyService && isKey(credential, cfg.BackendKeys):
		player, keyed = &tickhallv1.Player{Account: header(r, accountHeader)}, true
		err = checkPlayer(player)
		if player.Account == "" {
			err = invalid("the backend must name the player for whom it acts; send the header %s", accountHeader)
		}
	case service == lobbyService:
		player, err = g.player(r.Context(), credential)
	case service == backendService:
		keyed = isKey(credential, cfg.BackendKeys)
		if !keyed {
			err = refuse(codes.Unauthenticated, `this call is for the backend; send "authorization: Bearer KEY" with the lobby's --backend-key`)
		}
	default:
		keyed = isKey(credential, cfg.OperatorKeys) || cfg.LocalOperators && isLocal(r)
		if !keyed {
			err = refuse(codes.Unauthenticated, `this call is for operators; send "authorization: Bearer KEY" with the lobby's --operator-key`)
		}
	}
	if err == nil && player != nil {
		err = g.s.checkBan(player.Account)
	}
	return player, keyed, err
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
	allowed := g.players.allow(access.Account, now)
	if !allowed {
		return nil, refuse(codes.ResourceExhausted, "too many calls from this player; keep to %g a second, and watch instead of polling", g.s.cfg.CallRate)
	}
	return &tickhallv1.Player{Account: access.Account, DisplayName: access.DisplayName, Skill: access.Skill, QueueSkills: access.QueueSkills}, nil
}

func header(r *http.Request, name string) string { return strings.Join(r.Header.Values(name), ",") }

// isKey compares hashes, so that its time shows neither a key's length nor its start.
func isKey(credential string, keys []string) bool {
	given := sha256.Sum256([]byte(credential))
	return slices.ContainsFunc(keys, func(key string) bool {
		wanted := sha256.Sum256([]byte(key))
		return subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
	})
}

// parseAddress reads an IP address with or without a port, since some proxies forward one. It gives the zero
// address for anything else.
func parseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

// isLocal checks the name that was called as well as the caller, since a web site can point its own name at loopback.
func isLocal(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	return parseAddress(r.RemoteAddr).IsLoopback() && (parseAddress(host).IsValid() || host == "localhost") && header(r, "X-Forwarded-For") == ""
}

func (g *gate) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(g.s.cfg.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// network returns the network of the nearest hop that is not a trusted proxy.
func (g *gate) network(r *http.Request) string {
	address := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(header(r, "X-Forwarded-For"), ",")) {
		forwarded := parseAddress(strings.TrimSpace(hop))
		if !forwarded.IsValid() || !g.isProxy(address) {
			break
		}
		address = forwarded
	}
	return networkOf(address)
}

// networkOf returns an address, or its /64 for IPv6, where one subscriber has that many.
func networkOf(address netip.Addr) string {
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked().String()
}
