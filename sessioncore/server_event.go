package sessioncore

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/replicate"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// postEvent queues an event for its recipients. predictable says that clients run the code that raised it.
func (s *Server) postEvent(kind *eventType, row schema.Row, to Recipients, predictable bool) {
	if s.recovering {
		return
	}
	if s.hearEvent != nil {
		s.hearEvent(kind.name)
	}
	event := replicate.Event{Kind: kind.index, Tick: s.now.Number, Source: store.ID(to.source), Row: row}
	source := s.find(to.source)
	if source != nil && predictable {
		switch s.classOf(source).prediction {
		case ByOwner:
			event.Predictor = source.Owner()
		case ByEveryone, ByChosen:
			event.Predictor = replicate.AnyPlayer
		}
	}
	s.replicator.Post(event, s.recipientsOf(&to, source))
}

// recipientsOf returns who gets an event, in a list that is valid until the next call. source is nil if there is no
// such entity.
func (s *Server) recipientsOf(to *Recipients, source *store.Entity) []*replicate.Viewer {
	s.recipients = s.recipients[:0]
	for _, seat := range s.seats {
		if seat.status() != StatusExpected && to.mayInclude(seat, source) {
			s.recipients = append(s.recipients, seat.viewer)
		}
	}
	if to.rule != toTeam && to.rule != toPlayers && (to.rule != toViewers || source != nil) {
		for _, o := range s.observers {
			s.recipients = append(s.recipients, o.viewer)
		}
	}
	if to.rule == toViewers && source != nil {
		return s.replicator.WhoSees(source, s.recipients)
	}
	return s.recipients
}

// mayInclude applies all of the rule but visibility.
func (r *Recipients) mayInclude(seat *seat, source *store.Entity) bool {
	switch r.rule {
	case toTeam:
		return seat.Team == r.team && !seat.Spectator
	case toPlayers:
		return slices.Contains(r.players, seat.Player)
	case toAllButOwner:
		return source == nil || ownerOf(source) != seat.Player
	case toViewers:
		return source != nil
	}
	return true
}
