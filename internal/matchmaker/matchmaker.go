// Package matchmaker turns waiting tickets into matches. It is a pure function of tickets, rules and time.
//
// A match is legal if its tickets share a pool, fill equal teams with no party split, span no more skill than
// the window of the oldest of them, and are all within their own ping limit of one region that has room.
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
	Skill   float64
	Age     time.Duration
	// Pings is the round trip to each region, in milliseconds. A ticket with none accepts every region.
	Pings map[string]uint32
	// StartNow skips the wait for a smaller match.
	StartNow bool
}

// Room is how many more of the queue's matches each region can take, for each build that it serves.
type Room map[Build]map[string]int

// Vacancy is a running match that is open to backfill.
type Vacancy struct {
	Pool   Pool
	Region string
	// Free is the number of empty seats on each team.
	Free []int
	// Low and High bound the skill of its players. Low is above High if it has none.
	Low, High float64
}

// Match is a new match. Tickets are given by their index in the input.
type Match struct {
	Teams [][]int
	// Region is the best that has room, among Regions: all that suit the tickets, best first.
	Region  string
	Regions []string
}

// Fill seats a ticket in a vacancy. Both are given by their index in the input.
type Fill struct{ Vacancy, Ticket, Team int }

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
			m := Match{Teams: teams, Regions: x.regionsFor(p, slices.Concat(teams...))}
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

// backfill seats tickets in one vacancy: of those nearest in skill, the oldest first, each on the emptiest team.
// A ticket fits if it leaves the match's spread as it was, or within the ticket's own window.
func (x *index) backfill(fills []Fill, index int, v Vacancy) []Fill {
	p, free := x.byKey[v.Pool], slices.Clone(v.Free)
	if p == nil || slices.Max(free) == 0 {
		return fills
	}
	middle := entry{ticket: -1}
	if x.q.Skill != nil && v.Low <= v.High {
		middle.key = (v.Low + v.High) / 2
	}
	near := x.nearest(x.regionIndex(p, v.Region), middle, rules.Shape{Teams: 2 * len(free), TeamSize: x.q.TeamSize}, unlimited)
	slices.SortFunc(near, func(a, b entry) int { return int(a.ticket - b.ticket) })
	for _, e := range near {
		ticket := &x.tickets[e.ticket]
		team := slices.Index(free, slices.Max(free))
		low, high := min(v.Low, ticket.Skill), max(v.High, ticket.Skill)
		if ticket.Players <= free[team] && high-low <= max(v.High-v.Low, x.q.Skill.At(ticket.Age)) {
			x.removed[e.ticket], v.Low, v.High = true, low, high
			free[team] -= ticket.Players
			fills = append(fills, Fill{Vacancy: index, Ticket: x.input[e.ticket], Team: team})
		}
	}
	return fills
}

func (r Room) clone() Room {
	c := Room{}
	for build, regions := range r {
		c[build] = maps.Clone(regions)
	}
	return c
}
