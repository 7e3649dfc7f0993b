package clientsdk

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// The lobby's own tests run this client against real replicas. These cover what needs virtual time.

func TestALobbyAddressIsPlaintextOnlyOnLoopbackOrByChoice(t *testing.T) {
	for address, want := range map[string]string{
		"127.0.0.1:7700": "http://127.0.0.1:7700", "localhost:7700": "http://localhost:7700", "[::1]:7700": "http://[::1]:7700",
		":7700": "http://127.0.0.1:7700", "lobby.example:7700": "https://lobby.example:7700", " lobby.example/": "https://lobby.example:443",
		"HTTP://lobby.example": "http://lobby.example:80", "https://localhost:7700": "https://localhost:7700",
		"": "", "quic://lobby.example": "", "lobby.example/path": "", "lobby.example:port": "",
	} {
		if got, err := lobbyOrigin(address); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", address, got, err, want)
		}
	}
}

// failingLobby answers sign-ins. For other calls, replica "frozen" says nothing, and the rest cannot be reached.
type failingLobby struct {
	LobbyTransport
	origins []string
	times   []time.Time
}

func (f *failingLobby) Call(ctx context.Context, call LobbyCall, receive func([]byte) error) error {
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
		l, err := NewLobby(LobbyConfig{Addresses: []string{"a:1", "frozen:1", "c:1"}, Transport: transport, Patience: 2 * time.Minute})
		if err != nil {
			t.Fatal(err)
		}
		_, err = l.FindMatch(t.Context())
		if took := time.Since(start); LobbyCodeOf(err) != LobbyUnavailable || took < 2*time.Minute || took > 2*time.Minute+lobbySilence+maxLobbyBackoff {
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
