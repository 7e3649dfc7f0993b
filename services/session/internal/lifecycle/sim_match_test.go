//go:build !race

package lifecycle_test

import (
	"errors"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

var errHandOff = errors.New("the hand-off failed")

// match carries out a machine's actions, as package session does.
type match struct {
	*process
	id      string
	machine *lifecycle.Machine
	*room
}

// room is what a process holds of a match, until the machine drops it.
type room struct {
	process *process
	dropped bool
	// game is set at an owner, and replica at a standby.
	game    *game
	feeds   map[string]*feed
	replica *world
	result  *pb.Result
	taken   func()
}

type feed struct{ stopped bool }

func (m *match) handle(event lifecycle.Event) {
	for _, action := range m.machine.Step(time.Unix(0, int64(m.now)), event) {
		m.perform(action)
	}
	if m.machine.State() == lifecycle.Idle {
		delete(m.matches, m.id)
	} else {
		m.matches[m.id] = m
	}
}

// reporter returns the way for work that starts now to pass on its outcome.
func (m *match) reporter() func(lifecycle.Event) {
	r := m.room
	return func(event lifecycle.Event) {
		if !r.dropped {
			m.handle(event)
		}
	}
}

func (m *match) perform(action lifecycle.Action) {
	report := m.reporter()
	switch a := action.(type) {
	case lifecycle.Entered:
		m.note("%s: %s goes from %v to %v", m.process.id, m.id, a.From, a.To)
		m.seen[a.To.String()]++
	case lifecycle.Load:
		if m.windDown != nil || m.chance(0.1) {
			m.after(ms, func() { report(lifecycle.Done{Err: lifecycle.ErrNoRoom}) })
		} else {
			m.story(m.id).holdWorld(m.process.id)
			m.load(world{}, a.Match.Epoch)
		}
	case lifecycle.Resume:
		m.story(m.id).resumed(*m.replica, a.Match.Epoch)
		m.load(*m.replica, a.Match.Epoch)
		if m.taken != nil {
			m.taken()
		}
	case lifecycle.Seat:
		m.game.roster = a.Match.HighestPlayer()
	case lifecycle.Release:
		m.game.release(a.Tick)
	case lifecycle.End:
		m.game.ordered = true
	case lifecycle.Tell:
		m.story(m.id).tell(a.Result)
	case lifecycle.Drop:
		m.dropped = true
		m.room = &room{process: m.process}
	case lifecycle.Write:
		m.write(a, report)
	case lifecycle.Inspect:
		m.inspect(a.Owner, report)
	case lifecycle.Find:
		m.after(ms+m.upTo(50*ms), func() { report(m.find(a)) })
	case lifecycle.Follow:
		m.follow(m.everyone[a.Peer])
	case lifecycle.Unfollow:
		m.feeds[a.Peer].stopped = true
		if a.Failed {
			m.avoided[a.Peer] = m.now + 3*time.Second
		}
	case lifecycle.Share:
		m.result = a.Result
	case lifecycle.Announce:
		m.game.directions = a
	case lifecycle.Gather:
		m.game.directions = lifecycle.Announce{Peer: a.Peer, Gather: true}
		failure := map[bool]error{true: errHandOff}[m.chance(0.1)]
		m.after(m.upTo(1500*ms), func() { report(lifecycle.Done{Err: failure}) })
	case lifecycle.HandOff:
		m.handOff(m.everyone[a.Peer], report)
	case lifecycle.Thaw:
		m.game.frozen = false
	}
}

func (m *match) load(from world, epoch uint64) {
	r, report, delay := m.room, m.reporter(), ms+m.upTo(20*ms)
	if m.slowAssets && m.chance(0.3) {
		delay = m.upTo(9 * time.Second)
	}
	m.after(delay, func() {
		if !r.dropped {
			r.game, r.feeds = m.story(m.id).play(r, from, epoch, report), map[string]*feed{}
			report(lifecycle.Done{})
		}
	})
}

func (m *match) write(a lifecycle.Write, report func(lifecycle.Event)) {
	call(m.process, "etcd", time.Second, func(answer func(*record.Match)) {
		delay := time.Duration(0)
		if m.etcd.flaky && m.chance(0.15) {
			delay = m.upTo(4 * time.Second)
		}
		m.sim.after(delay, func() { m.etcd.serve(func() { answer(m.etcd.swap(a.Was, a.Next)) }) })
	}, func(written *record.Match) { report(lifecycle.Written{Match: written}) })
}

func (m *match) inspect(owner string, report func(lifecycle.Event)) {
	found := lifecycle.Inspected{OK: true, Deserted: m.story(m.id).deserted(m.room), Alone: true}
	for _, other := range m.fleet {
		if !other.dead && other != m.process && other.id != owner {
			found.Alone = false
		}
	}
	call(m.process, "etcd", time.Second, func(answer func(lifecycle.Inspected)) {
		m.etcd.serve(func() {
			if r := m.etcd.matches[m.id]; r.GetOwner() == owner || r.GetOwner() == m.process.id {
				found.Match, found.Registered = r, m.etcd.absent(r.Owner) == 0
			}
			answer(found)
		})
	}, func(found lifecycle.Inspected) { report(found) })
}

// find goes by etcd's list, which still has those who have just died.
func (m *match) find(a lifecycle.Find) lifecycle.Found {
	var candidates []*process
	for _, p := range m.fleet {
		if p != m.process && m.etcd.absent(p.id) == 0 && p.windDown == nil && m.avoided[p.id] <= m.now && !slices.Contains(a.Not, p.id) {
			candidates = append(candidates, p)
		}
	}
	if len(candidates) == 0 {
		return lifecycle.Found{}
	}
	best := pick(m.sim, candidates)
	if preferred := m.everyone[a.Prefer]; slices.Contains(candidates, preferred) && m.chance(0.7) {
		best = preferred
	}
	return lifecycle.Found{Peer: best.id, Streams: best.TakesJournal}
}

// follow sends a peer the whole world each time. What matters here is how far a copy reaches, and not how it is made.
func (m *match) follow(peer *process) {
	f, r, report := &feed{}, m.room, m.reporter()
	r.feeds[peer.id] = f
	var send func(streamed bool)
	send = func(streamed bool) {
		if f.stopped || r.dropped {
			return
		}
		w := r.game.world
		heard := lifecycle.Heard{Owner: m.process.id, Epoch: r.game.epoch, Tick: w.tick, LastPlayer: w.lastPlayer, Streamed: streamed}
		if r.result != nil {
			heard.Tick, heard.Result, heard.Streamed = lifecycle.ResultTick, r.result, false
		}
		var leaving bool
		m.callPeer(peer, 2*time.Second, func(answer func(bool)) {
			leaving = peer.windDown != nil
			peer.store(m.id, heard, w, answer)
		}, func(kept bool) {
			switch {
			case f.stopped:
			case kept:
				report(lifecycle.Acked{Peer: peer.id, Holds: true, Tick: heard.Tick, Leaving: leaving})
				m.after(m.upTo(m.feedGap(peer, r)), func() { send(peer.TakesJournal) })
			default:
				report(lifecycle.Broken{Peer: peer.id})
				m.after(200*ms, func() { send(false) })
			}
		})
	}
	m.after(m.upTo(100*ms), func() { send(false) })
}

func (m *match) feedGap(peer *process, r *room) time.Duration {
	if peer.TakesJournal || len(r.game.withheld) > 0 {
		return 100 * ms
	}
	return 800 * ms
}

// store asks etcd first, unless the process follows the sender already.
func (p *process) store(id string, heard lifecycle.Heard, w world, answer func(bool)) {
	if heard.Streamed || p.matchFor(id).machine.Follows(heard.Owner, heard.Epoch) {
		answer(p.matchFor(id).keep(heard, w))
		return
	}
	deadline := p.now + 2*time.Second
	call(p, "etcd", time.Second, func(answer func(*record.Match)) {
		p.etcd.serve(func() { answer(p.etcd.matches[id]) })
	}, func(r *record.Match) {
		heard.Confirmed = r.GetOwner() == heard.Owner && r.Epoch == heard.Epoch && p.now < deadline
		answer(p.matchFor(id).keep(heard, w))
	})
}

func (m *match) keep(heard lifecycle.Heard, w world) bool {
	taken := m.machine.Takes(heard)
	m.handle(heard)
	if story := m.story(m.id); taken && heard.Result != nil {
		story.resultHolders = append(story.resultHolders, m.process.id)
	}
	if taken && (m.replica == nil || w.tick >= m.replica.tick) {
		m.replica = &w
	}
	return taken
}

func (m *match) handOff(target *process, report func(lifecycle.Event)) {
	g := m.game
	g.frozen = g.endTick == 0
	if !g.frozen {
		m.after(ms, func() { report(lifecycle.Done{Err: lifecycle.ErrEnded}) })
		return
	}
	w := g.world
	m.callPeer(target, 2*time.Second, func(answer func(bool)) {
		there := target.matchFor(m.id)
		if there.keep(lifecycle.Heard{Owner: m.process.id, Epoch: g.epoch, Tick: w.tick, LastPlayer: w.lastPlayer, HandOff: true}, w) {
			there.taken = func() { answer(true) }
		} else {
			answer(false)
		}
	}, func(taken bool) { report(lifecycle.Done{Err: map[bool]error{false: errHandOff}[taken]}) })
}
