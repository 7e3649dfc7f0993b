package matchmaker

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

var dungeon = queue("{teams: 1, team_size: 4, roles: {tank: 1, healer: 1, damage: 2}, skill: {window: 100, widen_per_second: 10}}")

// offering makes a ticket of each word. Its players are joined by commas, and each one's roles by a plus.
func offering(q *rules.Queue, words string) (tickets []Ticket) {
	for word := range strings.FieldsSeq(words) {
		var t Ticket
		for player := range strings.SplitSeq(word, ",") {
			t.Players++
			t.Offers = append(t.Offers, q.Roles.Offer(strings.Split(player, "+")))
		}
		tickets = append(tickets, t)
	}
	return tickets
}

func (o oracle) offers(team []int) (offers []rules.RoleSet) {
	for _, t := range team {
		offers = append(offers, o.tickets[t].Offers...)
	}
	return offers
}

// canCast tries every role for every player of a team.
func (o oracle) canCast(team []int) bool {
	seats := slices.Clone(o.q.Roles)
	var cast func(offers []rules.RoleSet) bool
	cast = func(offers []rules.RoleSet) bool {
		if len(offers) == 0 {
			return true
		}
		for role := range seats {
			seats[role].Seats--
			done := seats[role].Seats >= 0 && offers[0]>>role&1 != 0 && cast(offers[1:])
			seats[role].Seats++
			if done {
				return true
			}
		}
		return false
	}
	return cast(o.offers(team))
}

// isCast checks that each player of a match has a role that they offer, and that none is given too often.
func (o oracle) isCast(m Match) bool {
	for i, team := range m.Teams {
		seats := slices.Clone(o.q.Roles)
		for player, offer := range o.offers(team) {
			role := seats.Index(m.Roles[i][player])
			seats[role].Seats--
			if offer>>role&1 == 0 || seats[role].Seats < 0 {
				return false
			}
		}
	}
	return true
}

// leastSpread tries every subset of the free tickets with t, for a match of so many players.
func (o oracle) leastSpread(t int, free []int, players int) float64 {
	least := unlimited
	for subset := range 1 << len(free) {
		group := []int{t}
		for i, other := range free {
			if subset>>i&1 != 0 && other != t {
				group = append(group, other)
			}
		}
		if o.players(group) == players && o.spread(group) < least && o.legal(group) {
			least = o.spread(group)
		}
	}
	return least
}

func drawCaseWithRoles(t *rapid.T) oracle {
	o := drawCase(t)
	for left := o.q.TeamSize; left > 0; {
		role := rules.Role{Name: fmt.Sprint("r", left), Seats: rapid.IntRange(1, min(left, 2)).Draw(t, "seats")}
		o.q.Roles, left = append(o.q.Roles, role), left-role.Seats
	}
	for i := range o.tickets {
		n := o.tickets[i].Players
		o.tickets[i].Offers = rapid.SliceOfN(rapid.Map(rapid.IntRange(1, int(o.q.Roles.All())), func(set int) rules.RoleSet {
			return rules.RoleSet(set)
		}), n, n).Draw(t, "offers")
	}
	return o
}

func TestRolesAreFilledWheneverBruteForceCanFillThem(t *testing.T) {
	checkAgainstBruteForce(t, drawCaseWithRoles)
}

// Random cases seldom fill large teams, so these are made from a match that exists, and one ticket more.
func TestAMatchThatWasCutIntoPartiesIsFoundAgain(t *testing.T) {
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		q := queue("{teams: 3, team_size: 5, roles: {a: 1, b: 1, c: 1, d: 2}}")
		q.Teams = 1 + random.IntN(3)
		q.Smallest = rules.Shape{Teams: q.Teams, TeamSize: 3 + random.IntN(3)}
		o := oracle{q: q}
		for range q.Teams {
			offers := []rules.RoleSet{1, 2, 4, 8, 8}
			random.Shuffle(len(offers), func(i, j int) { offers[i], offers[j] = offers[j], offers[i] })
			for offers = offers[:q.Smallest.TeamSize]; len(offers) > 0; {
				n := min(1+random.IntN(2)*random.IntN(3), len(offers))
				offers[0] |= 1 << random.IntN(4)
				o.tickets, offers = append(o.tickets, Ticket{Players: n, Offers: offers[:n], Skill: random.Float64()}), offers[n:]
			}
		}
		random.Shuffle(len(o.tickets), func(i, j int) { o.tickets[i], o.tickets[j] = o.tickets[j], o.tickets[i] })
		o.tickets = append(o.tickets, Ticket{Players: 1, Offers: []rules.RoleSet{1 << random.IntN(4)}})
		matches, _ := Pass(q, o.tickets, nil, roomIn("eu"))
		if len(matches) != 1 || !o.isCast(matches[0]) || len(matches[0].Roles[0]) < q.Smallest.TeamSize {
			t.Fatalf("seed %d: got %+v of %+v", seed, matches, o.tickets)
		}
	}
}

// Brute force cannot reach the long lists in which a search learns from its failures.
func TestWhatFailedSearchesTeachRulesOutNoMatch(t *testing.T) {
	q := queue("{teams: 2, team_size: 5, roles: {tank: 1, healer: 1, damage: 3}, skill: {window: 150}}")
	spared := 0
	for seed := range uint64(6) {
		tickets := withOffers(population(600, float64(seed%3)*0.45), q.Roles, seed, 0.02, 0.04, 1)
		x := newIndex(q, tickets, roomIn("eu"))
		ri := x.regionIndex(x.pools[0], anywhere)
		for ticket := range x.tickets {
			if x.removed[ticket] {
				continue
			}
			x.removed[ticket] = true
			if x.roleSearch.ruledOut(ticket, ri, q.Shape, 150) {
				spared++
				if x.roleSearch.sweep(ticket, ri, q.Shape, 150) {
					t.Fatalf("seed %d: ticket %d has a match, and was ruled out", seed, ticket)
				}
			}
			x.match(ticket)
		}
	}
	if spared < 1000 {
		t.Errorf("only %d searches were ruled out, which proves little", spared)
	}
}

func TestLargeMatchesHaveTheirRolesAndAreBalanced(t *testing.T) {
	for _, q := range []*rules.Queue{
		queue("{teams: 2, team_size: 50, roles: {tank: 10, healer: 10, damage: 30}}"),
		queue("{teams: 20, team_size: 5, roles: {tank: 1, healer: 1, damage: 3}}"),
	} {
		o := oracle{q: q, tickets: withOffers(population(400, 0.3), q.Roles, 1, 0.2, 0.2, 0.6)}
		matches, _ := Pass(q, o.tickets, nil, roomIn("eu"))
		if len(matches) < 4 || slices.ContainsFunc(matches, func(m Match) bool { return !o.isCast(m) }) {
			t.Fatalf("%d teams: got %d matches, or wrong roles in %+v", q.Teams, len(matches), matches)
		}
		if gap := o.gap(matches[0].Teams[:2]) / 50; q.Teams == 2 && gap > 5 {
			t.Errorf("the teams differ by %g, of skills that deviate by 300", gap)
		}
	}
}

func TestBackfillSeatsOnlyTheRolesThatAreMissing(t *testing.T) {
	tickets := offering(dungeon, strings.Repeat("damage ", 40)+"tank healer,healer healer+tank healer")
	lacking := Opening{Players: 2, Roles: [rules.MaxRoles]int{0, 1, 1}}
	_, fills := Pass(dungeon, tickets, []Vacancy{{Region: "eu", Teams: []Opening{lacking}, Barred: []int{0}}}, Room{})
	want := []Fill{{Ticket: 1, Roles: []string{"damage"}}, {Ticket: 42, Roles: []string{"healer"}}}
	if !reflect.DeepEqual(fills, want) {
		t.Errorf("got %v, want %v", fills, want)
	}
}

func TestAWaitNamesTheRolesThatAreShort(t *testing.T) {
	set := func(names ...string) rules.RoleSet { return dungeon.Roles.Offer(names) }
	distant := offering(dungeon, "damage damage healer tank")
	distant[3].Skill = 300
	for _, c := range []struct {
		tickets []Ticket
		want    Wait
	}{
		{offering(dungeon, "tank"), Wait{Reason: TooFewPlayers, Short: set("healer", "damage")}},
		{offering(dungeon, "damage damage damage tank"), Wait{Reason: Role, Short: set("healer")}},
		{offering(dungeon, "damage damage damage tank+healer"), Wait{Reason: Role, Short: set("tank", "healer")}},
		{offering(dungeon, "damage,damage tank damage,healer"), Wait{Reason: Role, Short: set("healer")}},
		{distant, Wait{Reason: Skill, Until: 20 * time.Second, Short: set("tank")}},
		{offering(dungeon, "damage damage any any"), Wait{}},
	} {
		if got := NewExplainer(dungeon, c.tickets, roomIn("eu")).Explain(0); got != c.want {
			t.Errorf("%v: got %+v, want %+v", c.tickets, got, c.want)
		}
	}
}

// A search passes over most of a long list. Here the same tickets are packed with none passed over.
func TestALongWalkFindsTheLeastSpread(t *testing.T) {
	q := queue("{teams: 2, team_size: 3, roles: {tank: 1, other: 2}, skill: {window: 10000}}")
	for seed := range uint64(8) {
		x := newIndex(q, withOffers(population(250, 0.2), q.Roles, seed, 0.02, 1), roomIn("eu"))
		o, ri := oracle{q: q, tickets: x.tickets}, x.regionIndex(x.pools[0], anywhere)
		all := x.offering(ri, q.Roles.All()).entries
		at := 1 + int(seed)*len(all)/8
		self := int(all[at].ticket)
		teams := x.find(self, ri, q.Shape, 10000)
		if teams == nil {
			t.Fatalf("seed %d: there is no match", seed)
		}
		spread := o.spread(slices.Concat(teams...))
		for low := at; low >= 0 && all[at].key-all[low].key < spread; low-- {
			var run []entry
			supply := make(tally, len(x.kinds.seats))
			for i := low; i < len(all) && all[i].key-all[low].key < spread; i++ {
				supply.addTimes(x.kinds.of[all[i].ticket].supply, 1)
				if i != at {
					run = append(run, all[i])
				}
			}
			if supply.covers(x.kinds.need(q.Shape)) && x.roleSearch.packer.pack(self, run, q.Shape, supply) {
				t.Fatalf("seed %d: %v is tighter than %v", seed, x.roleSearch.packer.teams(), teams)
			}
		}
	}
}
