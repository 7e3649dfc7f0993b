package sessioncore

import (
	"fmt"

	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

func (s *Server) nextEntityID() EntityID {
	s.lastEntity++
	if s.lastEntity >= firstPlayerEntity {
		panic(fmt.Sprintf("sessioncore: a match spawns at most %d entities in all: end it sooner, or reuse entities", firstPlayerEntity-1))
	}
	return s.lastEntity
}

func (s *Server) create(class *class, id EntityID, owner PlayerID) *store.Entity {
	if s.entities.Len() >= maxEntities {
		panic(fmt.Sprintf("sessioncore: a match holds at most %d entities: destroy those that it no longer needs", maxEntities))
	}
	e := s.entities.Add(class.index, store.ID(id), s.now.Number)
	s.own(e, owner)
	return e
}

// own gives an entity to a player, or to the server if that player has no seat.
func (s *Server) own(e *store.Entity, owner PlayerID) {
	e.SetOwner(0)
	if seat := s.seat(owner); seat != nil {
		e.SetOwner(store.PlayerID(owner))
		seat.owned = store.InsertByID(seat.owned, e)
	}
	s.replicator.Recheck(e)
}

func (s *Server) disown(e *store.Entity) {
	if seat := s.seat(ownerOf(e)); seat != nil {
		seat.owned = remove(seat.owned, e)
	}
}

// retire keeps a destroyed entity for as long as a rewind can reach it.
func (s *Server) retire(e *store.Entity) {
	s.disown(e)
	s.replicator.Recheck(e)
	s.dead.Push(e)
}

// dropExpired drops the destroyed entities that no rewind can reach any more.
func (s *Server) dropExpired() {
	for s.dead.Len() > 0 && s.dead.At(0).Died()+s.terms.Window < s.now.Number {
		s.entities.Drop(s.dead.Pop())
	}
	s.entities.Sweep()
}
