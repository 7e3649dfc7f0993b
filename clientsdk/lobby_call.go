package clientsdk

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/lobbyrpc"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	signInMethod = "SignIn"
	// lobbyIdleTimeout is how long a replica may send nothing. Its watches repeat themselves more often than that.
	lobbyIdleTimeout = 8 * time.Second
	minLobbyTimeout  = time.Second
	// firstContactTimeout limits the patience of a client that the lobby has never answered.
	firstContactTimeout = 5 * time.Second

	minLobbyBackoff = 50 * time.Millisecond
	maxLobbyBackoff = 2 * time.Second
)

// lobbyRPC is a [lobbyrpc.Client].
type lobbyRPC interface {
	Call(ctx context.Context, call lobbyrpc.Call, receive func(response []byte) error) error
	Close()
}

// pathOf takes a method as Service/Method, or as the bare name of one of LobbyService.
func pathOf(method string) string {
	if strings.Contains(method, "/") {
		return "/tickhall.v1." + method
	}
	return "/tickhall.v1.LobbyService/" + method
}

// call makes a call that has one response.
func (l *Lobby) call(ctx context.Context, method string, request, response proto.Message) error {
	return l.watch(ctx, method, request, response, nil)
}

// watch makes a call, and runs each after reading each message into response. Every method of the lobby is safe
// to repeat, so a failure that may pass leads to another attempt on the next replica. Without each, there is one
// message, and only the end of the call shows that the lobby has served it.
func (l *Lobby) watch(ctx context.Context, method string, request, response proto.Message, each func()) error {
	encoded, err := proto.Marshal(request)
	if err != nil {
		return sessioncore.Refuse(sessioncore.CodeInvalidArgument, "cannot send %s: %v", method, err)
	}
	var rejected *tickhallv1.AccessToken
	timeout := lobbyIdleTimeout
	for backoff, served := minLobbyBackoff, time.Now(); ; backoff = min(2*backoff, maxLobbyBackoff) {
		var access *tickhallv1.AccessToken
		if method != signInMethod {
			access, err = l.token(ctx, rejected)
			if err != nil {
				return err
			}
		}
		replica := l.replica.Load()
		call := lobbyrpc.Call{
			Origin: l.replicas[int(replica)%len(l.replicas)], Method: pathOf(method),
			Token: access.GetToken(), Request: encoded,
		}
		received := 0
		err := l.attempt(ctx, call, timeout, func(message []byte) error {
			received++
			if each == nil && received > 1 {
				return errors.New("it answers one call several times")
			}
			err := proto.Unmarshal(message, response)
			if err != nil || each == nil {
				return err
			}
			backoff, served, rejected = minLobbyBackoff, time.Now(), nil
			each()
			return nil
		})
		code := sessioncore.CodeOf(err)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case code == sessioncore.CodeUnauthenticated && access != nil && rejected == nil:
			rejected = access
		case code != 0 && code != sessioncore.CodeUnavailable && code != sessioncore.CodeResourceExhausted:
			return err
		case l.mayRetry(served):
			l.replica.CompareAndSwap(replica, replica+1)
		case code != 0:
			return err
		default:
			return l.unreachable(err)
		}
		if err := sleepWithJitter(ctx, backoff); err != nil {
			return err
		}
		// The last attempt must not outlast the patience.
		timeout = min(max(l.cfg.Patience-time.Since(served), minLobbyTimeout), lobbyIdleTimeout)
	}
}

// unreachable blames the address only if no lobby has ever answered there. A replica that is short of CPU looks just
// like none at all.
func (l *Lobby) unreachable(cause error) error {
	remedy := "if it is running it may be overloaded, so try again later; if not, start it, or check the address"
	if l.answered.Load() {
		remedy = "it is overloaded or down, or the network is, so try again later"
	}
	return sessioncore.Refuse(sessioncore.CodeUnavailable, "cannot reach the lobby at %s (%v); %s", strings.Join(l.replicas, ", "), cause, remedy)
}

func (l *Lobby) mayRetry(served time.Time) bool {
	failing := time.Since(served)
	return failing <= l.cfg.Patience && (failing <= firstContactTimeout || l.answered.Load())
}

// attempt gives up on a replica that falls silent.
func (l *Lobby) attempt(ctx context.Context, call lobbyrpc.Call, timeout time.Duration, receive func([]byte) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(timeout, func() { cancel(lobbyrpc.ErrSilent) })
	defer silence.Stop()
	err := l.rpc.Call(ctx, call, func(message []byte) error {
		l.answered.Store(true)
		silence.Stop()
		defer silence.Reset(lobbyIdleTimeout)
		return receive(message)
	})
	if deadline, ok := ctx.Deadline(); ok && !time.Now().Before(deadline) {
		<-ctx.Done() // the lobby knows the deadline too, and its refusal can come before our own timer has run
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if sessioncore.CodeOf(err) != 0 {
		l.answered.Store(true)
	}
	return err
}

// sleepWithJitter waits for between half of a time and all of it, so that clients who failed together do not
// return together.
func sleepWithJitter(ctx context.Context, longest time.Duration) error {
	slept := wait.Sleep(ctx, longest/2+rand.N(longest/2))
	if !slept {
		return ctx.Err()
	}
	return nil
}
