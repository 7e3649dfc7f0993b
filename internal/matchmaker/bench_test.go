package matchmaker

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

var (
	ranked = queue("{teams: 2, team_size: 5, skill: {window: 100, widen_per_second: 10, max_window: 400}}")
	global = queue(`{teams: 2, team_size: 5, skill: {window: 100, widen_per_second: 10, max_window: 400},
		ping: {limit: 80, widen_per_second: 5, max_limit: 200}}`)
)

// population returns n new tickets of normal skill, with a share of the players in parties of two to five.
// Given regions, each ticket is near one and 60 to 200 ms from the others.
func population(n int, inParties float64, regions ...string) []Ticket {
	random := rand.New(rand.NewPCG(1, 2))
	tickets := make([]Ticket, n)
	var players, partied float64
	for i := range tickets {
		t := Ticket{Players: 1, Skill: 1500 + 300*random.NormFloat64()}
		if partied < inParties*players {
			t.Players = 2 + random.IntN(4)
			partied += float64(t.Players)
		}
		players += float64(t.Players)
		if len(regions) > 0 {
			t.Pings = map[string]uint32{}
			for _, region := range regions {
				t.Pings[region] = 60 + random.Uint32N(140)
			}
			t.Pings[regions[random.IntN(len(regions))]] = 10 + random.Uint32N(50)
		}
		tickets[i] = t
	}
	return tickets
}

func quality(tickets []Ticket, matches []Match) (percentMatched, meanSpread float64) {
	for _, m := range matches {
		group := slices.Concat(m.Teams...)
		percentMatched += 100 * float64(len(group)) / float64(len(tickets))
		meanSpread += oracle{tickets: tickets}.spread(group) / float64(len(matches))
	}
	return percentMatched, meanSpread
}

func BenchmarkPass(b *testing.B) {
	// No ten of these can fill two teams of five, so every search runs to its end.
	unmatchable := population(10_000, 0)
	for i := range unmatchable {
		unmatchable[i].Players = 2 + i%2*2
	}
	for _, c := range []struct {
		name    string
		q       *rules.Queue
		tickets []Ticket
	}{
		{"solo=10000", ranked, population(10_000, 0)},
		{"solo=100000", ranked, population(100_000, 0)},
		{"parties+regions=10000", global, population(10_000, 0.3, "eu", "us", "sa")},
		{"unmatchable=10000", ranked, unmatchable},
		{"50v50=10000", queue("{teams: 2, team_size: 50, skill: {window: 400}}"), population(10_000, 0.3)},
	} {
		b.Run(c.name, func(b *testing.B) {
			var matches []Match
			for b.Loop() {
				matches, _ = Pass(c.q, c.tickets, nil, roomIn("eu", "us", "sa"))
			}
			matched, spread := quality(c.tickets, matches)
			b.ReportMetric(matched, "%matched")
			b.ReportMetric(spread, "spread")
		})
	}
}

// withOffers gives each player a role, by the weight of each, and a third of them a second. The members of a party
// choose again, up to twenty times, until they fit on one team.
func withOffers(tickets []Ticket, roles rules.Roles, seed uint64, weights ...float64) []Ticket {
	random := rand.New(rand.NewPCG(seed, 3))
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	draw := func() rules.RoleSet {
		role := 0
		for at := total * random.Float64(); at >= weights[role]; role++ {
			at -= weights[role]
		}
		return 1 << role
	}
	team := []Opening{EmptyTeam(roles, rules.MaxPlayers)}
	tickets = slices.Clone(tickets)
	for i := range tickets {
		t := &tickets[i]
		t.Offers = make([]rules.RoleSet, t.Players)
		for range 20 {
			for player := range t.Offers {
				t.Offers[player] = draw()
				if random.IntN(3) == 0 {
					t.Offers[player] |= draw()
				}
			}
			if seated, _ := Seat(roles, team, *t); seated == 0 {
				break
			}
		}
	}
	return tickets
}

// BenchmarkRoles times a pass over 10,000 tickets with roles, and in turn with it one over the same tickets without.
func BenchmarkRoles(b *testing.B) {
	with := func(q *rules.Queue, roles string) *rules.Queue {
		cast := *q
		cast.Roles = queue(fmt.Sprintf("{teams: 1, team_size: %d, roles: {%s}}", q.TeamSize, roles)).Roles
		return &cast
	}
	const trinity, lanes = "tank: 1, healer: 1, damage: 3", "top: 1, jungle: 1, mid: 1, carry: 1, support: 1"
	solo, mixed := population(10_000, 0), population(10_000, 0.3, "eu", "us", "sa")
	for _, c := range []struct {
		name    string
		q       *rules.Queue
		tickets []Ticket
	}{
		{"solo", with(ranked, trinity), solo},
		{"parties+regions", with(global, trinity), mixed},
		{"coop", with(queue("{teams: 1, team_size: 4}"), "tank: 1, healer: 1, damage: 2"), population(10_000, 0.3)},
		{"lanes", with(ranked, lanes), solo},
		{"lanes+parties+regions", with(global, lanes), mixed},
	} {
		for _, first := range []struct {
			name   string
			weight float64
		}{{"even", 1}, {"scarce", 0.1}, {"absent", 0}} {
			var weights []float64
			for _, role := range c.q.Roles {
				weights = append(weights, float64(role.Seats))
			}
			weights[0] *= first.weight
			b.Run(c.name+"/"+first.name, func(b *testing.B) {
				compareWithoutRoles(b, c.q, c.tickets, withOffers(c.tickets, c.q.Roles, 1, weights...))
			})
		}
	}
}

func compareWithoutRoles(b *testing.B, q *rules.Queue, plain, tickets []Ticket) {
	without := *q
	without.Roles = nil
	var matches []Match
	var timeWith, timeWithout time.Duration
	for b.Loop() {
		start := time.Now()
		Pass(&without, plain, nil, roomIn("eu", "us", "sa"))
		timeWithout += time.Since(start)
		start = time.Now()
		matches, _ = Pass(q, tickets, nil, roomIn("eu", "us", "sa"))
		timeWith += time.Since(start)
	}
	matched, _ := quality(tickets, matches)
	b.ReportMetric(float64(timeWith)/float64(b.N), "ns/op")
	b.ReportMetric(float64(timeWith)/float64(timeWithout), "ratio")
	b.ReportMetric(matched, "%matched")
}
