package clientsdk

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/sessioncore"
)

// The lobby's own tests run this client against real replicas. This covers what needs virtual time.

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

func TestALobbyThatFallsSilentIsNotSaidToNeedStarting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := script{"FindMatch": func(ctx context.Context, _ func(proto.Message) error) error { <-ctx.Done(); return ctx.Err() }}.client(t, LobbyConfig{})
		l.answered.Store(true)
		_, err := l.FindMatch(t.Context())
		if text := fmt.Sprint(err); !strings.Contains(text, "overloaded") || strings.Contains(text, "start it") {
			t.Errorf("got %v", err)
		}
	})
}
