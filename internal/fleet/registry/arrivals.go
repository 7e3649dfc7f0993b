package registry

import (
	"context"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// A move is a ticket for players who have seats. It has happened exactly if the destination's record says that its game
// has admitted them. Whoever sees that first confirms the ticket, and in the same transaction makes it the players' own.
// Only then is their old match told to let them go. Until then, and if it fails, their claims still name their old seats.

// Staying reports whether any of a move's players still has the seat that they are to leave.
func (s *State) Staying(t *record.Ticket) bool {
	return slices.ContainsFunc(t.Origin.GetPlayers(), s.Matches[t.Origin.GetMatch()].Holds)
}

// RefuseMove stores a move's refusal as a ticket with no players, unless the move has a ticket already.
func (v *View) RefuseMove(ctx context.Context, id string, why *Refusal) error {
	return v.update(ctx, func(s *State, t *txn) error {
		if s.Tickets[id] == nil {
			t.swap(tickets+id, s.Tickets[id], (&record.Ticket{Id: id}).Refused(why.Code, why.Reason))
		}
		return nil
	})
}

// ConfirmArrivals settles the unconfirmed tickets whose outcome is known. Any number of replicas may run it.
func (v *View) ConfirmArrivals(ctx context.Context) error {
	return v.sweep(ctx, func(s *State, room func(int) *txn) {
		claimed := map[string]bool{} // etcd refuses a transaction that writes a key twice
		for _, ticket := range s.unconfirmed {
			if next := s.outcome(ticket); next != nil {
				room(1+len(ticket.Entrants)).settle(s, next, claimed)
			}
		}
	})
}

// ConfirmArrival is [View.ConfirmArrivals] for one ticket.
func (v *View) ConfirmArrival(ctx context.Context, id string) error {
	return v.update(ctx, func(s *State, t *txn) error {
		if next := s.outcome(s.unconfirmed[id]); next != nil {
			t.settle(s, next, map[string]bool{})
		}
		return nil
	})
}

// outcome returns what an unconfirmed ticket has come to, or nil while that is open.
func (s *State) outcome(ticket *record.Ticket) *record.Ticket {
	m := s.Matches[ticket.GetMatch()]
	switch {
	case ticket == nil:
	case ticket.Waiting():
		if origin := ticket.Origin; origin != nil && !all(origin.Players, s.Matches[origin.Match].Holds) {
			return ticket.Refused(codes.Aborted, "one of the players has left")
		}
	case m.GetAdmitted() >= ticket.LastPlayer:
		next := proto.CloneOf(ticket)
		next.Unconfirmed = false
		return next
	case m == nil:
		return ticket.Refused(codes.Aborted, "etcd has lost the match; try again")
	case m.Result != nil:
		cause, _, _ := strings.Cut(m.Result.Reason, "\n") // a panic's stack is for the log
		return ticket.Refused(codes.FailedPrecondition, "the match ended before it had seated you: "+cause)
	}
	return nil
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// settle writes a ticket's outcome. A player who has meanwhile quit and queued again keeps that ticket.
func (t *txn) settle(s *State, next *record.Ticket, claimed map[string]bool) {
	t.swap(tickets+next.Id, next, next)
	if next.End != 0 || next.Origin == nil {
		return
	}
	for _, account := range next.Accounts() {
		if !claimed[account] && (s.TicketOf(account).GetMatch() == next.Origin.Match || s.CheckFree(account) == nil) {
			claimed[account] = true
			t.swap(ticketOf+account, s.ticketOf[account], &record.Claim{Id: next.Id})
		}
	}
}

// awaitedMatches returns the ids of the matches that an unconfirmed ticket has yet to learn its outcome from.
func (s *State) awaitedMatches() map[string]bool {
	ids := map[string]bool{}
	for _, ticket := range s.unconfirmed {
		ids[ticket.Match] = true
	}
	return ids
}
