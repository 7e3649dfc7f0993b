package session

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

// writeTimeout bounds one write of a match's record. Answers can be waiting for it, and another member of etcd may be
// quicker.
const writeTimeout = time.Second

// match is a match that this process owns or stands by for. Its machine makes every decision, and the code here
// carries them out. The process's mutex guards it, so whatever takes time runs in a task and comes back as an event.
type match struct {
	*Server
	id      string
	machine *lifecycle.Machine
	*holdings
}

// holdings are what the process holds of a match, until the machine drops them.
type holdings struct {
	held    context.Context
	release context.CancelFunc
	seats   reservation
	slot    *hall.Slot

	// An owner has these.
	running *hall.Match
	feeds   map[string]*feed
	// inherited is set for a match that the previous build has left.
	inherited bool
	// announced is the standby that the players know of.
	announced *peer

	// A standby has these.
	replica *replica
	// taken is closed once the match has become this process's.
	taken chan struct{}
}

// matchFor returns a match, which is forgotten again unless the next event gives it work. Call it with the mutex held.
func (srv *Server) matchFor(id string) *match {
	m := srv.matches[id]
	if m == nil {
		m = &match{Server: srv, id: id, machine: lifecycle.New(srv.member.Self())}
		m.hold()
		if srv.windDown != nil {
			m.machine.Step(time.Now(), srv.windDown)
		}
	}
	return m
}

func (m *match) hold() {
	m.holdings = &holdings{feeds: map[string]*feed{}, taken: make(chan struct{})}
	m.held, m.release = context.WithCancel(m.life)
}

// handle passes an event to the machine. Call it with the mutex held.
func (m *match) handle(event lifecycle.Event) {
	if m.life.Err() != nil {
		return
	}
	for _, action := range m.machine.Step(time.Now(), event) {
		m.perform(action)
	}
	if m.machine.State() == lifecycle.Idle {
		m.release()
		delete(m.matches, m.id)
	} else {
		m.matches[m.id] = m
	}
}

// broadcast passes an event to every match.
func (srv *Server) broadcast(event lifecycle.Event) {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	for _, m := range srv.matches {
		m.handle(event)
	}
}

// report passes on an event from a task, unless what the task worked for has ended.
func (m *match) report(ctx context.Context, event lifecycle.Event) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if ctx.Err() == nil {
		m.handle(event)
	}
}

// async runs work in a task, and reports the event that it returns.
func (m *match) async(work func(context.Context) lifecycle.Event) {
	held := m.held
	m.tasks.Go(func() { m.report(held, work(held)) })
}

func (m *match) perform(action lifecycle.Action) {
	switch a := action.(type) {
	case lifecycle.Entered:
		m.observe(a)
	case lifecycle.Load:
		m.load(a.Match)
	case lifecycle.Resume:
		m.resume(a)
	case lifecycle.Seat:
		m.running.SetRoster(rosterOf(a.Match))
	case lifecycle.Release:
		if m.running != nil {
			m.running.Release(a.Tick)
		}
	case lifecycle.End:
		m.running.End(a.Reason)
	case lifecycle.Tell:
		if m.slot != nil {
			m.slot.Conclude(a.Result)
		}
	case lifecycle.Drop:
		m.drop()
	case lifecycle.Write:
		m.write(a)
	case lifecycle.Inspect:
		m.inspect(a.Owner)
	case lifecycle.Find:
		m.find(a)
	case lifecycle.Follow:
		m.follow(a.Peer)
	case lifecycle.Unfollow:
		m.unfollow(a)
	case lifecycle.Share:
		m.share(a.Result)
	case lifecycle.Announce:
		m.announce(a)
	case lifecycle.Gather:
		m.gather(m.feeds[a.Peer])
	case lifecycle.HandOff:
		m.handOff(m.feeds[a.Peer])
	case lifecycle.Thaw:
		m.running.Thaw()
	}
}

func (m *match) drop() {
	m.release()
	m.reserve(&m.seats, 0)
	if m.slot != nil {
		m.slot.Close()
	}
	m.hold()
	wait.Signal(m.settled)
}

func (m *match) write(w lifecycle.Write) {
	m.async(func(ctx context.Context) lifecycle.Event {
		ctx, cancel := context.WithTimeout(ctx, writeTimeout)
		defer cancel()
		written, err := m.member.Swap(ctx, w.Was, w.Next)
		if err != nil {
			m.cfg.Logger.Debug("a write to a match's record failed, and is tried again", "match", m.id, "error", err)
		}
		return lifecycle.Written{Match: written}
	})
}

// followEtcd passes on what happens to the records of this process's matches.
func (srv *Server) followEtcd() {
	for event := range srv.member.Events() {
		srv.mu.Lock()
		switch event.Kind {
		case registry.Erased:
			for _, m := range srv.matches {
				m.handle(lifecycle.Erased{})
			}
		case registry.Gone:
			if event.Match.Phase == record.Phase_PHASE_FINISHED {
				srv.matchFor(event.Match.Id).handle(lifecycle.Record{Match: event.Match})
			}
			srv.matchFor(event.Match.Id).handle(lifecycle.Gone{Epoch: event.Match.Epoch})
		default:
			srv.matchFor(event.Match.Id).handle(lifecycle.Record{Match: event.Match})
		}
		srv.mu.Unlock()
	}
}

// keepTime is every machine's clock, and sends the journals. Doing both at one instant costs one wake-up.
func (srv *Server) keepTime() {
	for wait.Sleep(srv.life, lifecycle.CheckEvery) {
		srv.broadcast(lifecycle.Check{})
		srv.mu.Lock()
		for _, stream := range srv.streams {
			wait.Signal(stream.due)
		}
		srv.mu.Unlock()
	}
}
