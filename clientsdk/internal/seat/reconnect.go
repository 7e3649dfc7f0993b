package seat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// Silence is counted in checks and not on the clock, so that a machine which slept does not give up on waking.
	checkEvery = 50 * time.Millisecond
	// After suspectAfter of silence the client waits at the standby too, which costs a handshake if the owner is well.
	// In a match that ticks slowly it is suspectTicks, if that is longer.
	suspectAfter, suspectTicks = 200 * time.Millisecond, 6
	// It stays there for suspectFor after the owner has spoken again. An overloaded owner falls silent often, and a
	// handshake each time would add to the fleet's load.
	suspectFor = 3 * time.Second
	// After disconnectedAfter it counts as not connected.
	disconnectedAfter = time.Second
	// After redialAfter it also connects to the owner afresh, and asks the lobby.
	redialAfter = 3 * time.Second
	// Patience is counted on the clock, since a busy page misses checks. A check counts as at most longestCheck.
	longestCheck = 2 * time.Second
	// A player on a gateway tries QUIC again after firstReturn, and then ever more seldom.
	firstReturn, lastReturn = 10 * time.Second, 5 * time.Minute

	minRetry, maxRetry = 100 * time.Millisecond, 2 * time.Second
)

// stayConnected keeps the seat connected until it ends. It works out which routes are worth trying now, and keeps one
// retry loop running for each. Whichever brings a baseline under the highest epoch wins.
func (s *Seat) stayConnected(first *tickhallv1.Route) {
	check := time.NewTicker(checkEvery)
	defer check.Stop()
	loops := map[string]context.CancelFunc{}
	var (
		watched *link
		heard   uint64
		silence time.Duration
		// suspicion is how much longer to wait at the standby.
		suspicion time.Duration
		waited    time.Duration
		checked   = time.Now()
	)
	for {
		s.mu.Lock()
		l, home, tickTime, opensAt := s.link, s.home, s.tickTime, s.opensAt
		if l != watched {
			watched, heard, silence, suspicion, waited = l, 0, 0, 0, 0
		}
		s.waited = waited
		s.mu.Unlock()
		if silence >= max(suspectAfter, suspectTicks*tickTime) {
			suspicion = suspectFor
		}
		wanted := map[string]func(context.Context){}
		if home == nil {
			// A hidden tab has a check only each second.
			s.plan(wanted, l, first, max(silence, waited-longestCheck), suspicion > 0)
		}
		for name, cancel := range loops {
			if wanted[name] == nil {
				cancel()
				delete(loops, name)
			}
		}
		for name, retry := range wanted {
			if loops[name] == nil {
				ctx, cancel := context.WithCancel(s.ctx)
				loops[name] = cancel
				s.running.Go(func() { defer cancel(); retry(ctx) })
			}
		}

		select {
		case <-s.ctx.Done():
			return
		case <-s.wake:
		case <-check.C:
			silence += checkEvery
			suspicion -= checkEvery
			waited, checked = waited+min(time.Since(checked), longestCheck), time.Now()
			if home != nil || checked.Before(opensAt) {
				silence, waited = 0, 0
			} else if l != nil && l.conn.Err() == nil {
				if packets := l.conn.Stats().PacketsReceived; packets != heard {
					heard, silence, waited = packets, 0, 0
				}
			}
			if waited > s.config.Patience {
				s.giveUp(l != nil)
			}
		}
	}
}

// plan names the loops that should be running. l is nil before the first join.
func (s *Seat) plan(wanted map[string]func(context.Context), l *link, first *tickhallv1.Route, silence time.Duration, suspect bool) {
	want := func(role string, route *tickhallv1.Route, pause time.Duration, gather uint32) {
		at := s.present()
		wanted[fmt.Sprint(role, route.Addresses, route.CertificatePins, gather)] = func(ctx context.Context) {
			s.retry(ctx, pause, func() error { return s.connect(ctx, at, route, s.config.Transport, gather) })
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.config.Find != nil && (silence >= redialAfter || s.notFound && !s.stats.Connected || s.moving()) {
		wanted["lobby"] = func(ctx context.Context) { s.retry(ctx, 0, func() error { return s.connectThroughLobby(ctx) }) }
	}
	if l == nil {
		want("first", first, 0, 0)
		return
	}
	if s.moving() {
		s.stats.Connected = silence < disconnectedAfter
		return
	}
	lost := l.conn.Err() != nil
	s.stats.Connected = !lost && silence < disconnectedAfter
	if standby := l.directions.GetStandby(); standby != nil && (suspect || !s.stats.Connected || l.directions.Gather != 0) {
		want("standby", standby, 0, l.directions.Gather)
	}
	if l.via == QUIC && silence >= redialAfter && time.Since(l.made) < silence+firstReturn {
		// It fell silent soon after its handshake, which the next may well pass again.
		wanted["doubt"] = func(context.Context) { s.doubtsQUIC.Store(true) }
	}
	if lost || silence >= redialAfter {
		// After a hand-off the standby's welcome comes within this wait, which spares the old owner a handshake.
		want("owner", l.route, minRetry, 0)
	}
	if at, route := s.present(), l.route; l.via == WebSocket && s.config.Transport == "" {
		wanted[fmt.Sprint("return", route.Addresses, route.CertificatePins)] = func(ctx context.Context) { s.returnToQUIC(ctx, at, route) }
	}
}

// returnToQUIC takes a player off the gateway once UDP works, as after one lost handshake or a short outage. The pause
// grows for the seat's whole life, so that a network which passes a handshake and nothing more seldom interrupts play.
func (s *Seat) returnToQUIC(ctx context.Context, at stay, route *tickhallv1.Route) {
	for wait.Sleep(ctx, min(firstReturn<<min(s.returns.Load(), 8), lastReturn)) {
		s.returns.Add(1)
		_ = s.connect(ctx, at, route, QUIC, 0) // the gateway goes on serving
	}
}

// retry repeats an attempt until one seats the player. Its pauses grow, and have jitter so that the players of
// a whole process do not return in step.
func (s *Seat) retry(ctx context.Context, pause time.Duration, attempt func() error) {
	for ; wait.Sleep(ctx, pause+rand.N(pause/2+1)); pause = min(max(2*pause, minRetry), maxRetry) {
		err := attempt()
		if err == nil || ctx.Err() != nil {
			// stayConnected cancels a loop that has done its work. If the new link fails first, this one goes on.
			pause = minRetry
			continue
		}
		s.mu.Lock()
		s.failure = err
		if protocol.Refused(err, sessioncore.CodeNotFound) && !s.stats.Connected {
			s.notFound = true
			wait.Signal(s.wake)
		}
		alone := s.link == nil && s.config.Find == nil
		s.mu.Unlock()
		if errors.Is(err, ErrGone) || alone && leadsNowhere(err) {
			s.end(err)
		}
	}
}

// final reports whether an error is a match's last word on the seat, wherever else one might ask.
func final(err error) bool {
	refusal, ok := errors.AsType[*sessioncore.Refusal](err)
	return ok && refusal.Code != sessioncore.CodeUnavailable && refusal.Code != sessioncore.CodeDeadlineExceeded && !leadsNowhere(err)
}

// leadsNowhere reports whether an error says that the match is not at the end of a route.
func leadsNowhere(err error) bool {
	return IsUnreachable(err) && !errors.Is(err, errGateway) || protocol.Refused(err, sessioncore.CodeNotFound)
}

// ErrGone means that the lobby knows of no seat.
var ErrGone = errors.New("the match ended or was lost while the connection was down; queue again")

func (s *Seat) connectThroughLobby(ctx context.Context) error {
	assignment, err := s.config.Find(ctx)
	if err != nil {
		return fmt.Errorf("asking the lobby: %v", err) //nolint:errorlint // its refusals say nothing of the seat
	}
	if err := s.aim(assignment); err != nil {
		return err
	}
	return s.connect(ctx, stayOf(assignment), RouteOf(assignment), s.config.Transport, 0)
}

// RouteOf returns the route to an assignment's session process.
func RouteOf(a *tickhallv1.Assignment) *tickhallv1.Route {
	return &tickhallv1.Route{Addresses: []string{a.Address}, CertificatePins: a.CertificatePins, Gateway: a.Gateway, GatewayPass: a.GatewayPass}
}

func (s *Seat) giveUp(hadJoined bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	failure := cmp.Or(s.failure, transport.ErrUnreachable)
	switch refused := sessioncore.CodeOf(failure) != 0; {
	case !hadJoined:
		s.end(dialError{fmt.Errorf("cannot join the match within %v: %w", s.config.Patience, failure)})
	case refused:
		s.end(fmt.Errorf("lost the match, and did not find it again within %v: %w", s.config.Patience, failure))
	default:
		// The route has worked, so advice about addresses and firewalls would mislead.
		s.end(dialError{fmt.Errorf("the server is gone, or this device is offline: nothing has answered for %v; try again later", s.config.Patience)})
	}
}
