package sessioncore

import (
	"slices"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// firstChoiceEntity, plus a player's id, is the entity that holds their choice.
const firstChoiceEntity = firstPlayerEntity + maxPlayerID + 1

// choice lists the entities that the game has one player predict.
type choice struct {
	Entities []EntityID `net:"len=64"`
}

// choices is a class like any other, so a choice is in checkpoints and reaches its client in step with what that
// predicts. Only a game that has a class with [ByChosen] declares it, so the schemas of others stay as they were.
var choices = NewClass[choice, struct{}]("tickhall.predicted")

func declareChoices(g *Game) error {
	if !slices.ContainsFunc(g.classes, func(c *class) bool { return c.prediction == ByChosen }) {
		return nil
	}
	return choices.With(Behavior[choice, struct{}]{VisibleTo: OwnerOnly, PredictedBy: ByNobody}).declare(g)
}

// SetPredicted has a player predict an entity of a class with [ByChosen], or stop. Their stage blends from one timeline
// to the other. It does not make the entity visible to them.
//
// It returns false if there is no such entity or seat, or if the player already predicts 64 entities in this way.
func (a *Authority) SetPredicted(id EntityID, player PlayerID, predicted bool) bool {
	s, e := a.server, a.find(id)
	seat := s.seat(player)
	switch {
	case e == nil || !e.Alive() || seat == nil:
		return false
	case a.classOf(e).prediction != ByChosen:
		a.entities.AuditMisuse("class %s, Behavior.PredictedBy: SetPredicted needs it to be ByChosen", a.classOf(e).name)
		return false
	case s.isChosen(player, id) == predicted:
		return true
	}
	chosen := s.editChoice(player)
	chosen.Entities = slices.DeleteFunc(chosen.Entities, func(other EntityID) bool {
		_, alive := a.Owner(other)
		return other == id || !alive
	})
	if predicted && len(chosen.Entities) == limit.Chosen {
		a.entities.AuditMisuse("class %s, Behavior.PredictedBy: a player is chosen for over %d entities: switch off those that they have left",
			a.classOf(e).name, limit.Chosen)
		return false
	}
	if predicted {
		chosen.Entities = append(chosen.Entities, id)
	}
	s.replicator.Recheck(e)
	return true
}

// editChoice returns a player's choice for changing during this tick, and makes it on first use.
func (s *Server) editChoice(player PlayerID) *choice {
	id := firstChoiceEntity + EntityID(player)
	e := s.find(id)
	if e == nil {
		e = s.create(choices.compiled(s.World), id, player)
		s.now.finishSpawn(e)
	}
	s.entities.Mark(e)
	return global[choice](e)
}

func (w *World) isChosen(player PlayerID, id EntityID) bool {
	chosen, _ := choices.Get(w, firstChoiceEntity+EntityID(player))
	return slices.Contains(chosen.Entities, id)
}

// predicts reports whether a seat's client predicts an entity.
func (s *Server) predicts(seat *seat, e *store.Entity) bool {
	class := s.classOf(e)
	return class.predictedBy(seat.Player, ownerOf(e)) || class.prediction == ByChosen && s.isChosen(seat.Player, idOf(e))
}
