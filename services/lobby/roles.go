package lobby

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/matchmaker"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// checkOffer checks all of an offer that does not depend on the queue.
func checkOffer(roles []string) (err error) {
	if len(roles) > rules.MaxRoles {
		return invalid("a player offers %d roles; keep it to %d, or offer none to take any", len(roles), rules.MaxRoles)
	}
	for _, role := range roles {
		err = cmp.Or(err, asInvalid(registry.CheckName("role", role)))
	}
	return err
}

// checkRoles refuses a ticket that no team could take.
func checkRoles(t *record.Ticket, q *rules.Queue) error {
	for _, e := range t.Entrants {
		if err := q.Roles.Check(e.Roles); err != nil {
			return invalid("%q cannot queue: %v", nameOf(e), err)
		}
	}
	team, _ := matchmaker.Seat(q.Roles, []matchmaker.Opening{matchmaker.EmptyTeam(q.Roles, q.TeamSize)}, playersOf(t, q.Roles))
	if team >= 0 || len(q.Roles) == 0 {
		return nil
	}
	var seats, offers []string
	for _, role := range q.Roles {
		seats = append(seats, fmt.Sprint(role.Seats, " ", role.Name))
	}
	for _, e := range t.Entrants {
		if len(e.Roles) > 0 {
			offers = append(offers, fmt.Sprintf("%q: %s", nameOf(e), strings.Join(e.Roles, " or ")))
		}
	}
	return refuse(codes.FailedPrecondition, "the party's roles do not fit a team of %s; have somebody offer another (%.300s)",
		strings.Join(seats, ", "), strings.Join(offers, ", "))
}

// nameOf returns what the rest of a party knows a player by.
func nameOf(e *record.Entrant) string { return cmp.Or(e.Player.DisplayName, e.Player.Account) }

// offersOf is nil in a queue without roles.
func offersOf(t *record.Ticket, roles rules.Roles) []rules.RoleSet {
	if len(roles) == 0 {
		return nil
	}
	offers := make([]rules.RoleSet, len(t.Entrants))
	for i, e := range t.Entrants {
		offers[i] = roles.Offer(e.Roles)
	}
	return offers
}

// playersOf returns the part of a ticket that decides which teams it fits.
func playersOf(t *record.Ticket, roles rules.Roles) matchmaker.Ticket {
	return matchmaker.Ticket{Players: len(t.Entrants), Offers: offersOf(t, roles)}
}

// openingsIn returns the room on each team of a match. It goes by the queue's present roles, so a seat that has none
// of those takes up a place on its team and no role.
func openingsIn(m *record.Match, roles rules.Roles) (teams []matchmaker.Opening) {
	for _, free := range m.Vacancies() {
		teams = append(teams, matchmaker.EmptyTeam(roles, free))
	}
	for seat := range m.Taken() {
		if role := roles.Index(seat.Role); role >= 0 {
			teams[seat.Team].Roles[role]--
		}
	}
	return teams
}

// seatPrivately admits a ticket to a private match.
func (s *Server) seatPrivately(m *record.Match, t *record.Ticket) error {
	var roles rules.Roles
	if q := (*s.queues.Load())[m.Queue]; q != nil { // a match outlives its queue
		roles = q.Roles
		if err := checkRoles(t, q); err != nil {
			return err
		}
	}
	team, given, err := findTeam(m, t, roles)
	if err = cmp.Or(checkSeatBytes(t, m.Size()), err); err == nil {
		m.Admit(t, team, given)
	}
	return err
}

// findTeam returns the emptiest team that has room for a ticket, and its players' roles there.
func findTeam(m *record.Match, t *record.Ticket, roles rules.Roles) (team int, given []string, err error) {
	teams := openingsIn(m, roles)
	team, given = matchmaker.Seat(roles, teams, playersOf(t, roles))
	switch {
	case team >= 0:
		return team, given, nil
	case slices.Max(m.Vacancies()) < len(t.Entrants):
		return 0, nil, refuse(codes.FailedPrecondition, "the match is full: no team has room for %d more; try again when somebody leaves", len(t.Entrants))
	}
	return 0, nil, refuse(codes.FailedPrecondition, "no team of the match has room for the roles that you offer; offer those that are open: %s",
		strings.Join(roles.Names(matchmaker.OpenRoles(teams)), ", "))
}
