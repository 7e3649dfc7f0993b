package clientsdk

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tickhall/tickhall/clientsdk/internal/seat"
	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// Situation is where a player stands, or why they have left, in a form that a game can show as it is.
type Situation struct {
	Kind SituationKind
	// Message is for the player, in English: what has happened, and what they can do. It is empty while they play.
	Message string
	// TimeLeft is how much longer the SDK looks for the match, while it is [SituationReconnecting].
	TimeLeft time.Duration
}

// SituationKind lets a game choose its own words or screen. A later release may add kinds.
type SituationKind string

// The player is on their way, or in a match.
const (
	SituationQueued       SituationKind = "queued"
	SituationJoining      SituationKind = "joining"
	SituationPlaying      SituationKind = "playing"
	SituationReconnecting SituationKind = "reconnecting"
)

// The player has no seat.
const (
	// SituationIdle is in no queue or match, with nothing to tell. A game can start from it.
	SituationIdle SituationKind = "idle"
	// SituationFinished is a match that its rules have ended. Only then does its result name a winner for certain.
	SituationFinished SituationKind = "finished"
	// SituationStopped is a match that an operator, a shutdown or a fault has ended early.
	SituationStopped SituationKind = "stopped"
	// SituationLeft is the player's own choice.
	SituationLeft SituationKind = "left"
	// SituationRemoved is a kick, a ban or another bar on this player, or a seat that was given up while they were away.
	SituationRemoved SituationKind = "removed"
	// SituationReplaced means that the same player has taken the seat from another window or device.
	SituationReplaced SituationKind = "replaced"
	// SituationGone is a match that ended or was lost while the connection was down.
	SituationGone SituationKind = "gone"
	// SituationUnreachable is a server that does not answer.
	SituationUnreachable SituationKind = "unreachable"
	// SituationRefused is any other no from a lobby or a match.
	SituationRefused SituationKind = "refused"
)

// Situation says where the player stands in the match, or why they are out of it.
func (m *Match) Situation() Situation {
	timeLeft, ended := m.seat().Standing()
	switch code := sessioncore.CodeOf(ended); {
	case ended == nil && m.Stats().Connected:
		return Situation{Kind: SituationPlaying}
	case ended == nil:
		return Situation{SituationReconnecting, "The server does not answer. Reconnecting…", timeLeft}
	case errors.Is(ended, ErrOver):
		return situationAfter(m.Result())
	case code == sessioncore.CodePermissionDenied:
		return Situation{Kind: SituationRemoved, Message: "You are out of the match: " + ended.Error() + "."}
	case code == sessioncore.CodeAborted && ended.Error() != protocol.MatchIsOver:
		return Situation{Kind: SituationReplaced, Message: "You are playing in another window, or on another device: " + ended.Error() + "."}
	case code == sessioncore.CodeAborted || code == sessioncore.CodeNotFound:
		return Situation{Kind: SituationGone, Message: sentence(ended.Error())}
	}
	return SituationOfError(ended)
}

func situationAfter(result *tickhallv1.Result) Situation {
	if result.Outcome == tickhallv1.Outcome_OUTCOME_FINISHED {
		return Situation{Kind: SituationFinished, Message: sentence(result.Reason)}
	}
	return Situation{Kind: SituationStopped, Message: strings.Join(strings.Fields("The match was stopped before its end. "+sentence(result.Reason)+" You can start another."), " ")}
}

// SituationOfError is for the error of a call that was to bring a seat, such as [Lobby.Play].
func SituationOfError(err error) Situation {
	kind := SituationRefused
	switch code := sessioncore.CodeOf(err); {
	case errors.Is(err, context.Canceled) || errors.Is(err, ErrClosed):
		return Situation{Kind: SituationLeft, Message: "You have left."}
	case errors.Is(err, context.DeadlineExceeded) && !seat.IsUnreachable(err):
		kind = SituationLeft
	case errors.Is(err, seat.ErrGone):
		kind = SituationGone
	case code == sessioncore.CodePermissionDenied:
		kind = SituationRemoved
	case seat.IsUnreachable(err) || code == sessioncore.CodeUnavailable:
		kind = SituationUnreachable
	}
	return Situation{Kind: kind, Message: sentence(err.Error())}
}

// SituationOfTicket is for a ticket that [QueueOptions.OnStatus] has been given.
func SituationOfTicket(ticket *tickhallv1.Ticket) Situation {
	switch {
	case ticket.GetAssignment() != nil:
		return Situation{Kind: SituationJoining, Message: "Joining the match…"}
	case ticket.GetProposal() != nil:
		return Situation{Kind: SituationQueued, Message: "A match is found. Waiting for everyone to accept…"}
	case ticket.GetWait().GetMessage() != "":
		return Situation{Kind: SituationQueued, Message: sentence(ticket.Wait.Message)}
	}
	return Situation{Kind: SituationQueued, Message: "Looking for a match…"}
}

// sentence gives the text of an error a capital and a full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if last, _ := utf8.DecodeLastRuneInString(text); size > 0 && !strings.ContainsRune(".!?…", last) {
		text += "."
	}
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
