package registry

import (
	"context"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// A running match changes owner in one way, be it for a hand-off or after a crash: the standby that its record
// names swaps the record. The owner shuts a standby out by naming another, or none. Both writes compare the same
// revision, so exactly one of them wins, and both processes learn the outcome from their events.

// ReadMatch returns the record of a match that belongs to the given process or has passed to this one, or nil.
func (m *Member) ReadMatch(ctx context.Context, owner, id string) (*record.Match, error) {
	for _, owner := range []string{owner, m.Self().Id} {
		resp, err := m.r.get(ctx, matchKey(&record.Match{Owner: owner, Id: id}))
		if err != nil {
			return nil, err
		}
		if len(resp.Kvs) > 0 {
			return decode[record.Match](m.r, m.r.changeOf(resp.Kvs[0])), nil
		}
	}
	return nil, nil
}

// OwnerRegistered reports whether a match's owner holds its lease. One that does not may still be alive.
func (m *Member) OwnerRegistered(ctx context.Context, match *record.Match) (bool, error) {
	resp, err := m.r.get(ctx, processes+match.OwnerName)
	if err != nil || len(resp.Kvs) == 0 {
		return false, err
	}
	return decode[record.Process](m.r, m.r.changeOf(resp.Kvs[0])).GetId() == match.Owner, nil
}
