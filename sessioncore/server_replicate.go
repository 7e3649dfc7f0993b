package sessioncore

import (
	"errors"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/replicate"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// replicate brings clients up to date with the tick that has just run, and drops those that cannot be.
func (s *Server) replicate() {
	s.tendObservers((*observer).chooseView)
	// A host's own client gets a snapshot on every tick.
	if s.now.Number%s.terms.SendInterval == 0 || s.now.Mode.Is(ModeHost) {
		s.replicator.SendSnapshots()
	}
	for _, seat := range slices.Backward(s.connected) {
		err := seat.conn.Maintain(seat.status() >= StatusPlaying)
		switch {
		case errors.Is(err, replicate.ErrSilent):
			s.dropLink(seat, &Refusal{CodeUnavailable, err.Error() + ": check the network, and connect again"})
		case err != nil:
			s.dropLink(seat, &Refusal{CodeResourceExhausted, err.Error() + ": the game must show a player fewer entities"})
		}
	}
	s.tendObservers((*observer).maintain)
	s.endFarewells()
	if s.now.Number%s.terms.TickRate == 0 {
		s.dropOverloaded()
	}
}

var errOverloaded = &Refusal{CodeResourceExhausted,
	"the entities that this player owns or predicts change more than their connection can carry: the game must give a player fewer"}

func (s *Server) dropOverloaded() {
	for _, seat := range slices.Backward(s.connected) {
		if seat.conn.Overloaded() {
			s.dropLink(seat, errOverloaded)
		}
	}
}

var replicatedGroups = [...]replicate.Group{
	Everyone: replicate.Everyone, OwnerTeam: replicate.OwnerTeam, OwnerOnly: replicate.OwnerOnly, Nobody: replicate.Nobody,
}

func newReplicator(w *World) *replicate.Replicator {
	cfg := replicate.Config{Entities: w.entities, Terms: w.terms}
	for _, c := range w.game.classes {
		class := replicate.Class{
			Layout: c.layout,
			Group:  replicatedGroups[c.group], Radius: c.radius, Priority: c.priority, PredictedByAll: c.prediction == ByEveryone,
		}
		if c.prediction == ByChosen {
			class.Chosen = func(player store.PlayerID, e *store.Entity) bool { return w.isChosen(PlayerID(player), idOf(e)) }
		}
		if c.visibleIn != nil {
			class.Visible = c.visibleIn(w)
		}
		cfg.Classes = append(cfg.Classes, class)
	}
	for _, e := range w.game.events {
		cfg.Events = append(cfg.Events, e.layout)
	}
	return replicate.New(cfg)
}

// These make a seat a [replicate.Seat].

func (s *seat) Following() store.PlayerID { return store.PlayerID(s.player().Following) }
func (s *seat) Viewpoint() store.ID       { return store.ID(s.state().Viewpoint) }
func (s *seat) Owned() []*store.Entity    { return s.owned }
