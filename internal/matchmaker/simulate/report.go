package simulate

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/tickhall/tickhall/internal/matchmaker"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// Report is what came of a simulation. It encodes as JSON, and its String is for people.
type Report struct {
	Queue     string   `json:"queue"`
	Players   int      `json:"players"`
	Matches   []Match  `json:"matches"`
	Unmatched []string `json:"unmatched"`
	// LongestPassMs is the real time that the matchmaker's slowest pass took.
	LongestPassMs float64 `json:"pass_ms_max"`
	// Waits is by player; the other two are by match.
	Waits           Distribution `json:"wait_seconds"`
	Spreads         Distribution `json:"spread"`
	TeamDifferences Distribution `json:"team_difference"`
	// Roles is in the queue's order, if it has any.
	Roles []RoleReport `json:"roles,omitempty"`
	// Notes tell of what in the tickets was left out, or looks unintended.
	Notes []string `json:"notes,omitempty"`
}

// RoleReport is how one role fared. The one that is short has the least wait, and few who offered it are unmatched.
type RoleReport struct {
	Name string `json:"name"`
	// Offered counts the players who would take the role, and Unmatched those of them who got no match.
	Offered   int `json:"offered"`
	Unmatched int `json:"unmatched"`
	// Seated counts the players who got it, and Waits is theirs.
	Seated int          `json:"seated"`
	Waits  Distribution `json:"wait_seconds"`
}

// Match is one match that was made.
type Match struct {
	// At is in seconds, as arrivals are.
	At    float64    `json:"at"`
	Teams [][]string `json:"teams"`
	// Roles has the role of each player of Teams, if the queue has roles.
	Roles  [][]string `json:"roles,omitempty"`
	Region string     `json:"region"`
	// Spread is the highest ticket's skill less the lowest's.
	Spread float64 `json:"spread"`
	// TeamDifference is the strongest team's mean skill less the weakest's.
	TeamDifference float64 `json:"team_difference"`
}

// Distribution sums up a set of values.
type Distribution struct {
	Mean   float64 `json:"mean"`
	P50    float64 `json:"p50"`
	P90    float64 `json:"p90"`
	P99    float64 `json:"p99"`
	Max    float64 `json:"max"`
	values []float64
}

func newReport(q *rules.Queue, in *input) *Report {
	r := &Report{Queue: q.Name, Matches: []Match{}, Unmatched: []string{}, Notes: in.notes}
	for _, role := range q.Roles {
		r.Roles = append(r.Roles, RoleReport{Name: role.Name})
	}
	return r
}

func (r *Report) add(now time.Duration, found matchmaker.Match, waiting []*ticket) {
	m := Match{At: float64(now.Milliseconds()) / 1000, Roles: found.Roles, Region: found.Region}
	before := len(r.Waits.values)
	var skills, means []float64
	for _, team := range found.Teams {
		var players []string
		var total float64
		for _, i := range team {
			t := waiting[i]
			t.matched = true
			players, skills, total = append(players, t.players...), append(skills, t.Skill), total+t.Skill*float64(t.Players)
			r.Waits.values = append(r.Waits.values, slices.Repeat([]float64{(now - t.arrival).Seconds()}, t.Players)...)
		}
		m.Teams, means = append(m.Teams, players), append(means, total/float64(len(players)))
	}
	for player, name := range slices.Concat(found.Roles...) {
		role := &r.Roles[slices.IndexFunc(r.Roles, func(role RoleReport) bool { return role.Name == name })]
		role.Seated++
		role.Waits.values = append(role.Waits.values, r.Waits.values[before+player])
	}
	m.Spread, m.TeamDifference = slices.Max(skills)-slices.Min(skills), slices.Max(means)-slices.Min(means)
	r.Spreads.values = append(r.Spreads.values, m.Spread)
	r.TeamDifferences.values = append(r.TeamDifferences.values, m.TeamDifference)
	r.Matches = append(r.Matches, m)
}

func (r *Report) finish(in *input) {
	for _, t := range in.tickets {
		r.Players += t.Players
		if !t.matched {
			r.Unmatched = append(r.Unmatched, t.players...)
		}
	}
	for i := range r.Roles {
		r.Roles[i].finish(1<<i, in.tickets)
	}
	r.Waits.summarise()
	r.Spreads.summarise()
	r.TeamDifferences.summarise()
}

func (r *RoleReport) finish(role rules.RoleSet, tickets []*ticket) {
	for _, t := range tickets {
		for _, offer := range t.Offers {
			if offer&role == 0 {
				continue
			}
			r.Offered++
			if !t.matched {
				r.Unmatched++
			}
		}
	}
	r.Waits.summarise()
}

func (d *Distribution) summarise() {
	if len(d.values) == 0 {
		return
	}
	slices.Sort(d.values)
	for _, v := range d.values {
		d.Mean += v
	}
	d.Mean /= float64(len(d.values))
	rank := func(percent int) float64 { return d.values[(percent*len(d.values)+99)/100-1] }
	d.P50, d.P90, d.P99, d.Max = rank(50), rank(90), rank(99), rank(100)
}

func (r *Report) String() string {
	const maxNamed = 10
	var b strings.Builder
	matches := fmt.Sprint(len(r.Matches), " matches")
	if len(r.Matches) == 1 {
		matches = "1 match"
	}
	fmt.Fprintf(&b, "Queue %s: %d of %d players in %s. The slowest pass took %.2f ms.\n",
		r.Queue, r.Players-len(r.Unmatched), r.Players, matches, r.LongestPassMs)
	if n := len(r.Unmatched); n > maxNamed {
		fmt.Fprintf(&b, "Unmatched: %q and %d more\n", r.Unmatched[:maxNamed], n-maxNamed)
	} else if n > 0 {
		fmt.Fprintf(&b, "Unmatched: %q\n", r.Unmatched)
	}
	if len(r.Roles) > 0 {
		r.drawRoles(&b)
	}
	if len(r.Matches) > 0 {
		r.Waits.draw(&b, "Wait in seconds, by player")
		r.Spreads.draw(&b, "Spread of skill, by match")
		r.TeamDifferences.draw(&b, "Difference between teams' mean skill, by match")
	}
	return b.String()
}

func (r *Report) drawRoles(b *strings.Builder) {
	b.WriteString("\n")
	table := tabwriter.NewWriter(b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Role\tOffered by\tOf them unmatched\tSeated in it\tTheir wait: mean\tp90")
	for _, role := range r.Roles {
		waits := "-\t-"
		if role.Seated > 0 {
			waits = fmt.Sprintf("%.1f s\t%.1f s", role.Waits.Mean, role.Waits.P90)
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\n", role.Name, role.Offered, role.Unmatched, role.Seated, waits)
	}
	_ = table.Flush() // a builder takes every write
}

// draw writes the percentiles, and a histogram of up to ten bars. A long tail beyond p99 shares the last.
func (d *Distribution) draw(b *strings.Builder, title string) {
	const maxBars, barWidth = 10, 40
	fmt.Fprintf(b, "\n%s\n  mean %.1f   p50 %.1f   p90 %.1f   p99 %.1f   max %.1f\n", title, d.Mean, d.P50, d.P90, d.P99, d.Max)
	step := roundUp(max(d.P99/maxBars, 0.1))
	counts := make([]int, min(int(d.Max/step)+1, maxBars))
	for _, v := range d.values {
		counts[min(int(v/step+1e-9), len(counts)-1)]++
	}
	for i, count := range counts {
		label := fmt.Sprintf("%.6g – %.6g", float64(i)*step, float64(i+1)*step)
		if i == maxBars-1 {
			label = fmt.Sprintf("%.6g and up", float64(i)*step)
		}
		bar := strings.Repeat("█", (count*barWidth+slices.Max(counts)-1)/slices.Max(counts))
		fmt.Fprintf(b, "  %13s %7d %s\n", label, count, bar)
	}
}

// roundUp returns the least of 1, 2 and 5 times a power of ten that reaches x.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x {
			return factor * power
		}
	}
	return 10 * power
}
