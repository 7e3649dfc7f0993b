package gateway

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"
	"google.golang.org/grpc/test/bufconn"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// socketBytes is what a connection buffers in each direction.
const socketBytes = 16 << 10

// loopback is where every connection to a rig comes from.
var loopback = edge.Proxies{netip.MustParsePrefix("127.0.0.0/8")}

// rig is a gateway and the TCP port of one session process, in memory. The tests in services have real sockets.
type rig struct {
	*testing.T
	*Gateway
	port    *bufconn.Listener
	process *record.Process
	dials   atomic.Int32
	// sessions gets the process's end of each tunnel, after the preface.
	sessions chan session
}

type session struct {
	net.Conn
	player netip.AddrPort
}

// onRig runs a test on virtual time.
func onRig(t *testing.T, cfg Config, test func(r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		id, processPort := must(identity.New()), bufconn.Listen(socketBytes)
		r := &rig{T: t, port: bufconn.Listen(socketBytes), sessions: make(chan session, 1), process: &record.Process{
			Id: "one", Address: "players:7710", PeerAddress: "peers:7710", Pins: transport.PinBytes(id.Pins()), GatewayKey: []byte("its key"),
		}}
		go r.accept(tls.NewListener(processPort, id.ServerConfig()))
		cfg.Logger = slog.New(slog.DiscardHandler)
		cfg.Processes = func(id string) *record.Process { return map[string]*record.Process{"one": r.process}[id] }
		r.Gateway = New(cfg)
		r.connect = func(ctx context.Context, _, address string) (net.Conn, error) {
			r.dials.Add(1)
			if address != "peers:7710" {
				return nil, fmt.Errorf("nothing listens at %s", address)
			}
			return processPort.DialContext(ctx)
		}
		server := edge.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			request.RemoteAddr = "127.0.0.1:50000"
			r.ServeHTTP(w, request)
		}), cfg.Logger)
		go server.Serve(r.port) //nolint:errcheck // it ends with Close
		t.Cleanup(func() {
			server.Close()
			r.Close()
			processPort.Close()
			time.Sleep(time.Minute) // for the tunnels' ends to hang up
		})
		test(r)
	})
}

func (r *rig) accept(port net.Listener) {
	for {
		conn, err := port.Accept()
		if err != nil {
			return
		}
		player, err := tunnel.ReadPreface(conn, []byte("its key"))
		if err != nil {
			conn.Close()
			continue
		}
		r.sessions <- session{conn, player}
	}
}

func (r *rig) pass() string { return r.process.RouteTo("match").GatewayPass }

// socket opens a WebSocket for a player who says that they come from an address. raw is the connection under it.
func (r *rig) socket(from string, protocols ...string) (ws *websocket.Conn, raw net.Conn) {
	raw = must(r.port.Dial())
	client := &http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return raw, nil }}}
	ws, _, err := websocket.Dial(r.Context(), "ws://gateway"+tunnel.Path, &websocket.DialOptions{ //nolint:bodyclose // Dial does
		HTTPClient: client, Subprotocols: protocols, HTTPHeader: http.Header{"X-Forwarded-For": {from}},
	})
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { raw.Close() })
	return ws, raw
}

// ends are those of a tunnel on which nothing has been sent.
type ends struct {
	ws      *websocket.Conn
	raw     net.Conn
	session session
}

func (r *rig) open(from string) ends {
	r.Helper()
	ws, raw := r.socket(from, tunnel.Protocol, tunnel.PassPrefix+r.pass())
	select {
	case s := <-r.sessions:
		return ends{ws, raw, s}
	case <-time.After(time.Minute):
		r.Fatalf("%s got no tunnel", from)
		return ends{}
	}
}

// refusalOf returns how a client understands the gateway's answer, once the gateway has let it go.
func (r *rig) refusalOf(ws *websocket.Conn) transport.CloseError {
	r.Helper()
	_, err := tunnel.Open(r.Context(), websocket.NetConn(r.Context(), ws, websocket.MessageBinary))
	closed, ok := errors.AsType[*transport.CloseError](err)
	if !ok {
		r.Fatalf("got %v, want a refusal", err)
	}
	synctest.Wait()
	return *closed
}

func (r *rig) refuses(pass, from, reason string) transport.Code {
	r.Helper()
	ws, _ := r.socket(from, tunnel.Protocol, tunnel.PassPrefix+pass)
	refusal := r.refusalOf(ws)
	if !strings.Contains(refusal.Reason, reason) {
		r.Errorf("%q got %q, want %q", pass, refusal.Reason, reason)
	}
	return refusal.Code
}
