// Package lobbyrpc carries single calls to a lobby, for the client SDK and for the commands: with gRPC, or with
// gRPC-Web in a browser, so that a wasm build links neither grpc nor net/http. It neither retries nor signs in.
package lobbyrpc

import (
	"errors"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/sessioncore"
)

// maxResponseBytes limits one message from a lobby.
const maxResponseBytes = 4 << 20

// Call is one attempt at a call.
type Call struct {
	// Origin is the replica, as http://host:port or https://host:port.
	Origin string
	// Method is the path, such as /tickhall.v1.LobbyService/SignIn.
	Method string
	// Token, if there is one, goes in the header "authorization: Bearer TOKEN".
	Token string
	// Request is an encoded protobuf message, as each response is.
	Request []byte
}

// ErrSilent is the cause with which to end a call that has heard nothing for too long. A NAT or a balancer may have
// forgotten the connection, so it is not used again.
var ErrSilent = errors.New("no answer in time")

var errClosed = sessioncore.Refuse(sessioncore.CodeCanceled, "the lobby client is closed; make a new one")

func refusal(code uint32, reason string) error {
	return &sessioncore.Refusal{Code: sessioncore.Code(code), Reason: transport.CleanReason(reason)}
}
