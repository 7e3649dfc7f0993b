package matchmaker

import (
	"math/bits"
	"slices"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// Opening is the room on one team.
type Opening struct {
	// Players is how many more it takes.
	Players int
	// Roles is how many more of each role it takes. They add up to more than Players in a smaller match.
	Roles [rules.MaxRoles]int
}

// EmptyTeam is the room on a team of some size that has nobody yet.
func EmptyTeam(roles rules.Roles, size int) Opening {
	o := Opening{Players: size}
	for i, role := range roles {
		o.Roles[i] = role.Seats
	}
	return o
}

// OpenRoles returns the roles that some team has a seat for.
func OpenRoles(teams []Opening) (open rules.RoleSet) {
	for _, team := range teams {
		for role, seats := range team.Roles {
			if seats > 0 && team.Players > 0 {
				open |= 1 << role
			}
		}
	}
	return open
}

// Seat finds the emptiest team that can take all of a ticket's players, and each one's role there. The team is -1 if
// there is none.
func Seat(roles rules.Roles, teams []Opening, t Ticket) (team int, given []string) {
	var l lineup
	team = l.seat(teams, &t)
	if team < 0 {
		return team, nil
	}
	return team, l.roleNames(roles)
}

// anyTeam is the team of a player who may be put on any.
const anyTeam = -1

// lineup gives players teams and roles. It is a flow from players through each team's roles to the teams: a newcomer
// moves others along one augmenting path. So a player is refused only if there is no way to seat them with all who came before.
type lineup struct {
	room    []Opening
	players []placed

	// What the search for one path has visited.
	seenRoles []rules.RoleSet // by team
	seenTeams []bool
}

type placed struct {
	offer rules.RoleSet
	// only is the player's one possible team, or anyTeam.
	only       int
	team, role int
}

func (l *lineup) reset(teams int, each Opening) {
	l.room, l.players = l.room[:0], l.players[:0]
	for range teams {
		l.room = append(l.room, each)
	}
	l.seenRoles = slices.Grow(l.seenRoles[:0], teams)[:teams]
	l.seenTeams = slices.Grow(l.seenTeams[:0], teams)[:teams]
}

// seat returns the emptiest team that takes a whole ticket, or -1. The lineup then holds that ticket alone.
func (l *lineup) seat(teams []Opening, t *Ticket) int {
	best := -1
	for team, room := range teams {
		if room.Players < t.Players || best >= 0 && room.Players <= teams[best].Players {
			continue
		}
		l.reset(1, room)
		fits := l.addAll(t.Offers, 0)
		if fits {
			best = team
		}
	}
	if best >= 0 {
		l.reset(1, teams[best])
		l.addAll(t.Offers, 0)
	}
	return best
}

// addAll stops at the first player who does not fit.
func (l *lineup) addAll(offers []rules.RoleSet, team int) bool {
	for _, offer := range offers {
		added := l.add(offer, team)
		if !added {
			return false
		}
	}
	return true
}

// add seats one more player. If it cannot, it changes nothing.
func (l *lineup) add(offer rules.RoleSet, team int) bool {
	clear(l.seenRoles)
	clear(l.seenTeams)
	last := len(l.players)
	l.players = append(l.players, placed{offer: offer, only: team, team: anyTeam})
	seated := l.place(last)
	if !seated {
		l.players = l.players[:last]
	}
	return seated
}

// place finds a player another seat, and leaves the one that they had to the caller.
func (l *lineup) place(player int) bool {
	p := &l.players[player]
	first, last := 0, len(l.room)-1
	if p.only != anyTeam {
		first, last = p.only, p.only
	}
	// The first round takes only an empty seat, which moves nobody.
	for _, mayMove := range [...]bool{false, true} {
		for team := first; team <= last; team++ {
			room := &l.room[team]
			for left := p.offer &^ l.seenRoles[team]; left != 0; left &= left - 1 {
				role := bits.TrailingZeros8(uint8(left))
				if !mayMove && (room.Players <= 0 || room.Roles[role] <= 0) {
					continue
				}
				taken := l.take(team, role)
				if taken {
					p.team, p.role = team, role
					return true
				}
			}
		}
	}
	return false
}

// take gets a seat of one role on one team: an empty one, or that of somebody who can go elsewhere.
func (l *lineup) take(team, role int) bool {
	if l.seenRoles[team]>>role&1 != 0 {
		return false
	}
	l.seenRoles[team] |= 1 << role
	room := &l.room[team]
	if room.Roles[role] > 0 {
		entered := l.enter(team)
		if entered {
			room.Roles[role]--
			return true
		}
	}
	return l.evict(team, role)
}

// enter gets a place on a team. A smaller team can be full with roles to spare, and then a player of any role may leave.
func (l *lineup) enter(team int) bool {
	room := &l.room[team]
	if room.Players > 0 {
		room.Players--
		return true
	}
	if l.seenTeams[team] {
		return false
	}
	l.seenTeams[team] = true
	for role := range room.Roles {
		if l.seenRoles[team]>>role&1 != 0 {
			continue
		}
		l.seenRoles[team] |= 1 << role
		evicted := l.evict(team, role)
		if evicted {
			room.Roles[role]++
			return true
		}
	}
	return false
}

// evict moves one of the players who hold a role on a team.
func (l *lineup) evict(team, role int) bool {
	for i := range l.players {
		if p := &l.players[i]; p.team != team || p.role != role {
			continue
		}
		moved := l.place(i)
		if moved {
			return true
		}
	}
	return false
}

// roleNames returns each player's role, in the order in which they were added. It is nil in a queue without roles.
func (l *lineup) roleNames(roles rules.Roles) []string {
	if len(roles) == 0 {
		return nil
	}
	names := make([]string, len(l.players))
	for i, p := range l.players {
		names[i] = roles[p.role].Name
	}
	return names
}
