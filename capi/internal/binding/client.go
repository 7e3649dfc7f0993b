package binding

import (
	"context"
	"errors"
	"math"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/internal/bind/cabi"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/sessioncore"
)

// State is th_state.
type State int32

// tickhall.h describes each.
const (
	Idle State = iota
	Waiting
	Playing
	Reconnecting
	Over
)

// Client is one player. Its methods are for use within [Library.With].
type Client struct {
	abi   *cabi.ABI
	name  string
	lobby *clientsdk.Lobby
	token atomic.Pointer[string]

	mu          sync.Mutex
	closed      bool
	input       []byte
	lastRequest uint64
	visit       *visit        // nil while Idle
	wound       chan struct{} // closed once the last visit has let go of its ticket or seat

	// What the last Update left to be read.
	frame   Frame
	events  []byte
	answers []Answer
}

// visit is the way through a queue and one match.
type visit struct {
	stage  *sessioncore.Stage
	joined chan joining
	match  *clientsdk.Match
	over   bool
	end    context.CancelFunc
}

type joining struct {
	match *clientsdk.Match
	err   error
}

// Frame is th_frame.
type Frame struct {
	sessioncore.ClientStats
	sessioncore.Gap
	State                    State
	Self                     sessioncore.PlayerID
	Ticks, TickRate, Answers int
}

// Answer is th_answer.
type Answer struct {
	Request uint64
	sessioncore.Refusal
	Body []byte
}

// SetToken replaces the token that the client signs in with.
func (c *Client) SetToken(token string) error {
	if token == "" || c.token.Load() == nil {
		return Fail(Invalid, "th_set_token needs a token, and a client that began with a lobby and an id_token or access_token")
	}
	c.token.Store(&token)
	return nil
}

// Queue starts to look for a match.
func (c *Client) Queue(options clientsdk.QueueOptions) error {
	if c.lobby == nil {
		return Fail(Invalid, "the client has no lobby; set th_config.lobby")
	}
	return c.begin(func(ctx context.Context, stage *sessioncore.Stage) (*clientsdk.Match, error) {
		return c.lobby.Play(ctx, stage, options, clientsdk.JoinOptions{})
	})
}

// JoinInvite starts to join a host.
func (c *Client) JoinInvite(invite string) error {
	if _, err := protocol.ParseInvite(invite); err != nil {
		return failure{err, Invalid}
	}
	return c.begin(func(ctx context.Context, stage *sessioncore.Stage) (*clientsdk.Match, error) {
		return clientsdk.JoinInvite(ctx, stage, clientsdk.Invitee{Invite: invite, DisplayName: c.name}, clientsdk.JoinOptions{})
	})
}

// begin leaves all that waits for the network, the join and the farewell, to a goroutine.
func (c *Client) begin(join func(context.Context, *sessioncore.Stage) (*clientsdk.Match, error)) error {
	if c.visit != nil && !c.visit.over {
		return Fail(WrongState, "the client is in a queue or a match already; call th_leave first")
	}
	c.Leave()
	ctx, end := context.WithCancel(context.Background())
	v := &visit{stage: c.newStage(), joined: make(chan joining, 1), end: end}
	earlier, wound := c.wound, make(chan struct{})
	c.visit, c.wound = v, wound
	go func() {
		defer close(wound)
		if earlier != nil {
			<-earlier // or the lobby would send the player back to the seat that they have just left
		}
		match, err := join(ctx, v.stage)
		if v.joined <- (joining{match, err}); err == nil {
			<-ctx.Done()
			match.Close()
		}
	}()
	return nil
}

func (c *Client) newStage() *sessioncore.Stage {
	stage := sessioncore.NewStage(c.abi.Game)
	untyped.StageOf(stage).Collect(func(input reflect.Value) {
		c.frame.Ticks++
		c.abi.Input.Read(c.input, input)
	})
	untyped.StageOf(stage).OnEvent(func(name string, source uint32, value reflect.Value) {
		c.events = c.abi.AppendEvent(c.events, name, source, value)
	})
	stage.OnGap = func(gap sessioncore.Gap) { c.frame.Gap = gap }
	return stage
}

// Leave ends the visit, if there is one.
func (c *Client) Leave() {
	if c.visit != nil {
		c.visit.end()
	}
	c.visit = nil
}

// SetInput keeps a copy of the game's input struct. size is checked before read is called.
func (c *Client) SetInput(size uint64, read func(n int) []byte) error {
	if err := checkSize("input", size, len(c.input)); err != nil {
		return err
	}
	copy(c.input, read(len(c.input)))
	return nil
}

// Update runs a frame.
func (c *Client) Update(seconds float64) (Frame, error) {
	c.frame, c.events, c.answers = Frame{}, c.events[:0], nil
	err := c.advance(seconds)
	f, v := &c.frame, c.visit
	switch f.Answers = len(c.answers); {
	case v == nil:
		return *f, err
	case v.over:
		f.State = Over
	case v.stage.Self() == 0:
		f.State = Waiting
	case v.match.Stats().Connected:
		f.State = Playing
	default:
		f.State = Reconnecting
	}
	f.ClientStats, f.Self, f.TickRate = v.stage.Stats(), v.stage.Self(), v.stage.TickRate()
	return *f, err
}

func (c *Client) advance(seconds float64) (err error) {
	v := c.visit
	if math.IsNaN(seconds) || seconds < 0 {
		return Fail(Invalid, "a frame cannot take %v seconds", seconds)
	}
	if v == nil || v.over {
		return nil
	}
	select {
	case j := <-v.joined:
		v.match, err = j.match, j.err
	default:
	}
	if v.match != nil {
		err = v.match.Update(time.Duration(min(seconds, time.Hour.Seconds()) * float64(time.Second)))
	}
	if v.over = errors.Is(err, clientsdk.ErrOver); v.over {
		v.end()
		return nil
	}
	if err != nil {
		c.Leave()
	}
	return err
}

// Request calls one of the game's methods, and returns the number that its answer will have.
func (c *Client) Request(method string, body []byte) (uint64, error) {
	if c.visit == nil || c.visit.match == nil || c.visit.over {
		return 0, Fail(WrongState, "the client is in no match; make requests while th_update says TH_PLAYING")
	}
	c.lastRequest++
	answer := Answer{Request: c.lastRequest}
	return answer.Request, c.visit.match.RequestEncoded(method, body, func(body []byte, err error) {
		if refusal, ok := errors.AsType[*sessioncore.Refusal](err); ok {
			answer.Refusal = *refusal
		} else if err != nil {
			answer.Code, answer.Reason = sessioncore.CodeUnavailable, err.Error()
		}
		answer.Body = body
		c.answers = append(c.answers, answer)
	})
}
