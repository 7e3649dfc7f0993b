package registry

import (
	"context"
	"strings"

	"go.etcd.io/etcd/api/v3/mvccpb"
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
}

// list reads every key under a prefix at one revision.
func (r *Registry) list(ctx context.Context, prefix string) (batch, error) {
	b := batch{complete: true}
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

// follow passes every change after a revision to apply, until ctx ends. When the watch fails, as it does once
// the history that it needs is compacted, follow lists the prefix again.
func (r *Registry) follow(ctx context.Context, prefix string, revision int64, apply func(batch)) {
	for {
		r.watch(ctx, prefix, revision, apply)
		for {
			waitToRetry(ctx)
			if ctx.Err() != nil {
				return
			}
			if b, err := r.list(ctx, prefix); err == nil {
				apply(b)
				revision = b.revision
				break
			}
		}
	}
}

func (r *Registry) watch(ctx context.Context, prefix string, revision int64, apply func(batch)) {
	// Without WithRequireLeader, a watch on a member that is cut off from its cluster would hang.
	ctx, cancel := context.WithCancel(clientv3.WithRequireLeader(ctx))
	defer cancel()
	for resp := range r.client.Watch(ctx, r.root+prefix, clientv3.WithPrefix(), clientv3.WithRev(revision+1)) {
		if resp.Err() != nil {
			return
		}
		// While a watch catches up, its header runs ahead of its events. The header counts only when there are no events.
		b := batch{revision: resp.Header.Revision, changes: make([]change, len(resp.Events))}
		for i, event := range resp.Events {
			b.changes[i] = r.changeOf(event.Kv)
			b.changes[i].deleted = event.Type == mvccpb.DELETE
			b.revision = event.Kv.ModRevision
		}
		apply(b)
	}
}
