package gateway

import (
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a gateway, and the TCP port of one session process.
type rig struct {
	*testing.T
	*Gateway
	url     string
	process *record.Process
	dials   atomic.Int32
	players chan transport.Conn
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRig(t *testing.T, cfg Config) *rig {
	id := must(identity.New())
	port := must(tls.Listen("tcp", "127.0.0.1:0", id.ServerConfig()))
	t.Cleanup(func() { port.Close() })
	r := &rig{T: t, players: make(chan transport.Conn, 100), process: &record.Process{
		Id: "one", Address: "192.0.2.1:7710", PeerAddress: port.Addr().String(), Pins: transport.PinBytes(id.Pins()), GatewayKey: []byte("its key"),
	}}
	go r.accept(port)
	cfg.Logger = slog.New(slog.DiscardHandler)
	cfg.Processes = func(id string) *record.Process { return map[string]*record.Process{"one": r.process}[id] }
	r.Gateway = New(cfg)
	server := httptest.NewServer(r.Gateway)
	r.url = server.URL
	t.Cleanup(func() {
		server.Close()
		r.Close()
	})
	return r
}

func (r *rig) accept(port net.Listener) {
	for {
		conn, err := port.Accept()
		if err != nil {
			return
		}
		r.dials.Add(1)
		player, err := tunnel.ReadPreface(conn, []byte("its key"))
		if err != nil {
			conn.Close()
			continue
		}
		r.players <- tunnel.Serve(conn, player)
	}
}

func (r *rig) pass() string { return r.process.RouteTo("match").GatewayPass }

// open is for a player who says that they come from an address.
func (r *rig) open(pass, from string) (transport.Conn, error) {
	ws, _, err := websocket.Dial(r.Context(), r.url, &websocket.DialOptions{ //nolint:bodyclose // Dial does
		Subprotocols: []string{tunnel.Protocol, tunnel.PassPrefix + pass}, HTTPHeader: http.Header{"X-Forwarded-For": {from}},
	})
	if err != nil {
		r.Fatal(err)
	}
	return tunnel.Open(r.Context(), websocket.NetConn(r.Context(), ws, websocket.MessageBinary))
}

func (r *rig) refuses(pass, from, reason string) {
	r.Helper()
	_, err := r.open(pass, from)
	if closed, ok := errors.AsType[*transport.CloseError](err); !ok || !strings.Contains(closed.Reason, reason) {
		r.Errorf("%q got %v, want %q", pass, err, reason)
	}
}

var loopback = edge.Proxies{netip.MustParsePrefix("127.0.0.0/8")}

func TestOnlyAGenuinePassIsDialledFor(t *testing.T) {
	r := newRig(t, Config{})
	forger := &record.Process{Id: "one", GatewayKey: []byte("a guess")}
	for _, pass := range []string{"one", "one.match.", forger.RouteTo("match").GatewayPass, strings.Replace(r.pass(), "match", "other", 1)} {
		r.refuses(pass, "", "forged or damaged")
	}
	for _, pass := range []string{"", r.process.PeerAddress, strings.Replace(r.pass(), "one", "two", 1)} {
		r.refuses(pass, "", "has left the fleet")
	}
	// A process of the first release has no key, which must not make the empty one good.
	if old := (&record.Process{Id: "one"}); old.Admits("one.match.") || old.RouteTo("match").GatewayPass != "" {
		t.Error("a process with no key takes a pass")
	}
	if dials := r.dials.Load(); dials != 0 {
		t.Errorf("it has dialled %d times", dials)
	}
}

func TestItTrustsOnlyTheProcessesOwnCertificate(t *testing.T) {
	r := newRig(t, Config{})
	r.process.Pins = transport.PinBytes(must(identity.New()).Pins())
	r.refuses(r.pass(), "", "does not answer")
}

func TestTheProcessSeesThePlayersAddress(t *testing.T) {
	for want, proxies := range map[string]edge.Proxies{"198.51.100.9": loopback, "127.0.0.1": nil} {
		r := newRig(t, Config{Proxies: proxies})
		must(r.open(r.pass(), "198.51.100.9"))
		if got := (<-r.players).RemoteAddr().Addr().String(); got != want {
			t.Errorf("the process sees %s, want %s", got, want)
		}
	}
}

func TestLimitsOnTunnels(t *testing.T) {
	r := newRig(t, Config{MaxTunnels: 2, TunnelRate: 0.1, Proxies: loopback})
	must(r.open(r.pass(), "198.51.100.1"))
	r.refuses(r.pass(), "198.51.100.1", "from your address")
	last := must(r.open(r.pass(), "198.51.100.2"))
	r.refuses(r.pass(), "198.51.100.3", "is full")
	r.Close()
	<-last.Done()
	r.refuses(r.pass(), "198.51.100.4", "shutting down")
}
