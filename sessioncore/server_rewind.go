package sessioncore

import (
	"iter"
	"math"

	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// SeenBy yields the entities as a player saw them when they gave this tick's input: blended between the same two
// snapshots, at the same fraction. That is lag compensation. Some may have been destroyed since. What the player
// predicts is yielded as it is now.
//
// The rewind is at most what the player's measured latency explains, and at most [ServerConfig.MaxRewind].
// For a player without a seat, such as the server, there is none.
func (c *Class[G, I]) SeenBy(server *Authority, player PlayerID) iter.Seq2[EntityID, G] {
	return func(yield func(EntityID, G) bool) { c.seenBy(server.server, player, yield) }
}

func (c *Class[G, I]) seenBy(s *Server, player PlayerID, yield func(EntityID, G) bool) {
	class, seat := c.compiled(s.World), s.seat(player)
	entities, pose := s.entities.OfClass(class.index), s.scratch.poses[class.index]
	if seat == nil || s.now.Number == 1 {
		yieldLive(entities, yield)
		return
	}
	from, to, fraction := s.shownSpan(seat)
	for _, e := range entities {
		if class.predictedBy(player, ownerOf(e)) {
			if e.Alive() && !yield(idOf(e), *global[G](e)) {
				return
			}
			continue
		}
		a, b := e.RowAt(from), e.History().At(to)
		if a == nil {
			continue
		}
		if store.TeleportsIn(a) != store.TeleportsIn(b) {
			b = a
		}
		class.layout.Blend(pose, a, b, fraction)
		if !yield(idOf(e), globalIn[G](s.World, class, a, pose)) {
			return
		}
	}
}

// shownSpan returns the ticks of the two snapshots that a player's presentation was between.
func (s *Server) shownSpan(seat *seat) (from, to uint32, fraction float64) {
	committed, interval := s.now.Number-1, s.terms.SendInterval
	shown := float64(s.now.Number) - float64(*lag(seat.input.row))/lagUnits
	shown = min(max(shown, 1), float64(committed))
	from = max(1, uint32(math.Floor(shown))/interval*interval)
	to = min(from/interval*interval+interval, committed)
	if to > from {
		fraction = (shown - float64(from)) / float64(to-from)
	}
	return from, to, fraction
}
