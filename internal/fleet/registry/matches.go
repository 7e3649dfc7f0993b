package registry

import (
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// CommitMatch stores a match and binds the tickets that it has admitted: all or none. was is nil for a new match,
// and the former record for a backfill. It takes one compare and one write per ticket, plus two, so that
// 100 tickets fit in a transaction.
//
// Like the other methods that take a term, it fails with [ErrConflict] if the term is over or a record that it
// was given has changed, and returns once the state holds the outcome.
func (v *View) CommitMatch(ctx context.Context, term Term, was, next *record.Match, admitted []*record.Ticket) error {
	t := v.r.begin()
	t.fence(term)
	now := time.Now().UnixMilli()
	for _, ticket := range admitted {
		bound := proto.CloneOf(ticket)
		bound.Match, bound.LeftMs = next.Id, now
		t.swap(tickets+ticket.Id, ticket, bound)
	}
	t.swapMatch(was, next)
	return v.commit(ctx, t)
}

// Offer places an unplaced match on a process.
func (v *View) Offer(ctx context.Context, term Term, m *record.Match, p *record.Process) error {
	return v.edit(ctx, term, m, func(next *record.Match, _ *txn) { next.OfferTo(p) })
}

// Withdraw takes back an offer that has no answer. The process's Accept then fails.
func (v *View) Withdraw(ctx context.Context, term Term, m *record.Match) error {
	return v.edit(ctx, term, m, func(next *record.Match, _ *txn) { next.Withdraw() })
}

// RecordLost finishes a running match whose owner has gone, unless the owner has registered again.
func (v *View) RecordLost(ctx context.Context, term Term, m *record.Match) error {
	var registered *record.Process
	v.Read(func(s *State) { registered = s.Processes[m.OwnerName] })
	if registered.GetId() == m.Owner {
		return ErrConflict
	}
	return v.edit(ctx, term, m, func(next *record.Match, t *txn) {
		t.expect(processes+m.OwnerName, registered)
		next.Finish(&tickhallv1.Result{
			Outcome: tickhallv1.Outcome_OUTCOME_LOST,
			Reason:  "session process " + m.OwnerName + " vanished",
		}, time.Now())
	})
}

func (v *View) edit(ctx context.Context, term Term, m *record.Match, edit func(*record.Match, *txn)) error {
	t := v.r.begin()
	t.fence(term)
	next := proto.CloneOf(m)
	edit(next, t)
	t.swapMatch(m, next)
	return v.commit(ctx, t)
}

// Dissolve gives up a match that is proposed or unplaced. Tickets that did not accept a proposal are declined,
// that of a private match expires, and the others return to their queue and keep their age.
func (v *View) Dissolve(ctx context.Context, term Term, m *record.Match) error {
	t := v.r.begin()
	t.fence(term)
	v.Read(func(s *State) {
		if m.Phase == record.Phase_PHASE_PROPOSED {
			t.dissolve(s, m, tickhallv1.TicketState_TICKET_STATE_DECLINED, unanswered)
		} else {
			t.dissolve(s, m, tickhallv1.TicketState_TICKET_STATE_EXPIRED, func(*record.Seat) bool { return m.Code != "" })
		}
	})
	return v.commit(ctx, t)
}
