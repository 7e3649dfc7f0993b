package registry

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// MaxResultBytes limits an encoded result, payloads included.
const MaxResultBytes = 256 << 10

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
				seat.Released, seat.Data = true, nil
			}
		}
	})
}

// Finish records the match's one result, which frees its players and its capacity. The caller sets Outcome,
// Reason and Payload, and Player, Rank, Score and Payload for any of the seats; the rest comes from the record.
// A result over [MaxResultBytes] is recorded without its payloads, and its Reason says so.
//
// [ErrNotOwner] means that no further result will be taken: one is recorded, or the match has moved.
func (m *Member) Finish(ctx context.Context, match *record.Match, result *tickhallv1.Result) error {
	now := time.Now()
	return m.edit(ctx, match, func(next *record.Match) { finish(next, result, now) })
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

// finish gives a match its result.
func finish(m *record.Match, given *tickhallv1.Result, now time.Time) {
	const maxReason = 1000
	r := &tickhallv1.Result{
		Outcome: given.Outcome, Payload: given.Payload,
		// A reason may quote a panic, and protobuf refuses a string that is not UTF-8.
		Reason:  strings.ToValidUTF8(given.Reason[:min(len(given.Reason), maxReason)], "?"),
		MatchId: m.Id, Queue: m.Queue, Game: m.Game, Version: m.Version, Settings: m.Settings,
		Private: m.Code != "", Epoch: m.Epoch,
		CreateTime: timestamppb.New(time.UnixMilli(m.CreatedMs)), EndTime: timestamppb.New(now),
	}
	for _, seat := range m.Seats {
		p := &tickhallv1.PlayerResult{}
		if i := slices.IndexFunc(given.Players, func(p *tickhallv1.PlayerResult) bool { return p.Player == seat.Player }); i >= 0 {
			p = proto.CloneOf(given.Players[i])
		}
		p.Player, p.Account, p.Team = seat.Player, seat.Account, seat.Team
		r.Players = append(r.Players, p)
		seat.Data = nil
	}
	if size := proto.Size(r); size > MaxResultBytes {
		r.Reason += fmt.Sprintf(" (payloads dropped: the result took %d bytes, and the limit is %d)", size, MaxResultBytes)
		r.Payload = nil
		for _, p := range r.Players {
			p.Payload = nil
		}
	}
	m.Phase, m.Result = record.Phase_PHASE_FINISHED, r
}
