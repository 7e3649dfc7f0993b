//go:build !race

package lifecycle_test

import (
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

// process is one run of a session process.
type process struct {
	*sim
	*record.Process
	id      string
	machine int
	matches map[string]*match
	avoided map[string]time.Duration

	// A process that is dead refuses connections if its machine is still up. One that has exited gave up its lease.
	dead, refuses, exited bool
	renewedAt             time.Duration
	pauses                int
	postponed             []func()
	windDown              lifecycle.Event
	unwatched             []func()
}

func (s *sim) boot(machine int, streams bool) *process {
	id := fmt.Sprintf("p%d.%d", machine, len(s.everyone))
	p := &process{
		sim: s, id: id, machine: machine, renewedAt: s.now, matches: map[string]*match{}, avoided: map[string]time.Duration{},
		Process: &record.Process{Id: id, Name: fmt.Sprint("p", machine), TakesJournal: streams},
	}
	s.everyone[id] = p
	every(p.after, lifecycle.CheckEvery, func() bool {
		if s.open(p.Name, "etcd") && s.etcd.outages == 0 {
			p.renewedAt = s.now
		}
		p.broadcast(lifecycle.Check{})
		return true
	})
	return p
}

// inside runs something in the process: at once, after its pause, or never.
func (p *process) inside(do func()) {
	switch {
	case p.dead:
	case p.pauses > 0:
		p.postponed = append(p.postponed, do)
	default:
		do()
	}
}

func (p *process) after(d time.Duration, do func()) { p.sim.after(d, func() { p.inside(do) }) }

func (p *process) pause(lasting time.Duration) {
	p.pauses++
	p.sim.after(lasting, func() {
		p.pauses--
		postponed := p.postponed
		p.postponed = nil
		// Its goroutines wake in any order.
		p.rand.Shuffle(len(postponed), func(i, j int) { postponed[i], postponed[j] = postponed[j], postponed[i] })
		for _, do := range postponed {
			p.inside(do)
		}
	})
}

func (p *process) die(refuses bool) {
	if p.dead {
		return
	}
	p.dead, p.refuses = true, refuses
	for _, other := range p.fleet {
		if refuses {
			p.send(p.Name, other.Name, func() { other.inside(func() { other.broadcast(lifecycle.OwnerDied{Owner: p.id}) }) })
		}
	}
}

func (p *process) restart() {
	if p.fleet[p.machine] == p {
		p.exited, p.renewedAt, p.refuses = true, min(p.renewedAt, p.now-leaseTime), true // its successor takes its name
		p.fleet[p.machine] = p.boot(p.machine, p.TakesJournal)
	}
}

// drain does what SIGTERM does.
func (p *process) drain(timeout time.Duration) {
	if p.windDown != nil {
		return
	}
	wind := func(event lifecycle.Event) {
		p.windDown = event
		p.broadcast(event)
	}
	exit := func() {
		p.die(true)
		p.restart()
	}
	p.inside(func() { wind(lifecycle.Drain{}) })
	p.after(timeout, func() { wind(lifecycle.Shutdown{}) })
	p.after(timeout+8*time.Second, exit)
	every(p.after, 10*ms, func() bool {
		for _, m := range p.each() {
			if state := m.machine.State(); state.Owns() || state.StandsBy() && p.windDown == (lifecycle.Drain{}) {
				return true
			}
		}
		exit()
		return false
	})
}

// each lists the process's matches in a repeatable order.
func (p *process) each() (matches []*match) {
	for _, story := range p.stories {
		if m := p.matches[story.id]; m != nil {
			matches = append(matches, m)
		}
	}
	return matches
}

func (p *process) broadcast(event lifecycle.Event) {
	for _, m := range p.each() {
		m.handle(event)
	}
}

func (p *process) matchFor(id string) *match {
	if m := p.matches[id]; m != nil {
		return m
	}
	m := &match{process: p, id: id, machine: lifecycle.New(p.Process), room: &room{process: p}}
	if p.windDown != nil {
		m.machine.Step(time.Time{}, p.windDown)
	}
	return m
}

// watch passes on an event from etcd. They keep their order, and can be late.
func (p *process) watch(id string, event lifecycle.Event) {
	p.unwatched = append(p.unwatched, func() { p.matchFor(id).handle(event) })
	delay := time.Duration(0)
	if p.etcd.flaky && p.chance(0.1) {
		delay = p.upTo(time.Second)
	}
	p.sim.after(delay, func() {
		p.send("etcd", p.Name, func() {
			p.inside(func() {
				next := p.unwatched[0]
				p.unwatched = p.unwatched[1:]
				next()
			})
		})
	})
}

// call makes a request of another machine. serve may answer at any time, and done hears that or the timeout.
func call[T any](p *process, to string, timeout time.Duration, serve func(answer func(T)), done func(T)) {
	var finished bool
	finish := func(result T) {
		if !finished {
			finished = true
			done(result)
		}
	}
	p.after(timeout, func() { finish(*new(T)) })
	p.send(p.Name, to, func() {
		serve(func(result T) { p.send(to, p.Name, func() { p.inside(func() { finish(result) }) }) })
	})
}

// callPeer is call for another process, which answers false if it refuses the connection.
func (p *process) callPeer(to *process, timeout time.Duration, serve func(answer func(bool)), done func(bool)) {
	call(p, to.Name, timeout, func(answer func(bool)) {
		if to.dead && to.refuses {
			answer(false)
		}
		to.inside(func() { serve(answer) })
	}, done)
}
