package lobby

import (
	"context"
	"errors"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/storagev1"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// unsaveWithoutStore makes persistent worlds plain rooms in a lobby that could not keep them.
func (s *Server) unsaveWithoutStore(queues rules.Queues) {
	for _, q := range queues {
		if q.Room != nil && q.Room.SaveEvery > 0 && s.cfg.Store == "" {
			q.Room.SaveEvery = 0
			s.log.Warn("a queue's rooms are not saved, because the lobby has no --store", "queue", q.Name)
		}
	}
}

// hasWorlds reports whether any queue has persistent worlds.
func (s *Server) hasWorlds() bool {
	for _, q := range *s.queues.Load() {
		if q.Room != nil && q.Room.SaveEvery > 0 {
			return true
		}
	}
	return false
}

// openWorld gives a match its room's saves, and returns the last.
func (s *Server) openWorld(ctx context.Context, q *storagev1.AttachResponse) (save []byte, err error) {
	var m *record.Match
	served := map[string]bool{}
	if err := s.view.Sync(ctx); err != nil {
		return nil, err
	}
	s.view.Read(func(state *registry.State) {
		m, err = askersMatch(state, q)
		for _, p := range state.Processes {
			served[p.Version] = served[p.Version] || p.Game == m.GetGame() && !p.Draining
		}
	})
	if err != nil {
		return nil, err
	}
	err = s.writeStore(ctx, func(tx *store.Tx) error {
		last, replaced, err := tx.LastSave(m.Room.Id)
		if err != nil {
			return err
		}
		// During a rollout, a player who has yet to update must not take the world back and drop what is new in it.
		if m.Version == replaced && served[last.Version] {
			return refuse(codes.FailedPrecondition, "the world has moved on to version %q of the game; update the game", last.Version)
		}
		save = last.Body
		world := store.World{
			ID: m.Room.Id, Game: m.Game, Queue: m.Queue, Code: m.Room.Code, Unlisted: m.Room.Unlisted, Attributes: m.Attributes, Settings: m.Room.Settings,
		}
		return tx.OpenWorld(world, m.Room.Opener, store.Holder{Match: m.Id, Epoch: m.Epoch})
	})
	return save, asWorldRefusal(err)
}

// saveWorld needs nothing of etcd: the store itself knows who holds a world.
func (s *Server) saveWorld(ctx context.Context, p *record.Process, q *storagev1.AttachResponse) error {
	save := q.GetSaveWorld()
	return asWorldRefusal(s.writeStore(ctx, func(tx *store.Tx) error {
		holder := store.Holder{Match: q.Match, Epoch: q.Epoch}
		return tx.SaveWorld(save.Room, holder, save.Tick, store.Save{Version: p.Version, Body: save.Save}, save.Pending)
	}))
}

func asWorldRefusal(err error) error {
	if errors.Is(err, store.ErrOusted) || errors.Is(err, store.ErrTooManyWorlds) {
		return refuse(codes.FailedPrecondition, "%v", err)
	}
	return err
}
