package registry

import (
	"context"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// MaxPartySize is the most players in a party or on a ticket.
const MaxPartySize = 50

// maxInParties bounds what parties take in etcd and in every replica, since they outlast their members' visits.
const maxInParties = 200_000

func (s *State) checkRoomInParties() error {
	if len(s.partyOf) >= maxInParties {
		return Refuse(codes.ResourceExhausted, "%d players are in parties, which is the limit; try again later", maxInParties)
	}
	return nil
}

// ErrNoParty refuses a call that needs a party.
var ErrNoParty = Refuse(codes.NotFound, "you are in no party; create one, or join one by its code")

// CreateParty starts a party, unless its leader is already in one.
func (v *View) CreateParty(ctx context.Context, leader *record.Entrant) error {
	account := leader.Player.Account
	return ignoreDone(v.update(ctx, func(s *State, t *txn) error {
		if s.PartyOf(account) != nil {
			return errDone
		}
		party := &record.Party{Code: newCode(), Members: []*record.Entrant{leader}, ChangedMs: time.Now().UnixMilli()}
		t.swap(parties+party.Code, (*record.Party)(nil), party)
		t.swap(partyOf+account, s.partyOf[account], &record.Claim{Id: party.Code})
		return s.checkRoomInParties()
	}))
}

// JoinParty adds a member to a party. For one who is in it already, it renews all but their roles.
func (v *View) JoinParty(ctx context.Context, code string, member *record.Entrant) error {
	account := member.Player.Account
	return v.update(ctx, func(s *State, t *txn) error {
		party, current := s.Parties[cleanCode(code)], s.PartyOf(account)
		if party == nil {
			return Refuse(codes.NotFound, "no party has that code; ask its leader for the code again")
		}
		next := proto.CloneOf(party)
		switch {
		case current == party:
			i := slices.Index(party.Accounts(), account)
			next.Members[i] = proto.CloneOf(member)
			next.Members[i].Roles = party.Members[i].Roles
		case current != nil:
			return Refuse(codes.FailedPrecondition, "you are in another party; leave it first")
		case len(party.Members) >= MaxPartySize:
			return Refuse(codes.FailedPrecondition, "the party is full at %d players; start another", MaxPartySize)
		case s.Tickets[party.Ticket].Waiting():
			return Refuse(codes.FailedPrecondition, "the party is in a queue; ask its leader to cancel the ticket, then join")
		default:
			if err := s.checkRoomInParties(); err != nil {
				return err
			}
			next.Members = append(next.Members, member)
			t.swap(partyOf+account, s.partyOf[account], &record.Claim{Id: party.Code})
		}
		next.ChangedMs = time.Now().UnixMilli()
		t.swap(parties+party.Code, party, next)
		return nil
	})
}

// EditMember changes what an account's party has of them. edit is told whether the party's ticket is yet to be played.
func (v *View) EditMember(ctx context.Context, account string, edit func(member *record.Entrant, queued bool) error) error {
	return ignoreDone(v.update(ctx, func(s *State, t *txn) error {
		party := s.PartyOf(account)
		if party == nil {
			return ErrNoParty
		}
		next, ticket := proto.CloneOf(party), s.Tickets[party.Ticket]
		queued := ticket.Waiting() || s.Matches[ticket.GetMatch()].GetPhase() == record.Phase_PHASE_PROPOSED
		if err := edit(next.Members[slices.Index(party.Accounts(), account)], queued); err != nil {
			return err
		}
		if proto.Equal(next, party) {
			return errDone
		}
		next.ChangedMs = time.Now().UnixMilli()
		t.swap(parties+party.Code, party, next)
		return nil
	}))
}

// LeaveParty takes a member out of their party, if they have one, and cancels its ticket unless it is too late.
// If the leader leaves, the next member leads.
func (v *View) LeaveParty(ctx context.Context, account string) error {
	return ignoreDone(v.update(ctx, func(s *State, t *txn) error {
		party := s.PartyOf(account)
		if party == nil {
			return errDone
		}
		if ticket := s.Tickets[party.Ticket]; slices.Contains(ticket.Accounts(), account) {
			t.cancel(s, ticket, cancelled)
		}
		t.remove(partyOf+account, s.partyOf[account])
		if len(party.Members) == 1 {
			t.remove(parties+party.Code, party)
			return nil
		}
		next := proto.CloneOf(party)
		next.Members = slices.DeleteFunc(next.Members, func(e *record.Entrant) bool { return e.Player.Account == account })
		next.ChangedMs = time.Now().UnixMilli()
		t.swap(parties+party.Code, party, next)
		return nil
	}))
}
