package matchmaker

import (
	"math/rand/v2"
	"slices"
	"testing"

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
