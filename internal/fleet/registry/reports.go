package registry

import (
	"cmp"
	"context"
	"maps"
	"slices"

	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// A report carries a finished match to the lobby's store. The transaction that deletes the match writes it, and it is
// deleted only once the store has committed it, so at every revision a result is in one of those three places. The
// results log could not do this job: it expires, and gives way when etcd is short of room.

// maxBacklogBytes is about 100,000 duels. Every replica holds a copy.
const maxBacklogBytes = 16 << 20

// Backlog is the reports that wait for the store.
type Backlog struct {
	reports map[string]*record.Report // by match
	// matchesOf lists, by account, its finished matches: those with a report, and those that wait to be archived.
	matchesOf map[string][]string
	bytes     int
}

func newBacklog() Backlog {
	return Backlog{reports: map[string]*record.Report{}, matchesOf: map[string][]string{}}
}

// Len counts the reports.
func (b *Backlog) Len() int { return len(b.reports) }

// Full reports whether the backlog should take only the reports of rated matches that have begun.
func (b *Backlog) Full() bool { return b.bytes >= maxBacklogBytes }

func (b *Backlog) set(id string, next *record.Report) {
	was := set(b.reports, id, next)
	b.bytes += proto.Size(next) - proto.Size(was)
	b.index(id, was.GetResult(), next.GetResult())
}

// index follows a change to a match's result, in its own record or in its report. Either result may be nil.
func (b *Backlog) index(id string, was, next *tickhallv1.Result) {
	for _, p := range was.GetPlayers() {
		ids := b.matchesOf[p.Account]
		i := slices.Index(ids, id)
		b.matchesOf[p.Account] = slices.Delete(ids, i, i+1)
		if len(ids) == 1 {
			delete(b.matchesOf, p.Account)
		}
	}
	for _, p := range next.GetPlayers() {
		b.matchesOf[p.Account] = append(b.matchesOf[p.Account], id)
	}
}

// Of lists an account's matches that have finished, and that the store may not have yet.
func (b *Backlog) Of(account string) []string { return slices.Clone(b.matchesOf[account]) }

// Reports returns the whole backlog, in the order in which its matches finished.
func (v *View) Reports() (waiting []*record.Report) {
	v.Read(func(s *State) { waiting = slices.Collect(maps.Values(s.Backlog.reports)) })
	slices.SortFunc(waiting, func(a, b *record.Report) int {
		if a.Revision != b.Revision {
			return cmp.Compare(a.Revision, b.Revision)
		}
		return a.Result.GetEndTime().AsTime().Compare(b.Result.GetEndTime().AsTime())
	})
	return waiting
}

// DeleteReports follows the store's commit of them. It only deletes, so it works when etcd is full.
func (v *View) DeleteReports(ctx context.Context, stored []*record.Report) error {
	for chunk := range slices.Chunk(stored, maxOps) {
		t := v.r.begin()
		for _, r := range chunk {
			t.writes = append(t.writes, clientv3.OpDelete(v.r.root+reports+r.Result.GetMatchId()))
		}
		if err := v.commit(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// AwaitStored returns once each of some matches has finished, and its report, if it had one, is in the store.
func (v *View) AwaitStored(ctx context.Context, ids ...string) error {
	for _, id := range ids {
		if err := v.awaitStored(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

func (v *View) awaitStored(ctx context.Context, id string) error {
	changed, unsubscribe := v.Subscribe(id)
	defer unsubscribe()
	for {
		var stored bool
		v.Read(func(s *State) { stored = s.Matches[id] == nil && s.Backlog.reports[id] == nil })
		if stored {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
