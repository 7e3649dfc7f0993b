package clientsdk

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/lobbyrpc"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// script is a lobby, by method. One that is left out gives an empty answer.
type script map[string]func(ctx context.Context, send func(proto.Message) error) error

func (script) Close() {}

func (s script) Call(ctx context.Context, call lobbyrpc.Call, receive func([]byte) error) error {
	switch method := path.Base(call.Method); {
	case s[method] != nil:
		return s[method](ctx, func(message proto.Message) error {
			encoded, _ := proto.Marshal(message)
			return receive(encoded)
		})
	case method == signInMethod:
		return receive([]byte{0x0a, 0}) // an empty token
	}
	return receive(nil)
}

func (s script) client(t *testing.T, config LobbyConfig) *Lobby {
	config.Addresses = []string{"127.0.0.1:1"}
	l, err := NewLobby(config)
	if err != nil {
		t.Fatal(err)
	}
	l.rpc = s
	return l
}

func TestLimitOfPings(t *testing.T) {
	for _, size := range [][2]int{{64, 3}, {1000, 100}} {
		var listed pb.ListRegionsResponse
		for i := range size[0] {
			listed.Regions = append(listed.Regions, &pb.Region{Name: fmt.Sprint(i), PingAddresses: make([]string, size[1])})
		}
		var probes atomic.Int32
		l := script{"ListRegions": func(_ context.Context, send func(proto.Message) error) error { return send(&listed) }}.
			client(t, LobbyConfig{Ping: func(context.Context, string) (time.Duration, error) { probes.Add(1); return 0, nil }})
		if pings, err := l.Pings(t.Context()); err != nil || len(pings) != 64 || probes.Load() != 64*3 {
			t.Errorf("%v gave %d pings from %d probes: %v", size, len(pings), probes.Load(), err)
		}
	}
}

func TestLimitOfPatienceHoldsAgainstABrokenLobby(t *testing.T) {
	seat := &pb.FindMatchResponse{Assignment: &pb.Assignment{}}
	for want, answer := range map[string]func(context.Context, func(proto.Message) error) error{
		"lacks the seat": nil,
		"several times": func(_ context.Context, send func(proto.Message) error) (err error) {
			for err == nil {
				err = send(seat)
				time.Sleep(time.Second)
			}
			return err
		},
		"second thoughts": func(_ context.Context, send func(proto.Message) error) error {
			_ = send(seat)
			return sessioncore.Refuse(sessioncore.CodeUnavailable, "second thoughts")
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			if _, err := (script{"FindMatch": answer}).client(t, LobbyConfig{}).FindMatch(ctx); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v; want %q", err, want)
			}
		})
	}
}

func TestLimitOfRetriesWhenALobbyRejectsEveryToken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		calls := 0
		_, err := script{"WatchTicket": func(_ context.Context, send func(proto.Message) error) error {
			calls++
			if calls > 40 {
				cancel()
			}
			_ = send(&pb.WatchTicketResponse{})
			return sessioncore.Refuse(sessioncore.CodeUnauthenticated, "no")
		}}.client(t, LobbyConfig{}).FollowTicket(ctx, "", QueueOptions{})
		if err == nil || calls > 40 {
			t.Errorf("after %d calls in a second: %v", calls, err)
		}
	})
}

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

func TestLimitOfPatienceAcrossReplicas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		transport, start := &failingLobby{}, time.Now()
		l, err := NewLobby(LobbyConfig{Addresses: []string{"a:1", "frozen:1", "c:1"}, Patience: 2 * time.Minute})
		if err != nil {
			t.Fatal(err)
		}
		l.rpc = transport
		_, err = l.FindMatch(t.Context())
		if took := time.Since(start); sessioncore.CodeOf(err) != sessioncore.CodeUnavailable || took < 2*time.Minute || took > 2*time.Minute+lobbyIdleTimeout+maxLobbyBackoff {
			t.Fatalf("after %v: %v", took, err)
		}
		var gaps []time.Duration
		for i := 1; i < len(transport.origins); i++ {
			if transport.origins[i] == transport.origins[i-1] {
				t.Fatalf("it tried %v", transport.origins)
			}
			gaps = append(gaps, transport.times[i].Sub(transport.times[i-1]))
		}
		slices.Sort(gaps)
		if len(slices.Compact(gaps)) < 20 {
			t.Errorf("the gaps between tries were %v", gaps)
		}
	})
}
