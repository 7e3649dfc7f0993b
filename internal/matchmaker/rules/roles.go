package rules

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tickhall/tickhall/internal/fleet/registry"
)

// MaxRoles limits the roles of a queue, and those that a player offers.
const MaxRoles = 8

// Role is a part that players take, and how many of each team take it.
type Role struct {
	Name  string
	Seats int
}

// Roles are a queue's, in the file's order. Their seats add up to a team.
type Roles []Role

// RoleSet has a bit for each of a queue's roles.
type RoleSet uint8

// All is the set of every role.
func (rs Roles) All() RoleSet { return RoleSet(1<<len(rs) - 1) }

// Index returns the place of a role, or -1.
func (rs Roles) Index(name string) int {
	return slices.IndexFunc(rs, func(r Role) bool { return r.Name == name })
}

// Names lists the roles in a set.
func (rs Roles) Names(set RoleSet) (names []string) {
	for i, r := range rs {
		if set>>i&1 != 0 {
			names = append(names, r.Name)
		}
	}
	return names
}

// Offer returns the roles that a player can be given. One who names none that the queue has takes any: their ticket
// may be older than the queue's present roles.
func (rs Roles) Offer(names []string) (set RoleSet) {
	for _, name := range names {
		if i := rs.Index(name); i >= 0 {
			set |= 1 << i
		}
	}
	if set == 0 {
		return rs.All()
	}
	return set
}

// Check refuses a name that is no role's. A queue without roles ignores every name.
func (rs Roles) Check(names []string) error {
	for _, name := range names {
		if len(rs) > 0 && rs.Index(name) < 0 {
			return fmt.Errorf("the queue has no role %.40q; %s", name, Suggest(name, rs.Names(rs.All())))
		}
	}
	return nil
}

func (rs Roles) seats() (sum int) {
	for _, r := range rs {
		sum += r.Seats
	}
	return sum
}

// roles reads a mapping from each role to its seats on a team.
func roles(into *Roles) reader {
	return func(v value) error {
		if v.node.Kind == yaml.SequenceNode {
			return v.errorf("is a list; give each role its seats on a team, as in {tank: 1, healer: 1, damage: 2}")
		}
		return v.each(func(entry value) error {
			if err := registry.CheckName("role", entry.name); err != nil {
				return fmt.Errorf("line %d: %w", entry.line, err)
			}
			same := slices.IndexFunc(*into, func(r Role) bool { return strings.EqualFold(r.Name, entry.name) })
			switch {
			case same >= 0:
				return entry.errorf("differs from the role %s only in case; remove one", (*into)[same].Name)
			case len(*into) == MaxRoles:
				return v.errorf("has too many roles; the limit is %d", MaxRoles)
			case entry.node.Tag == "!!null":
				return entry.errorf(`is a role with no number of seats; write "%s: 1"`, entry.name)
			}
			role := Role{Name: entry.name}
			if err := integer(&role.Seats, 1, MaxPlayers)(entry); err != nil {
				return err
			}
			*into = append(*into, role)
			return nil
		})
	}
}

// checkRoles is given the value that the roles were read from.
func checkRoles(q *Queue, v value) error {
	switch seats := q.Roles.seats(); {
	case len(q.Roles) == 0 || seats == q.TeamSize:
		return nil
	case seats < q.TeamSize:
		return v.errorf(`fill %d of a team's %d seats; name a role for the rest, such as "other: %d", or lower team_size`, seats, q.TeamSize, q.TeamSize-seats)
	default:
		return v.errorf("have %d seats, and a team has %d; count the seats of one team, or raise team_size", seats, q.TeamSize)
	}
}
