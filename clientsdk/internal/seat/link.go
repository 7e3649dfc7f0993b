package seat

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// A server may send so many directions a second, and so many at once.
const redirectRate, redirectBurst = 10, 256

// maxDelay is the longest that a server can keep a spectator waiting.
const maxDelay = 10 * time.Minute

// link is one connection.
type link struct {
	conn    transport.Conn
	address string
	via     Transport
	made    time.Time
	// byChoice means that it replaces a link which was well.
	byChoice bool
	// stay is what it is for. A first join learns that from its welcome.
	stay    stay
	welcome *tickhallv1.Welcome
	// redirects keeps a host from using its players to flood an address with handshakes.
	redirects *rate.Limiter

	writing, wishing sync.Mutex
	stream           transport.Stream
	responses        chan *tickhallv1.Response

	// Guarded by the seat's mutex.
	route      *tickhallv1.Route
	directions *tickhallv1.Directions
}

func newLink(conn transport.Conn, address string, via Transport, route *tickhallv1.Route) *link {
	return &link{
		conn: conn, address: address, via: via, route: route, made: time.Now(),
		responses: make(chan *tickhallv1.Response, 4), redirects: rate.NewLimiter(redirectRate, redirectBurst),
	}
}

// send leaves a failure for the link's reader to find.
func (l *link) send(message *tickhallv1.ClientMessage) {
	l.writing.Lock()
	defer l.writing.Unlock()
	_ = protocol.Write(l.stream, message)
}

// quit waits for the server to close the connection. Closing from here would take one packet, and if that were
// lost, the player could not queue again until the grace period had passed.
func (l *link) quit() {
	const roundTrips, longest = 12, 3 * time.Second
	go l.send(&tickhallv1.ClientMessage{Kind: &tickhallv1.ClientMessage_Quit{Quit: &tickhallv1.Quit{}}})
	select {
	case <-l.conn.Done():
	case <-time.After(min(time.Second+roundTrips*l.conn.Stats().RTT, longest)):
	}
}

// connect makes one attempt at a route. It returns nil once the player is seated there, and otherwise lasts for
// as long as the player is parked there.
func (s *Seat) connect(ctx context.Context, at stay, route *tickhallv1.Route, only Transport, gather uint32) error {
	l, err := s.dial(ctx, route, only)
	if err != nil {
		return err
	}
	l.stay, l.byChoice = at, only != s.config.Transport
	hangUp := func() { l.conn.Close(transport.CodeNormal, "") }
	keepOpen := context.AfterFunc(ctx, hangUp)
	heard := s.awaitFirstWord(l)
	defer heard()
	err = s.sayHello(ctx, l)
	var baseline *sessioncore.Baseline
	for err == nil && baseline == nil {
		baseline, err = s.read(l, gather)
		heard()
	}
	if err == nil && (!keepOpen() || !s.adopt(l, baseline)) {
		err = errors.New("the match has moved on")
	}
	if err != nil {
		keepOpen()
		hangUp()
		if final(err) && ctx.Err() == nil {
			s.lose(at, err)
		}
		return err
	}
	s.running.Go(func() { s.follow(l) })
	return nil
}

func (s *Seat) sayHello(ctx context.Context, l *link) (err error) {
	game := s.stage.Game()
	s.mu.Lock()
	hello := &tickhallv1.Hello{
		Protocols: protocol.Versions, Game: game.Name(), Version: game.Version(),
		Epoch: s.hello.Epoch, Instance: s.instance, Proof: s.hello.Proof,
	}
	s.mu.Unlock()
	if s.config.HostOffer != nil {
		hello.HostOffer = s.config.HostOffer()
	}
	l.stream, err = l.conn.OpenStream(ctx)
	if err == nil {
		err = protocol.Write(l.stream, hello)
	}
	return protocol.Cause(err)
}

// adopt makes l the seat's link, unless a later owner has seated the player meanwhile.
func (s *Seat) adopt(l *link, baseline *sessioncore.Baseline) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := l.welcome
	l.stay = stay{transport.CleanReason(w.MatchId), w.Player}
	same := l.stay == s.present()
	if same && w.Epoch < s.stats.Epoch || s.hasLeft(l.stay) || s.home != nil {
		return false
	}
	switch {
	case s.link == nil:
		close(s.joined)
	case !same:
	case w.RecoveredEpoch > s.stats.Epoch:
		s.stats.Recoveries++
	case w.Epoch > s.stats.Epoch:
		s.stats.Handoffs++
	case !l.byChoice:
		s.stats.Reconnects++
	}
	if former := s.link; former != nil {
		s.running.Go(func() { former.conn.Close(transport.CodeNormal, "") })
	}
	s.link, s.baseline, s.failure, s.notFound = l, baseline, nil, false
	s.hello = &tickhallv1.Hello{Epoch: w.Epoch, Proof: &tickhallv1.Hello_SeatKey{SeatKey: w.SeatKey}}
	s.stats.MatchID, s.stats.Player, s.stats.Epoch = l.stay.match, sessioncore.PlayerID(w.Player), w.Epoch
	s.stats.Address, s.stats.Connected, s.stats.Following, s.place = l.address, true, 0, s.nextPlace
	if s.wants != 0 {
		s.sendWish()
	}
	s.announceMove()
	return true
}

// follow reads a seated link until it ends.
func (s *Seat) follow(l *link) {
	defer context.AfterFunc(s.ctx, func() {
		if s.quit.Load() && errors.Is(context.Cause(s.ctx), ErrClosed) {
			l.quit()
		}
		l.conn.Close(transport.CodeNormal, "")
	})()
	for {
		baseline, err := s.read(l, 0)
		s.mu.Lock()
		current := s.link == l && s.home == nil
		if current && baseline != nil {
			s.baseline = baseline
		} else if current && err != nil {
			s.failure = err
		}
		s.mu.Unlock()
		if err == nil {
			continue
		}
		if current && final(err) {
			s.lose(l.stay, err)
		}
		l.conn.Close(transport.CodeNormal, "")
		wait.Signal(s.wake)
		return
	}
}

// read acts on a link's next message, unless it is a baseline, which it returns.
func (s *Seat) read(l *link, gather uint32) (*sessioncore.Baseline, error) {
	message, err := readMessage(l.stream)
	if err != nil {
		return nil, err
	}
	switch kind := message.Kind.(type) {
	case *tickhallv1.ServerMessage_Mismatch:
		return nil, explainMismatch(s.stage.Game(), kind.Mismatch)
	case *tickhallv1.ServerMessage_Parked:
		s.mu.Lock()
		owner := s.link
		s.opensAt = time.Now().Add(min(time.Duration(kind.Parked.WaitMs)*time.Millisecond, maxDelay))
		s.mu.Unlock()
		if gather != 0 {
			owner.send(&tickhallv1.ClientMessage{Kind: &tickhallv1.ClientMessage_Gathered{Gathered: gather}})
		}
	case *tickhallv1.ServerMessage_Welcome:
		if l.welcome == nil {
			l.welcome = kind.Welcome
		}
	case *tickhallv1.ServerMessage_Directions:
		if !l.redirects.Allow() {
			return nil, protocol.Refuse(sessioncore.CodeResourceExhausted, "the server keeps naming other addresses to connect to; check that it runs Tickhall")
		}
		s.mu.Lock()
		l.directions = kind.Directions
		l.route = proto.CloneOf(l.route)
		l.route.CertificatePins = kind.Directions.CertificatePins
		s.mu.Unlock()
		wait.Signal(s.wake)
	case *tickhallv1.ServerMessage_Baseline:
		if l.welcome == nil {
			return nil, broken("a baseline before its welcome")
		}
		baseline, err := s.stage.Game().OpenBaseline(kind.Baseline)
		if err != nil {
			return nil, protocol.Refuse(sessioncore.CodeFailedPrecondition, "cannot load the match: %v", err)
		}
		return baseline, nil
	case *tickhallv1.ServerMessage_Response:
		select {
		case l.responses <- kind.Response:
		default: // nobody asked
		}
	case *tickhallv1.ServerMessage_Result:
		s.hearResult(l, kind.Result)
	case *tickhallv1.ServerMessage_MovedOn:
		s.lose(l.stay, errMovedOn)
	case *tickhallv1.ServerMessage_Following:
		s.mu.Lock()
		s.stats.Following = sessioncore.PlayerID(kind.Following)
		s.mu.Unlock()
	case *tickhallv1.ServerMessage_Checkpoint:
		s.mu.Lock()
		seated := s.link == l
		s.mu.Unlock()
		if s.config.OnCheckpoint != nil && seated {
			stored := protocol.Status(s.config.OnCheckpoint(s, kind.Checkpoint))
			l.send(&tickhallv1.ClientMessage{Kind: &tickhallv1.ClientMessage_Stored{Stored: stored}})
		}
	}
	return nil, nil
}

func explainMismatch(game *sessioncore.Game, theirs *tickhallv1.Mismatch) error {
	reason := fmt.Sprintf("the match runs %.40s %.60s, and this client is %s %s; use the same build",
		theirs.Game, theirs.Version, game.Name(), game.Version())
	if err := game.CheckSchema(theirs.Schema); err != nil && theirs.Game == game.Name() {
		reason = err.Error()
	}
	return protocol.Refuse(sessioncore.CodeFailedPrecondition, "%s", transport.CleanReason(reason))
}
