package sessioncore

import (
	"slices"
	"time"
)

const (
	// farewellTimeout is how long a player who has lost their seat has to acknowledge their last events.
	farewellTimeout = 2 * time.Second
	// showTime then lets their stage, which runs behind the snapshots, come to those events.
	showTime = 300 * time.Millisecond
)

// farewell is the link of a player who has lost their seat. It stays open until their last events have arrived.
type farewell struct {
	seat    *seat
	why     *Refusal
	closeAt uint32
}

// seeOff closes the link of a seat that is gone, at once if no event waits for it.
func (s *Server) seeOff(seat *seat, why *Refusal) {
	f := farewell{seat, why, s.now.Number + s.ticksIn(farewellTimeout)}
	begun := seat.conn != nil && seat.conn.BeginClose()
	if !begun {
		s.endFarewell(f)
		return
	}
	s.connected = remove(s.connected, seat)
	s.farewells = append(s.farewells, f)
}

func (s *Server) endFarewells() {
	over := func(f farewell) bool { return s.now.Number >= f.closeAt }
	for i := range s.farewells {
		f := &s.farewells[i]
		if !f.seat.conn.HasEvents() {
			f.closeAt = min(f.closeAt, s.now.Number+s.ticksIn(showTime)+s.terms.SendInterval)
		}
		if over(*f) {
			s.endFarewell(*f)
		}
	}
	s.farewells = slices.DeleteFunc(s.farewells, over)
}

func (s *Server) endFarewell(f farewell) {
	if f.seat.conn != nil {
		s.closeLink(f.seat, f.why)
	}
	s.replicator.DropEvents(f.seat.viewer)
}
