package matchmaker

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// When a role is short, most tickets have no match, and each would walk its whole window to find that out. So a search
// that fails after a long walk leaves a quicker test for those that follow. Such a test never rules out a match that exists.

const (
	longWalk = 32
	// maxShortages bounds the tests that each search makes first.
	maxShortages = 12
	// A kind is tried against the whole list once it has failed so often, and again each time that this doubles.
	failuresToRetry = 4
)

// shortages is what failed searches have shown about one region's tickets.
type shortages struct {
	// sets of roles that too few tickets have offered, the latest first.
	sets  []rules.RoleSet
	kinds map[kindInShape]*kindRecord
}

type kindInShape struct {
	kind  *kind
	shape rules.Shape
}

type kindRecord struct {
	failures int
	// hopeless means that no match exists at any spread. A pass only removes tickets, so that lasts.
	hopeless bool
}

// offering returns the list of a region's tickets that can take a role from a set.
func (x *index) offering(ri *regionIndex, set rules.RoleSet) *list {
	if ri.byRoles[set] == nil {
		var entries []entry
		for _, e := range ri.byRoles[x.q.Roles.All()].entries {
			if !x.removed[e.ticket] && x.kinds.of[e.ticket].offers&set != 0 {
				entries = append(entries, e)
			}
		}
		ri.byRoles[set] = newList(entries)
	}
	return ri.byRoles[set]
}

// ruledOut reports whether it is already clear that ticket t has no match.
func (s *roleSearch) ruledOut(t int, ri *regionIndex, shape rules.Shape, window float64) bool {
	k, known := s.x.kinds.of[t], &ri.shortages
	for i, set := range known.sets {
		lack := s.x.kinds.need(shape)[set] - k.supply[set]
		if lack > 0 && !s.supplies(s.x.offering(ri, set), set, s.x.entry(t), int(lack), window) {
			known.sets[0], known.sets[i] = set, known.sets[0]
			return true
		}
	}
	record := known.kinds[kindInShape{k, shape}]
	return record != nil && record.hopeless
}

// supplies reports whether, within one window that holds an entry, others can take so many seats of a set.
func (s *roleSearch) supplies(l *list, set rules.RoleSet, self entry, seats int, window float64) bool {
	at, _ := slices.BinarySearchFunc(l.entries, self, entry.compare)
	// Each side's n-th key is how far it must reach for n seats.
	reach := &s.reach
	for side, step := range [...]int{-1, 1} {
		reach[side] = append(reach[side][:0], self.key)
		for i := l.next(at+min(step, 0), step, s.x.removed); len(reach[side]) <= seats; i = l.next(i+step, step, s.x.removed) {
			if i < 0 || i >= len(l.entries) || math.Abs(l.entries[i].key-self.key) > window {
				break
			}
			if e := l.entries[i]; e.ticket != self.ticket {
				for range s.x.kinds.of[e.ticket].supply[set] {
					reach[side] = append(reach[side], e.key)
				}
			}
		}
	}
	for n, low := range reach[0] {
		if rest := max(seats-n, 0); rest < len(reach[1]) && reach[1][rest]-low <= window {
			return true
		}
	}
	return false
}

// learn follows a sweep that has failed.
func (s *roleSearch) learn(t int, ri *regionIndex, shape rules.Shape, window float64) {
	if s.steps < longWalk {
		return
	}
	known := &ri.shortages
	var smallest rules.RoleSet
	for i, need := range s.need {
		set := rules.RoleSet(i)
		isNew := s.supply[set] < need && !slices.Contains(known.sets, set)
		if isNew && (smallest == 0 || bits.OnesCount(uint(set)) < bits.OnesCount(uint(smallest))) {
			smallest = set
		}
	}
	if smallest != 0 && len(known.sets) < maxShortages {
		known.sets = append(known.sets, smallest)
	}

	key := kindInShape{s.x.kinds.of[t], shape}
	if known.kinds[key] == nil {
		known.kinds[key] = &kindRecord{}
	}
	record := known.kinds[key]
	record.failures++
	switch {
	case window == unlimited:
		record.hopeless = true
	case record.failures >= failuresToRetry && bits.OnesCount(uint(record.failures)) == 1:
		found := s.sweep(t, ri, shape, unlimited)
		record.hopeless = !found
	}
}

// shortRoles returns the roles of which one more player would bring ticket t nearer to a match, given those within a
// window of it. It also reports whether there would be enough players if roles did not matter. In a queue without roles, it returns neither.
func (x *index) shortRoles(t int, shape rules.Shape, window float64) (short rules.RoleSet, enough bool) {
	ks, self := x.kinds, x.entry(t)
	if ks == nil {
		return 0, false
	}
	tickets := make([]int, len(ks.all)) // by kind
	for _, e := range x.pools[t].entries {
		if e.ticket != self.ticket && math.Abs(e.key-self.key) <= window {
			tickets[ks.of[e.ticket].id]++
		}
	}
	supplyOf := func(largest int) tally {
		supply := slices.Clone(ks.of[t].supply)
		for _, k := range ks.all {
			if k.players > largest || k.perTeam == 0 || tickets[k.id] == 0 {
				continue
			}
			supply.addTimes(k.supply, tickets[k.id])
		}
		return supply
	}
	need, supply, all := ks.need(shape), supplyOf(shape.TeamSize), x.q.Roles.All()
	enough = supply[all] >= need[all]
	if supply.covers(need) {
		supply = supplyOf(1) // the roles are there, but in parties that do not fit together
	}
	// Only a role that is in every set of the greatest lack lessens it.
	var most int32
	for set := range need {
		switch lack := need[set] - supply[set]; {
		case lack > most:
			most, short = lack, rules.RoleSet(set)
		case lack == most:
			short &= rules.RoleSet(set)
		}
	}
	return short, enough
}
