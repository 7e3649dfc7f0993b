package matchmaker

import (
	"slices"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// Vacancy is a running match that is open to backfill.
type Vacancy struct {
	Pool   Pool
	Region string
	Teams  []Opening
	// Low and High bound the skill of its players. Low is above High if it has none.
	Low, High float64
	// Barred are the tickets that it must not take, by their index in the input.
	Barred []int
}

// Fill seats a ticket in a vacancy. Both are given by their index in the input.
type Fill struct {
	Vacancy, Ticket, Team int
	// Roles has the role of each of the ticket's players, if the queue has roles.
	Roles []string
}

// backfill seats tickets in one vacancy: of those nearest in skill, the oldest first, each on the emptiest team that it
// fits. A ticket fits if it leaves the match's spread as it was, or within the ticket's own window.
func (x *index) backfill(fills []Fill, index int, v Vacancy) []Fill {
	p := x.byKey[v.Pool]
	if p == nil {
		return fills
	}
	v.Teams = slices.Clone(v.Teams)
	// Those nearest may all offer one role, so it looks again for the roles that are left.
	for before := -1; before < len(fills); {
		before = len(fills)
		for _, e := range x.candidates(x.regionIndex(p, v.Region), &v) {
			ticket := &x.tickets[e.ticket]
			low, high := min(v.Low, ticket.Skill), max(v.High, ticket.Skill)
			if high-low > max(v.High-v.Low, x.q.Skill.At(ticket.Age)) || slices.Contains(v.Barred, x.input[e.ticket]) {
				continue
			}
			team := x.lineup.seat(v.Teams, ticket)
			if team < 0 {
				continue
			}
			x.removed[e.ticket], v.Low, v.High = true, low, high
			v.Teams[team].Players -= ticket.Players
			v.Teams[team].Roles = x.lineup.room[0].Roles
			fills = append(fills, Fill{Vacancy: index, Ticket: x.input[e.ticket], Team: team, Roles: x.lineup.roleNames(x.q.Roles)})
		}
	}
	return fills
}

// candidates returns the tickets nearest in skill to a vacancy, oldest first.
func (x *index) candidates(ri *regionIndex, v *Vacancy) (near []entry) {
	if !slices.ContainsFunc(v.Teams, func(o Opening) bool { return o.Players > 0 }) {
		return nil
	}
	middle := entry{ticket: -1}
	if x.q.Skill != nil && v.Low <= v.High {
		middle.key = (v.Low + v.High) / 2
	}
	// Twice as many as would fill the match, besides any that it must pass over.
	shape := rules.Shape{Teams: 2*len(v.Teams) + len(v.Barred), TeamSize: x.q.TeamSize}
	if x.kinds == nil {
		near = x.nearest(ri, middle, shape, unlimited)
	} else {
		near = x.nearestThatFit(ri, middle, v.Teams, shape.Players())
	}
	slices.SortFunc(near, func(a, b entry) int { return int(a.ticket - b.ticket) })
	return near
}

// nearestThatFit returns, from each side of an entry, up to so many tickets whose roles some team has room for.
func (x *index) nearestThatFit(ri *regionIndex, around entry, teams []Opening, most int) (near []entry) {
	l := x.offering(ri, OpenRoles(teams))
	at, _ := slices.BinarySearchFunc(l.entries, around, entry.compare)
	for _, step := range [...]int{-1, 1} {
		i := l.next(at+min(step, 0), step, x.removed)
		for left := most; left > 0 && i >= 0 && i < len(l.entries); i = l.next(i+step, step, x.removed) {
			team := x.lineup.seat(teams, &x.tickets[l.entries[i].ticket])
			if team >= 0 {
				near = append(near, l.entries[i])
				left--
			}
		}
	}
	return near
}
