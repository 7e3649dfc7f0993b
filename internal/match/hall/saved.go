package hall

import (
	"context"
	"errors"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/saved"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// Saving returns how many changes to saved data and moves have started and have no outcome yet, also of matches that are over.
func (h *Hall) Saving() int { return int(h.saving.Load()) }

// turn is a change's place in line for its accounts.
type turn struct {
	after []chan struct{}
	done  chan struct{}
}

// lineUp puts a change behind the earlier ones for any of its accounts. Only the owning goroutine may call it.
func (m *Match) lineUp(accounts []string) turn {
	t := turn{done: make(chan struct{})}
	for account, earlier := range m.lastChange {
		select {
		case <-earlier:
			delete(m.lastChange, account)
		default:
		}
	}
	for _, account := range accounts {
		if earlier := m.lastChange[account]; earlier != nil {
			t.after = append(t.after, earlier)
		}
		m.lastChange[account] = t.done
	}
	return t
}

// startSavedWork starts a load at once, and a change when its tick is released and its turn has come.
func (m *Match) startSavedWork(job *sessioncore.Work, accounts []string) {
	if !job.Durable {
		m.working.Add(1)
		m.hall.running.Go(func() { m.workOnSaved(m.ctx, job) })
		return
	}
	t := m.lineUp(accounts)
	// It does not expire here, since those behind it would wait for ever.
	m.holdDurable(output{tick: job.Tick, release: func() {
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
	lent := saved.With(ctx, m.slot.extras.Store)
	if mover := m.slot.extras.Mover; mover != nil {
		lent = saved.WithMover(lent, mortalMover{mover, m.patient})
	}
	response, err := job.Run(lent)
	if err != nil && !errors.Is(err, sessioncore.ErrJobTimeout) && ctx.Err() != nil {
		return // the game would take that for a refusal, though the change may have been stored
	}
	m.answer(job, true, response, err)
}

// mortalMover calls a move off while the game can still hear of that, and save what its players carried.
type mortalMover struct {
	saved.Mover
	patient context.Context
}

func (m mortalMover) Move(ctx context.Context, move *saved.Move) error {
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(m.patient, stop)()
	err := m.Mover.Move(waiting, move)
	if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
		return err
	}
	move.LastCall = true
	return m.Mover.Move(ctx, move)
}

// tellMoved follows a tick that has answered a change or a move. The players who have moved on hear of it at once, while
// their last events are still on their way.
func (m *Match) tellMoved() {
	for _, player := range engine.ServerOf(m.server).MovedOn() {
		if l := m.links[sessioncore.PlayerID(player)]; l != nil && !l.movedOn {
			l.movedOn = true
			m.withhold(func() {
				l.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_MovedOn{MovedOn: &tickhallv1.MovedOn{}}})
			})
		}
	}
}
