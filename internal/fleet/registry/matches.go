package registry

import (
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// RefuseTicket ends a waiting ticket that can never be seated.
func (v *View) RefuseTicket(ctx context.Context, ticket *record.Ticket, why *Refusal) error {
	t := v.r.begin()
	t.replaceTickets([]*record.Ticket{ticket.Refused(why.Code, why.Reason)})
	return v.commitGrouped(ctx, t)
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
