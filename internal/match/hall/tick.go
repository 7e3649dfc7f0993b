package hall

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/internal/base/parallel"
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
	engine.ServerOf(m.server).Lend(runtime.GOMAXPROCS(0), parallel.Run(runtime.GOMAXPROCS(0)))
	step := func() {
		// The turn asks the server for its error.
		if m.server.Step() == nil && m.recording != nil {
			m.recording.AfterTick()
		}
	}
	if recorder := m.hall.config.Recorder; recorder != nil {
		m.shield(func() error {
			m.recording = recorder.Begin(m.slot.id, m.epoch, m.server)
			m.server.SetJournal(m.writeJournal)
			return nil
		})
		defer m.endRecording()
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

func (m *Match) endRecording() {
	if m.recording != nil {
		m.shield(func() error {
			m.recording.End()
			return nil
		})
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
	o.count++
	if by > limit.CatchUp {
		o.count += overrunsReported
	}
	return before < overrunsReported && o.count >= overrunsReported
}

// Pump gives the match a turn, in which advance runs any number of ticks. It returns false once no further tick
// will run. A host that draws frames calls it in place of [Match.Run].
func (m *Match) Pump(advance func()) bool {
	if m.ticking.Err() != nil {
		if m.Report().Result == nil {
			m.shield(m.leave)
		}
		return false
	}
	m.shield(func() error { return m.turn(advance) })
	m.turns.Add(1)
	return true
}

// leave tells the game, once, that its match has gone elsewhere.
func (m *Match) leave() error {
	m.server.Release()
	return nil
}

func (m *Match) turn(advance func()) error {
	m.sendDirections()
	if m.standsStill() {
		m.betweenTicks()
		return nil
	}
	m.dropEndedLinks()
	m.applyRoster()
	m.applyEndOrder()
	drain(m.beforeTick)
	if m.gallery != nil && m.slot.extras.Delay == 0 {
		m.gallery.tend()
	}
	before := m.server.Tick()
	advance()
	if err := m.server.Err(); err != nil {
		return err
	}
	if ticks := int(m.server.Tick() - before); ticks > 0 {
		m.publishJournal()
		m.startJobs()
		if m.savedTick == before {
			m.tellMoved()
		}
		m.tendEnding()
		m.updateReport(ticks)
		m.betweenTicks()
	}
	return nil
}

// standsStill reports whether no tick may run: in a hand-off, or until the one that ended the match is released.
func (m *Match) standsStill() bool { return m.frozen.Load() || m.outputs.released.Load() < m.endTick }

// betweenTicks does the work that needs the state as a tick has left it.
func (m *Match) betweenTicks() {
	drain(m.afterTick)
	m.deliverSaves()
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
	var stack []byte
	if p, ok := errors.AsType[*sessioncore.PanicError](err); ok {
		stack = p.Stack
	}
	m.log.Error("game code failed, which ends its match", "error", err, "stack", string(stack))
	m.Crash(fmt.Sprint(err))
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
