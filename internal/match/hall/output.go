package hall

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore"
)

// output is something that a tick has for the world outside, and that a recovery must not undo: an answer, a
// durable job or the loss of a seat.
type output struct {
	tick uint32
	// expires is the tick from which it is too late, or 0.
	expires uint32
	// release must not wait, and may run on any goroutine.
	release func()
	since   time.Time
}

// outputs holds outputs back until their tick is released.
type outputs struct {
	released atomic.Uint32

	mu       sync.Mutex
	withheld []output
	last     uint32
}

func (o *outputs) add(out output) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if out.tick <= o.released.Load() {
		out.release()
		return
	}
	out.since = time.Now()
	o.withheld, o.last = append(o.withheld, out), max(o.last, out.tick)
}

// latest returns the last tick of which anything was withheld.
func (o *outputs) latest() uint32 {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.last
}

// expire drops the outputs for which a tick is too late.
func (o *outputs) expire(tick uint32) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.withheld = slices.DeleteFunc(o.withheld, func(out output) bool { return out.expires != 0 && out.expires <= tick })
}

// Release lets go of what the ticks up to this one have withheld. Call it once no recovery can undo them. It does
// not wait.
func (m *Match) Release(tick uint32) { m.outputs.release(tick, m.hall.config.OnRelease) }

// release tells observe, unless that is nil, how long each output has waited.
func (o *outputs) release(tick uint32, observe func(waited time.Duration)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.released.Store(tick)
	var kept []output
	for _, out := range o.withheld {
		if out.tick > tick {
			kept = append(kept, out)
			continue
		}
		out.release()
		if observe != nil {
			observe(time.Since(out.since))
		}
	}
	o.withheld = kept
}

// withhold calls release once the present tick is released.
func (m *Match) withhold(release func()) {
	m.outputs.add(output{tick: m.server.Tick(), release: release})
}

// startJobs runs the game's jobs, each on a goroutine of its own. The engine limits how many there are.
func (m *Match) startJobs() {
	m.outputs.expire(m.server.Tick())
	if m.saving != nil {
		m.saving.unsaved.expire(m.server.Tick())
	}
	for _, job := range m.server.Jobs() {
		if accounts, own := engine.AccountsOf(job); own {
			m.startSavedWork(job, accounts)
			continue
		}
		start := func() {
			m.working.Add(1)
			m.hall.running.Go(func() { m.work(job) })
		}
		if job.Durable {
			m.holdDurable(output{tick: job.Tick, expires: job.Expires, release: start})
		} else {
			start()
		}
	}
}

func (m *Match) work(job *sessioncore.Work) {
	ctx, cancel := m.jobContext(context.Background())
	defer cancel()
	response, err := job.Run(ctx)
	m.answer(job, false, response, err)
}

// jobContext lets a job outlive the end of its match. Only a move cuts it off, since the new owner runs it again.
func (m *Match) jobContext(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	stop := context.AfterFunc(m.ctx, func() {
		if m.Result() == nil {
			cancel()
		}
	})
	return ctx, func() {
		stop()
		cancel()
	}
}

// answer passes a job's outcome to the next tick. own says that the job is the engine's, and not the game's.
func (m *Match) answer(job *sessioncore.Work, own bool, response []byte, err error) {
	answer := func() {
		m.working.Add(-1)
		m.server.Answer(job, response, err)
		if own && job.Durable {
			m.savedTick = m.server.Tick()
		}
	}
	if m.post(m.ctx, m.beforeTick, answer) != nil && err != nil && m.Result() != nil {
		m.log.Warn("a job failed after its match was over", "job", job.Name, "key", job.Key, "error", err)
	}
}
