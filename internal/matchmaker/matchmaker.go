// Package matchmaker turns waiting tickets into matches. It is a pure function of tickets, rules and time.
//
// A match is legal if its tickets share a pool, fill equal teams with no party split and every player in a role that
// they offer, span no more skill than the window of the oldest of them, and are all within their own ping limit of one
// region that has room.
// Tickets are taken oldest first, and each gets the legal match of least spread among the tickets that are left.
// A ticket that gets none is in no legal match at all, so the current ticket is always the oldest of its match.
package matchmaker

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// Interval is the time between passes over a queue.
const Interval = 100 * time.Millisecond

// Build is a version of a game.
type Build struct{ Game, Version string }

// Pool is what tickets must have in common to meet.
type Pool struct {
	Build
	attributes string
}

// NewPool returns the pool of a ticket or a match.
func NewPool(game, version string, attributes map[string]string) Pool {
	p := Pool{Build: Build{game, version}}
	if len(attributes) > 0 {
		for _, name := range slices.Sorted(maps.Keys(attributes)) {
			p.attributes += name + strconv.Quote(attributes[name])
		}
	}
	return p
}

// Ticket is a waiting player or party.
type Ticket struct {
	Pool    Pool
	Players int
	// Offers has, in a queue with roles, those that each player will take.
	Offers []rules.RoleSet
	Skill  float64
	Age    time.Duration
	// Pings is the round trip to each region, in milliseconds. A ticket with none accepts every region.
	Pings map[string]uint32
	// StartNow skips the wait for a smaller match.
	StartNow bool
}

// Room is how many more of the queue's matches each region can take, for each build that it serves.
type Room map[Build]map[string]int

// Match is a new match. Tickets are given by their index in the input.
type Match struct {
	Teams [][]int
	// Roles has, if the queue has roles, that of each player of each team, in the order of its tickets.
	Roles [][]string
	// Region is the best that has room, among Regions: all that suit the tickets, best first.
	Region  string
	Regions []string
}

// Pass fills what vacancies it can, in their order, and makes matches of the other tickets.
// Of two tickets of equal age, the earlier in the input counts as older. It changes none of its arguments.
func Pass(q *rules.Queue, tickets []Ticket, vacancies []Vacancy, room Room) ([]Match, []Fill) {
	x := newIndex(q, tickets, room)
	var fills []Fill
	for i, v := range vacancies {
		fills = x.backfill(fills, i, v)
	}
	var matches []Match
	for t := range x.tickets {
		if x.removed[t] {
			continue
		}
		x.removed[t] = true
		m, ok := x.match(t)
		if ok {
			matches = append(matches, m)
		}
	}
	return matches, fills
}

// match makes the match of ticket t, trying the largest shape first and then t's nearest region first.
func (x *index) match(t int) (Match, bool) {
	p := x.pools[t]
	indexes := x.indexesWithRoom(t)
	for _, shape := range x.shapesFor(t) {
		for _, ri := range indexes {
			teams := x.find(t, ri, shape, x.q.Skill.At(x.tickets[t].Age))
			if teams == nil {
				continue
			}
			x.balance(teams)
			m := Match{Teams: teams, Roles: x.rolesOf(teams), Regions: x.regionsFor(p, slices.Concat(teams...))}
			m.Region = m.Regions[slices.IndexFunc(m.Regions, func(region string) bool { return p.room[region] > 0 })]
			p.room[m.Region]--
			for _, team := range teams {
				for i, member := range team {
					x.removed[member], team[i] = true, x.input[member]
				}
			}
			return m, true
		}
	}
	return Match{}, false
}

// rolesOf gives out the roles of teams that are known to fit them.
func (x *index) rolesOf(teams [][]int) [][]string {
	if x.kinds == nil {
		return nil
	}
	roles := make([][]string, len(teams))
	for i, team := range teams {
		x.lineup.reset(1, EmptyTeam(x.q.Roles, x.q.TeamSize))
		for _, t := range team {
			x.lineup.addAll(x.tickets[t].Offers, 0)
		}
		roles[i] = x.lineup.roleNames(x.q.Roles)
	}
	return roles
}

// indexesWithRoom returns the regions' indexes in which to look for t's match, nearest region first.
func (x *index) indexesWithRoom(t int) []*regionIndex {
	p := x.pools[t]
	var indexes []*regionIndex
	for _, region := range x.regionsFor(p, []int{t}) {
		switch {
		case p.room[region] <= 0:
		case x.q.Ping == nil:
			return append(indexes, x.regionIndex(p, anywhere))
		default:
			indexes = append(indexes, x.regionIndex(p, region))
		}
	}
	return indexes
}

// regionsFor returns the regions that suit every ticket of a group, by the ping of the worst placed.
func (x *index) regionsFor(p *pool, group []int) []string {
	if len(p.regions) == 1 && x.q.Ping == nil {
		return p.regions
	}
	regions := slices.DeleteFunc(slices.Clone(p.regions), func(region string) bool {
		return slices.ContainsFunc(group, func(t int) bool { return !x.suits(t, region) })
	})
	worst := func(region string) (ping float64) {
		for _, t := range group {
			ping = max(ping, x.ping(t, region))
		}
		return ping
	}
	slices.SortStableFunc(regions, func(a, b string) int { return cmp.Compare(worst(a), worst(b)) })
	return regions
}

// shapesFor returns the shapes that ticket t accepts now, largest first.
func (x *index) shapesFor(t int) []rules.Shape {
	if ticket := &x.tickets[t]; ticket.Age >= x.q.SmallerAfter || ticket.StartNow {
		return x.shapes
	}
	return x.shapes[:1]
}

func shapesOf(q *rules.Queue) (shapes []rules.Shape) {
	for teams := q.Teams; teams >= q.Smallest.Teams; teams-- {
		for size := q.TeamSize; size >= q.Smallest.TeamSize; size-- {
			shapes = append(shapes, rules.Shape{Teams: teams, TeamSize: size})
		}
	}
	slices.SortStableFunc(shapes, func(a, b rules.Shape) int { return b.Players() - a.Players() })
	return shapes
}

func (r Room) clone() Room {
	c := Room{}
	for build, regions := range r {
		c[build] = maps.Clone(regions)
	}
	return c
}
