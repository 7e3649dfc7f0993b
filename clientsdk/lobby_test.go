package clientsdk

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/lobbyrpc"
	"github.com/tickhall/tickhall/sessioncore"
)

// The lobby's own tests run this client against real replicas. This covers what needs virtual time.

// failingLobby answers sign-ins. For other calls, replica "frozen" says nothing, and the rest cannot be reached.
type failingLobby struct {
	lobbyRPC
	origins []string
	times   []time.Time
}

func (f *failingLobby) Call(ctx context.Context, call lobbyrpc.Call, receive func([]byte) error) error {
	if strings.HasSuffix(call.Method, signInMethod) {
		return receive([]byte{0x0a, 0}) // an empty token
	}
	f.origins, f.times = append(f.origins, call.Origin), append(f.times, time.Now())
	if strings.Contains(call.Origin, "frozen") {
		<-ctx.Done()
	}
	return errors.New("connection refused")
}

func TestTheLobbyClientTriesEachReplicaWithJitterUntilItsPatienceEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		transport, start := &failingLobby{}, time.Now()
		l, err := NewLobby(LobbyConfig{Addresses: []string{"a:1", "frozen:1", "c:1"}, Patience: 2 * time.Minute})
		if err != nil {
			t.Fatal(err)
		}
		l.rpc = transport
		_, err = l.FindMatch(t.Context())
		if took := time.Since(start); sessioncore.CodeOf(err) != sessioncore.CodeUnavailable || took < 2*time.Minute || took > 2*time.Minute+lobbySilence+maxLobbyBackoff {
			t.Fatalf("after %v: %v", took, err)
		}
		var gaps []time.Duration
		for i := 1; i < len(transport.origins); i++ {
			if transport.origins[i] == transport.origins[i-1] {
				t.Fatalf("it tried %v", transport.origins)
			}
			gaps = append(gaps, transport.times[i].Sub(transport.times[i-1]))
		}
		if slices.Sort(gaps); len(slices.Compact(gaps)) < 20 {
			t.Errorf("the gaps between tries were %v", gaps)
		}
	})
}

func TestGivingUpOnPlayCancelsTheTicketThatItWentBackTo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cancelled := false
		l := script{
			"CreateTicket": func(context.Context, func(proto.Message) error) error {
				return sessioncore.Refuse(sessioncore.CodeAlreadyExists, "queued already")
			},
			"WatchTicket":  func(ctx context.Context, _ func(proto.Message) error) error { <-ctx.Done(); return ctx.Err() },
			"CancelTicket": func(context.Context, func(proto.Message) error) error { cancelled = true; return nil },
		}.client(t, LobbyConfig{})
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		if _, err := l.Play(ctx, nil, QueueOptions{}, JoinOptions{}); !errors.Is(err, context.DeadlineExceeded) || !cancelled {
			t.Errorf("got %v, and cancelled is %v", err, cancelled)
		}
	})
}
