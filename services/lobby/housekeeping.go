package lobby

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// keeper does the fleet's housekeeping while this replica holds the keeper's role. Each task runs by itself, so that those
// which only delete go on when etcd is too full for the others.
type keeper struct {
	*Server
	compactor *registry.Compactor
	// missing is when each owner of matches, by id, was first seen to be gone.
	missing map[string]time.Time
	// emptySince is when each empty room was first seen so.
	emptySince map[emptiness]time.Time
}

func (k *keeper) start() {
	asKeeper := func(interval time.Duration, name string, do func(context.Context, registry.Term) error) {
		k.every(interval, name, func(ctx context.Context) error {
			if term, held := k.view.Term(keeperRole); held {
				return do(ctx, term)
			}
			return nil
		})
	}
	asKeeper(100*time.Millisecond, "archiving results", func(ctx context.Context, term registry.Term) error {
		return errors.Join(k.view.ConfirmArrivals(ctx), k.view.ArchiveResults(ctx, term, k.report))
	})
	asKeeper(500*time.Millisecond, "closing empty rooms", k.closeEmptyRooms)
	asKeeper(50*time.Millisecond, "storing results", k.storeReports)
	asKeeper(500*time.Millisecond, "expiring tickets", func(ctx context.Context, _ registry.Term) error {
		return k.view.ExpireTickets(ctx, time.Now())
	})
	asKeeper(min(k.cfg.keepTickets, 2*time.Second), "collecting tickets", func(ctx context.Context, _ registry.Term) error {
		return k.view.Collect(ctx, time.Now(), k.cfg.keepTickets)
	})
	asKeeper(time.Second, "restoring tickets", func(ctx context.Context, _ registry.Term) error {
		return k.view.RestoreTickets(ctx)
	})
	asKeeper(time.Hour, "collecting markers", func(ctx context.Context, _ registry.Term) error {
		return k.registry.CollectMarkers(ctx, time.Now())
	})
	k.every(500*time.Millisecond, "recording lost matches", k.recordLosses)
	k.every(min(k.cfg.KeepResults, 10*time.Second), "collecting results", k.ifHeldOrVacant(k.collectResults))
	k.every(500*time.Millisecond, "compacting etcd", k.ifHeldOrVacant(k.compactor.Step))
}

// ifHeldOrVacant runs a task unless another replica is the keeper. The role stays vacant while etcd is too full
// for an election.
func (k *keeper) ifHeldOrVacant(do func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		var vacant bool
		k.view.Read(func(state *registry.State) { vacant = state.Roles[keeperRole] == nil })
		if _, held := k.view.Term(keeperRole); !held && !vacant {
			return nil
		}
		return do(ctx)
	}
}

func (k *keeper) collectResults(ctx context.Context) error {
	return k.registry.CollectResults(ctx, time.Now().Add(-k.cfg.KeepResults))
}

// recordLosses finishes the running matches whose owner has been gone for LostAfter. A lapsed lease does not prove
// death, so only time in contact with etcd counts: after an outage every process has that long to register again.
// Every replica keeps the timers, so that a change of keeper does not restart them.
func (k *keeper) recordLosses(ctx context.Context) error {
	var lost []*record.Match
	k.view.Read(func(state *registry.State) {
		missing, dead := map[string]time.Time{}, map[string]bool{}
		for owner := range state.Load {
			if state.Owners[owner] != nil {
				continue
			}
			since, known := k.missing[owner]
			if !known {
				since = time.Now()
			}
			missing[owner] = since
			if k.contact.live() && k.contact.since(since) >= k.cfg.LostAfter {
				dead[owner] = true
			}
		}
		k.missing = missing
		if len(dead) == 0 {
			return
		}
		for _, m := range state.Matches {
			if dead[m.Owner] && m.Phase == record.Phase_PHASE_RUNNING && !guarded(state, m) {
				lost = append(lost, m)
			}
		}
	})
	term, held := k.view.Term(keeperRole)
	if !held {
		return nil
	}
	for _, m := range lost {
		if err := k.view.RecordLost(ctx, term, m); err == nil {
			k.metrics.lost.Inc()
			k.log.Warn("match lost with its session process", "match", m.Id, "process", m.OwnerName)
		} else if !errors.Is(err, registry.ErrConflict) {
			return err
		}
	}
	return nil
}

// guarded reports whether a match is left to its standby, which can tell a dead owner from one that is only cut off from
// etcd, and takes itself off the record if it cannot recover the match. One of a release with no journal recovers
// nothing once it drains, and stays on the record.
func guarded(state *registry.State, m *record.Match) bool {
	standby := state.Owners[m.Standby]
	return m.Recovery && standby != nil && (standby.TakesJournal || !standby.Draining)
}

// emptiness is a time for which a room is empty. A visit between two looks at it starts another.
type emptiness struct {
	match      string
	lastPlayer uint32
}

// closeEmptyRooms ends the rooms that have been empty for as long as their queue allows. A room cannot do that
// itself, since only the lobby knows that nobody is on their way in.
func (k *keeper) closeEmptyRooms(ctx context.Context, _ registry.Term) error {
	r := newRound(ctx)
	var due []*record.Match
	empty := map[emptiness]time.Time{}
	k.view.Read(func(state *registry.State) {
		for _, m := range state.Rooms.ByID {
			if m.Phase != record.Phase_PHASE_RUNNING || m.EndReason != "" || m.Players() > 0 {
				continue
			}
			key := emptiness{m.Id, m.HighestPlayer()}
			empty[key] = cmp.Or(k.emptySince[key], r.now)
			if r.now.Sub(empty[key]).Milliseconds() >= int64(m.Room.LingerMs) {
				due = append(due, m)
			}
		}
	})
	k.emptySince = empty
	for _, m := range due {
		r.commit(func(ctx context.Context) error { return k.view.CloseEmptyRoom(ctx, m) })
	}
	return r.commits.Wait()
}
