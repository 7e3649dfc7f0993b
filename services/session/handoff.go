package session

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

// prepareTimeout bounds the gathering at an heir, which first loads the match's assets. One that has died is noticed
// sooner, by its silence.
const prepareTimeout = time.Minute

func (m *match) gather(heir *feed) {
	m.announced = heir.peer
	m.async(func(context.Context) lifecycle.Event {
		ctx, cancel := context.WithTimeout(heir.ctx, prepareTimeout)
		defer cancel()
		_, err := heir.running.Gather(ctx, heir.peer)
		return lifecycle.Done{Err: err}
	})
}

func (m *match) handOff(heir *feed) {
	m.async(func(context.Context) lifecycle.Event {
		checkpoint, err := heir.running.Freeze()
		if err == nil {
			ctx, cancel := context.WithTimeout(heir.ctx, storeTimeout)
			defer cancel()
			err = heir.peer.Store(ctx, checkpoint)
		}
		return lifecycle.Done{Err: err}
	})
}

func (m *match) announce(a lifecycle.Announce) {
	if a.Peer == "" {
		m.announced = nil
		m.running.Announce(nil, false)
		return
	}
	m.announced = m.feeds[a.Peer].peer
	m.running.Announce(m.announced.Route(), a.Gather)
}

// reroute keeps players able to reach a standby whose certificate has changed.
func (srv *Server) reroute() {
	srv.peers.refresh()
	srv.mu.Lock()
	defer srv.mu.Unlock()
	for _, m := range srv.matches {
		if m.announced != nil {
			m.running.Reroute(m.announced.Route())
		}
	}
}
