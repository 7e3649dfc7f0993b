// Package protocol is what both ends of a game connection agree on above the transport: versions, frames,
// refusals and invite strings. docs/contributors/connection.md describes it. Like package transport, it builds for a browser.
package protocol

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// Version is the newest. A version covers the stream's messages, baselines and datagrams.
const Version = engine.Protocol

// Versions are all that this release speaks.
var Versions = []uint32{1, Version}

// Agree returns the newest of a client's versions that this release speaks, or 0.
func Agree(offered []uint32) (version uint32) {
	for _, known := range Versions {
		if slices.Contains(offered, known) {
			version = known
		}
	}
	return version
}

const (
	// InstanceBytes is the size of the random number that names one run of a client.
	InstanceBytes = 16
	// MaxClientFrame limits a frame from a client.
	MaxClientFrame = limit.RequestBytes + 1<<10
	// MaxServerFrame limits a frame from a server, and a checkpoint.
	MaxServerFrame = 64 << 20
)

// CodeQuit ends the connection of a player who has given up the seat.
const CodeQuit = sessioncore.CodeCanceled

// CodeMovedOn ends that of one whom the game has sent to another match.
const CodeMovedOn = sessioncore.CodeOutOfRange

// MatchIsOver is the reason for those who can get no result. Any other with [sessioncore.CodeAborted] means that a newer
// connection has taken the player's place.
const MatchIsOver = "the match is over"

// Write sends a message as one frame.
func Write(w io.Writer, m proto.Message) error {
	frame, err := proto.Marshal(m)
	if err != nil {
		return err
	}
	return transport.WriteFrame(w, frame)
}

// Read receives one frame of at most limit bytes. A frame that breaks the protocol gives a refusal.
func Read(r io.Reader, limit int, m proto.Message) error {
	frame, err := transport.ReadFrame(r, limit)
	if errors.Is(err, transport.ErrTooLarge) {
		return Refuse(sessioncore.CodeInvalidArgument, "%v", err)
	} else if err != nil {
		return err
	}
	if err := proto.Unmarshal(frame, m); err != nil {
		return Refuse(sessioncore.CodeInvalidArgument, "a frame is no valid %s; check that both ends run Tickhall", proto.MessageName(m))
	}
	return nil
}

// Refuse makes a refusal.
func Refuse(code sessioncore.Code, format string, args ...any) *sessioncore.Refusal {
	return &sessioncore.Refusal{Code: code, Reason: fmt.Sprintf(format, args...)}
}

// Refused reports whether err is a refusal with the code.
func Refused(err error, code sessioncore.Code) bool {
	refusal, ok := errors.AsType[*sessioncore.Refusal](err)
	return ok && refusal.Code == code
}

// Status puts an error on the wire. One that is no refusal counts as temporary.
func Status(err error) *tickhallv1.Status {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*sessioncore.Refusal](err); ok {
		return &tickhallv1.Status{Code: uint32(refusal.Code), Reason: transport.CleanReason(refusal.Reason)}
	}
	return &tickhallv1.Status{Code: uint32(sessioncore.CodeUnavailable), Reason: transport.CleanReason(err.Error())}
}

// FromStatus undoes [Status].
func FromStatus(s *tickhallv1.Status) error {
	if s.GetCode() == 0 {
		return nil
	}
	return &sessioncore.Refusal{Code: sessioncore.Code(s.Code), Reason: transport.CleanReason(s.Reason)}
}

// Close ends a connection for a reason that the peer gets from [Cause]. It waits for the socket.
func Close(conn transport.Conn, reason error) {
	s := Status(reason)
	conn.Close(transport.FirstProtocolCode+transport.Code(s.GetCode()), s.GetReason())
}

// Cause returns the refusal with which a connection was closed, and any other error as it is.
func Cause(err error) error {
	if closed, ok := errors.AsType[*transport.CloseError](err); ok && closed.Code > transport.FirstProtocolCode {
		return &sessioncore.Refusal{Code: sessioncore.Code(closed.Code - transport.FirstProtocolCode), Reason: closed.Reason}
	}
	return err
}
