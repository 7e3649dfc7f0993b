package registry

import (
	"context"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// A running match changes owner in one way, be it for a hand-off or after a crash: the standby that its record
// names swaps the record. The owner shuts a standby out by naming another, or none. Both writes compare the same
// revision, so exactly one of them wins, and both processes learn the outcome from their events.

// SetStandby names the one process that may take the match over, by its id. An empty id names none.
func (m *Member) SetStandby(ctx context.Context, match *record.Match, id string) error {
	return m.edit(ctx, match, func(next *record.Match) { next.Standby = id })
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

// StandsBy reports whether a record lets this process carry on from a checkpoint of the given epoch.
func (m *Member) StandsBy(match *record.Match, epoch uint64) bool {
	return match.GetPhase() == record.Phase_PHASE_RUNNING && match.Epoch == epoch && match.Standby == m.Self().Id
}

// TakeOver makes this process the owner of a match for which it [Member.StandsBy], under the next epoch. The match
// then arrives as an [Offered] event whose record is already running. It makes one attempt, and fails with
// [ErrConflict] if the record has changed; after any other error it may have succeeded.
func (m *Member) TakeOver(ctx context.Context, match *record.Match) error {
	self, next := m.Self(), proto.CloneOf(match)
	next.Owner, next.OwnerName, next.Standby = self.Id, self.Name, ""
	next.Epoch++
	t := m.r.begin()
	t.swapMatch(match, next)
	_, err := t.commit(ctx)
	return err
}
