// Package seat is the working of a clientsdk.Match, apart so that package hosting can reach it.
//
// A seat outlives its connections. One goroutine, in reconnect.go, decides where to connect; each connection has one
// that reads its stream, in link.go; one sends requests, in request.go. All three leave what they have for the
// game in a mailbox, and only [Seat.Update] touches the game.
package seat

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/base/secret"
	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// The ways in which a seat ends that are no fault.
var (
	ErrOver   = errors.New("the match is over")
	ErrClosed = errors.New("the player has left the match")
)

// Config is the clientsdk's options, and what hosting adds to them.
type Config struct {
	Find         func(context.Context) (*tickhallv1.Assignment, error)
	Place        Place
	Patience     time.Duration
	UDPOnly      bool
	Transport    Transport
	Gateways     []string
	CA           []byte
	Network      transport.Impairment
	HostOffer    func() *tickhallv1.HostOffer
	OnCheckpoint func(*Seat, *tickhallv1.Checkpoint) error
}

// Home is a match that runs in this process.
type Home interface {
	Update(elapsed time.Duration) (over *tickhallv1.Result)
	Request(context.Context, *tickhallv1.Request) (*tickhallv1.Response, error)
}

// Stats has the fields of clientsdk.Stats.
type Stats struct {
	MatchID                          string
	Player                           sessioncore.PlayerID
	Address                          string
	Epoch                            uint64
	Connected                        bool
	Reconnects, Handoffs, Recoveries int
	Pending, Answered, Unanswered    int
	Moves                            int
	Following                        sessioncore.PlayerID
}

// Seat is one player's place in a match.
type Seat struct {
	stage    *sessioncore.Stage
	config   Config
	instance []byte

	ctx      context.Context // its cause is why the seat ended
	end      context.CancelCauseFunc
	running  sync.WaitGroup
	wake     chan struct{} // for stayConnected
	joined   chan struct{}
	calls    chan call
	answered chan struct{} // closed once the seat has ended and every request has its answer
	quit     atomic.Bool
	returns  atomic.Int32 // attempts to leave a gateway
	// doubtsQUIC sends the next dial to a gateway.
	doubtsQUIC atomic.Bool

	// Only Update touches these.
	client  *sessioncore.Client
	playing *link

	mu       sync.Mutex
	hello    *tickhallv1.Hello // its proof and epoch are the latest
	link     *link             // the latest to be seated, live or not
	home     Home
	moved    chan struct{} // closed when link or home changes
	baseline *sessioncore.Baseline
	answers  []func()
	nextID   uint64
	result   *tickhallv1.Result
	stats    Stats
	tickTime time.Duration // of the match, once a baseline is applied
	failure  error         // of the latest attempt to connect
	waited   time.Duration // for a word from the match
	notFound bool          // a process has said that the match is not there
	// left is the last seat from which the game has sent the player on. nextPlace goes with the hello.
	left             stay
	place, nextPlace Place
	// wants is the player whom a spectator has asked to follow, and opensAt when the match's delay lets them in.
	wants   uint32
	opensAt time.Time
}

// Ref is what a clientsdk.Match embeds, so that it shows no part of a seat and yet package hosting can make one.
type Ref struct{ seat *Seat }

func (r *Ref) ref() *Ref { return r }

// Bind gives a match its seat.
func Bind[M interface{ ref() *Ref }](match M, s *Seat) M {
	match.ref().seat = s
	return match
}

// Of returns a match's seat.
func Of(r *Ref) *Seat { return r.seat }

func newSeat(stage *sessioncore.Stage, config Config) *Seat {
	config.Patience = cmp.Or(config.Patience, 30*time.Second)
	s := &Seat{
		stage: stage, config: config, nextPlace: config.Place, tickTime: time.Second, instance: secret.Bytes(),
		wake: make(chan struct{}, 1), joined: make(chan struct{}), moved: make(chan struct{}),
		calls: make(chan call, maxPending), answered: make(chan struct{}),
		// A client that restarts must not repeat the ids of its former run.
		nextID: uint64(time.Now().UnixMicro()),
	}
	s.ctx, s.end = context.WithCancelCause(context.Background())
	s.running.Go(s.sendRequests)
	return s
}

// Join returns once the seat has its first baseline. hello needs only a proof and an epoch.
func Join(ctx context.Context, stage *sessioncore.Stage, route *tickhallv1.Route, hello *tickhallv1.Hello, config Config) (*Seat, error) {
	if t := config.Transport; t != "" && t != QUIC && t != WebSocket {
		return nil, protocol.Refuse(sessioncore.CodeInvalidArgument, "there is no transport %.40q; use %s or %s, or leave it out", t, QUIC, WebSocket)
	}
	s := newSeat(stage, config)
	s.hello = hello
	s.running.Go(func() { s.stayConnected(route) })
	select {
	case <-s.joined:
		return s, nil
	case <-s.ctx.Done():
	case <-ctx.Done():
		s.end(context.Cause(ctx))
	}
	s.running.Wait()
	return nil, context.Cause(s.ctx)
}

// JoinInvite is [Join] for a guest of a host.
func JoinInvite(ctx context.Context, stage *sessioncore.Stage, text, name string, spectator bool, config Config) (*Seat, error) {
	invite, err := protocol.ParseInvite(text)
	if err != nil {
		return nil, err
	}
	if config.Transport == WebSocket {
		return nil, protocol.Refuse(sessioncore.CodeInvalidArgument, "a match that a player hosts has no gateway; leave the transport out")
	}
	config.Transport = cmp.Or(config.Transport, QUIC) // a host is any player, and must not name a gateway to call
	guest := &tickhallv1.Guest{MatchId: invite.MatchId, Secret: invite.Secret, DisplayName: transport.CleanReason(name), Spectator: spectator}
	return Join(ctx, stage, invite.Route, &tickhallv1.Hello{Proof: &tickhallv1.Hello_Guest{Guest: guest}}, config)
}

// AtHome returns the seat of the player who starts a match.
func AtHome(stage *sessioncore.Stage, home Home, stats Stats) *Seat {
	s := newSeat(stage, Config{})
	s.home, s.stats = home, stats
	return s
}

// MoveHome makes the seat's player the host, from the next Update on.
func (s *Seat) MoveHome(home Home, epoch uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.home, s.stats.Epoch, s.stats.Address, s.stats.Connected = home, epoch, "", true
	s.stats.Handoffs++
	s.announceMove()
}

func (s *Seat) announceMove() {
	close(s.moved)
	s.moved = make(chan struct{})
	wait.Signal(s.wake)
}

// Update runs one frame.
func (s *Seat) Update(elapsed time.Duration) error {
	ended := context.Cause(s.ctx)
	if ended != nil {
		<-s.answered
	}
	s.mu.Lock()
	home, l, baseline, answers := s.home, s.link, s.baseline, s.answers
	s.baseline, s.answers = nil, nil
	s.stats.Pending -= len(answers)
	s.mu.Unlock()

	switch {
	case ended != nil:
	case home != nil:
		if result := home.Update(elapsed); result != nil {
			s.finish(result)
		}
	default:
		s.play(elapsed, l, baseline)
	}
	for _, answer := range answers {
		answer()
	}
	return ended
}

func (s *Seat) play(elapsed time.Duration, l *link, baseline *sessioncore.Baseline) {
	if s.client == nil {
		s.client = sessioncore.NewClient(s.stage, func(datagram []byte) {
			_ = s.playing.conn.SendDatagram(datagram) // a failure is a loss
		})
	}
	if baseline != nil {
		if s.playing != nil && s.playing != l {
			s.receive() // the former owner's last words
		}
		moved := s.playing != nil && s.playing.stay != l.stay
		s.playing = l
		s.client.Apply(baseline)
		s.mu.Lock()
		if moved {
			s.stats.Moves++
		}
		s.tickTime = time.Second / time.Duration(s.stage.TickRate())
		s.mu.Unlock()
	}
	s.receive()
	s.client.Update(elapsed)
}

func (s *Seat) receive() {
	const maxPerFrame = 256
	for range maxPerFrame {
		datagram, ok := s.playing.conn.PollDatagram()
		if !ok {
			return
		}
		_ = s.client.Receive(datagram) // it counts a malformed one
	}
}

func (s *Seat) finish(result *tickhallv1.Result) {
	s.mu.Lock()
	s.result = result
	s.mu.Unlock()
	s.end(ErrOver)
}

// Result is nil until the match is over.
func (s *Seat) Result() *tickhallv1.Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.result
}

// Key is the proof with which the seat connects and makes requests.
func (s *Seat) Key() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hello.GetSeatKey()
}

// Stats returns the counts so far.
func (s *Seat) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Connected = stats.Connected && s.ctx.Err() == nil
	return stats
}

// Transport is that of the latest link, and empty at home.
func (s *Seat) Transport() Transport {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.link == nil || s.home != nil {
		return ""
	}
	return s.link.via
}

// Standing returns how much longer the seat would wait for a word from its match, and why it has ended, if it has.
func (s *Seat) Standing() (timeLeft time.Duration, ended error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return max(s.config.Patience-s.waited, 0), context.Cause(s.ctx)
}

// Close ends the seat's connections and goroutines. With quit, the server frees the seat at once.
func (s *Seat) Close(quit bool) {
	s.quit.Store(quit)
	s.end(ErrClosed)
	s.running.Wait()
}
