//go:build !race

package lifecycle_test

import (
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

// These are the lobby's and etcd's own times.
const leaseTime, offerTimeout, lostAfter, forceAfter = 5 * time.Second, 5 * time.Second, 8 * time.Second, 8 * time.Second

// etcd is the records of the matches, with the lobby that looks after them.
type etcd struct {
	*sim
	revision  int64
	matches   map[string]*record.Match
	changedAt map[string]time.Duration
	// outages counts the faults that have it down, and upSince is when the last ended.
	outages int
	upSince time.Duration
	// flaky means that some writes happen only after their caller has given up.
	flaky bool
}

func newEtcd(s *sim) *etcd {
	e := &etcd{sim: s, matches: map[string]*record.Match{}, changedAt: map[string]time.Duration{}}
	every(s.after, 100*ms, func() bool {
		for _, story := range s.stories {
			if r := e.matches[story.id]; r != nil && e.outages == 0 {
				e.keep(r)
			}
		}
		return true
	})
	return e
}

func (e *etcd) stop(lasting time.Duration) {
	e.outages++
	e.after(lasting, func() { e.outages, e.upSince = e.outages-1, e.now })
}

// serve runs a call once etcd is up.
func (e *etcd) serve(call func()) {
	if e.outages > 0 {
		e.after(100*ms, func() { e.serve(call) })
	} else {
		call()
	}
}

// absent returns how long a process has been without its lease. An outage extends every lease.
func (e *etcd) absent(id string) time.Duration {
	p := e.everyone[id]
	if p == nil {
		return healTime
	}
	lapse := p.renewedAt + leaseTime
	if !p.exited {
		lapse = max(lapse, e.upSince+leaseTime)
	}
	return max(0, e.now-lapse)
}

// swap returns the new record, or nil if the old one has changed.
func (e *etcd) swap(was, next *record.Match) *record.Match {
	if current := e.matches[next.Id]; current.GetRevision() != was.GetRevision() {
		return nil
	}
	e.revision++
	next = proto.CloneOf(next)
	next.Revision, e.matches[next.Id], e.changedAt[next.Id] = e.revision, next, e.now
	e.note("etcd: %s is %v, owner %q, epoch %d, standby %q", next.Id, next.Phase, next.Owner, next.Epoch, next.Standby)
	e.story(next.Id).observe(was, next)
	if former := e.everyone[was.GetOwner()]; former != nil && was.Owner != next.Owner {
		former.watch(next.Id, lifecycle.Gone{Epoch: was.Epoch})
	}
	if owner := e.everyone[next.Owner]; owner != nil {
		owner.watch(next.Id, lifecycle.Record{Match: next})
	}
	return next
}

func (e *etcd) edit(r *record.Match, edit func(*record.Match)) {
	next := proto.CloneOf(r)
	edit(next)
	e.swap(r, next)
}

// keep does what the lobby does with a match.
func (e *etcd) keep(r *record.Match) {
	switch r.Phase {
	case record.Phase_PHASE_UNPLACED:
		if p := pick(e.sim, e.fleet); e.absent(p.id) == 0 {
			e.edit(r, func(r *record.Match) { r.OfferTo(p.Process) })
		}
	case record.Phase_PHASE_OFFERED:
		if e.now-e.changedAt[r.Id] > offerTimeout {
			e.edit(r, (*record.Match).Withdraw)
		}
	case record.Phase_PHASE_RUNNING:
		if guarded := r.Recovery && e.absent(r.Standby) == 0; !guarded && e.absent(r.Owner) > lostAfter {
			e.finish(r, pb.Outcome_OUTCOME_LOST)
		}
	case record.Phase_PHASE_FINISHED:
		delete(e.matches, r.Id)
		e.everyone[r.Owner].watch(r.Id, lifecycle.Gone{Epoch: r.Epoch})
	}
}

func (e *etcd) finish(r *record.Match, outcome pb.Outcome) {
	e.edit(r, func(r *record.Match) { r.Finish(&pb.Result{Outcome: outcome, Reason: byLobby}, time.Unix(0, 0)) })
}

const byLobby = "by the lobby"

// orderEnd asks a match's owner to end it, and failing that ends it by force.
func (e *etcd) orderEnd(id string) {
	whileRunning := func(do func(*record.Match)) {
		e.serve(func() {
			if r := e.matches[id]; r.GetPhase() == record.Phase_PHASE_RUNNING {
				do(r)
			}
		})
	}
	whileRunning(func(r *record.Match) {
		e.edit(r, func(r *record.Match) { r.EndReason = "an order" })
		e.after(forceAfter, func() { whileRunning(func(r *record.Match) { e.finish(r, pb.Outcome_OUTCOME_ENDED) }) })
	})
}
