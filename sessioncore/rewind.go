package sessioncore

import (
	"iter"
	"math"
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
	t := lookup(s.tables, &c.key)
	seat := s.seat(player)
	if seat == nil || s.now.Number == 1 {
		yieldLive(t.entities, yield)
		return
	}
	from, to, fraction := s.shownSpan(seat)
	for _, e := range t.entities {
		if t.predictedBy(player, e.owner()) {
			if e.alive() && !yield(e.id, *global[G](e)) {
				return
			}
			continue
		}
		a, b := e.rowAt(from), e.rows.At(to)
		if a == nil {
			continue
		}
		if a[cellTeleports] != b[cellTeleports] {
			b = a
		}
		t.layout.Blend(t.pose, a, b, fraction)
		t.layout.Store(t.scratch, a)
		t.layout.StorePose(t.scratch, t.pose)
		if !yield(e.id, *scratchGlobal[G](t)) {
			return
		}
	}
}

// shownSpan returns the ticks of the two snapshots that a player's presentation was between.
func (s *Server) shownSpan(seat *seat) (from, to uint32, fraction float64) {
	settled, interval := s.now.Number-1, s.terms.SendInterval
	shown := float64(s.now.Number) - float64(*lag(seat.control.row))/lagUnits
	shown = min(max(shown, 1), float64(settled))
	from = max(1, uint32(math.Floor(shown))/interval*interval)
	if to = min(from/interval*interval+interval, settled); to > from {
		fraction = (shown - float64(from)) / float64(to-from)
	}
	return from, to, fraction
}

// maxLag returns the most lag that a connection may claim, in lagUnits. An honest client's is its round trip
// plus the margins that it keeps against jitter and loss.
func (s *Server) maxLag(c *conn) int32 {
	explained := 2*c.rtt + 4*float64(s.terms.SendInterval)
	return int32(min(explained, float64(s.limits.MaxRewind)) * lagUnits)
}

func (c *class) predictedBy(player, owner PlayerID) bool {
	return c.prediction == ByEveryone || c.prediction == ByOwner && owner == player
}
