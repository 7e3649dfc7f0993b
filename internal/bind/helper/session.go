// Package helper is the bridge behind the protocol of docs/contributors/bridge.md: as a process beside an engine, or for the C
// library to hand packets to.
package helper

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/sessioncore"
)

// The first byte of a request.
const (
	helloRequest  = 'H'
	callRequest   = 'C'
	updateRequest = 'U'
)

// Session answers the requests of one engine. One goroutine at a time may use it.
type Session struct {
	model   *model.Model
	client  *bridge.Packer
	greeted bool
	// memento is the last that the engine was sent.
	memento string
}

// NewSession returns a session that awaits a hello.
func NewSession(game *sessioncore.Game) *Session {
	m := model.Of(game)
	return &Session{model: m, client: bridge.NewPacker(game, m.Records)}
}

// Close is [bridge.Client.Close].
func (s *Session) Close() { s.client.Close() }

// hello must stay as it is in every version, so that a binding and a helper that do not match can say so.
type hello struct {
	Secret  string `json:"secret"`
	Game    string `json:"game"`
	Schema  string `json:"schema"`
	Memento string `json:"memento"`
}

type call struct {
	ID   uint64          `json:"id"`
	Call string          `json:"call"`
	Args json.RawMessage `json:"args"`
	// Again says that the call had no answer when an earlier helper crashed.
	Again bool `json:"again"`
}

// message is a [bridge.Message] on the wire.
type message struct {
	bridge.Message
	Memento string `json:"memento,omitempty"`
}

// Exchange appends the response to a request. An error is a fault of the binding, and ends the session.
func (s *Session) Exchange(response, request []byte) ([]byte, error) {
	if len(request) == 0 {
		return response, errors.New("a request is empty")
	}
	switch kind, body := request[0], request[1:]; {
	case kind == helloRequest && !s.greeted:
		failure := bridge.FailureOf(s.greet(body))
		s.greeted = failure == nil
		return appendJSON(response, bridge.Message{Error: failure}), nil
	case kind == callRequest && s.greeted:
		return s.call(response, body)
	case kind == updateRequest && s.greeted:
		return s.update(response, body)
	default:
		return response, fmt.Errorf("a request starts with %q; send one hello, and then calls and updates", kind)
	}
}

func (s *Session) greet(body []byte) error {
	var h hello
	switch err := json.Unmarshal(body, &h); {
	case err != nil:
		return bridge.Fail(bridge.Invalid, "the hello is not JSON: %v", err)
	case h.Game != s.model.Game:
		return bridge.Fail(bridge.WrongSchema, "the helper is from the game %.80q, and this code from %.80q; "+
			"run the game's sdk command, and take both from its output", s.model.Game, h.Game)
	case h.Schema != s.model.Schema:
		return bridge.Fail(bridge.WrongSchema, "the helper is from another version of the game: it has %s, and this code has %.80s; "+
			"run the game's sdk command, and take both from its output", s.model.Schema, h.Schema)
	case h.Memento != "":
		return s.client.Restore(h.Memento)
	}
	return nil
}

func (s *Session) call(response, body []byte) ([]byte, error) {
	var c call
	if err := json.Unmarshal(body, &c); err != nil {
		return response, fmt.Errorf("a call is not JSON: %w", err)
	}
	if known, _ := bridge.Lookup(c.Call); c.Again && !known.Repeatable {
		crashed := bridge.Fail(bridge.Unavailable, "the helper process crashed before the answer to %.40s came; it may or may not have taken effect", c.Call)
		return appendJSON(response, bridge.Message{ID: c.ID, Error: crashed}), nil
	}
	answer := s.client.Call(c.ID, c.Call, c.Args)
	return appendJSON(response, message{answer, s.newMemento()}), nil
}

// newMemento returns "" if the engine has the present one.
func (s *Session) newMemento() string {
	last := s.memento
	s.memento = s.client.Memento()
	if s.memento == last {
		return ""
	}
	return s.memento
}

func (s *Session) update(p, body []byte) ([]byte, error) {
	const secondsSize = 8
	c, records := s.client, s.model.Records
	if len(body) != secondsSize+len(c.Input) {
		return p, fmt.Errorf("an update has %d bytes after its first, not %d", len(body), secondsSize+len(c.Input))
	}
	copy(c.Input, body[secondsSize:])
	if err := c.Update(math.Float64frombits(binary.LittleEndian.Uint64(body))); err != nil {
		return p, err
	}
	p = appendRecord(p, s.model.Head, unsafe.Pointer(&c.Head))
	for class, entities := range c.Entities {
		p = append(appendCount(p, len(entities)/records.Classes[class].Size), entities...)
	}
	p = append(appendCount(p, len(c.Events)/records.EventSize), c.Events...)
	p = appendCount(p, len(c.Despawns))
	for i := range c.Despawns {
		p = appendRecord(p, s.model.Despawn, unsafe.Pointer(&c.Despawns[i]))
	}
	if records.Collections {
		p = c.Contents.AppendChanges(p)
	}
	if len(c.Messages) == 0 {
		return p, nil
	}
	messages := make([]message, len(c.Messages))
	for i, m := range c.Messages {
		messages[i].Message = m
	}
	messages[0].Memento = s.newMemento()
	return appendJSON(p, messages), nil
}

func appendCount(p []byte, n int) []byte { return binary.LittleEndian.AppendUint32(p, uint32(n)) }

func appendRecord(p []byte, shape *layout.Shape, value unsafe.Pointer) []byte {
	start := len(p)
	p = append(p, make([]byte, shape.Size)...)
	shape.Write(p[start:], value)
	return p
}

func appendJSON(p []byte, value any) []byte {
	text, _ := json.Marshal(value) // a message's parts are JSON already
	return append(p, text...)
}
