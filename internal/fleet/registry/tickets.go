package registry

import (
	"context"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// ErrNoTicket refuses a ticket that does not exist or is another player's.
var ErrNoTicket = Refuse(codes.NotFound, "you have no such ticket, or it ended a while ago; create a new one")

// Entry is a new ticket with what it depends on.
type Entry struct {
	Ticket *record.Ticket
	// Party is the party that queues, if one does.
	Party *record.Party
	// Private is the private match that the ticket starts, if it starts one. It has no seat or code yet.
	Private *record.Match
	// Seat admits the ticket to the private match that it starts or joins.
	Seat func(*record.Match, *record.Ticket) error
}

// CreateTicket stores the entry that build derives from the state, unless a ticket with this id exists.
// A ticket with a match code takes its seats in the same transaction.
//
// A player who is free stays free until their claim is written, so comparing the claims is enough to give
// each player one open ticket, and so one match.
func (v *View) CreateTicket(ctx context.Context, id, matchCode string, build func(*State) (Entry, error)) error {
	decide := func(s *State, t *txn) error {
		if s.Tickets[id] != nil {
			return nil
		}
		e, err := build(s)
		if err != nil {
			return err
		}
		if err := t.claimPlayers(s, e); err != nil {
			return err
		}
		switch {
		case e.Private != nil:
			e.Private.Code = newCode()
			err = t.seatPrivately(e, nil, e.Private)
		case matchCode != "":
			was := s.PrivateMatch(matchCode)
			err = t.seatPrivately(e, was, proto.CloneOf(was))
		}
		t.swap(tickets+id, s.Tickets[id], e.Ticket)
		return err
	}
	if matchCode != "" {
		return v.updateSerialized(ctx, cleanCode(matchCode), decide)
	}
	return v.update(ctx, decide)
}

// claimPlayers makes a new ticket its players' own. That of a move becomes so when they have arrived.
func (t *txn) claimPlayers(s *State, e Entry) error {
	for _, account := range e.Ticket.Accounts() {
		if err := s.CheckBan(account); err != nil {
			return err
		}
		t.expect(bans+account, s.Bans[account])
	}
	if origin := e.Ticket.Origin; origin != nil {
		from := s.Matches[origin.Match]
		t.expect(matchKey(from), from)
		e.Ticket.Unconfirmed = true
		return nil
	}
	for _, account := range e.Ticket.Accounts() {
		if err := s.CheckFree(account); err != nil {
			return err
		}
		t.swap(ticketOf+account, s.ticketOf[account], &record.Claim{Id: e.Ticket.Id})
	}
	// The party that the entry was built from, or its absence, may be out of date.
	leader := e.Ticket.Entrants[0].Player.Account
	t.expect(partyOf+leader, s.partyOf[leader])
	if e.Party != nil {
		next := proto.CloneOf(e.Party)
		next.Ticket, next.ChangedMs = e.Ticket.Id, e.Ticket.CreatedMs
		t.swap(parties+next.Code, e.Party, next)
	}
	return nil
}

// PrivateMatch returns the running match with a code, as a person typed it, or nil.
func (s *State) PrivateMatch(code string) *record.Match { return s.byCode[cleanCode(code)] }

// CheckFree refuses an account that is queued or has a seat.
func (s *State) CheckFree(account string) error {
	ticket := s.TicketOf(account)
	if ticket.Waiting() {
		return Refuse(codes.AlreadyExists, "%q is already queued with ticket %s; watch that ticket, or cancel it", account, ticket.Id)
	}
	if m, _ := s.SeatOf(ticket, account); m != nil {
		return Refuse(codes.AlreadyExists, "%q already has a seat in match %s; return to it with FindMatch, or wait until it is released", account, m.Id)
	}
	return nil
}

func (t *txn) seatPrivately(e Entry, was, next *record.Match) error {
	if err := e.Seat(next, e.Ticket); err != nil {
		return err
	}
	bind(e.Ticket, next, was == nil)
	t.swapMatch(was, next)
	return nil
}

// OwnTicket returns a ticket that an account is on: its latest, if id is empty.
// Another player's ticket is refused exactly as one that does not exist.
func (s *State) OwnTicket(account, id string) (*record.Ticket, error) {
	ticket := s.Tickets[id]
	if id == "" {
		ticket = s.TicketOf(account)
	}
	if !slices.Contains(ticket.Accounts(), account) {
		return nil, ErrNoTicket
	}
	return ticket, nil
}

// CancelTicket takes a ticket out of its queue, or out of a match that no session process has been offered.
func (v *View) CancelTicket(ctx context.Context, account, id string) error {
	return ignoreDone(v.update(ctx, func(s *State, t *txn) error {
		if id == "" {
			t.expect(ticketOf+account, s.ticketOf[account])
		}
		ticket, err := s.OwnTicket(account, id)
		switch {
		case err != nil:
			return err
		case ticket.End != 0:
			return errDone
		}
		wasQueued := t.cancel(s, ticket, cancelled)
		if !wasQueued {
			return Refuse(codes.FailedPrecondition, "the ticket is already matched; watch it for the assignment")
		}
		return nil
	}))
}

// cancel adds the writes that cancel a ticket. It reports false if the ticket is over, or its match has a process.
func (t *txn) cancel(s *State, ticket *record.Ticket, how ending) bool {
	m := s.Matches[ticket.GetMatch()]
	switch {
	case ticket.Waiting():
		t.end(ticket, how)
	case m != nil && m.Owner == "":
		t.dissolve(s, m, how, func(seat *record.Seat) bool { return seat.Ticket == ticket.Id })
	default:
		return false
	}
	return true
}

func (t *txn) end(ticket *record.Ticket, how ending) {
	t.swap(tickets+ticket.Id, ticket, how.of(ticket))
}

// ending is how a ticket ends without a match. account and reason are set if an operator has removed a player.
type ending struct {
	state           tickhallv1.TicketState
	account, reason string
}

var cancelled = ending{state: tickhallv1.TicketState_TICKET_STATE_CANCELLED}

func (e ending) of(ticket *record.Ticket) *record.Ticket {
	if e.account == "" {
		return ticket.Ended(e.state)
	}
	next := ticket.Refused(codes.PermissionDenied, e.reason)
	next.EndAccount = e.account
	return next
}

// AnswerMatch records a player's answer to a proposal. The last acceptance leaves the match ready to be placed.
func (v *View) AnswerMatch(ctx context.Context, account, matchID string, accept bool) error {
	return ignoreDone(v.updateSerialized(ctx, matchID, func(s *State, t *txn) error {
		const declined = tickhallv1.TicketState_TICKET_STATE_DECLINED
		m := s.Matches[matchID]
		seat := m.SeatOf(account)
		switch {
		case seat == nil && !accept && s.TicketOf(account).GetEnd() == declined:
			return errDone
		case seat == nil:
			return Refuse(codes.NotFound, "that match is not proposed to you, or no longer; watch your ticket for what follows")
		case accept && (seat.Accepted || m.Phase != record.Phase_PHASE_PROPOSED):
			return errDone
		case m.Phase != record.Phase_PHASE_PROPOSED:
			return Refuse(codes.FailedPrecondition, "the match is already made; watch your ticket for the assignment")
		case !accept:
			t.dissolve(s, m, ending{state: declined}, func(other *record.Seat) bool { return other == seat })
			return nil
		}
		next := proto.CloneOf(m)
		next.SeatOf(account).Accepted = true
		if !slices.ContainsFunc(next.Seats, unanswered) {
			next.Phase = record.Phase_PHASE_UNPLACED
		}
		t.swapMatch(m, next)
		return nil
	}))
}

func unanswered(seat *record.Seat) bool { return !seat.Accepted }
