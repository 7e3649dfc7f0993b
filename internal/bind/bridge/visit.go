package bridge

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"github.com/tickhall/tickhall/clientsdk"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// State is where a client stands. The numbers are part of tickhall.h.
type State int32

// A call that joins needs Idle, Over or Lost.
const (
	Idle State = iota
	// Waiting is in a queue, or joining.
	Waiting
	Playing
	// Reconnecting goes on predicting while the SDK looks for the match.
	Reconnecting
	// Over and Lost keep the last frame.
	Over
	Lost
)

// Frame is all of a frame but its entities and events.
type Frame struct {
	State State  `json:"state" doc:"Where the client stands."`
	Self  uint32 `json:"self" doc:"This player's id, or 0 until the world has arrived."`

	TickRate      uint32 `json:"tickRate" doc:"Ticks a second."`
	PredictedTick uint32 `json:"predictedTick" doc:"The last tick that this client simulated."`
	ConfirmedTick uint32 `json:"confirmedTick" doc:"The last tick at which the server's word on this player's entities is complete."`
	ShownTick     uint32 `json:"shownTick" doc:"The tick at which other entities are drawn."`

	MissedEvents uint32 `json:"missedEvents" doc:"How many events the player was away too long to get."`
	Rewound      bool   `json:"rewound" doc:"The match was recovered from a crash, and its last moments never happened."`
}

// visit is the way through a queue and one match, and those to which the game moves the player.
type visit struct {
	stage *sessioncore.Stage
	// task is the call that joins, and nil for a seat that a restarted helper goes back to.
	task *task
	end  context.CancelCauseFunc
	// Only Update sets these.
	result  *tickhallv1.Result
	failure *Failure
	ending  *clientsdk.Situation
	moves   int

	// The goroutine that joins sets these.
	seat     atomic.Pointer[seat]
	refusal  atomic.Pointer[error]
	ticket   atomic.Pointer[tickhallv1.Ticket]
	proposal atomic.Pointer[proposal]
}

// joinFunc waits for a seat. Its seat counts only if there is no error.
type joinFunc func(context.Context, *visit) (*seat, error)

// seat is a match that the player has joined.
type seat struct {
	*clientsdk.Match
	way way
	// host is set for a player who hosts, or could.
	host host
}

// host is a *hosting.Host, which a browser's build lacks.
type host interface {
	Invite() string
	Close()
}

func (s *seat) hosts() bool { return s != nil && s.host != nil && s.host.Invite() != "" }

func (s *seat) joined() Joined {
	stats := s.Stats()
	return Joined{MatchID: stats.MatchID, Player: uint32(stats.Player), Code: s.Code(), RoomID: s.RoomID(), SeatKey: s.SeatKey(), Role: s.Role()}
}

// The ways to end a visit, as the causes of its context.
var (
	giveUpSeat = Fail(Canceled, "the player has left")
	keepSeat   = Fail(Canceled, "the player has disconnected")
)

// begin leaves all that waits for the network, the join and the farewell, to a goroutine.
func (c *Client) begin(t *task, join joinFunc) error {
	if state := c.state(); state != Idle && state != Over && state != Lost {
		return Fail(WrongState, "the client is in a queue or a match already; leave that first")
	}
	c.endVisit(giveUpSeat)
	ctx, end := context.WithCancelCause(context.Background())
	v := &visit{stage: sessioncore.NewStage(c.game), task: t, end: end}
	v.stage.OnGap = func(gap sessioncore.Gap) {
		c.frame.MissedEvents, c.frame.Rewound = uint32(gap.MissedEvents), gap.Rewound
	}
	c.tuning.apply(v.stage)
	c.hooks.Prepare(v.stage)
	earlier, left := c.left, make(chan struct{})
	c.visit, c.left = v, left
	c.visits++
	c.running.Go(func() {
		defer close(left)
		<-earlier // or the lobby would send the player back to the seat that they have just left
		c.run(ctx, v, join)
	})
	return nil
}

func (c *Client) run(ctx context.Context, v *visit, join joinFunc) {
	s, err := v.join(ctx, join)
	c.arriving.Lock()
	if err == nil {
		v.seat.Store(s)
		v.answer(s.joined(), context.Cause(ctx))
	} else {
		v.refusal.Store(&err)
		v.answer(Joined{}, err)
	}
	c.arriving.Unlock()
	if err != nil {
		return
	}
	<-ctx.Done()
	switch {
	case s.host != nil:
		s.host.Close()
	case errors.Is(context.Cause(ctx), keepSeat):
		s.Disconnect()
	default:
		s.Close()
	}
	_ = s.Update(0) // it fails the requests that await an answer, and no longer touches the stage
}

func (v *visit) join(ctx context.Context, join joinFunc) (_ *seat, err error) {
	defer contain(&err) // a hosting player runs the game's code here
	return join(ctx, v)
}

func (v *visit) answer(joined Joined, err error) {
	if v.task != nil {
		v.task.finish(joined, err)
	}
}

func (c *Client) endVisit(how *Failure) {
	if c.visit != nil {
		c.visit.end(how)
	}
	c.visit = nil
}

func (c *Client) leave(None) (None, error) {
	c.endVisit(giveUpSeat)
	return None{}, nil
}

func (c *Client) disconnect(None) (None, error) {
	c.endVisit(keepSeat)
	return None{}, nil
}

func (c *Client) state() State {
	v := c.visit
	switch {
	case v == nil || v.task != nil && v.refusal.Load() != nil:
		return Idle
	case v.result != nil:
		return Over
	case v.failure != nil:
		return Lost
	case v.stage.Self() == 0 && v.task != nil:
		return Waiting
	case v.stage.Self() != 0 && v.seat.Load().Stats().Connected:
		return Playing
	}
	return Reconnecting
}

// Update runs a frame: it applies what has arrived, runs the ticks that are due, and puts what to draw on the
// [Client.Stage]. It fails only for a time that is negative or no number.
func (c *Client) Update(seconds float64) (Frame, error) {
	c.frame = Frame{}
	var err error
	if math.IsNaN(seconds) || seconds < 0 {
		err = Fail(Invalid, "a frame cannot take %v seconds", seconds)
	} else if v := c.visit; v != nil && v.result == nil && v.failure == nil {
		c.advance(v, seconds)
	}
	f := &c.frame
	f.State = c.state()
	if stage := c.Stage(); stage != nil {
		stats := stage.Stats()
		f.Self, f.TickRate = uint32(stage.Self()), uint32(stage.TickRate())
		f.PredictedTick, f.ConfirmedTick, f.ShownTick = stats.PredictedTick, stats.ConfirmedTick, stats.ShownTick
	}
	return *f, err
}

func (c *Client) advance(v *visit, seconds float64) {
	s := v.seat.Load()
	var err error
	if s != nil {
		err = s.update(seconds)
		if moves := s.Stats().Moves; moves != v.moves {
			v.moves = moves
			c.notify(0, movedNotice, s.joined())
		}
	} else if refusal := v.refusal.Load(); refusal != nil && v.task == nil {
		err = *refusal
	}
	if err == nil {
		return
	}
	ending := v.situation()
	if FailureOf(err).Kind == Internal { // the seat knows nothing of a panic in the game
		ending = clientsdk.Situation{Kind: clientsdk.SituationStopped, Message: "The game has crashed on this device. Start it again to go on."}
	}
	v.ending = &ending
	v.end(giveUpSeat)
	if errors.Is(err, clientsdk.ErrOver) {
		v.result = s.Result()
		c.notify(0, overNotice, v.result)
	} else {
		v.failure = FailureOf(err)
		c.notify(0, lostNotice, v.failure)
	}
}

func (s *seat) update(seconds float64) (err error) {
	defer contain(&err)
	const hour = 3600
	return s.Update(milliseconds(min(seconds, hour) * 1000))
}

// Stage returns the stage of the present or the last match, and nil if there is none. It is for reading.
func (c *Client) Stage() *sessioncore.Stage {
	_, stage, _ := c.seated()
	return stage
}

// Ending returns the match's result in the state [Over], and why the seat was lost in the state [Lost].
func (c *Client) Ending() (*tickhallv1.Result, *Failure) {
	if c.visit == nil {
		return nil, nil
	}
	return c.visit.result, c.visit.failure
}

// Player returns the player's id in the present or the last match, even one that ended before its first frame.
func (c *Client) Player() uint32 {
	s, _, err := c.seated()
	if err != nil {
		return 0
	}
	return uint32(s.Stats().Player)
}

var (
	errNoMatch   = Fail(WrongState, "the client is in no match; join one first")
	errRestoring = Fail(Unavailable, "a new helper process is getting the seat back; try again once the client is playing")
)

// seated returns the match that the player is in or has just finished.
func (c *Client) seated() (*seat, *sessioncore.Stage, error) {
	v := c.visit
	if v == nil {
		return nil, nil, errNoMatch
	}
	s := v.seat.Load()
	switch {
	case s != nil:
		return s, v.stage, nil
	case v.task == nil && v.failure == nil:
		return nil, nil, errRestoring
	}
	return nil, nil, errNoMatch
}
