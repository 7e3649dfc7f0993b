// Package record holds the values that Tickhall keeps in etcd. A record that came from the registry is shared:
// read it, and change only a clone.
package record

import (
	"iter"
	"time"
)

// MaxSeats is how many seats a match gives out over its life, released ones included. It bounds player ids.
const MaxSeats = 1000

// Size is how many seats of its owner's capacity the match reserves.
func (m *Match) Size() int { return int(m.Teams * m.TeamSize) }

// Taken yields the seats that have not been released.
func (m *Match) Taken() iter.Seq[*Seat] {
	return func(yield func(*Seat) bool) {
		for _, seat := range m.GetSeats() {
			if !seat.Released && !yield(seat) {
				return
			}
		}
	}
}

// SeatOf returns the seat that an account holds, or nil. A finished match has none.
func (m *Match) SeatOf(account string) *Seat {
	for seat := range m.Taken() {
		if seat.Account == account && m.Phase != Phase_PHASE_FINISHED {
			return seat
		}
	}
	return nil
}

// Release empties a seat for good. Until then, or until the result, its player cannot queue again.
func (s *Seat) Release() { s.Released, s.Data = true, nil }

// WasKicked reports whether the game or an operator took the seat away.
func (s *Seat) WasKicked() bool { return s.Kicked || s.KickReason != "" }

// Vacancies returns how many more players each team can take.
func (m *Match) Vacancies() []int {
	free := make([]int, m.Teams)
	for team := range free {
		free[team] = int(m.TeamSize)
	}
	for seat := range m.Taken() {
		free[seat.Team]--
	}
	left := MaxSeats - len(m.Seats)
	for team := range free {
		free[team] = min(free[team], left)
		left -= free[team]
	}
	return free
}

// Admit gives each player of a ticket a seat on the team. roles has one for each, or is empty.
func (m *Match) Admit(t *Ticket, team int, roles []string) {
	for i, e := range t.Entrants {
		m.Seats = append(m.Seats, &Seat{
			Late:   m.Phase == Phase_PHASE_RUNNING,
			Player: uint32(len(m.Seats) + 1), Account: e.Player.Account, DisplayName: e.Player.DisplayName,
			Team: uint32(team), Data: e.Data, Ticket: t.Id, Skill: t.Skill,
		})
		if len(roles) > 0 {
			m.Seats[len(m.Seats)-1].Role = roles[i]
		}
	}
}

// OfferTo makes p the match's owner, under a new epoch.
func (m *Match) OfferTo(p *Process) {
	m.Phase, m.Owner, m.OwnerName = Phase_PHASE_OFFERED, p.Id, p.Name
	m.Epoch++
}

// Withdraw takes an offered match back from its owner, to be placed again.
func (m *Match) Withdraw() {
	m.Phase, m.RefusedBy, m.Owner, m.OwnerName = Phase_PHASE_UNPLACED, m.Owner, "", ""
}

// Open reports whether the process takes new matches.
func (p *Process) Open() bool { return p != nil && !p.Draining && !p.Overloaded }

// Waiting reports whether the ticket is in its queue.
func (t *Ticket) Waiting() bool { return t != nil && t.Match == "" && t.End == 0 }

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
