package gateway

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
	"github.com/tickhall/tickhall/internal/testkit/testmetric"
)

func TestOnlyAGenuinePassIsDialledFor(t *testing.T) {
	onRig(t, Config{}, func(r *rig) {
		forger := &record.Process{Id: "one", GatewayKey: []byte("a guess")}
		for _, pass := range []string{"one", "one.match.", forger.RouteTo("match").GatewayPass, strings.Replace(r.pass(), "match", "other", 1)} {
			r.refuses(pass, "", "forged or damaged")
		}
		for _, pass := range []string{"", r.process.PeerAddress, strings.Replace(r.pass(), "one", "two", 1)} {
			r.refuses(pass, "", "has left the fleet")
		}
		// A process of the first release has no key, which must not make the empty one good.
		if old := (&record.Process{Id: "one"}); old.Admits("one.match.") || old.RouteTo("match").GatewayPass != "" {
			r.Error("a process with no key takes a pass")
		}
		if dials := r.dials.Load(); dials != 0 {
			r.Errorf("it has dialled %d times", dials)
		}
	})
}

// The pass is written out, since a lobby of one release makes those that a gateway of another checks.
func TestAClientGetsVersion1OnlyIfItOffersThat(t *testing.T) {
	const pass = "pass.one.match.UBkzgsSrN0fBWc-RsFg7eg"
	onRig(t, Config{}, func(r *rig) {
		ws, _ := r.socket("", "tickhall.tunnel.2", "tickhall.tunnel.1", pass)
		<-r.sessions
		if ws.Subprotocol() != "tickhall.tunnel.1" {
			r.Errorf("the gateway chose %q", ws.Subprotocol())
		}
		ws, _ = r.socket("", "tickhall.tunnel.2", pass)
		if got := r.refusalOf(ws); got.Code != 28 || !strings.Contains(got.Reason, "tickhall.tunnel.1") {
			r.Errorf("a client of a later version got %v", got)
		}
	})
}

func TestItTrustsOnlyTheProcessesOwnCertificate(t *testing.T) {
	onRig(t, Config{}, func(r *rig) {
		r.process.Pins = transport.PinBytes(must(identity.New()).Pins())
		r.refuses(r.pass(), "", "does not answer")
	})
}

func TestTheProcessSeesThePlayersAddress(t *testing.T) {
	for want, proxies := range map[string]edge.Proxies{"198.51.100.9": loopback, "127.0.0.1": nil} {
		onRig(t, Config{Proxies: proxies}, func(r *rig) {
			if got := r.open("198.51.100.9").session.player.Addr().String(); got != want {
				r.Errorf("the process sees %s, want %s", got, want)
			}
		})
	}
}

func TestClosingCutsEveryTunnelAndOpensNoMore(t *testing.T) {
	onRig(t, Config{}, func(r *rig) {
		open := r.open("")
		r.Close()
		if _, err := io.ReadAll(open.raw); err != nil {
			r.Error(err)
		}
		r.refuses(r.pass(), "", "shutting down")
	})
}

// Hanging up with unread bytes resets a TCP connection, and a reset may take the reason with it.
func TestARefusalEndsWithTheClosingHandshake(t *testing.T) {
	onRig(t, Config{}, func(r *rig) {
		ws, _ := r.socket("", tunnel.Protocol, tunnel.PassPrefix+"one")
		if _, err := io.ReadAll(websocket.NetConn(r.Context(), ws, websocket.MessageBinary)); err != nil {
			r.Error(err)
		}
	})
}

func TestAPlayerWhoStopsHalfwayThroughAFrameHoldsNoTunnel(t *testing.T) {
	// Each is the header of a frame of 100 bytes, with a mask of zeros.
	binary, text := []byte{0x82, 0x80 | 100, 0, 0, 0, 0}, []byte{0x81, 0x80 | 100, 0, 0, 0, 0}
	for name, stop := range map[string]func(ends){
		"a binary frame": func(e ends) { must(e.raw.Write(binary)) },
		"a text frame":   func(e ends) { must(e.raw.Write(text)) },
		"in the closing handshake": func(e ends) {
			e.session.Close()
			synctest.Wait()
			// The whole frame ends the gateway's own reading, so that the library reads the rest.
			must(e.raw.Write(append([]byte{0x82, 0x80 | 1, 0, 0, 0, 0, 7}, binary...)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, Config{}, func(r *rig) {
				stop(r.open(""))
				time.Sleep(stuckTimeout + time.Minute)
				if n := testmetric.Sum(r.Metrics(), "gateway_tunnels"); n != 0 {
					r.Errorf("%v tunnels are open", n)
				}
			})
		})
	}
}
