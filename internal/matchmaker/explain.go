package matchmaker

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// Reason is what keeps a ticket from a match.
type Reason int

// The reasons. None means that the next pass can match the ticket.
const (
	None Reason = iota
	TooFewPlayers
	Skill
	Ping
	NoCapacity
	Role
)

// Wait explains one ticket.
type Wait struct {
	Reason Reason
	// Until is how soon the rules will let the ticket match with those who wait now. Zero means not known.
	Until time.Duration
	// Short is the roles that too few offer: for the reason Skill, too few within the ticket's window.
	Short rules.RoleSet
}

// Explainer says why tickets wait. It repeats the matchmaker's own search with one rule lifted after another,
// so the two cannot disagree. It is not safe for concurrent use.
type Explainer struct {
	x    *index
	rank []int
}

// NewExplainer takes the arguments of [Pass].
func NewExplainer(q *rules.Queue, tickets []Ticket, room Room) *Explainer {
	e := &Explainer{x: newIndex(q, tickets, room), rank: make([]int, len(tickets))}
	for t, i := range e.x.input {
		e.rank[i] = t
	}
	return e
}

// Explain explains the ticket with an index in the input.
func (e *Explainer) Explain(ticket int) Wait {
	x, t := e.x, e.rank[ticket]
	p, age := x.pools[t], x.tickets[t].Age
	window := x.q.Skill.At(age)
	finds := func(region string, shapes []rules.Shape, window float64) []int {
		for _, shape := range slices.Backward(shapes) {
			if teams := x.find(t, x.regionIndex(p, region), shape, window); teams != nil {
				return slices.Concat(teams...)
			}
		}
		return nil
	}
	roomIn := func(region string) bool { return p.room[region] > 0 }
	if !slices.ContainsFunc(p.regions, roomIn) {
		return Wait{Reason: NoCapacity}
	}
	shapes, suitable := x.shapesFor(t), x.regionsFor(p, []int{t})
	playable := slices.DeleteFunc(slices.Clone(suitable), func(region string) bool { return finds(region, shapes, window) == nil })
	switch {
	case slices.ContainsFunc(playable, roomIn):
		return Wait{}
	case len(playable) > 0:
		return Wait{Reason: NoCapacity}
	}
	if group := finds(anywhere, shapes, window); group != nil {
		return Wait{Reason: Ping, Until: e.untilPingsAllow(p, group)}
	}
	if group := finds(anywhere, shapes, unlimited); group != nil {
		low, high := unlimited, -unlimited
		for _, member := range group {
			low, high = min(low, x.tickets[member].Skill), max(high, x.tickets[member].Skill)
		}
		at, _ := x.q.Skill.Reaches(high - low)
		short, _ := x.shortRoles(t, shapes[len(shapes)-1], window)
		return Wait{Reason: Skill, Until: max(at-x.tickets[slices.Min(group)].Age, 0), Short: short}
	}
	short, onlyRoles := x.shortRoles(t, shapes[len(shapes)-1], unlimited)
	wait := Wait{Reason: TooFewPlayers, Short: short}
	if onlyRoles {
		wait.Reason = Role
	}
	if finds(anywhere, x.shapes, window) != nil {
		wait.Until = x.q.SmallerAfter - age
	}
	return wait
}

// untilPingsAllow returns how soon some region will suit a whole group, or 0 if none will.
func (e *Explainer) untilPingsAllow(p *pool, group []int) (soonest time.Duration) {
	for _, region := range p.regions {
		var until time.Duration
		for _, t := range group {
			at, ok := e.x.q.Ping.Reaches(e.x.ping(t, region))
			until = max(until, at-e.x.tickets[t].Age)
			if !ok {
				until = 0
				break
			}
		}
		if until > 0 && (soonest == 0 || until < soonest) {
			soonest = until
		}
	}
	return soonest
}
