package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// command is something from outside that waits for a tick: a new seat, a connect, a disconnect, a removal, a request,
// a job's answer or an order to end. Only the embedded message is journaled.
type command struct {
	*corev1.Happening
	link   Link                // of a connection
	answer func([]byte, error) // of a request
	reply  *corev1.Reply
}

func (s *Server) queue(kind corev1.Happening_Kind, player PlayerID) *command {
	s.pending = append(s.pending, command{Happening: &corev1.Happening{Kind: kind, Player: uint32(player)}})
	return &s.pending[len(s.pending)-1]
}

func (s *Server) apply(c *command, finishesJobs bool) {
	seat := s.seat(PlayerID(c.Player))
	switch {
	case c.Kind == corev1.Happening_KIND_REQUEST:
		c.reply = s.serve(c.Happening)
	case c.Kind == corev1.Happening_KIND_ANSWER && (s.result == nil || finishesJobs):
		s.applyAnswer(c.Happening)
	case s.result != nil:
	case c.Kind == corev1.Happening_KIND_END:
		s.authority.End(Result{Stopped: true, Reason: c.Text})
	case c.Kind == corev1.Happening_KIND_ADMIT:
		if admitted := seatFromProto(c.Seat); s.checkSeat(admitted) == nil {
			s.admit(admitted)
		}
	case seat == nil:
	case c.Kind == corev1.Happening_KIND_CONNECT:
		s.onConnect(seat)
	case c.Kind == corev1.Happening_KIND_DISCONNECT:
		s.onDisconnect(seat)
	case c.Kind == corev1.Happening_KIND_REMOVE:
		seat.dismiss(c.Text)
	}
}

// completeCommands does what this tick's commands call for outside the match. The callbacks may queue new ones.
func (s *Server) completeCommands() {
	done := s.pending
	s.pending = nil
	for _, c := range done {
		switch {
		case c.answer != nil:
			deliver(c.reply, c.answer)
		case c.link != nil:
			s.attach(PlayerID(c.Player), c.link)
		case c.Kind == corev1.Happening_KIND_ANSWER && s.jobIndex(c.Id) >= 0:
			s.pending = append(s.pending, c) // the match ended earlier in this tick
		}
	}
}
