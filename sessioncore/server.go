package sessioncore

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/clock"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/replicate"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

const (
	maxTickRate = 240
	// lastPossibleTick ends a match long before a tick's number, or a deadline counted from it, could wrap.
	lastPossibleTick = 1 << 31
)

// ServerConfig describes a match. Its zero value works.
type ServerConfig struct {
	// MatchID tells this match from others, in jobs' keys and on a stage that is used again.
	MatchID string
	// Epoch is passed on to jobs.
	Epoch uint64
	// Seed starts [Authority.Rand].
	Seed uint64
	// Settings choose such things as the map. Every player can read them.
	Settings map[string]string
	Roster   []Seat
	// TickRate is ticks a second, up to 240. The default is 60.
	TickRate int
	// SendRate is snapshots a second, rounded to a whole number of ticks. The default is 30.
	SendRate int
	// Mode defaults to [ModeServer].
	Mode Mode
	// JoinTimeout is how long a new seat waits for its player. The default is 30 s.
	JoinTimeout time.Duration
	// Grace is how long a seat waits for a player who lost the connection. The default is 60 s.
	Grace time.Duration
	// MaxRewind limits lag compensation. The default is 500 ms, and the most is 1 s.
	MaxRewind time.Duration
	// KeepEmpty lets the match go on without players. Otherwise it is abandoned when the last one leaves.
	KeepEmpty bool
	// RoomID makes the match a room, which starts open to new players and is not abandoned when it is empty.
	RoomID string
}

// Server runs one match. One goroutine must own it.
type Server struct {
	*World
	authority Authority
	limits    *corev1.Limits
	random    *rand.PCG
	epoch     uint64

	lastEntity EntityID
	dead       fifo.Queue[*store.Entity] // destroyed, and kept for rewinds
	seats      []*seat                   // by ascending player
	departed   departed
	// These are the last of them whom the game kicked, and sent elsewhere. Neither has an effect on the simulation.
	kicked, movedOn []PlayerID
	roomID          string
	properties      map[string]string
	backend         caller
	jobs            []*corev1.Job
	lastJob         uint32
	backfill        bool
	result          *Result

	// What follows is outside the match's state.
	pending           []command
	lastJobHandedOut  uint32
	failedJob         *corev1.Job // while its Done runs
	recovering        bool        // it replays ticks whose events clients have had
	saving            []*pendingCheckpoint
	justRestored      bool   // game code has yet to hear that the match has moved here
	reconnectDeadline uint32 // when players who have not followed the match here count as disconnected, or 0
	stopped           error  // what requests are refused with
	panicked          *PanicError
	accumulated       time.Duration // elapsed time that no tick has used yet
	journal           journal

	replicator   *replicate.Replicator
	connected    []*seat // in the order in which they connected
	farewells    []farewell
	observers    []*observer
	hearEvent    func(name string) // a tool's, or nil
	lastObserver store.PlayerID
	uploads      codec1.UploadReader
	recipients   []*replicate.Viewer // scratch
	stats        ServerStats         // the replicator counts the rest
}

// ServerStats count what a server has done since it was made or restored.
type ServerStats struct {
	Snapshots, Datagrams uint64
	// Bytes are the payloads of datagrams.
	Bytes uint64
	// Inputs counts one for each tick of each connected player, and LateInputs those that were not there in time.
	Inputs, LateInputs uint64
	// Malformed counts datagrams that were dropped for that.
	Malformed uint64
	// Resyncs counts baselines after a connection's first.
	Resyncs uint64
}

// PanicError is a panic in game code. It ends that match alone.
type PanicError struct {
	Tick  uint32
	Value any
	Stack []byte
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("the game panicked on tick %d: %v", e.Tick, e.Value)
}

var (
	errNoSeat    = &Refusal{CodeNotFound, "the player has no seat in this match: queue again"}
	errEnded     = &Refusal{CodeFailedPrecondition, "the match has ended"}
	errHandedOff = &Refusal{CodeUnavailable, "the match has moved: try again there"}
	errBroken    = &Refusal{CodeInternal, "the match ended with a fault in the game"}
)

// NewServer makes a match that has yet to run its first tick. It loads the assets, so it may block.
func NewServer(g *Game, cfg ServerConfig) (*Server, error) {
	s, err := newMatch(g, cfg)
	if err != nil {
		return nil, err
	}
	if err := s.seatRoster(cfg.Roster); err != nil {
		return nil, err
	}
	return s, nil
}

// newMatch makes a match with no entity and no seat.
func newMatch(g *Game, cfg ServerConfig) (*Server, error) {
	tickRate := cmp.Or(cfg.TickRate, 60)
	sendRate := cmp.Or(cfg.SendRate, min(30, tickRate))
	rewind := cmp.Or(cfg.MaxRewind, 500*time.Millisecond)
	if tickRate < 1 || tickRate > maxTickRate || sendRate < 1 || sendRate > tickRate {
		return nil, fmt.Errorf("a tick rate of %d with a send rate of %d: the tick rate must be 1 to %d, and the send rate no higher", tickRate, sendRate, maxTickRate)
	}
	if rewind < 0 || rewind > time.Second || cfg.JoinTimeout < 0 || cfg.Grace < 0 {
		return nil, errors.New("MaxRewind must be at most 1s, and no duration may be negative")
	}
	assets, hashes, err := g.loadAssets(cfg.Settings, nil)
	if err != nil {
		return nil, err
	}
	rate, interval := uint32(tickRate), uint32((tickRate+sendRate/2)/sendRate)
	s := newServer(g, cfg.Mode, cfg.Epoch, assets, &corev1.Terms{
		Game: g.Name(), Version: g.version, MatchId: cfg.MatchID, Settings: maps.Clone(cfg.Settings), Assets: hashes,
		TickRate: rate, SendInterval: interval, Window: max(rate, clock.TicksIn(rewind, rate)+2*interval),
	})
	s.limits = &corev1.Limits{
		JoinTimeout: clock.TicksIn(cmp.Or(cfg.JoinTimeout, 30*time.Second), rate),
		Grace:       clock.TicksIn(cmp.Or(cfg.Grace, time.Minute), rate),
		MaxRewind:   clock.TicksIn(rewind, rate),
		KeepEmpty:   cfg.KeepEmpty || cfg.RoomID != "",
	}
	s.random.Seed(cfg.Seed, 0x7469636b68616c6c)
	s.roomID, s.backfill = cfg.RoomID, cfg.RoomID != ""
	return s, nil
}

func (s *Server) seatRoster(roster []Seat) error {
	for _, seat := range roster {
		if err := s.checkSeat(seat); err != nil {
			return err
		}
		s.admit(seat)
	}
	s.now.commit()
	return nil
}

func newServer(g *Game, mode Mode, epoch uint64, assets []any, terms *corev1.Terms) *Server {
	s := &Server{World: newWorld(g, true), random: new(rand.PCG), epoch: epoch}
	s.setTerms(terms, assets)
	s.now.server, s.now.Mode = s, mode|ModeServer
	s.authority = Authority{Tick: &s.now, Rand: rand.New(s.random)}
	s.replicator = newReplicator(s.World)
	return s
}

func checkRates(t *corev1.Terms) error {
	if t.TickRate > maxTickRate || t.SendInterval < 1 || t.SendInterval > t.TickRate || t.Window < t.TickRate || t.Window > 3*t.TickRate {
		return errors.New("the match's rates are damaged")
	}
	return nil
}

// guard runs game code. If that panics, the match stops.
func (s *Server) guard(run func()) (err error) {
	if s.stopped != nil {
		return s.Err()
	}
	defer func() {
		if value := recover(); value != nil {
			s.panicked = &PanicError{Tick: s.now.Number, Value: value, Stack: debug.Stack()}
			s.stop(errBroken)
			err = s.panicked
		}
	}()
	run()
	return nil
}

// Err returns why the server has stopped, if it has: a [*PanicError], or that it was released.
func (s *Server) Err() error {
	if s.panicked != nil {
		return s.panicked
	}
	return s.stopped
}

// Tick returns the number of the last tick.
func (s *Server) Tick() uint32 { return s.now.Number }

// Result is nil until the match has ended. Further steps then only finish its jobs, and go on sending so that the
// last state and events arrive.
func (s *Server) Result() *Result { return s.result }

// End ends the match on the next tick, as an operator or a shutdown does, unless the game has by then.
func (s *Server) End(reason string) { s.queue(corev1.Happening_KIND_END, 0).Text = reason }

// Settled reports whether the match has ended and needs no further step: its durable jobs have finished, and players
// who lost their seats have been told.
func (s *Server) Settled() bool {
	durable := func(job *corev1.Job) bool { return s.game.jobs[job.Kind].durable }
	return s.result != nil && !slices.ContainsFunc(s.jobs, durable) && len(s.farewells) == 0
}

// Backfill reports whether game code wants its empty seats filled.
func (s *Server) Backfill() bool { return s.backfill && s.result == nil }

// Stats returns the server's counters.
func (s *Server) Stats() ServerStats {
	stats, sent := s.stats, s.replicator.Stats()
	stats.Snapshots, stats.Datagrams, stats.Bytes, stats.Resyncs = sent.Snapshots, sent.Datagrams, sent.Bytes, sent.Resyncs
	return stats
}

// Release stops the server after its match has been handed off. It tells game code, and refuses the requests that
// are waiting, which their callers then retry at the new owner. It leaves the links open.
func (s *Server) Release() {
	err := s.guard(func() { s.authorityChanged(false) })
	if err == nil {
		s.stop(errHandedOff)
	}
}

func (s *Server) stop(why *Refusal) {
	s.stopped = why
	for _, c := range s.pending {
		if c.answer != nil {
			c.answer(nil, why)
		}
	}
	s.pending = nil
}

func (s *Server) authorityChanged(gained bool) {
	if callback := s.game.rules.AuthorityChanged; callback != nil {
		callback(s.World, gained)
	}
}
