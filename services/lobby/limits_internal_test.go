package lobby

import (
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"runtime/debug"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// These limits are beyond what a test can reach through etcd, or from loopback.

func unstarted(t *testing.T, cfg Config) *Server {
	s := &Server{cfg: cfg}
	if err := s.cfg.complete(); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLimitsOnWaitingTicketsAndMatches(t *testing.T) {
	s := unstarted(t, Config{Queues: []byte("queues: {default: {teams: 2, team_size: 1, private: true}}")})
	if err := s.loadQueues(); err != nil {
		t.Fatal(err)
	}
	waiting, unsettled := make(map[string]*record.Ticket, maxWaiting), map[string]*record.Match{}
	state := &registry.State{Waiting: map[string]map[string]*record.Ticket{"default": waiting}, Unsettled: unsettled}
	check := func(spec *tickhallv1.TicketSpec, limit int, add func(key string), words string) {
		for i := range limit {
			add(strconv.Itoa(i))
			if i < limit-2 {
				continue
			}
			_, err := s.applyQueueRules(state, newTicket(&order{id: "t", spec: spec}, []*record.Entrant{{Player: &tickhallv1.Player{}}}))
			if full := i == limit-1; (err != nil) != full || full && !strings.Contains(err.Error(), words) {
				t.Errorf("beside %d others: got %v", i+1, err)
			}
		}
	}
	private := &tickhallv1.TicketSpec{Private: &tickhallv1.TicketSpec_PrivateMatch{PrivateMatch: &tickhallv1.PrivateMatch{}}}
	check(private, maxUnsettled, func(key string) { unsettled[key] = nil }, "10000 matches already wait")
	check(&tickhallv1.TicketSpec{}, maxWaiting, func(key string) { waiting[key] = nil }, "full at 200000")
}

type connFrom struct {
	net.Conn
	address string
	closed  bool
}

func (c *connFrom) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(c.address))
}
func (c *connFrom) Close() error { c.closed = true; return nil }

func TestLimitOnConnectionsFromAnAddress(t *testing.T) {
	a := newAdmission(unstarted(t, Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}))
	for address, want := range map[string]int{"192.0.2.1:1": 2000, "[2001:db8::1]:1": 2000, "10.0.0.1:1": 2001, "127.0.0.1:1": 2001} {
		kept := 0
		for range 2001 {
			conn := &connFrom{address: address}
			a.countConn(conn, http.StateNew)
			if !conn.closed {
				a.countConn(conn, http.StateActive)
				kept++
			}
		}
		for range 2001 {
			a.countConn(&connFrom{address: address}, http.StateClosed)
		}
		again := 0
		for again < 2001 && a.conns.Acquire(edge.NetworkOf(edge.ParseAddress(address))) {
			again++
		}
		if kept != want || again != 2000 {
			t.Errorf("%s kept %d connections, and has room for %d after all have closed", address, kept, again)
		}
	}
}

func TestLimitOnConnectionsLeavesRoomToSignIn(t *testing.T) {
	a := newAdmission(unstarted(t, Config{}))
	request := &http.Request{RemoteAddr: "192.0.2.1:1"}
	for range 2000 {
		a.countConn(&connFrom{address: request.RemoteAddr}, http.StateNew)
	}
	if v := a.admit(request, "/"+lobbyService+"/SignIn"); v.TooManyOpen || v.Refusal != nil {
		t.Errorf("a player on one of 2,000 connections got %+v", v)
	}
}

func TestLimitOnTheDefaultRates(t *testing.T) {
	a := newAdmission(unstarted(t, Config{}))
	for l, want := range map[*edge.Limiter][2]int{a.players: {50, 5}, a.networks: {200, 20}} {
		var allowed [2]int
		for now, second := time.Now(), 0; second < 2; now, second = now.Add(time.Second), second+1 {
			for l.Allow("ann", now) {
				allowed[second]++
			}
		}
		if allowed != want {
			t.Errorf("at once and a second later, it allowed %v; want %v", allowed, want)
		}
	}
}

func TestLimitOnTheSizeOfAProvidersDocument(t *testing.T) {
	var size atomic.Int32
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, size.Load())) }))
	defer provider.Close()
	for n, fits := range map[int32]bool{1 << 20: true, 1<<20 + 1: false} {
		size.Store(n)
		response, err := newOIDCProvider(OIDCConfig{}).client.Get(provider.URL)
		if err == nil {
			response.Body.Close()
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); (err == nil) != fits || tooLarge == fits {
			t.Errorf("%d bytes gave %v", n, err)
		}
	}
}

func TestLimitOnTheConsolesCharts(t *testing.T) {
	const kept = uint32(15 * time.Minute / trendInterval)
	var charts trends
	for i := range kept + 1 {
		charts.add(trendSample{load: i})
	}
	if samples := charts.read(); len(samples) != int(kept) || samples[0].load != 1 {
		t.Errorf("it has %d samples, from number %d", len(samples), samples[0].load)
	}
}

func TestLimitOnWaitingPlayersFollowsTheMemoryLimit(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(900 << 20))
	if got := unstarted(t, Config{}).cfg.MaxWaiting; got != 4800 {
		t.Errorf("900 MiB hold %d players", got)
	}
}
