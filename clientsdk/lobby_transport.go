package clientsdk

import (
	"context"
	"errors"
	"time"
)

// LobbyTransport carries calls to the lobby. It neither retries nor signs in, and is safe for concurrent use.
type LobbyTransport interface {
	// Call sends one request, and passes each response to receive until the call ends, ctx ends or receive fails.
	// A status from the lobby is returned as a [*LobbyError]. Any other error counts as a failure to reach it.
	Call(ctx context.Context, call LobbyCall, receive func(response []byte) error) error
	// Ping measures the round trip to a session process at host:port.
	Ping(ctx context.Context, address string) (time.Duration, error)
	Close()
}

// LobbyCall is one attempt at a call.
type LobbyCall struct {
	// Origin is the replica, as http://host:port or https://host:port.
	Origin string
	// Method is the path, such as /tickhall.v1.LobbyService/SignIn.
	Method string
	// Token, if there is one, goes in the header "authorization: Bearer TOKEN".
	Token string
	// Request is an encoded protobuf message, as each response is.
	Request []byte
}

// LobbyCode is a gRPC status code.
type LobbyCode uint32

// The codes that a game may want to tell apart.
const (
	// LobbyCancelled means that the ticket was cancelled, perhaps by another member of the party.
	LobbyCancelled LobbyCode = 1
	// LobbyInvalid means that the request is wrong in itself.
	LobbyInvalid LobbyCode = 3
	// LobbyExpired means that the ticket found no match in time.
	LobbyExpired LobbyCode = 4
	// LobbyNotFound means that there is no such queue, code, ticket, party or seat.
	LobbyNotFound LobbyCode = 5
	// LobbyBusy means that the player is queued already, or has a seat. See [Lobby.Follow] and [Lobby.FindMatch].
	LobbyBusy LobbyCode = 6
	// LobbyForbidden means that the lobby does not let this player in.
	LobbyForbidden LobbyCode = 7
	// LobbyOverLimit means that a rate or a size is over its limit.
	LobbyOverLimit LobbyCode = 8
	// LobbyRefused means that the call cannot be made now: the game needs an update, or a match or party is full.
	LobbyRefused LobbyCode = 9
	// LobbyDeclined means that one of the ticket's players did not accept the match.
	LobbyDeclined LobbyCode = 10
	// LobbyUnavailable means that no replica could serve the call in time.
	LobbyUnavailable LobbyCode = 14
	// LobbyUnauthenticated means that the player's proof of identity was refused.
	LobbyUnauthenticated LobbyCode = 16
)

// LobbyError is the lobby's refusal of a call, or the end of a ticket without a match.
type LobbyError struct {
	Code LobbyCode
	// Message names the cause and the remedy.
	Message string
}

func (e *LobbyError) Error() string { return e.Message }

// LobbyCodeOf returns the code of a [LobbyError], and 0 for any other error.
func LobbyCodeOf(err error) LobbyCode {
	if e, ok := errors.AsType[*LobbyError](err); ok {
		return e.Code
	}
	return 0
}
