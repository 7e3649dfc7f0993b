package registry

import (
	"context"
	"errors"
	"strings"
	"time"

	"go.etcd.io/etcd/api/v3/mvccpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
)

// listPage is how many keys one read returns.
const listPage = 5000

// change is a key's new value, or its deletion. The key lacks the registry's root.
type change struct {
	key      string
	value    []byte
	revision int64
	deleted  bool
}

func (r *Registry) changeOf(kv *mvccpb.KeyValue) change {
	return change{key: strings.TrimPrefix(string(kv.Key), r.root), value: kv.Value, revision: kv.ModRevision}
}

// batch brings a copy of a prefix up to a revision. It never holds part of a transaction.
type batch struct {
	changes  []change
	revision int64
	// complete means that changes lists every key, so that any other has been deleted.
	complete bool
	// era is that of etcd's history in which it was read. erased means that the copy is from an earlier one.
	era    context.Context
	erased bool
}

// list reads every key under a prefix at one revision.
func (r *Registry) list(ctx context.Context, prefix string) (batch, error) {
	b := batch{complete: true, era: r.history.era()}
	end := clientv3.WithRange(clientv3.GetPrefixRangeEnd(r.root + prefix))
	for from := prefix; ; from = b.changes[len(b.changes)-1].key + "\x00" {
		resp, err := r.get(ctx, from, end, clientv3.WithLimit(listPage), clientv3.WithRev(b.revision))
		if err != nil {
			return batch{}, err
		}
		if b.revision == 0 {
			b.revision = resp.Header.Revision
		}
		for _, kv := range resp.Kvs {
			b.changes = append(b.changes, r.changeOf(kv))
		}
		if !resp.More {
			return b, nil
		}
	}
}

// follow passes every change after a batch to apply, until ctx ends. When the watch fails, as it does once the history
// that it needs is compacted or lost, follow lists the prefix again. A signal on behind, which may be nil, says that
// somebody waits for a revision that the copy has not reached.
func (r *Registry) follow(ctx context.Context, prefix string, last batch, behind <-chan struct{}, apply func(batch)) {
	r.history.saw(last)
	last.changes = nil
	take := func(b batch) {
		r.history.saw(b)
		b.erased = b.era != last.era
		last = batch{revision: b.revision, era: b.era}
		apply(b)
	}
	for {
		resumable := r.watch(ctx, prefix, last, behind, take)
		for {
			waitToRetry(ctx)
			if ctx.Err() != nil {
				return
			}
			if resumable {
				break
			}
			if b, err := r.listChecked(ctx, prefix); err == nil {
				take(b)
				break
			}
		}
	}
}

// listChecked is list, with the certainty that the batch is of the era that it names.
func (r *Registry) listChecked(ctx context.Context, prefix string) (batch, error) {
	b, err := r.list(ctx, prefix)
	if err == nil {
		err = r.history.check(ctx)
	}
	if err != nil {
		return batch{}, err
	}
	return b, b.era.Err()
}

// watch returns whether another watch can go on from where it ended.
func (r *Registry) watch(ctx context.Context, prefix string, after batch, behind <-chan struct{}, apply func(batch)) (resumable bool) {
	// Without WithRequireLeader, a watch on a member that is cut off from its cluster would hang.
	ctx, cancel := context.WithCancel(clientv3.WithRequireLeader(ctx))
	defer cancel()
	defer context.AfterFunc(after.era, cancel)()
	// etcd reports no progress on a stream while any of its watches starts in the future, so each has a stream of its own.
	watcher := clientv3.NewWatcher(r.client)
	defer watcher.Close()
	var lag stall
	responses := watcher.Watch(ctx, r.root+prefix, clientv3.WithPrefix(), clientv3.WithRev(after.revision+1))
	for {
		select {
		case <-behind:
			// A member takes several seconds to admit that it is cut off, and the next stream goes to another.
			stalled := lag.note(after.revision, time.Now())
			if stalled && len(r.client.Endpoints()) > 1 {
				return true
			}
			// The revision may be that of a key outside the prefix, of which no event will come. Only since 3.5.13 does the
			// answer never overtake events, and come to a watch that has had none.
			_ = watcher.RequestProgress(ctx) // the next signal tries again
		case resp, open := <-responses:
			if !open || after.era.Err() != nil {
				return false
			}
			if err := resp.Err(); err != nil {
				return errors.Is(err, rpctypes.ErrNoLeader)
			}
			// A member that lags reports progress up to a revision that the copy is past.
			if b := r.batchOf(after.era, resp); b.revision >= after.revision {
				after.revision = b.revision
				apply(b)
			}
		}
	}
}

// stall tracks how long a copy has been reported to be behind, without a pause, at one revision.
type stall struct {
	revision    int64
	first, last time.Time
}

// note takes a report, and returns whether the stall has lasted for stallTimeout.
func (s *stall) note(revision int64, now time.Time) bool {
	if revision != s.revision || now.Sub(s.last) > stallTimeout/2 {
		s.revision, s.first = revision, now
	}
	s.last = now
	return now.Sub(s.first) > stallTimeout
}

func (r *Registry) batchOf(era context.Context, resp clientv3.WatchResponse) batch {
	// While a watch catches up, its header runs ahead of its events. The header counts only when there are no events.
	b := batch{revision: resp.Header.Revision, changes: make([]change, len(resp.Events)), era: era}
	for i, event := range resp.Events {
		b.changes[i] = r.changeOf(event.Kv)
		b.changes[i].deleted = event.Type == mvccpb.DELETE
		b.revision = event.Kv.ModRevision
	}
	return b
}
