package matchmaker

import (
	"encoding/binary"
	"slices"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// maxTeamsTried bounds one packing, which is NP-hard in general. Past it the parties count as not fitting.
// It takes many teams and many sizes of party, with next to no solo player, to come near it.
const maxTeamsTried = 2000

// counts is a number of parties for each size.
type counts [rules.MaxPlayers + 1]int

// packer fills teams exactly with whole parties. The same few questions recur, so it memoises its answers.
type packer struct {
	known map[string][][]int
	key   []byte
	// scratch is for a caller's counts, which are too large to clear whole.
	scratch counts

	// The search under way.
	shape      rules.Shape
	left       counts
	plan       [][]int
	infeasible map[string]bool
	tried      int
}

// pack returns the sizes of the parties on each team, beside one of size first that is on the first team,
// or nil if have cannot fill the shape. It prefers large parties, which are the hardest to seat.
// The caller must not change the result.
func (p *packer) pack(shape rules.Shape, first int, have *counts) [][]int {
	p.key = appendCount(appendCount(p.key[:0], shape.Teams), first)
	for size := 1; size <= shape.TeamSize; size++ {
		p.left[size] = min(have[size], shape.Teams*(shape.TeamSize/size))
		p.key = appendCount(p.key, p.left[size])
	}
	plan, ok := p.known[string(p.key)]
	if !ok {
		p.shape, p.plan, p.infeasible, p.tried = shape, make([][]int, shape.Teams), map[string]bool{}, 0
		packed := p.startTeam(0, shape.TeamSize-first)
		if packed {
			plan = p.plan
		}
		p.known[string(p.key)] = plan
	}
	return plan
}

// startTeam fills a team that has the given room, and all later teams.
func (p *packer) startTeam(team, room int) bool {
	if team == p.shape.Teams {
		return true
	}
	p.tried++
	if p.tried > maxTeamsTried {
		return false
	}
	// reach[size] is the set of totals that parties up to that size can make.
	reach := make([]sumSet, p.shape.TeamSize+1)
	reach[0] = sumSet{1}
	state, players := appendCount(nil, team), 0
	for size := 1; size <= p.shape.TeamSize; size++ {
		reach[size] = reach[size-1]
		for range min(p.left[size], room/size) {
			reach[size].addPlus(size)
		}
		state, players = appendCount(state, p.left[size]), players+size*p.left[size]
	}
	if players < room+(p.shape.Teams-team-1)*p.shape.TeamSize || p.infeasible[string(state)] {
		return false
	}
	filled := p.fill(team, room, room, reach)
	if filled {
		return true
	}
	p.infeasible[string(state)] = true
	return false
}

// fill completes a team with parties up to a size, and then fills the later teams.
func (p *packer) fill(team, room, size int, reach []sumSet) bool {
	if room == 0 {
		return p.startTeam(team+1, p.shape.TeamSize)
	}
	for n := min(p.left[size], room/size); n >= 0 && p.tried <= maxTeamsTried; n-- {
		if !reach[size-1].has(room - n*size) {
			continue
		}
		p.left[size] -= n
		done := p.fill(team, room-n*size, size-1, reach)
		p.left[size] += n
		if done {
			p.plan[team] = append(p.plan[team], slices.Repeat([]int{size}, n)...)
			return true
		}
	}
	return false
}

// sumSet is a set of numbers up to the largest team's size.
type sumSet [rules.MaxPlayers/64 + 1]uint64

func (s *sumSet) has(n int) bool { return s[n/64]>>(n%64)&1 != 0 }

// addPlus adds each of the set's numbers plus n.
func (s *sumSet) addPlus(n int) {
	words, bits := n/64, n%64
	for i := len(s) - 1; i >= words; i-- {
		shifted := s[i-words] << bits
		if i > words {
			shifted |= s[i-words-1] >> (64 - bits)
		}
		s[i] |= shifted
	}
}

// appendCount adds a number of teams or parties to a key.
func appendCount(key []byte, n int) []byte { return binary.AppendUvarint(key, uint64(n)) }
