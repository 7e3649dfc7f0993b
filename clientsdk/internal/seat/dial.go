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
	"github.com/tickhall/tickhall/sessioncore"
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
	// It is also each gateway's head start over the next, and gatewayTimeout is how long one may take in all.
	gatewayTimeout = 4 * time.Second
	// firstWordTimeout is how long after QUIC's handshake the server has to say something, where there is a gateway.
	firstWordTimeout = 3 * time.Second
	// openingTrips are those of TCP, TLS and the upgrade, less the one that a simulated network adds by itself.
	openingTrips = 2
)

// dialError means that no connection came about.
type dialError struct{ error }

// Error is cleaned, since it may quote an address from an invite.
func (e dialError) Error() string { return transport.CleanReason(e.error.Error()) }

func (e dialError) Unwrap() error { return e.error }

// IsUnreachable reports whether a seat has ended because no connection came about.
func IsUnreachable(err error) bool {
	_, ok := errors.AsType[dialError](err)
	return ok
}

// errGateway is in each failure to get through a gateway, which unlike one of a direct dial may well pass.
var errGateway = errors.New("through the gateway")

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
	if only == "" && len(s.gatewaysTo(route)) > 0 && s.doubtsQUIC.Swap(false) {
		only = WebSocket
	}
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

// dialGateways tries the gateways, and again for as long as the direct dial goes on.
func (s *Seat) dialGateways(ctx, direct context.Context, gateways []string, route *tickhallv1.Route, r *race) (err error) {
	if s.Transport() != WebSocket {
		wait.Sleep(direct, headStart+s.config.Network.RTT)
	}
	for pause := minRetry; ; pause = min(2*pause, maxRetry) {
		err = s.raceGateways(ctx, gateways, route, r)
		if !wait.Sleep(direct, pause+rand.N(pause)) {
			return err
		}
	}
}

// raceGateways starts each once the one before has failed or has had its head start. It returns the last failure.
func (s *Seat) raceGateways(ctx context.Context, gateways []string, route *tickhallv1.Route, r *race) (err error) {
	failures := make(chan error, len(gateways))
	for _, gateway := range gateways {
		attempt, ended := context.WithCancel(ctx)
		go func() {
			defer ended()
			conn, err := s.dialGateway(attempt, gateway, route.GatewayPass)
			if err == nil {
				r.arrive(conn, route.Addresses[0], WebSocket)
			}
			failures <- fmt.Errorf("%w at %s: %w", errGateway, gateway, err)
		}()
		wait.Sleep(attempt, headStart)
	}
	for range gateways {
		err = <-failures
	}
	return err
}

func (s *Seat) dialGateway(ctx context.Context, gateway, pass string) (transport.Conn, error) {
	base, err := origin.Parse(gateway)
	if err != nil {
		return nil, err
	}
	network := s.config.Network
	ctx, cancel := context.WithTimeoutCause(ctx, gatewayTimeout+openingTrips*network.RTT, errors.New("no answer in time"))
	defer cancel()
	if !wait.Sleep(ctx, openingTrips*network.RTT) {
		return nil, context.Cause(ctx)
	}
	pipe, err := wsdial.Dial(ctx, base+tunnel.Path, []string{tunnel.Protocol, tunnel.PassPrefix + pass}, s.config.CA)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	conn, err := tunnel.Open(ctx, impairTunnel(pipe, network))
	switch refusal, refused := errors.AsType[*transport.CloseError](err); {
	case refused && refusal.Code == transport.CodeFull:
		err = protocol.Refuse(sessioncore.CodeUnavailable, "%s", refusal.Reason)
	case refused:
		err = errors.New(refusal.Reason) // its code says nothing of the seat
	}
	return conn, err
}

// awaitFirstWord gives up on a link whose handshake was all that got through, as behind some firewalls. The next dial
// then takes a gateway. It returns the function to call once the server has spoken.
func (s *Seat) awaitFirstWord(l *link) (heard func()) {
	if l.via != QUIC || s.config.Transport != "" || len(s.gatewaysTo(l.route)) == 0 {
		return func() {}
	}
	timer := time.AfterFunc(firstWordTimeout+4*s.config.Network.RTT, func() {
		s.doubtsQUIC.Store(true)
		l.conn.Close(transport.CodeNormal, "")
	})
	return func() { timer.Stop() }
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
