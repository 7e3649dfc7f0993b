package sessioncore

import (
	"slices"
	"time"
)

// overloadTime is how long one of a player's own entities may be left out of their snapshots. A burst of spawns
// gets through well within it.
const overloadTime = 10 * time.Second

var errOverloaded = &Refusal{CodeResourceExhausted,
	"the entities that this player owns or predicts change more than their connection can carry: the game must give a player fewer"}

// closeOverloaded ends the connections whose own lane keeps needing more datagrams than a snapshot has. Such a client
// gets no confirmed tick and nothing of the rest of the world, so it would stand still for ever and not know why.
func (s *Server) closeOverloaded() {
	now := s.now.Number
	if now%s.terms.TickRate != 0 {
		return
	}
	starved := func(v *view) bool { return now-v.waiting > s.ticksIn(overloadTime) }
	for _, c := range slices.Backward(s.conns) {
		if c.state == live && slices.ContainsFunc(c.lanes[ownLane], starved) {
			c.drop(errOverloaded)
		}
	}
}
