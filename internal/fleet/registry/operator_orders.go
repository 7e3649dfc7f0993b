package registry

import (
	"cmp"
	"context"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// An operator's order about a match is written into the match's record. It therefore reaches whichever process
// owns the match, and holds through a hand-off or a recovery that turns time back.

// RunningMatch returns the record of a match that has started and has no result.
func (s *State) RunningMatch(id string) (*record.Match, error) {
	m, err := s.LiveMatch(id)
	if err == nil && m.Phase != record.Phase_PHASE_RUNNING {
		return nil, Refuse(codes.FailedPrecondition, "match %s has not started; try again when it has", id)
	}
	return m, err
}

// LiveMatch returns the record of a match that has no result.
func (s *State) LiveMatch(id string) (*record.Match, error) {
	if m := s.Matches[id]; m != nil && m.Phase != record.Phase_PHASE_FINISHED {
		return m, nil
	}
	return nil, Refuse(codes.NotFound, "match %.40q is over or never was; the status lists those that run", id)
}

// MatchCalled is [State.LiveMatch] for what a person types: a match's id, the start of one, or a room's id.
func (s *State) MatchCalled(name string) (*record.Match, error) {
	const shortestID = 8
	if room := s.Rooms.ByID[name]; room != nil {
		return s.LiveMatch(room.Id)
	}
	if s.Matches[name] != nil || len(name) < shortestID {
		return s.LiveMatch(name)
	}
	var ids []string
	for id := range s.Matches {
		if strings.HasPrefix(id, name) {
			ids = append(ids, id)
		}
	}
	if len(ids) > 1 {
		return nil, Refuse(codes.InvalidArgument, "%d matches have an id that starts with %q; give the whole id", len(ids), name)
	}
	return s.LiveMatch(cmp.Or(cmp.Or(ids...), name))
}

// ErrNotPlaying means that an account has neither an open ticket nor a seat.
var ErrNotPlaying = Refuse(codes.NotFound, "that account is neither queued nor seated; the status of a match lists its accounts")

// Kick cancels an account's ticket, or else releases its seat and returns the match's id.
func (v *View) Kick(ctx context.Context, account, reason string) (matchID string, err error) {
	err = v.update(ctx, func(s *State, t *txn) error {
		t.expect(ticketOf+account, s.ticketOf[account])
		ticket := s.TicketOf(account)
		matchID = ""
		wasQueued := t.cancel(s, ticket, ending{cancelled.state, account, strings.TrimSuffix("an operator removed you from the queue: "+reason, ": ")})
		if wasQueued {
			return nil
		}
		m, _ := s.SeatOf(ticket, account)
		if m == nil {
			return ErrNotPlaying
		}
		next := proto.CloneOf(m)
		seat := next.SeatOf(account)
		seat.KickReason, matchID = cmp.Or(reason, "an operator removed you from the match"), m.Id
		next.Release(seat)
		t.swapMatch(m, next)
		return nil
	})
	return matchID, err
}

// maxBans bounds the memory that bans take in every replica.
const maxBans = 200_000

// Ban stores a ban. No ticket with the account can be created once it returns.
func (v *View) Ban(ctx context.Context, account string, ban *record.Ban) error {
	return v.update(ctx, func(s *State, t *txn) error {
		if s.Bans[account] == nil && len(s.Bans) >= maxBans {
			return Refuse(codes.ResourceExhausted, "there are %d bans; lift some, and refuse lasting ones a token in your backend", maxBans)
		}
		t.put(bans+account, proto.CloneOf(ban))
		return nil
	})
}

// Unban lifts a ban.
func (v *View) Unban(ctx context.Context, account string) error {
	return v.update(ctx, func(s *State, t *txn) error {
		if !s.Bans[account].Holds(time.Now()) {
			return Refuse(codes.NotFound, "%.80q is not banned; check it against the list of bans", account)
		}
		t.remove(bans+account, s.Bans[account])
		return nil
	})
}

// CheckBan refuses an account that is banned.
func (s *State) CheckBan(account string) error {
	switch ban := s.Bans[account]; {
	case !ban.Holds(time.Now()):
		return nil
	case ban.DeadlineMs == 0:
		return Refuse(codes.PermissionDenied, "%q is banned: %s", account, ban.Reason)
	default:
		return Refuse(codes.PermissionDenied, "%q is banned until %s: %s", account, time.UnixMilli(ban.DeadlineMs).UTC().Format(time.RFC3339), ban.Reason)
	}
}
