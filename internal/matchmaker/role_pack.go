package matchmaker

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// maxPlacesTried bounds the packing of one run in a queue with roles. Past it the run counts as not fitting.
const maxPlacesTried = 2000

// rolePacker fills teams from a run of tickets, in a queue with roles. It tries the ways to place whole parties, and
// leaves the seats that remain to a lineup of the solo players.
type rolePacker struct {
	x      *index
	lineup lineup

	// The search under way.
	shape          rules.Shape
	need           tally
	parties, solos []int
	chosen         []placement
	free           []int   // players, by team
	room           []tally // by team: each set's seats, less the players who are confined to it
	supply         tally   // of the tickets that are chosen or may yet be
	mates          tally   // for hasTeammates, reused
	seated         []int   // the solo players in the lineup
	tried          int
}

type placement struct{ ticket, team int }

// pack reports whether ticket t and some of a run fill a shape. supply is that of them all.
func (p *rolePacker) pack(t int, run []entry, shape rules.Shape, supply tally) bool {
	ks := p.x.kinds
	p.shape, p.need, p.supply, p.tried = shape, ks.need(shape), append(p.supply[:0], supply...), 0
	p.parties, p.solos, p.chosen, p.free = p.parties[:0], p.solos[:0], p.chosen[:0], p.free[:0]
	for len(p.room) < shape.Teams {
		p.room = append(p.room, make(tally, len(ks.seats)))
	}
	for team := range shape.Teams {
		p.free = append(p.free, shape.TeamSize)
		copy(p.room[team], ks.seats)
	}
	p.put(t, 0)
	if !p.hasTeammates(t, run) {
		return false
	}
	for _, e := range run {
		if e.players == 1 {
			p.solos = append(p.solos, int(e.ticket))
		} else {
			p.parties = append(p.parties, int(e.ticket))
		}
	}
	slices.Sort(p.solos)
	p.sortParties()
	return p.placeFrom(0, 0)
}

// hasTeammates is a quick test for a common way to fail: those who offer a role are all in parties that t cannot join.
func (p *rolePacker) hasTeammates(t int, run []entry) bool {
	ks := p.x.kinds
	need := ks.need(rules.Shape{Teams: 1, TeamSize: p.shape.TeamSize})
	p.mates = append(p.mates[:0], ks.of[t].supply...)
	for _, e := range run {
		if p.mates.covers(need) {
			return true
		}
		if k := ks.of[e.ticket]; p.takes(0, k) {
			p.mates.addTimes(k.supply, 1)
		}
	}
	return p.mates.covers(need)
}

func (p *rolePacker) takes(team int, k *kind) bool {
	return k.players <= p.free[team] && p.room[team].covers(k.confined)
}

// sortParties puts first those that the match can least do without, and then the largest, which are the hardest to seat.
// Parties of one kind stand together, oldest first.
func (p *rolePacker) sortParties() {
	scarcest := len(p.need) - 1
	for set, need := range p.need {
		if need > 0 && p.supply[set]-need < p.supply[scarcest]-p.need[scarcest] {
			scarcest = set
		}
	}
	of := p.x.kinds.of
	slices.SortFunc(p.parties, func(a, b int) int {
		return cmp.Or(int(of[b].supply[scarcest]-of[a].supply[scarcest]), of[b].players-of[a].players, of[a].id-of[b].id, a-b)
	})
}

func (p *rolePacker) put(t, team int) {
	k := p.x.kinds.of[t]
	p.chosen = append(p.chosen, placement{t, team})
	p.free[team] -= k.players
	p.room[team].addTimes(k.confined, -1)
}

func (p *rolePacker) takeBack() {
	last := p.chosen[len(p.chosen)-1]
	k := p.x.kinds.of[last.ticket]
	p.chosen = p.chosen[:len(p.chosen)-1]
	p.free[last.team] += k.players
	p.room[last.team].addTimes(k.confined, 1)
}

// placeFrom decides on the parties from the i-th on, and then on the solo players. Since the order within a kind does
// not matter, a party goes on no earlier team than the last of its kind did, and leaving one out leaves out the rest.
func (p *rolePacker) placeFrom(i, firstTeam int) bool {
	if i == len(p.parties) {
		return p.addSolos()
	}
	p.tried++
	of := p.x.kinds.of
	k, end := of[p.parties[i]], i+1
	for end < len(p.parties) && of[p.parties[end]] == k {
		end++
	}
	for team := firstTeam; team < p.shape.Teams && p.tried <= maxPlacesTried; team++ {
		if !p.takes(team, k) {
			continue
		}
		next := 0
		if end > i+1 {
			next = team
		}
		p.put(p.parties[i], team)
		done := p.placeFrom(i+1, next)
		if done {
			return true
		}
		p.takeBack()
		if p.free[team] == p.shape.TeamSize {
			break // the later teams are just as empty
		}
	}
	p.supply.addTimes(k.supply, i-end)
	done := p.tried <= maxPlacesTried && p.supply.covers(p.need) && p.placeFrom(end, 0)
	p.supply.addTimes(k.supply, end-i)
	return done
}

// addSolos gives the empty seats to the oldest solo players who can take them.
func (p *rolePacker) addSolos() bool {
	empty := 0
	for _, free := range p.free {
		empty += free
	}
	if len(p.solos) < empty {
		return false
	}
	p.tried += p.shape.Players()
	p.lineup.reset(p.shape.Teams, EmptyTeam(p.x.q.Roles, p.shape.TeamSize))
	for _, c := range p.chosen {
		p.lineup.addAll(p.x.tickets[c.ticket].Offers, c.team)
	}
	p.seated = p.seated[:0]
	var full rules.RoleSet // a role that had no seat for one player has none for a later one
	for i := 0; len(p.seated) < empty; i++ {
		if len(p.solos)-i < empty-len(p.seated) {
			return false
		}
		offer := p.x.tickets[p.solos[i]].Offers[0]
		if offer&^full == 0 {
			continue
		}
		added := p.lineup.add(offer, anyTeam)
		if added {
			p.seated = append(p.seated, p.solos[i])
		} else {
			full |= offer
		}
	}
	return true
}

// teams returns what the last call of pack found.
func (p *rolePacker) teams() [][]int {
	teams := make([][]int, p.shape.Teams)
	for team := range teams {
		teams[team] = make([]int, 0, p.shape.TeamSize)
	}
	for _, c := range p.chosen {
		teams[c.team] = append(teams[c.team], c.ticket)
	}
	for i, solo := range p.lineup.players[len(p.lineup.players)-len(p.seated):] {
		teams[solo.team] = append(teams[solo.team], p.seated[i])
	}
	return teams
}
