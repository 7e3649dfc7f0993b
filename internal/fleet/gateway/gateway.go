// Package gateway carries game connections over WebSocket, for players who cannot use UDP. Every lobby has one on its
// port, and [Start] runs one by itself.
//
// It checks a pass, dials the registered process that the pass is for, and then copies bytes. It keeps no queue and
// reads no frame: the two ends of a tunnel see to the rest.
package gateway

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
)

// Pattern is the gateway's place in an [http.ServeMux].
const Pattern = "GET " + tunnel.Path

const (
	// DefaultMaxTunnels take about two cores and 60 MB.
	DefaultMaxTunnels = 500
	// DefaultTunnelRate is the tunnels a second that one address may open.
	DefaultTunnelRate = 20
	// shareTime times the open rate is how many tunnels one address may hold, but no more than a quarter of all, or minShare.
	shareTime, minShare = 12 * time.Second, 8

	dialTimeout = 2 * time.Second
)

// Config describes a gateway. It needs Processes and a Logger.
type Config struct {
	// Processes returns the registered session process with an id, or nil.
	Processes  func(id string) *record.Process
	MaxTunnels int
	TunnelRate float64
	Proxies    edge.Proxies
	Logger     *slog.Logger
}

// Check refuses limits that make no sense.
func (c Config) Check() error {
	if c.MaxTunnels < 0 || !(c.TunnelRate >= 0) {
		return errors.New("--max-tunnels or a rate is negative; make it positive, or leave it out for the default")
	}
	return nil
}

// Gateway is an [http.Handler] for [Pattern].
type Gateway struct {
	cfg      Config
	networks *edge.Limiter
	metrics  *metrics
	logLimit rate.Sometimes
	// connect is a field so that tests can run on virtual time.
	connect func(ctx context.Context, network, address string) (net.Conn, error)

	life context.Context
	end  context.CancelFunc

	mu      sync.Mutex
	tunnels int
	serving sync.WaitGroup
}

// New returns a gateway that serves until [Gateway.Close].
func New(cfg Config) *Gateway {
	cfg.MaxTunnels, cfg.TunnelRate = cmp.Or(cfg.MaxTunnels, DefaultMaxTunnels), cmp.Or(cfg.TunnelRate, DefaultTunnelRate)
	share := min(cfg.TunnelRate*shareTime.Seconds(), float64(max(cfg.MaxTunnels/4, minShare)))
	g := &Gateway{cfg: cfg, networks: edge.NewLimiter(cfg.TunnelRate, share), connect: new(net.Dialer).DialContext}
	g.logLimit.Interval = 30 * time.Second
	g.life, g.end = context.WithCancel(context.Background())
	g.metrics = newMetrics(cfg.MaxTunnels)
	return g
}

// Close cuts every tunnel, which an HTTP server does not. Their players connect again, through another gateway.
func (g *Gateway) Close() {
	g.mu.Lock()
	g.end()
	g.mu.Unlock()
	g.serving.Wait()
}

// refusal is why a tunnel is not opened.
type refusal struct {
	// label is for the metrics.
	label  string
	code   transport.Code
	reason string
}

// The codes of docs/contributors/connection.md.
const (
	codeNotFound        = transport.FirstProtocolCode + 5
	codeUnimplemented   = transport.FirstProtocolCode + 12
	codeUnavailable     = transport.FirstProtocolCode + 14
	codeUnauthenticated = transport.FirstProtocolCode + 16
)

var (
	refuseClosing = &refusal{"closing", transport.CodeShutdown, "the gateway is shutting down"}
	refuseFull    = &refusal{"full", transport.CodeFull, "the gateway is full; try again shortly, and add gateways if it lasts"}
	refuseAddress = &refusal{"address", transport.CodeFull, "the gateway has too many connections from your address; try again shortly"}
	refuseUnknown = &refusal{"unknown_process", codeNotFound, "the match's session process has left the fleet"}
	refusePass    = &refusal{"bad_pass", codeUnauthenticated, "the gateway pass is missing, forged or damaged; use the one in the lobby's assignment"}
	refuseSilent  = &refusal{"unreachable", codeUnavailable, "the match's session process does not answer the gateway"}
	refuseVersion = &refusal{"version", codeUnimplemented, "the gateway speaks " + tunnel.Protocol + ", which was not offered; " +
		"upgrade the gateway, or have any proxy before it pass Sec-WebSocket-Protocol on"}
)

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	player, err := accept(w, r)
	if err != nil {
		return
	}
	defer player.cut()
	address := g.cfg.Proxies.Caller(r)
	network := edge.NetworkOf(address)
	defer g.networks.Release(network)
	if !g.networks.Acquire(network) || !g.networks.Allow(network, time.Now()) {
		g.refuse(player, refuseAddress) // to wait for the closing handshake would let it hold more than its share
		return
	}
	if why := g.serve(r, player, address); why != nil {
		g.refuse(player, why)
		player.finish()
	}
}

func (g *Gateway) refuse(player *socket, why *refusal) {
	g.metrics.refused.WithLabelValues(why.label).Inc()
	_ = tunnel.Refuse(player, why.code, why.reason) // the caller is gone
}

// serve returns when the tunnel has ended, or with the reason why there is none.
func (g *Gateway) serve(r *http.Request, player *socket, address netip.Addr) *refusal {
	if player.ws.Subprotocol() == "" {
		return refuseVersion
	}
	process, why := g.checkPass(r)
	if why != nil {
		return why
	}
	if why := g.enter(); why != nil {
		return why
	}
	defer g.leave()
	session, err := g.dial(process, address)
	if err != nil {
		g.logLimit.Do(func() {
			g.cfg.Logger.Warn("cannot open a tunnel; if the process is running, check that the gateway can reach its TCP port", "process", process.Name, "error", err)
		})
		return refuseSilent
	}
	g.relay(player, session)
	return nil
}

func (g *Gateway) checkPass(r *http.Request) (*record.Process, *refusal) {
	for offered := range strings.SplitSeq(strings.Join(r.Header.Values("Sec-WebSocket-Protocol"), ","), ",") {
		pass, ok := strings.CutPrefix(strings.TrimSpace(offered), tunnel.PassPrefix)
		if !ok {
			continue
		}
		switch process := g.cfg.Processes(record.ProcessOf(pass)); {
		case process == nil:
			return nil, refuseUnknown
		case process.Admits(pass):
			return process, nil
		}
		break
	}
	return nil, refusePass
}

func (g *Gateway) enter() *refusal {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.life.Err() != nil:
		return refuseClosing
	case g.tunnels >= g.cfg.MaxTunnels:
		return refuseFull
	}
	g.tunnels++
	g.metrics.tunnels.Inc()
	g.serving.Add(1)
	return nil
}

func (g *Gateway) leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tunnels--
	g.metrics.tunnels.Dec()
	g.serving.Done()
}

// dial takes the address and the pins from the process's own record.
func (g *Gateway) dial(process *record.Process, player netip.Addr) (net.Conn, error) {
	pins, err := transport.ParsePins(process.Pins)
	if err != nil {
		return nil, err
	}
	config := identity.ClientConfig(identity.Pinned(pins...))
	config.NextProtos = []string{tunnel.Protocol}
	ctx, cancel := context.WithTimeout(g.life, dialTimeout)
	defer cancel()
	raw, err := g.connect(ctx, "tcp", process.DialAddress())
	if err != nil {
		return nil, err
	}
	conn := tls.Client(raw, config)
	if err := conn.HandshakeContext(ctx); err != nil {
		conn.Close()
		return nil, err
	}
	if err := tunnel.WritePreface(conn, process.GatewayKey, netip.AddrPortFrom(player, 0)); err != nil {
		conn.Close()
		return nil, fmt.Errorf("naming the player: %w", err)
	}
	return conn, nil
}
