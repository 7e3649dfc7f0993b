package seat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/origin"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
	"github.com/tickhall/tickhall/internal/net/wsdial"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Transport is clientsdk.Transport.
type Transport string

// With none, the seat chooses.
const (
	QUIC      Transport = "quic"
	WebSocket Transport = "websocket"
)

const (
	// headStart lets QUIC win with a handshake of one round trip and one loss. A WebSocket then takes three more.
	headStart = 500 * time.Millisecond
	// gatewayTimeout is how long one gateway may take before the next is tried.
	gatewayTimeout = 4 * time.Second
	// openingTrips are those of TCP, TLS and the upgrade, less the one that a simulated network adds by itself.
	openingTrips = 2
)

// dialError means that no connection came about.
type dialError struct{ error }

// Error is cleaned, since it may quote an address from an invite.
func (e dialError) Error() string { return transport.CleanReason(e.error.Error()) }

func (e dialError) Unwrap() error { return e.error }

var errNoPass = errors.New("no gateway leads to this match: that takes a seat from a lobby, the lobby's address, and servers of this release")

// race keeps the first connection of several that are being dialled.
type race struct {
	finish context.CancelFunc

	mu      sync.Mutex
	conn    transport.Conn
	address string
	via     Transport
}

func (r *race) arrive(conn transport.Conn, address string, via Transport) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.conn != nil {
		conn.Close(transport.CodeNormal, "")
		return
	}
	r.conn, r.address, r.via = conn, address, via
	r.finish()
}

// dial races QUIC to all of a route's addresses against a gateway, unless only names one of the two.
func (s *Seat) dial(ctx context.Context, route *tickhallv1.Route, only Transport) (*link, error) {
	ctx, finish := context.WithCancel(ctx)
	defer finish()
	r := &race{finish: finish}
	direct, directEnded := context.WithCancel(ctx)
	var (
		directErr, tunnelErr error
		dials                sync.WaitGroup
	)
	dials.Go(func() {
		defer directEnded()
		if only != WebSocket {
			directErr = s.dialDirect(ctx, route, r)
		}
	})
	if gateways := s.gatewaysTo(route); only != QUIC && len(gateways) > 0 {
		tunnelErr = s.dialGateways(ctx, direct, gateways, route, r)
	}
	dials.Wait()
	switch {
	case r.conn != nil:
		return newLink(r.conn, r.address, r.via, route), nil
	case directErr != nil && tunnelErr != nil:
		return nil, dialError{fmt.Errorf("%w; and %w", directErr, tunnelErr)}
	}
	return nil, s.explainDial(cmp.Or(directErr, tunnelErr, errNoPass))
}

// dialDirect returns the most telling failure, which counts only if the race has no winner.
func (s *Seat) dialDirect(ctx context.Context, route *tickhallv1.Route, r *race) error {
	pins, err := transport.ParsePins(route.CertificatePins)
	if err != nil {
		return err
	}
	addresses := route.Addresses[:min(len(route.Addresses), protocol.MaxAddresses)]
	failures := make(chan error)
	for _, address := range addresses {
		go func() {
			conn, err := dialQUIC(ctx, address, pins, s.config.Network)
			if err == nil {
				r.arrive(conn, address, QUIC)
			}
			failures <- err
		}()
	}
	failure := fmt.Errorf("connect to %s: %w", transport.CleanReason(strings.Join(addresses, " or ")), transport.ErrUnreachable)
	for range addresses {
		if err := <-failures; err != nil && !errors.Is(err, transport.ErrUnreachable) {
			failure = err
		}
	}
	return failure
}

// gatewaysTo lists the one near the process first. The others are shuffled, to spread players over a lobby's replicas.
func (s *Seat) gatewaysTo(route *tickhallv1.Route) []string {
	if route.GatewayPass == "" || len(route.Addresses) == 0 {
		return nil
	}
	gateways := slices.Clone(s.config.Gateways)
	rand.Shuffle(len(gateways), func(i, j int) { gateways[i], gateways[j] = gateways[j], gateways[i] })
	if route.Gateway != "" {
		gateways = slices.Insert(gateways, 0, route.Gateway)
	}
	return gateways
}

// dialGateways tries each gateway in turn, and goes round again for as long as the direct dial goes on.
func (s *Seat) dialGateways(ctx, direct context.Context, gateways []string, route *tickhallv1.Route, r *race) (err error) {
	if s.Transport() != WebSocket {
		wait.Sleep(direct, headStart+s.config.Network.RTT)
	}
	for pause := minRetry; ; pause = min(2*pause, maxRetry) {
		for _, gateway := range gateways {
			if ctx.Err() != nil {
				return err
			}
			conn, failure := s.dialGateway(ctx, gateway, route.GatewayPass)
			if failure == nil {
				r.arrive(conn, route.Addresses[0], WebSocket)
				return nil
			}
			err = fmt.Errorf("through the gateway at %s: %v", gateway, failure) //nolint:errorlint // its refusals say nothing of the seat
		}
		if !wait.Sleep(direct, pause+rand.N(pause)) {
			return err
		}
	}
}

func (s *Seat) dialGateway(ctx context.Context, gateway, pass string) (transport.Conn, error) {
	base, err := origin.Parse(gateway)
	if err != nil {
		return nil, err
	}
	network := s.config.Network
	ctx, cancel := context.WithTimeoutCause(ctx, gatewayTimeout+openingTrips*network.RTT, errors.New("no answer in time"))
	defer cancel()
	wait.Sleep(ctx, openingTrips*network.RTT)
	pipe, err := wsdial.Dial(ctx, base+tunnel.Path, []string{tunnel.Protocol, tunnel.PassPrefix + pass}, s.config.CA)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	conn, err := tunnel.Open(ctx, impairTunnel(pipe, network))
	if refusal, ok := errors.AsType[*transport.CloseError](err); ok {
		err = errors.New(refusal.Reason)
	}
	return conn, err
}

func (s *Seat) explainDial(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hello.GetGuest() != nil && errors.Is(err, transport.ErrPinMismatch) {
		err = fmt.Errorf("the invite is out of date, or another program has the host's address; ask the host for a new one (%w)", transport.ErrPinMismatch)
	} else if s.hello.GetGuest() != nil && errors.Is(err, transport.ErrUnreachable) {
		err = fmt.Errorf("%w; a host must be running, and be on your network or have its port forwarded", err)
	}
	return dialError{err}
}
