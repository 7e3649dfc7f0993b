package session

import (
	"context"
	"errors"
	"sync"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/internal/match/reload"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
	"github.com/tickhall/tickhall/sessioncore"
)

func init() {
	reload.Suspend = func(ctx context.Context, process any) []*tickhallv1.Checkpoint { return process.(*Server).suspend(ctx) }
}

func (srv *Server) suspend(ctx context.Context) (checkpoints []*tickhallv1.Checkpoint) {
	var (
		mu       sync.Mutex
		freezing sync.WaitGroup
	)
	for _, m := range srv.runningMatches() {
		freezing.Go(func() {
			checkpoint, err := m.Freeze()
			if errors.Is(err, hall.ErrOver) {
				select {
				case <-m.Done():
				case <-ctx.Done():
				}
			}
			if err == nil {
				mu.Lock()
				defer mu.Unlock()
				checkpoints = append(checkpoints, checkpoint)
			}
		})
	}
	freezing.Wait()
	return checkpoints
}

// inherit loads an offered match from what the previous build has left of it, if that is anything.
func (m *match) inherit(r *record.Match) bool {
	if m.inheritance == nil {
		return false
	}
	checkpoint, err := m.inheritance(r.Id)
	if checkpoint == nil && err == nil {
		return false
	}
	m.inherited = true
	if err != nil {
		m.async(func(context.Context) lifecycle.Event { return lifecycle.Done{Err: err} })
		return true
	}
	slot := m.hall.Expect(checkpoint)
	m.slot = slot
	m.run(r, func() (*hall.Match, error) {
		return slot.Resume(hall.NewCopy(checkpoint), sessioncore.RestoreConfig{Epoch: r.Epoch, Rewound: true, Mode: serverMode})
	})
	return true
}
