package standin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const retryPause = 100 * time.Millisecond

// Member makes a session process's writes one call each.
type Member struct{ *registry.Member }

// ErrNotOwner means that the match is finished, or has another owner or epoch. Its caller must stand down.
var ErrNotOwner = errors.New("the match no longer belongs to this session process")

// Accept takes an offered match, and so sends its players here. Be ready for them first.
//
// Like the other methods that take a match, it accepts any version of the record, acts only under that
// record's epoch, and keeps trying through an etcd outage until ctx ends.
func (m Member) Accept(ctx context.Context, match *record.Match) error {
	return m.edit(ctx, match, func(next *record.Match) { next.Phase = record.Phase_PHASE_RUNNING })
}

// Refuse gives an offered match back, to be placed again.
func (m Member) Refuse(ctx context.Context, match *record.Match) error {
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
func (m Member) SetBackfill(ctx context.Context, match *record.Match, open bool) error {
	return m.edit(ctx, match, func(next *record.Match) { next.Backfill = open })
}

// Release empties a seat for good. Until then, or until the result, its player cannot queue again.
func (m Member) Release(ctx context.Context, match *record.Match, player uint32) error {
	return m.edit(ctx, match, func(next *record.Match) { next.Release(next.Seat(player)) })
}

// Finish records the match's one result, which frees its players and its capacity.
//
// [ErrNotOwner] means that no further result will be taken: one is recorded, or the match has moved.
func (m Member) Finish(ctx context.Context, match *record.Match, result *tickhallv1.Result) error {
	now := time.Now()
	return m.edit(ctx, match, func(next *record.Match) { next.Finish(result, now) })
}

// edit changes a match by compare-and-swap.
func (m Member) edit(ctx context.Context, match *record.Match, edit func(*record.Match)) error {
	for was := match; was.GetEpoch() == match.Epoch && was.Phase != record.Phase_PHASE_FINISHED; {
		next := proto.CloneOf(was)
		edit(next)
		_, err := m.Swap(ctx, was, next)
		if err == nil {
			return nil
		}
		if !errors.Is(err, registry.ErrConflict) && !wait.Sleep(ctx, retryPause) {
			return fmt.Errorf("updating match %s in etcd: %w", match.Id, err)
		}
		if latest, err := m.ReadMatch(ctx, match.Owner, match.Id); err == nil {
			was = latest
		}
	}
	return ErrNotOwner
}
