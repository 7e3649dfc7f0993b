// Package record holds the values that Tickhall keeps in etcd. A record that came from the registry is shared:
// read it, and change only a clone.
package record

import (
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Size is how many seats of its owner's capacity the match reserves.
func (m *Match) Size() int { return int(m.Teams * m.TeamSize) }

// Persistent reports whether the match is a world that is saved.
func (m *Match) Persistent() bool { return m.GetRoom().GetSaveEveryMs() > 0 }

// OfferTo makes p the match's owner, under a new epoch.
func (m *Match) OfferTo(p *Process) {
	m.Phase, m.Owner, m.OwnerName = Phase_PHASE_OFFERED, p.Id, p.Name
	m.Epoch++
}

// NoteOwnerChange counts a change of owner. Only the latest are kept, as a persistent world may move without end.
func (m *Match) NoteOwnerChange(change *OwnerChange) {
	const kept = 8
	m.OwnerChangeCount++
	m.OwnerChanges = append(m.OwnerChanges, change)
	m.OwnerChanges = m.OwnerChanges[max(len(m.OwnerChanges)-kept, 0):]
}

// Withdraw takes an offered match back from its owner, to be placed again.
func (m *Match) Withdraw() {
	m.Phase, m.RefusedBy, m.Owner, m.OwnerName = Phase_PHASE_UNPLACED, m.Owner, "", ""
}

// Open reports whether the process takes new matches.
func (p *Process) Open() bool { return p != nil && !p.Draining && !p.Overloaded }

// Waiting reports whether the ticket is in its queue.
func (t *Ticket) Waiting() bool { return t != nil && t.Match == "" && t.End == 0 }

// Ended returns a clone of the ticket that has ended without a match.
func (t *Ticket) Ended(how tickhallv1.TicketState) *Ticket {
	next := proto.CloneOf(t)
	next.End, next.Match, next.LeftMs, next.Unconfirmed = how, "", time.Now().UnixMilli(), false
	return next
}

// Refused is [Ticket.Ended] for a cause that its players are told.
func (t *Ticket) Refused(code codes.Code, reason string) *Ticket {
	next := t.Ended(tickhallv1.TicketState_TICKET_STATE_CANCELLED)
	next.EndCode, next.EndReason = uint32(code), reason
	return next
}

// Accounts lists the ticket's players.
func (t *Ticket) Accounts() []string { return accounts(t.GetEntrants()) }

// Accounts lists the party's members, the leader first.
func (p *Party) Accounts() []string { return accounts(p.GetMembers()) }

func accounts(entrants []*Entrant) []string {
	list := make([]string, len(entrants))
	for i, e := range entrants {
		list[i] = e.Player.Account
	}
	return list
}

// Holds reports whether the ban is in force.
func (b *Ban) Holds(now time.Time) bool {
	return b != nil && (b.DeadlineMs == 0 || now.UnixMilli() < b.DeadlineMs)
}
