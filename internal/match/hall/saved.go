package hall

import (
	"context"
	"errors"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/sessioncore"
)

// SetStore says where the slot's match keeps saved data. Call it before the match starts or resumes. Without a
// store, saved data lasts as long as the match.
func (r *Slot) SetStore(store saved.Store) { r.store = store }

// Saving returns how many changes to saved data have started and are not yet stored, also of matches that are over.
func (h *Hall) Saving() int { return int(h.saving.Load()) }

// turn is a change's place in line for its accounts.
type turn struct {
	after []chan struct{}
	done  chan struct{}
}

// lineUp puts a change behind the earlier ones for any of its accounts. Only the owning goroutine may call it.
func (m *Match) lineUp(job *sessioncore.Work) turn {
	t := turn{done: make(chan struct{})}
	for account, earlier := range m.lastChange {
		select {
		case <-earlier:
			delete(m.lastChange, account)
		default:
		}
	}
	for _, account := range job.Accounts {
		if earlier := m.lastChange[account]; earlier != nil {
			t.after = append(t.after, earlier)
		}
		m.lastChange[account] = t.done
	}
	return t
}

// startSavedWork starts a load at once, and a change when its tick is released and its turn has come.
func (m *Match) startSavedWork(job *sessioncore.Work) {
	if !job.Durable {
		m.working.Add(1)
		m.hall.running.Go(func() { m.workOnSaved(m.ctx, job) })
		return
	}
	t := m.lineUp(job)
	// It does not expire here, since those behind it would wait for ever.
	m.outputs.add(output{tick: job.Tick, release: func() {
		m.working.Add(1)
		m.hall.saving.Add(1)
		m.hall.running.Go(func() {
			defer m.hall.saving.Add(-1)
			defer close(t.done)
			ctx, cancel := m.jobContext(m.hall.closing)
			defer cancel()
			for _, earlier := range t.after {
				<-earlier // what ends ctx ends that one too
			}
			m.workOnSaved(ctx, job)
		})
	}})
}

func (m *Match) workOnSaved(ctx context.Context, job *sessioncore.Work) {
	response, err := job.Run(saved.With(ctx, m.slot.store))
	if err != nil && !errors.Is(err, sessioncore.ErrJobTimeout) && ctx.Err() != nil {
		return // the game would take that for a refusal, though the change may have been stored
	}
	m.answer(job, response, err)
}
