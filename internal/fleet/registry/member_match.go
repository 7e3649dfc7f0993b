package registry

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// ErrNotOwner means that the match is finished, or has another owner or epoch. Its caller must stand down.
var ErrNotOwner = errors.New("the match no longer belongs to this session process")

// Accept takes an offered match, and so sends its players here. Be ready for them first.
//
// Like the other methods that take a match, it accepts any version of the record, acts only under that
// record's epoch, and keeps trying through an etcd outage until ctx ends.
func (m *Member) Accept(ctx context.Context, match *record.Match) error {
	return m.edit(ctx, match, func(next *record.Match) { next.Phase = record.Phase_PHASE_RUNNING })
}

// Refuse gives an offered match back, to be placed again.
func (m *Member) Refuse(ctx context.Context, match *record.Match) error {
	err := m.edit(ctx, match, func(next *record.Match) {
		if next.Phase == record.Phase_PHASE_OFFERED {
			next.Withdraw()
		}
	})
	if errors.Is(err, ErrNotOwner) {
		return nil
	}
	return err
}

// SetBackfill lets the matchmaker fill the match's empty seats, or stops it. A private match is never backfilled.
func (m *Member) SetBackfill(ctx context.Context, match *record.Match, open bool) error {
	return m.edit(ctx, match, func(next *record.Match) { next.Backfill = open })
}

// Release empties a seat for good. Until then, or until the result, its player cannot queue again.
func (m *Member) Release(ctx context.Context, match *record.Match, player uint32) error {
	return m.edit(ctx, match, func(next *record.Match) {
		for seat := range next.Taken() {
			if seat.Player == player {
				seat.Release()
			}
		}
	})
}

// Finish records the match's one result, which frees its players and its capacity.
//
// [ErrNotOwner] means that no further result will be taken: one is recorded, or the match has moved.
func (m *Member) Finish(ctx context.Context, match *record.Match, result *tickhallv1.Result) error {
	now := time.Now()
	return m.edit(ctx, match, func(next *record.Match) { next.Finish(result, now) })
}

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

// edit changes a match by compare-and-swap.
func (m *Member) edit(ctx context.Context, match *record.Match, edit func(*record.Match)) error {
	for was := match; ; {
		if was != nil {
			if was.Epoch != match.Epoch || was.Phase == record.Phase_PHASE_FINISHED {
				return ErrNotOwner
			}
			next := proto.CloneOf(was)
			edit(next)
			t := m.r.begin()
			t.swapMatch(was, next)
			_, err := t.commit(ctx)
			if err == nil || t.err != nil {
				return err
			}
			if !errors.Is(err, ErrConflict) {
				waitToRetry(ctx)
			}
		}
		resp, err := m.r.get(ctx, matchKey(match))
		if err != nil {
			waitToRetry(ctx)
		}
		switch {
		case err != nil && ctx.Err() != nil:
			return fmt.Errorf("updating match %s in etcd: %w", match.Id, err)
		case err != nil:
			was = nil
		case len(resp.Kvs) == 0:
			return ErrNotOwner
		default:
			was = decode[record.Match](m.r, m.r.changeOf(resp.Kvs[0]))
			if was == nil {
				return ErrNotOwner
			}
		}
	}
}
