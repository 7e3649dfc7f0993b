package session

import (
	"context"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

// prepareTimeout bounds the gathering at a target, which first loads the match's assets. One that has died is noticed
// sooner, by its silence.
const prepareTimeout = time.Minute

func (m *match) gather(target *feed) {
	m.announced = target.peer
	m.async(func(context.Context) lifecycle.Event {
		ctx, cancel := context.WithTimeout(target.ctx, prepareTimeout)
		defer cancel()
		_, err := target.running.Gather(ctx, target.peer)
		return handOffDone(err)
	})
}

func (m *match) handOff(target *feed) {
	m.async(func(context.Context) lifecycle.Event {
		checkpoint, err := target.running.Freeze()
		if err == nil {
			ctx, cancel := context.WithTimeout(target.ctx, storeTimeout)
			defer cancel()
			err = target.peer.Store(ctx, checkpoint)
		}
		return handOffDone(err)
	})
}

func handOffDone(err error) lifecycle.Done {
	if errors.Is(err, hall.ErrOver) {
		err = lifecycle.ErrEnded
	}
	return lifecycle.Done{Err: err}
}

func (m *match) announce(a lifecycle.Announce) {
	if a.Peer == "" {
		m.announced = nil
		m.running.Announce(nil, false)
		return
	}
	m.announced = m.feeds[a.Peer].peer
	m.running.Announce(m.announced.Route(m.id), a.Gather)
}

// reroute keeps players able to reach a standby whose certificate has changed.
func (srv *Server) reroute() {
	srv.peers.refresh()
	srv.mu.Lock()
	defer srv.mu.Unlock()
	for _, m := range srv.matches {
		if m.announced != nil {
			m.running.Reroute(m.announced.Route(m.id))
		}
	}
}
