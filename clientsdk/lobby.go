package clientsdk

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/base/secret"

	"github.com/tickhall/tickhall/internal/net/lobbyrpc"
	"github.com/tickhall/tickhall/internal/net/origin"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// LobbyConfig says where the lobby is, which game asks, and who the player is.
// With neither IDToken nor AccessToken, the player is a guest.
type LobbyConfig struct {
	// Addresses are the replicas, or one balancer before them. A host:port uses TLS unless the host is loopback;
	// start it with http:// or https:// to choose.
	Addresses []string
	// Game and Version must be those of the session processes that are to host the match.
	Game, Version string

	// DisplayName is what other players see.
	DisplayName string
	// GuestSecret is 16 to 256 random characters. Keep it on disk to be the same guest after a restart.
	// The default is a new one.
	GuestSecret string
	// IDToken returns a current ID token from the lobby's OIDC provider. It is called for each refresh.
	IDToken func(context.Context) (string, error)
	// AccessToken returns a token that the studio's backend has minted. It is called for each refresh.
	AccessToken func(context.Context) (*tickhallv1.AccessToken, error)

	// Patience is how long a call goes on trying while no replica can serve it. The default is a minute.
	// Until the lobby has answered once, the limit is five seconds, so that a wrong address shows soon.
	Patience time.Duration
	// CA holds, in PEM, the certificates to trust in place of the system's. A browser ignores it.
	CA []byte
	// Ping measures the round trip to a session process at host:port, for [Lobby.Pings]. It is called from several
	// goroutines at once. The default times a TCP handshake, and in a browser measures nothing.
	Ping func(ctx context.Context, address string) (time.Duration, error)
}

// Lobby is one player's client of the lobby. It signs in when it needs to, refreshes its token, and moves between
// replicas when one fails. Its methods block, and are safe for concurrent use.
//
// When the lobby says no, the error is a [*sessioncore.Refusal], whose reason names the cause and the remedy.
// [sessioncore.CodeOf] tells them apart:
//
//   - CodeInvalidArgument: the request is wrong in itself.
//   - CodeNotFound: there is no such queue, code, ticket, party or seat.
//   - CodeAlreadyExists: the player is queued or seated. See [Lobby.FollowTicket] and [Lobby.FindMatch].
//   - CodeFailedPrecondition: the game needs an update, or a match or party is full.
//   - CodeUnauthenticated, CodePermissionDenied: the proof of identity is refused, or the player is.
//   - CodeResourceExhausted: a rate or a size is over its limit.
//   - CodeUnavailable: no replica could serve the call within [LobbyConfig.Patience].
//   - CodeDeadlineExceeded, CodeAborted, CodeCanceled: the ticket expired, was declined or was cancelled.
type Lobby struct {
	cfg      LobbyConfig
	rpc      lobbyRPC
	replicas []string
	// replica counts the moves from one to the next, from a random start.
	replica  atomic.Uint32
	answered atomic.Bool

	// signingIn is a lock that a context can give up on. It guards access and refreshAt.
	signingIn chan struct{}
	access    *tickhallv1.AccessToken
	refreshAt time.Time

	pings atomic.Pointer[measuredPings]
}

// NewLobby checks the configuration. It connects at the first call.
func NewLobby(cfg LobbyConfig) (*Lobby, error) {
	if len(cfg.Addresses) == 0 {
		return nil, errors.New("no lobby address is given; set one, such as 127.0.0.1:7700")
	}
	l := &Lobby{signingIn: make(chan struct{}, 1)}
	for _, address := range cfg.Addresses {
		replica, err := origin.Parse(address)
		if err != nil {
			return nil, err
		}
		l.replicas = append(l.replicas, replica)
	}
	rpc, err := lobbyrpc.New(cfg.CA)
	if err != nil {
		return nil, err
	}
	if cfg.Ping == nil {
		cfg.Ping = lobbyrpc.Ping
	}
	cfg.GuestSecret, cfg.Patience = cmp.Or(cfg.GuestSecret, secret.Text()), cmp.Or(cfg.Patience, time.Minute)
	l.cfg, l.rpc = cfg, rpc
	l.replica.Store(rand.Uint32N(uint32(len(l.replicas))))
	return l, nil
}

// Close frees the connections. It cancels no ticket and leaves no party.
func (l *Lobby) Close() { l.rpc.Close() }

// SignIn returns the player's account. Other methods sign in by themselves; call this one to learn early of a failure.
func (l *Lobby) SignIn(ctx context.Context) (account string, err error) {
	access, err := l.token(ctx, nil)
	return access.GetAccount(), err
}

// token returns an access token that is not near its end, and is not the one that a lobby has just rejected.
func (l *Lobby) token(ctx context.Context, rejected *tickhallv1.AccessToken) (*tickhallv1.AccessToken, error) {
	select {
	case l.signingIn <- struct{}{}:
		defer func() { <-l.signingIn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if l.access == rejected || time.Now().After(l.refreshAt) {
		access, err := l.newToken(ctx)
		if err != nil {
			return nil, err
		}
		l.access, l.refreshAt = access, time.Now().Add(cmp.Or(access.GetLifetime().AsDuration(), time.Hour)*4/5)
	}
	return l.access, nil
}

func (l *Lobby) newToken(ctx context.Context) (*tickhallv1.AccessToken, error) {
	if l.cfg.AccessToken != nil {
		return l.cfg.AccessToken(ctx)
	}
	request := &tickhallv1.SignInRequest{
		DisplayName: l.cfg.DisplayName, Proof: &tickhallv1.SignInRequest_GuestSecret{GuestSecret: l.cfg.GuestSecret},
	}
	if l.cfg.IDToken != nil {
		idToken, err := l.cfg.IDToken(ctx)
		if err != nil {
			return nil, err
		}
		request.Proof = &tickhallv1.SignInRequest_IdToken{IdToken: idToken}
	}
	var response tickhallv1.SignInResponse
	err := l.call(ctx, signInMethod, request, &response)
	return response.Access, err
}

// FindMatch returns the player's seat with a new join token: after a restart, or to find a match that has moved.
// It waits while the match is between session processes, and fails with [sessioncore.CodeNotFound] if there is no seat.
func (l *Lobby) FindMatch(ctx context.Context) (*tickhallv1.Assignment, error) {
	var response tickhallv1.FindMatchResponse
	if err := l.call(ctx, "FindMatch", &tickhallv1.FindMatchRequest{}, &response); err != nil {
		return nil, err
	}
	return assigned(response.Assignment)
}

// assigned keeps a broken lobby from giving the game neither a seat nor an error.
func assigned(assignment *tickhallv1.Assignment) (*tickhallv1.Assignment, error) {
	if assignment == nil {
		return nil, sessioncore.Refuse(sessioncore.CodeInternal, "the lobby's answer lacks the seat; check that its address is a Tickhall lobby's")
	}
	return assignment, nil
}
