package registry

import (
	"context"
	"strings"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// A pulse is the stored name for the tick statistics of one process's matches. They change all the time and only
// operators read them, so they lie outside what lobby replicas follow.
const pulses = "pulses/"

// SetMatchStats publishes how the process's matches are doing, or withdraws that if the pulse has none.
func (m *Member) SetMatchStats(ctx context.Context, pulse *record.Pulse) error {
	t, key := m.r.begin(), pulses+m.Self().Id
	if len(pulse.Matches) == 0 {
		t.writes = append(t.writes, clientv3.OpDelete(m.r.root+key))
	} else {
		t.put(key, pulse, clientv3.WithLease(m.leaseHolder.leaseID()))
	}
	_, err := t.commit(ctx)
	return err
}

// MatchStatsOf reads the latest statistics of one match. They are nil if its owner has published none.
func (r *Registry) MatchStatsOf(ctx context.Context, m *record.Match) (*record.MatchPulse, error) {
	resp, err := r.get(ctx, pulses+m.Owner)
	if err != nil || len(resp.Kvs) == 0 {
		return nil, err
	}
	return decode[record.Pulse](r, r.changeOf(resp.Kvs[0])).GetMatches()[m.Id], nil
}

// MatchStats reads the latest statistics of each process that has matches, by the process's id.
func (r *Registry) MatchStats(ctx context.Context) (map[string]*record.Pulse, error) {
	b, err := r.list(ctx, pulses)
	all := map[string]*record.Pulse{}
	for _, c := range b.changes {
		all[strings.TrimPrefix(c.key, pulses)] = decode[record.Pulse](r, c)
	}
	return all, err
}
