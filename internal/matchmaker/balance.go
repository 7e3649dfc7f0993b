package matchmaker

import (
	"math"
	"slices"
)

// maxExactTickets is the most tickets that two teams share out by trying every way: 462 ways at 6 against 6.
const maxExactTickets = 12

// balance moves tickets between full teams to bring their mean skills together. Teams are of one size,
// so it compares totals. It evens out the strongest team against another, or the weakest, while that helps.
// Each team goes on fitting the queue's roles, though a player may come to have another.
func (x *index) balance(teams [][]int) {
	if len(teams) < 2 || x.q.TeamSize == 1 {
		return
	}
	if len(teams) == 2 && len(teams[0])+len(teams[1]) <= maxExactTickets {
		x.balancePair(&teams[0], &teams[1])
		return
	}
	totals := make([]float64, len(teams))
	for i, team := range teams {
		totals[i] = x.total(team)
	}
	improve := func(a int) bool {
		for b := range teams {
			if a == b {
				continue
			}
			changed := x.balancePair(&teams[a], &teams[b])
			if changed {
				totals[a], totals[b] = x.total(teams[a]), x.total(teams[b])
				return true
			}
		}
		return false
	}
	for range 4 * len(slices.Concat(teams...)) {
		improved := improve(slices.Index(totals, slices.Max(totals)))
		if !improved {
			improved = improve(slices.Index(totals, slices.Min(totals)))
		}
		if !improved {
			return
		}
	}
}

func (x *index) weight(t int) float64 { return x.tickets[t].Skill * float64(x.tickets[t].Players) }

func (x *index) total(team []int) (sum float64) {
	for _, t := range team {
		sum += x.weight(t)
	}
	return sum
}

// balancePair brings two teams closer, and reports whether it could.
func (x *index) balancePair(a, b *[]int) bool {
	const negligible = 1e-6
	gap := x.total(*a) - x.total(*b)
	if len(*a)+len(*b) <= maxExactTickets {
		return x.split(a, b, math.Abs(gap)-negligible)
	}
	// Too many to try every way: make the best swap of two tickets of one size.
	var from, to *int
	best := math.Abs(gap) - negligible
	for i, s := range *a {
		for j, t := range *b {
			after := math.Abs(gap - 2*(x.weight(s)-x.weight(t)))
			if after < best && x.tickets[s].Players == x.tickets[t].Players && x.maySwap(*a, *b, i, j) {
				best, from, to = after, &(*a)[i], &(*b)[j]
			}
		}
	}
	if from != nil {
		*from, *to = *to, *from
	}
	return from != nil
}

// maySwap reports whether two teams would fit the roles after an exchange of one ticket.
func (x *index) maySwap(a, b []int, i, j int) bool {
	a[i], b[j] = b[j], a[i]
	fit := x.kinds.fit(a) && x.kinds.fit(b)
	a[i], b[j] = b[j], a[i]
	return fit
}

// split shares out the tickets of two teams in the best way, if that leaves a gap under the one to beat.
func (x *index) split(a, b *[]int, toBeat float64) bool {
	all := slices.Concat(*a, *b)
	var weights [maxExactTickets]float64
	var players [maxExactTickets]int
	size := 0
	for i, t := range all {
		weights[i], players[i] = x.weight(t), x.tickets[t].Players
		size += players[i]
	}
	var best uint // the tickets of team a, as bits
	var try func(from, room int, gap float64, taken uint)
	try = func(from, room int, gap float64, taken uint) {
		if room == 0 {
			if math.Abs(gap) < toBeat && x.mayShare(all, taken) {
				toBeat, best = math.Abs(gap), taken
			}
			return
		}
		for i := from; i < len(all); i++ {
			if players[i] <= room {
				try(i+1, room-players[i], gap+2*weights[i], taken|1<<i)
			}
		}
	}
	try(1, size/2-players[0], 2*weights[0]-x.total(all), 1)
	if best == 0 {
		return false
	}
	*a, *b = share(all, best, (*a)[:0], (*b)[:0])
	return true
}

// mayShare reports whether the two teams that share makes would fit the roles.
func (x *index) mayShare(all []int, taken uint) bool {
	if x.kinds == nil {
		return true
	}
	a, b := share(all, taken, make([]int, 0, maxExactTickets), make([]int, 0, maxExactTickets))
	return x.kinds.fit(a) && x.kinds.fit(b)
}

// share appends to a the tickets whose bits are taken, and the others to b.
func share(all []int, taken uint, a, b []int) ([]int, []int) {
	for i, t := range all {
		if taken>>i&1 != 0 {
			a = append(a, t)
		} else {
			b = append(b, t)
		}
	}
	return a, b
}
