package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/sessioncore"
)

// Message is the answer to a call, or a notice.
type Message struct {
	// ID is that of the call which the message answers or is about, or 0.
	ID uint64 `json:"id,omitempty"`
	// Notice is the name of one of the [Notices], and empty in an answer.
	Notice string `json:"notice,omitempty"`
	// Pending says that the answer will come later.
	Pending bool            `json:"pending,omitempty"`
	Value   json.RawMessage `json:"value,omitempty"`
	Error   *Failure        `json:"error,omitempty"`
}

// FailureKind says whose mistake a failure is.
type FailureKind string

// The kinds of failure.
const (
	// Invalid is a wrong argument.
	Invalid FailureKind = "invalid"
	// WrongState is a call that does not fit the client's [State].
	WrongState FailureKind = "wrongState"
	// WrongSchema is a binding that was generated for another version of the game.
	WrongSchema FailureKind = "wrongSchema"
	// Refused is the no of a lobby or a match.
	Refused FailureKind = "refused"
	// Unavailable is a lobby or a match that is out of reach.
	Unavailable FailureKind = "unavailable"
	// Canceled is a call that the caller gave up.
	Canceled FailureKind = "canceled"
	// Internal is a panic or another fault in the game's Go code.
	Internal FailureKind = "internal"
	// Helper is a helper process that is missing, cannot start or keeps crashing. Only a binding reports it.
	Helper FailureKind = "helper"
)

// Failure is an error as a binding gets it.
type Failure struct {
	Kind    FailureKind `json:"kind" doc:"Whose mistake it is."`
	Code    uint32      `json:"code" doc:"The gRPC code of a refusal, or 0."`
	Message string      `json:"message" doc:"The cause and the remedy, in English."`
}

func (f *Failure) Error() string { return f.Message }

// Fail returns a failure that has no code.
func Fail(kind FailureKind, format string, args ...any) *Failure {
	return &Failure{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// FailureOf classes an error of this package or of the SDK. It returns nil for nil.
//
// What the SDK reports with no code is the network's doing, and so [Unavailable]. As that invites another try, report
// a caller's mistake with [Fail].
func FailureOf(err error) *Failure {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	code := sessioncore.CodeOf(err)
	failure := &Failure{Refused, uint32(code), err.Error()}
	switch {
	case errors.Is(err, context.Canceled) || errors.Is(err, clientsdk.ErrClosed):
		failure.Kind = Canceled
	case errors.Is(err, clientsdk.ErrOver):
		failure.Kind = WrongState
	case code == 0 || code == sessioncore.CodeUnavailable:
		failure.Kind = Unavailable
	}
	return failure
}

// Encode returns the JSON of a value, which for a protobuf message is protobuf's own form with no field left out.
func Encode(value any) (json.RawMessage, error) {
	if message, ok := value.(proto.Message); ok {
		return protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(message)
	}
	return json.Marshal(value)
}

func answer(id uint64, value any, err error) Message {
	var encoded json.RawMessage
	if err == nil {
		encoded, err = Encode(value)
	}
	return Message{ID: id, Value: encoded, Error: FailureOf(err)}
}

// Mailbox keeps messages for a binding that polls. It is safe for concurrent use.
type Mailbox struct {
	mu       sync.Mutex
	messages []Message
}

// Put adds a message. A notice replaces an unread one of the same name and call, so that an engine which is held in
// a debugger gathers no pile of them.
func (m *Mailbox) Put(message Message) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if message.Notice != "" {
		m.messages = slices.DeleteFunc(m.messages, func(old Message) bool { return old.Notice == message.Notice && old.ID == message.ID })
	}
	m.messages = append(m.messages, message)
}

// Take returns the messages since the last Take.
func (m *Mailbox) Take() []Message {
	m.mu.Lock()
	defer m.mu.Unlock()
	messages := m.messages
	m.messages = nil
	return messages
}
