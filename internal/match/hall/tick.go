package hall

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/internal/match/replay"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// A match is reported at most once in overrunWindow: for so many slow ticks, or for one stall. A single slow
	// tick is more often the machine's doing than the game's.
	overrunWindow, overrunsReported = 10 * time.Second, 10
)

// Run ticks the match on the wall clock until it stops.
func (m *Match) Run() {
	interval := time.Second / time.Duration(m.server.TickRate())
	step := func() { _ = m.server.Step() } // the turn asks the server for its error
	if recorder := m.hall.config.Recorder; recorder != nil {
		var recording *replay.Recording
		m.shield(func() error {
			recording = recorder.Begin(m.room.id, m.epoch, m.server)
			return nil
		})
		if m.stopped {
			return
		}
		defer m.shield(func() error {
			recording.End()
			return nil
		})
		step = func() {
			if m.server.Step() == nil {
				recording.AfterTick()
			}
		}
	}
	// The first tick is at once, since players may be waiting. The others fall on the match's own phase.
	due := time.Now()
	offset := time.Duration(m.phase * float64(interval))
	next := due.Add(interval - due.Add(-offset).Sub(due.Add(-offset).Truncate(interval)))
	defer m.finishSample()
	var slow overruns
	for {
		began := time.Now()
		if !m.Pump(step) {
			return
		}
		ended := time.Now()
		m.noteTick(ended.Sub(began))
		if m.hall.config.OnTick != nil {
			m.hall.config.OnTick(began.Sub(due), ended.Sub(began), interval)
		}
		if took := ended.Sub(began); took > interval && slow.add(ended, took-interval) {
			m.log.Warn("ticks overrun; profile the game, or lower the process's capacity", "took", took, "tick", interval)
		}
		if behind := ended.Sub(next); behind > limit.CatchUp {
			next = next.Add(behind.Truncate(interval))
		}
		due, next = next, next.Add(interval)
		time.Sleep(due.Sub(ended))
	}
}

// overruns counts a match's slow ticks.
type overruns struct {
	since time.Time
	count int
}

// add reports whether this one is to be logged.
func (o *overruns) add(now time.Time, by time.Duration) bool {
	if now.Sub(o.since) > overrunWindow {
		*o = overruns{since: now}
	}
	before := o.count
	if o.count++; by > limit.CatchUp {
		o.count += overrunsReported
	}
	return before < overrunsReported && o.count >= overrunsReported
}

// Pump gives the match a turn, in which advance runs any number of ticks. It returns false once the match has
// stopped. A host that draws frames calls it in place of [Match.Run].
func (m *Match) Pump(advance func()) bool {
	if m.stopped {
		return false
	}
	m.shield(func() error { return m.turn(advance) })
	m.ticks.Add(1)
	return !m.stopped
}

func (m *Match) turn(advance func()) error {
	if m.ctx.Err() != nil {
		m.stopped = true
		if m.Report().Result == nil {
			m.server.Release()
		}
		return nil
	}
	if m.frozen.Load() {
		return nil
	}
	m.tendLinks()
	drain(m.beforeTick)
	before := m.server.Tick()
	advance()
	if err := m.server.Err(); err != nil {
		return err
	}
	if ticks := int(m.server.Tick() - before); ticks > 0 {
		m.startJobs()
		m.updateReport(ticks)
		drain(m.afterTick)
	}
	return nil
}

// drain runs the work that was waiting when it began.
func drain(inbox <-chan func()) {
	for range len(inbox) {
		(<-inbox)()
	}
}

// shield calls f, whose error or panic ends this match alone. Having a result, it is not retried on its standby.
func (m *Match) shield(f func() error) {
	err := catch(f)
	if err == nil {
		return
	}
	m.stopped = true
	var stack []byte
	if p, ok := errors.AsType[*sessioncore.PanicError](err); ok {
		stack = p.Stack
	}
	m.log.Error("game code failed, which ends its match", "error", err, "stack", string(stack))
	m.End(tickhallv1.Outcome_OUTCOME_CRASHED, fmt.Sprint(err))
}

// catch turns a panic into an error. The engine does that within a tick, but game code also runs outside one.
func catch(f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
	}()
	return f()
}
