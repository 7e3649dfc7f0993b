package seat

import (
	"errors"
	"slices"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// When the game sends its player to another match, the seat asks the lobby where that is and connects there. It goes on
// showing the old match until the new one's baseline is here.

var (
	errMovedOn   = protocol.Refuse(protocol.CodeMovedOn, "the game has sent the player to another match; ask the lobby for their seat")
	errMovedAway = errors.New("the player moved to another match before the answer came")
)

// Place is what the lobby has said of the seat.
type Place struct{ Role, Code, Room string }

// PlaceOf returns that part of an assignment.
func PlaceOf(a *tickhallv1.Assignment) Place {
	return Place{transport.CleanReason(a.Role), transport.CleanReason(a.MatchCode), transport.CleanReason(a.RoomId)}
}

// Place returns that of the present match.
func (s *Seat) Place() Place {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.place
}

// stay is one seat in one match. A player who is moved out of a room and back has a second there.
type stay struct {
	match  string
	player uint32
}

func stayOf(a *tickhallv1.Assignment) stay { return stay{a.MatchId, a.Player} }

// present is zero before the first join. Call it, and the next two, with the mutex held.
func (s *Seat) present() stay { return stay{s.stats.MatchID, uint32(s.stats.Player)} }

func (s *Seat) hasLeft(at stay) bool { return at != stay{} && at == s.left }

// moving reports whether the player is between two matches.
func (s *Seat) moving() bool { return s.hasLeft(s.present()) }

// lose acts on a match's last word on the seat.
func (s *Seat) lose(at stay, why error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.hasLeft(at):
	case protocol.Refused(why, protocol.CodeMovedOn) && s.config.Find != nil && at != stay{} && at == s.present():
		s.left = at
		wait.Signal(s.wake)
	default:
		s.end(why)
	}
}

// hearResult ends the seat, unless the player was sent on before the match ended.
func (s *Seat) hearResult(l *link, result *tickhallv1.Result) {
	s.mu.Lock()
	movedOn := s.hasLeft(l.stay) || slices.Contains(result.MovedOn, uint32(s.stats.Player))
	s.mu.Unlock()
	if movedOn {
		s.lose(l.stay, errMovedOn)
		return
	}
	result.Reason = transport.CleanReason(result.Reason)
	s.finish(result)
}

// aim makes the next hello fit the seat that the lobby has, and returns [ErrGone] if that is not this one.
func (s *Seat) aim(a *tickhallv1.Assignment) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch known := s.present(); {
	case a == nil:
		return ErrGone
	case stayOf(a) == known && s.moving():
		return errors.New("the lobby has yet to learn of the player's move")
	case a.MatchId == known.match && !s.moving():
		return nil
	case known == stay{}:
	case a.MovedFrom == known.match, a.MovedFrom != "" && s.moving():
		s.left = known
	default:
		return ErrGone
	}
	s.hello, s.nextPlace = HelloOf(a), PlaceOf(a)
	return nil
}

// HelloOf returns the proof and the epoch of an assignment.
func HelloOf(a *tickhallv1.Assignment) *tickhallv1.Hello {
	return &tickhallv1.Hello{Epoch: a.Epoch, Proof: &tickhallv1.Hello_JoinToken{JoinToken: a.JoinToken}}
}
