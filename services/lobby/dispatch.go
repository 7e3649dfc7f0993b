package lobby

import (
	"context"
	"errors"
	"maps"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

const (
	// maxCommits is how many transactions a round has in flight. etcd writes those that overlap in one flush.
	maxCommits = 128

	// offerTimeout is how long a process has to answer, and roomTimeout how long a match waits for room before
	// its tickets return to their queue. They also return after maxOffers.
	offerTimeout = 5 * time.Second
	roomTimeout  = 5 * time.Second
	maxOffers    = 10
	// A process that refused a match is offered it again no sooner than retryAfter, and is the last choice for
	// any match for avoidFor.
	retryAfter = time.Second
	avoidFor   = 5 * time.Second

	keeperRole = "keeper"
)

func writerRole(queue string) string { return "queue/" + queue }

func (s *Server) campaign() {
	roles := []string{keeperRole}
	for name := range *s.queues.Load() {
		roles = append(roles, writerRole(name))
	}
	s.view.Campaign(roles)
}

// dispatcher does, in rounds, all of this replica's work that uses up room on session processes.
type dispatcher struct {
	*Server
	// seen is when each unsettled match was first seen as it now stands, by revision.
	seen map[int64]time.Time
	// refusals is when each process, by id, last failed to take a match.
	refusals map[string]time.Time
}

// round is one step's clock, room and writes. A write that conflicts is left to the next round.
type round struct {
	now     time.Time
	placer  *placer
	ctx     context.Context
	commits *errgroup.Group
}

func newRound(ctx context.Context) *round {
	r := &round{now: time.Now()}
	r.commits, r.ctx = errgroup.WithContext(ctx)
	r.commits.SetLimit(maxCommits)
	return r
}

func (r *round) ageOf(t *record.Ticket) time.Duration {
	return max(r.now.Sub(time.UnixMilli(t.CreatedMs)), 0)
}

func (r *round) commit(write func(context.Context) error) {
	r.commits.Go(func() error {
		err := write(r.ctx)
		if !errors.Is(err, registry.ErrConflict) {
			return err
		}
		return nil
	})
}

func (d *dispatcher) step(ctx context.Context) error {
	r := newRound(ctx)
	var unanswered, refused []*record.Match
	d.view.Read(func(state *registry.State) {
		refused = d.observe(state, r.now)
		r.placer = newPlacer(state, d.cfg.Placement, d.refusals)
		for _, m := range state.Unsettled {
			owner := state.Owners[m.Owner]
			if m.Phase == record.Phase_PHASE_OFFERED && (owner == nil || owner.Draining || r.now.Sub(d.seen[m.Revision]) > offerTimeout) {
				unanswered = append(unanswered, m)
			}
		}
	})
	if term, keeper := d.view.Term(keeperRole); keeper {
		for _, m := range refused {
			d.metrics.refused.Inc()
			d.log.Info("match was not taken, and will be offered again", "match", m.Id, "queue", m.Queue)
		}
		for _, m := range unanswered {
			r.commit(func(ctx context.Context) error { return d.view.Withdraw(ctx, term, m) })
		}
		r.placer.reserve(func(m *record.Match, h *host) { d.placeOrGiveUp(r, term, m, h) })
	} else {
		r.placer.reserve(nil)
	}
	// The order varies from round to round, so that no queue always gets scarce room first.
	for name, q := range *d.queues.Load() {
		switch term, writer := d.view.Term(writerRole(name)); {
		case writer && q.Room != nil:
			d.seatInRooms(r, term, q)
		case writer:
			d.matchTickets(r, term, q)
		}
	}
	return r.commits.Wait()
}

// observe starts a timer for each unsettled match that has changed, and notes who refused it. It returns those
// that have just come back from an offer.
func (d *dispatcher) observe(state *registry.State, now time.Time) (refused []*record.Match) {
	maps.DeleteFunc(d.refusals, func(_ string, at time.Time) bool { return now.Sub(at) > avoidFor })
	seen := make(map[int64]time.Time, len(state.Unsettled))
	for _, m := range state.Unsettled {
		first, known := d.seen[m.Revision]
		if !known {
			first = now
			if m.RefusedBy != "" && m.Phase != record.Phase_PHASE_FINISHED {
				d.refusals[m.RefusedBy] = now
			}
			if m.RefusedBy != "" && m.Phase == record.Phase_PHASE_UNPLACED {
				refused = append(refused, m)
			}
		}
		seen[m.Revision] = first
	}
	d.seen = seen
	return refused
}

// placeOrGiveUp offers a match that has no process to h, or dissolves one that has waited too long. h is nil if
// no process has room.
func (d *dispatcher) placeOrGiveUp(r *round, term registry.Term, m *record.Match, h *host) {
	waited, overdue := r.now.Sub(d.seen[m.Revision]), r.now.UnixMilli() > m.DeadlineMs
	giveUp := overdue || m.Phase == record.Phase_PHASE_DISSOLVING
	if m.Phase == record.Phase_PHASE_UNPLACED && m.Code == "" {
		giveUp = h == nil && waited > roomTimeout || m.Epoch >= maxOffers
	}
	switch {
	case giveUp:
		r.commit(func(ctx context.Context) error {
			err := d.view.Dissolve(ctx, term, m)
			if err == nil && m.Phase == record.Phase_PHASE_UNPLACED {
				d.metrics.unplaced.Inc()
				d.log.Warn("match given up, since no session process took it", "match", m.Id, "queue", m.Queue, "offers", m.Epoch)
			}
			return err
		})
	case m.Phase == record.Phase_PHASE_UNPLACED && h != nil && (h.refusedAt.IsZero() || waited > retryAfter):
		r.commit(func(ctx context.Context) error { return d.view.Offer(ctx, term, m, h.Process) })
	}
}
