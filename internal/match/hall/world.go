package hall

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/wait"
)

// A persistent world writes ahead: a durable job, a change to saved data or a move starts only once the store has a save of
// its tick. A save has the jobs that are under way, and waking finishes them. So whichever save a world wakes from, no
// item is both in it and with a player.

const (
	// A save is followed by a rest of restFactor times its encoding, and at least minRest. So a world that is never
	// without a change to store spends a fifth of a core on it at most.
	restFactor = 4
	minRest    = 100 * time.Millisecond
	// failedRest follows a save that game code or the world's size has prevented.
	failedRest = 5 * time.Second
)

// World is where a persistent world's saves are kept. Both methods wait while the store is away, until ctx ends.
type World interface {
	// Open returns the last save, or nil if there is none.
	Open(ctx context.Context) ([]byte, error)
	// Save fails only if no later save could succeed either. pending has the keys of the jobs in it.
	Save(ctx context.Context, tick uint32, save []byte, pending []string) error
}

// saving is a persistent world's progress.
type saving struct {
	// unsaved holds the durable work whose tick the store lacks.
	unsaved outputs
	due     chan struct{}
	// failed means that the last attempt came to nothing, for a cause that waiting will not cure.
	failed atomic.Bool
	// finalTick is the one that must be saved before the result is final, or 0. Only the owning goroutine touches it.
	finalTick uint32
}

// holdDurable starts work once neither a recovery nor a waking can go back past its tick.
func (m *Match) holdDurable(work output) {
	if m.saving == nil {
		m.outputs.add(work)
		return
	}
	m.saving.unsaved.add(work)
	wait.Signal(m.saving.due)
}

// isSaved asks for the last save of a match that has ended, and reports whether there is no more to wait for.
func (m *Match) isSaved() bool {
	s := m.saving
	if s == nil {
		return true
	}
	if s.finalTick == 0 {
		s.finalTick = m.server.Tick()
		s.failed.Store(false)
		wait.Signal(s.due)
	}
	return s.unsaved.released.Load() >= s.finalTick || s.failed.Load()
}

// keepSaved saves the world at its interval and whenever something waits for that, until the match stops.
func (m *Match) keepSaved() {
	next := time.NewTimer(m.slot.extras.SaveEvery)
	defer next.Stop()
	for {
		select {
		case <-next.C:
		case <-m.saving.due:
		case <-m.ticking.Done():
			return
		}
		next.Reset(m.slot.extras.SaveEvery)
		rest, err := m.saveWorld()
		if m.ticking.Err() != nil {
			return
		}
		m.saving.failed.Store(err != nil)
		if observe := m.hall.config.OnSave; observe != nil {
			observe(err)
		}
		if err != nil {
			m.log.Error("cannot save a persistent world; its last save stands", "error", err)
			rest = failedRest
			wait.Signal(m.saving.due)
		}
		wait.Sleep(m.ticking, rest)
	}
}

func (m *Match) saveWorld() (rest time.Duration, err error) {
	// A save of a tick that a recovery could undo might have a job that the match then never starts.
	released := make(chan struct{}, 1)
	checkpoint, err := m.checkpoint(m.ticking, func() error {
		m.withhold(func() { released <- struct{}{} })
		return nil
	})
	if err != nil {
		return 0, err
	}
	began := time.Now()
	var save []byte
	var pending []string
	err = catch(func() (err error) {
		save, pending, err = engine.GameOf(m.hall.config.Game).SaveWorld(checkpoint.State)
		return err
	})
	rest = max(restFactor*time.Since(began), minRest)
	if err == nil {
		_, err = await(m.ticking, released, nil)
	}
	if err != nil {
		return rest, err
	}
	if err := m.slot.extras.World.Save(m.ticking, checkpoint.Tick, save, pending); err != nil {
		m.End(err.Error())
		return rest, err
	}
	m.saving.unsaved.release(checkpoint.Tick, nil)
	return rest, nil
}
