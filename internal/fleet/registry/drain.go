package registry

import (
	"context"
	"fmt"
	"strings"

	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

const drains = "drains/"

// OrderDrain tells the session process with a name to hand its matches off and exit. The order is for that run of
// the process alone, and lapses with its lease.
func (r *Registry) OrderDrain(ctx context.Context, name string) error {
	resp, err := r.get(ctx, processes+name)
	if err != nil {
		return fmt.Errorf("etcd does not answer: %w", err)
	}
	if len(resp.Kvs) == 0 {
		return r.explainNoProcess(ctx, name)
	}
	t := r.begin()
	t.put(drains+decode[record.Process](r, r.changeOf(resp.Kvs[0])).GetId(), &record.Claim{},
		clientv3.WithLease(clientv3.LeaseID(resp.Kvs[0].Lease)))
	_, err = t.commit(ctx)
	return err
}

func (r *Registry) explainNoProcess(ctx context.Context, name string) error {
	const maxListed = 10
	b, err := r.list(ctx, processes)
	if err != nil || len(b.changes) == 0 {
		return Refuse(codes.NotFound, "no such session process: %.80q; none is registered", name)
	}
	var names []string
	for _, c := range b.changes[:min(len(b.changes), maxListed)] {
		names = append(names, strings.TrimPrefix(c.key, processes))
	}
	return Refuse(codes.NotFound, "no such session process: %.80q; name one that is registered, such as %s", name, strings.Join(names, ", "))
}

// AwaitDrainOrder reports whether [Registry.OrderDrain] was called for this process before ctx ended.
func (m *Member) AwaitDrainOrder(ctx context.Context) (ordered bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	apply := func(b batch) {
		for _, c := range b.changes {
			if !c.deleted {
				ordered = true
				cancel()
			}
		}
	}
	prefix := drains + m.Self().Id
	for {
		if b, err := m.r.list(ctx, prefix); err == nil {
			apply(b)
			m.r.follow(ctx, prefix, b, nil, apply)
		}
		waitToRetry(ctx)
		if ctx.Err() != nil {
			return ordered
		}
	}
}
