package registry

import (
	"context"
	"errors"

	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// Succession is how "dev --watch" replaces one build's session processes with the next one's, under the same names.
type Succession struct {
	// Names are those of the processes, whose successors have joined.
	Names []string
	// From and To are the game's versions.
	Game, From, To string
	// Offering is called with each match that has run, before it is offered. That may be more than once.
	Offering func(*record.Match)
}

// Succeed offers each match of a replaced process to the one that has its name now. Tickets, parties and the matches
// that have no process move on to the new version.
func (r *Registry) Succeed(ctx context.Context, s Succession) error {
	heirs := map[string]*record.Process{}
	for _, name := range s.Names {
		resp, err := r.get(ctx, processes+name)
		if err != nil {
			return err
		}
		for _, kv := range resp.Kvs {
			heirs[name] = decode[record.Process](r, r.changeOf(kv))
		}
	}
	outdated := func(game, version string) bool { return game == s.Game && version == s.From && s.From != s.To }
	return errors.Join(
		rewriteAll(ctx, r, matches, func(t *txn, _ string, was, next *record.Match) {
			heir := heirs[was.OwnerName]
			switch {
			case was.Phase == record.Phase_PHASE_FINISHED:
			case was.Owner == "" && outdated(was.Game, was.Version):
				next.Version = s.To
				t.swapMatch(was, next)
			case was.Owner != "" && heir != nil && heir.Id != was.Owner:
				if was.Phase == record.Phase_PHASE_RUNNING {
					s.Offering(was)
				}
				next.Phase, next.Owner, next.Standby, next.Version = record.Phase_PHASE_OFFERED, heir.Id, "", s.To
				next.Epoch++
				t.swapMatch(was, next)
			}
		}),
		rewriteAll(ctx, r, tickets, func(t *txn, key string, was, next *record.Ticket) {
			if outdated(was.Spec.GetGame(), was.Spec.GetVersion()) && was.End == 0 {
				next.Spec.Version = s.To
				t.swap(key, was, next)
			}
		}),
		rewriteAll(ctx, r, parties, func(t *txn, key string, was, next *record.Party) {
			for _, member := range next.Members {
				if outdated(member.Game, member.Version) {
					member.Version = s.To
				}
			}
			if !proto.Equal(was, next) {
				t.swap(key, was, next)
			}
		}),
	)
}

// rewriteAll gives edit each record under a prefix, with a copy to change and a transaction of its own. It starts over
// after a conflict, so edit must pass over what it has changed.
func rewriteAll[T any, P interface {
	*T
	stored
}](ctx context.Context, r *Registry, prefix string, edit func(t *txn, key string, was, next P)) error {
	for again := true; again; {
		again = false
		resp, err := r.get(ctx, prefix, clientv3.WithPrefix())
		if err != nil {
			return err
		}
		for _, kv := range resp.Kvs {
			c, t := r.changeOf(kv), r.begin()
			if was := decode[T, P](r, c); was != nil {
				edit(t, c.key, was, proto.CloneOf(was))
			}
			_, err := t.commit(ctx)
			if errors.Is(err, ErrConflict) {
				again = true
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}
