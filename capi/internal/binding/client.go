package binding

import (
	"encoding/json"
	"sync"

	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/bind/helper"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/sessioncore"
)

// Client is one player. Its methods are for use within [Library.With].
type Client struct {
	model  *model.Model
	name   string
	bridge *bridge.Packer
	// session is set in place of bridge for a client that speaks the helper's protocol. response is its last.
	session  *helper.Session
	response []byte

	mu       sync.Mutex
	closed   bool
	lastCall uint64
	// joining is the call that th_queue or th_join_invite made, whose failure th_update reports.
	joining uint64
	// requests has th_request's numbers, by call.
	requests    map[uint64]uint64
	lastRequest uint64
	// instant has the answers that came at once. C reads them with the next frame's.
	instant []bridge.Message

	// What the last Update left to be read.
	answers  []Answer
	messages []bridge.Message
}

// Frame is th_frame.
type Frame struct {
	bridge.Head
	Answers, Messages int
}

// Answer is th_answer.
type Answer struct {
	Request uint64
	sessioncore.Refusal
	Body []byte
}

// call makes one of the bridge's calls, and returns a failure that comes at once.
func (c *Client) call(name string, args any) (bridge.Message, error) {
	encoded, err := json.Marshal(args)
	if err != nil {
		return bridge.Message{}, Fail(Invalid, "the arguments of %s are wrong: %v", name, err)
	}
	c.lastCall++
	answer := c.bridge.Call(c.lastCall, name, encoded)
	if answer.Error != nil {
		return answer, answer.Error
	}
	return answer, nil
}

// Call is th_call.
func (c *Client) Call(name string, pairs [][2]string) (uint64, error) {
	args, err := arguments(c.model, name, pairs)
	if err != nil {
		return 0, err
	}
	answer, err := c.call(name, args)
	if err == nil && !answer.Pending {
		c.instant = append(c.instant, answer)
	}
	return answer.ID, err
}

// SetToken replaces the token that the client signs in with.
func (c *Client) SetToken(token string) error {
	_, err := c.call("setToken", bridge.SetTokenOptions{Token: token})
	return err
}

// Queue starts to look for a match.
func (c *Client) Queue(options bridge.PlayOptions) error { return c.join("play", options) }

// JoinInvite starts to join a host.
func (c *Client) JoinInvite(invite string) error {
	return c.join("joinInvite", bridge.JoinInviteOptions{Invite: invite, DisplayName: c.name})
}

func (c *Client) join(name string, args any) error {
	answer, err := c.call(name, args)
	if StatusOf(err) == WrongState {
		return Fail(WrongState, "the client is in a queue or a match already; call th_leave first")
	}
	if err == nil {
		c.joining = answer.ID
	}
	return err
}

// Leave leaves the queue or the match, if there is one.
func (c *Client) Leave() error {
	c.joining = 0
	_, err := c.call("leave", bridge.None{})
	return err
}

// SetInput keeps a copy of the game's input struct. size is checked before read is called.
func (c *Client) SetInput(size uint64, read func(n int) []byte) error {
	input := c.bridge.Input
	if err := checkSize("input", size, len(input)); err != nil {
		return err
	}
	copy(input, read(len(input)))
	return nil
}

// Update runs a frame. It reports a lost seat once, and the client is idle again.
func (c *Client) Update(seconds float64) (Frame, error) {
	err := c.bridge.Update(seconds)
	c.answers, c.messages, c.instant = nil, c.instant, nil
	for _, m := range c.bridge.Messages {
		if number, ok := c.requests[m.ID]; ok {
			delete(c.requests, m.ID)
			c.answers = append(c.answers, answerOf(number, m))
			continue
		}
		if m.Error != nil && m.ID == c.joining {
			err = m.Error
		}
		c.messages = append(c.messages, m)
	}
	frame := Frame{c.bridge.Head, len(c.answers), len(c.messages)}
	if _, failure := c.bridge.Ending(); failure != nil {
		frame.Head, err = bridge.Head{}, failure
		_ = c.Leave() // it cannot fail
	}
	return frame, err
}

func answerOf(request uint64, m bridge.Message) Answer {
	answer := Answer{Request: request}
	if m.Error != nil {
		answer.Code, answer.Reason = sessioncore.Code(m.Error.Code), m.Error.Message
		if answer.Code == 0 {
			answer.Code = sessioncore.CodeUnavailable
		}
		return answer
	}
	var response bridge.EncodedResponse
	_ = json.Unmarshal(m.Value, &response) // the bridge has encoded it
	answer.Body = response.Body
	return answer
}

// Request calls one of the game's methods, and returns the number that its answer will have.
func (c *Client) Request(method string, body []byte) (uint64, error) {
	if result, _ := c.bridge.Ending(); result != nil || c.bridge.Stage() == nil {
		return 0, Fail(WrongState, "the client is in no match; make requests while th_update says TH_PLAYING")
	}
	c.lastRequest++
	answer, err := c.call("requestEncoded", bridge.RequestEncodedOptions{Method: method, Body: body})
	if err == nil {
		c.requests[answer.ID] = c.lastRequest
	}
	return c.lastRequest, err
}

// Exchange is th_exchange. An empty request returns the last response again.
func (c *Client) Exchange(request []byte) (_ []byte, err error) {
	if len(request) > 0 {
		c.response, err = c.session.Exchange(c.response[:0], request)
	}
	if err != nil {
		return nil, Fail(Invalid, "%v", err)
	}
	return c.response, nil
}
