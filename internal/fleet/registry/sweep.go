package registry

import (
	"context"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// partyLifetime is how long a party lasts without a change or a ticket.
const partyLifetime = 12 * time.Hour

// ExpireTickets ends the waiting tickets whose deadline has passed. A deadline is a value and not a lease,
// because etcd expires only about a thousand leases a second.
func (v *View) ExpireTickets(ctx context.Context, now time.Time) error {
	return v.sweep(ctx, func(s *State, room func(int) *txn) {
		for _, queue := range s.Waiting {
			for _, ticket := range queue {
				if ticket.DeadlineMs <= now.UnixMilli() {
					room(1).end(ticket, ending{state: tickhallv1.TicketState_TICKET_STATE_EXPIRED})
				}
			}
		}
	})
}

// Collect deletes idle parties, old keys, bans, claims and marks, superseded matches, and the tickets that are over and left
// their queue more than keep ago. It only deletes, so it works when etcd is full.
func (v *View) Collect(ctx context.Context, now time.Time, keep time.Duration) error {
	old := now.Add(-keep).UnixMilli()
	return v.sweep(ctx, func(s *State, room func(int) *txn) {
		// A claim is deleted only if it still names this ticket or party, and its revision has not changed.
		release := func(t *txn, table string, claims map[string]*record.Claim, accounts []string, id string) {
			for _, account := range accounts {
				if claims[account].GetId() == id {
					t.remove(table+account, claims[account])
				}
			}
		}
		for id, ticket := range s.Tickets {
			// A full etcd cannot mark a ticket as expired.
			overdue := ticket.Waiting() && ticket.DeadlineMs < old
			// A match that is recovered asks about its move again, and must get the same answer.
			asked := ticket.Unconfirmed || ticket.End == 0 && s.Staying(ticket)
			if overdue || ticket.LeftMs < old && !s.Open(ticket) && !asked {
				t := room(1 + len(ticket.Entrants))
				t.remove(tickets+id, ticket)
				release(t, ticketOf, s.ticketOf, ticket.Accounts(), id)
			}
		}
		for id, mark := range s.absent {
			if s.Tickets[id] == nil {
				room(1).remove(absent+id, mark)
			}
		}
		for id, claim := range s.worlds {
			if s.Matches[claim.Id] == nil {
				room(1).remove(worlds+id, claim)
			}
		}
		for key, m := range s.superseded {
			room(1).remove(key, m)
		}
		for code, party := range s.Parties {
			if party.ChangedMs < now.Add(-partyLifetime).UnixMilli() {
				t := room(1 + len(party.Members))
				t.remove(parties+code, party)
				release(t, partyOf, s.partyOf, party.Accounts(), code)
			}
		}
		for account, ban := range s.Bans {
			if !ban.Holds(now) {
				room(1).remove(bans+account, ban)
			}
		}
		for id, key := range s.Keys {
			if key.DeadlineMs < now.UnixMilli() {
				room(1).remove(keys+id, key)
			}
		}
	})
}

// maxSweepBytes is where a transaction of a sweep takes no more. etcd takes 1.5 MiB in a request, which leaves room for the
// ticket that crosses the line.
const maxSweepBytes = 512 << 10

// sweep commits many independent writes in few transactions. plan calls room for a transaction with room for
// that many more. One that conflicts is left to the next sweep.
func (v *View) sweep(ctx context.Context, plan func(s *State, room func(writes int) *txn)) error {
	batches := []*txn{v.r.begin()}
	v.Read(func(s *State) {
		plan(s, func(writes int) *txn {
			if last := batches[len(batches)-1]; len(last.writes)+writes > maxOps || last.bytes >= maxSweepBytes {
				batches = append(batches, v.r.begin())
			}
			return batches[len(batches)-1]
		})
	})
	for _, t := range batches {
		err := v.commit(ctx, t)
		if err != nil && !errors.Is(err, ErrConflict) {
			return err
		}
	}
	return nil
}
