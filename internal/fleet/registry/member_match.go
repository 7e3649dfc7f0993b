package registry

import (
	"context"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// Swap replaces a match's record if it is still was, or creates it if was has no revision, and returns the new one.
// It makes one attempt. After any error but [ErrConflict], the write may yet happen.
func (m *Member) Swap(ctx context.Context, was, next *record.Match) (*record.Match, error) {
	t := m.r.begin()
	t.swapMatch(was, next)
	revision, err := t.commit(ctx)
	if err != nil {
		return nil, err
	}
	next.Revision = revision
	return next, nil
}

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
