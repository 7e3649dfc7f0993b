package matchmaker

import (
	"math/bits"
	"slices"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// Whether players can fill roles depends only on counts. By Hall's theorem, a group fits on a team unless some set of
// roles has fewer seats than there are players who offer nothing else. And solo players can fill a match unless some set
// has more seats than there are players who offer any of it.

// tally is a number for each set of a queue's roles, indexed by the set.
type tally []int32

func (a tally) addTimes(b tally, times int) {
	a = a[:len(b)]
	for set, n := range b {
		a[set] += n * int32(times)
	}
}

// covers reports whether no number is less than b's. It starts at the set of all roles, which fails most often.
func (a tally) covers(b tally) bool {
	for set := len(b) - 1; set > 0; set-- {
		if a[set] < b[set] {
			return false
		}
	}
	return true
}

// kind is a class of tickets that are interchangeable but for their skill: their players make the same offers.
type kind struct {
	id      int
	players int
	// offers is all that any of them offers.
	offers rules.RoleSet
	// confined counts the players who offer nothing outside a set.
	confined tally
	// supply counts the seats of a set that the players could take.
	supply tally
	// perTeam is how many such tickets fit on one team. It is 0 if the queue's rules have changed under them.
	perTeam int
}

// kinds classifies the tickets of a queue with roles.
type kinds struct {
	seats    tally // on one team
	all      []*kind
	of       []*kind // by ticket
	solo     [1 << rules.MaxRoles]*kind
	byOffers map[string]*kind
	needs    map[rules.Shape]tally
}

func newKinds(roles rules.Roles, tickets []Ticket) *kinds {
	ks := &kinds{
		seats: make(tally, 1<<len(roles)), of: make([]*kind, len(tickets)),
		byOffers: map[string]*kind{}, needs: map[rules.Shape]tally{},
	}
	for set := 1; set < len(ks.seats); set++ {
		ks.seats[set] = ks.seats[set&(set-1)] + int32(roles[bits.TrailingZeros(uint(set))].Seats)
	}
	for t := range tickets {
		ks.of[t] = ks.classify(tickets[t].Offers)
	}
	return ks
}

func (ks *kinds) classify(offers []rules.RoleSet) *kind {
	if len(offers) == 1 {
		if ks.solo[offers[0]] == nil {
			ks.solo[offers[0]] = ks.newKind(offers)
		}
		return ks.solo[offers[0]]
	}
	key := make([]byte, 0, len(offers))
	for _, offer := range offers {
		key = append(key, byte(offer))
	}
	slices.Sort(key)
	k := ks.byOffers[string(key)]
	if k == nil {
		k = ks.newKind(offers)
		ks.byOffers[string(key)] = k
	}
	return k
}

func (ks *kinds) newKind(offers []rules.RoleSet) *kind {
	sets := len(ks.seats)
	k := &kind{id: len(ks.all), players: len(offers), confined: make(tally, sets), supply: make(tally, sets), perTeam: rules.MaxPlayers}
	for _, offer := range offers {
		k.offers |= offer
	}
	for set := range sets {
		for _, offer := range offers {
			if int(offer)&^set == 0 {
				k.confined[set]++
			}
			if int(offer)&set != 0 {
				k.supply[set]++
			}
		}
		k.supply[set] = min(k.supply[set], ks.seats[set])
		if k.confined[set] > 0 {
			k.perTeam = min(k.perTeam, int(ks.seats[set]/k.confined[set]))
		}
	}
	ks.all = append(ks.all, k)
	return k
}

// need returns how many of a shape's players must take a role from each set, because the other roles have no more seats.
func (ks *kinds) need(shape rules.Shape) tally {
	need := ks.needs[shape]
	if need == nil {
		need = make(tally, len(ks.seats))
		for set := range need {
			others := ks.seats[len(need)-1-set]
			need[set] = int32(shape.Teams) * max(int32(shape.TeamSize)-others, 0)
		}
		ks.needs[shape] = need
	}
	return need
}

// fit reports whether some tickets can share a team. Without roles they always can.
func (ks *kinds) fit(team []int) bool {
	if ks == nil {
		return true
	}
	for set := 1; set < len(ks.seats)-1; set++ {
		left := ks.seats[set]
		for _, t := range team {
			left -= ks.of[t].confined[set]
		}
		if left < 0 {
			return false
		}
	}
	return true
}
