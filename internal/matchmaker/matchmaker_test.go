package matchmaker

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

func queue(yaml string) *rules.Queue {
	queues, err := rules.Parse([]byte("queues: {q: " + yaml + "}"))
	if err != nil {
		panic(err)
	}
	return queues["q"]
}

func roomIn(regions ...string) Room {
	room := Room{{}: {}}
	for _, region := range regions {
		room[Build{}][region] = math.MaxInt
	}
	return room
}

func solos(skills ...float64) (tickets []Ticket) {
	for _, skill := range skills {
		tickets = append(tickets, Ticket{Players: 1, Skill: skill})
	}
	return tickets
}

// oracle knows the rules as the docs state them, and nothing of the search. Its tickets stand oldest first.
type oracle struct {
	q       *rules.Queue
	tickets []Ticket
	room    map[string]int
}

func (o oracle) spread(group []int) float64 {
	low, high := unlimited, -unlimited
	for _, t := range group {
		low, high = min(low, o.tickets[t].Skill), max(high, o.tickets[t].Skill)
	}
	return high - low
}

func (o oracle) suits(group []int, region string) bool {
	return o.room[region] > 0 && !slices.ContainsFunc(group, func(t int) bool {
		ping, measured := o.tickets[t].Pings[region]
		return o.q.Ping != nil && len(o.tickets[t].Pings) > 0 && (!measured || float64(ping) > o.q.Ping.At(o.tickets[t].Age))
	})
}

// seatings calls yield with every way to fill teams exactly with a group.
func (o oracle) seatings(group []int, teams [][]int, size int, yield func([][]int)) {
	if len(group) == 0 {
		yield(teams)
		return
	}
	for i, team := range teams {
		if o.players(team)+o.tickets[group[0]].Players <= size && o.canCast(append(slices.Clone(team), group[0])) {
			teams[i] = append(slices.Clone(team), group[0])
			o.seatings(group[1:], teams, size, yield)
			teams[i] = team
		}
	}
}

func (o oracle) players(group []int) (n int) {
	for _, t := range group {
		n += o.tickets[t].Players
	}
	return n
}

func (o oracle) legal(group []int) (legal bool) {
	oldest := o.tickets[slices.Min(group)]
	if o.spread(group) > o.q.Skill.At(oldest.Age) ||
		slices.ContainsFunc(group, func(t int) bool { return o.tickets[t].Pool != oldest.Pool }) ||
		!slices.ContainsFunc(slices.Collect(maps.Keys(o.room)), func(region string) bool { return o.suits(group, region) }) {
		return false
	}
	least := o.q.Shape
	if oldest.Age >= o.q.SmallerAfter {
		least = o.q.Smallest
	}
	for teams := least.Teams; teams <= o.q.Teams; teams++ {
		for size := least.TeamSize; size <= o.q.TeamSize; size++ {
			if teams*size == o.players(group) {
				o.seatings(group, make([][]int, teams), size, func([][]int) { legal = true })
			}
		}
	}
	return legal
}

// canMatch tries every subset of the free tickets with t.
func (o oracle) canMatch(t int, free []int) bool {
	for subset := range 1 << len(free) {
		group := []int{t}
		for i, other := range free {
			if subset>>i&1 != 0 && other != t {
				group = append(group, other)
			}
		}
		if o.legal(group) {
			return true
		}
	}
	return false
}

func (o oracle) gap(teams [][]int) (gap float64) {
	for i, team := range teams {
		for _, t := range team {
			gap += float64(1-2*i) * o.tickets[t].Skill * float64(o.tickets[t].Players)
		}
	}
	return math.Abs(gap)
}

func drawCase(t *rapid.T) oracle {
	between := func(label string, low, high int) int { return rapid.IntRange(low, high).Draw(t, label) }
	q := &rules.Queue{Shape: rules.Shape{Teams: between("teams", 1, 3), TeamSize: between("size", 1, 4)}, SmallerAfter: 10 * time.Second}
	q.Smallest = rules.Shape{Teams: between("least teams", 1, q.Teams), TeamSize: between("least size", 1, q.TeamSize)}
	if between("skill rule", 0, 3) > 0 {
		q.Skill = &rules.Widening{Start: 20, PerSecond: 3, Max: 60}
	}
	if between("ping rule", 0, 1) > 0 {
		q.Ping = &rules.Widening{Start: 50, PerSecond: 2, Max: 80}
	}
	o := oracle{q: q, room: map[string]int{"eu": between("eu", 0, 6), "us": between("us", 0, 6)}}
	for range between("tickets", 1, 10) {
		ticket := Ticket{
			Players: max(between("players", -1, 4), 1), Skill: float64(between("skill", 0, 90)),
			Age: time.Duration(between("age", 0, 20)) * time.Second, Pings: map[string]uint32{},
		}
		if between("mode", 0, 7) == 7 {
			ticket.Pool = NewPool("", "", map[string]string{"mode": "hill"})
		}
		for _, region := range []string{"eu", "us"} {
			if ping := between("ping", 0, 100); ping < 90 {
				ticket.Pings[region] = uint32(ping)
			}
		}
		o.tickets = append(o.tickets, ticket)
	}
	slices.SortStableFunc(o.tickets, func(a, b Ticket) int { return int(b.Age - a.Age) })
	return o
}

func TestEachTicketOldestFirstIsMatchedIfBruteForceFindsAMatch(t *testing.T) {
	checkAgainstBruteForce(t, drawCase)
}

func checkAgainstBruteForce(t *testing.T, draw func(*rapid.T) oracle) {
	made := 0
	for range 20 { // each a hundred cases
		rapid.Check(t, func(t *rapid.T) {
			o := draw(t)
			matches, _ := Pass(o.q, o.tickets, nil, Room{{}: o.room})
			made += len(matches)
			var free []int
			for i := range o.tickets {
				free = append(free, i)
			}
			for i := range o.tickets {
				if !slices.Contains(free, i) {
					continue
				}
				if len(matches) == 0 || !slices.Contains(slices.Concat(matches[0].Teams...), i) {
					if o.canMatch(i, free) {
						t.Fatalf("ticket %d has a legal match among %v", i, free)
					}
					continue
				}
				m, group := matches[0], slices.Concat(matches[0].Teams...)
				size := o.players(m.Teams[0])
				// With a ping rule, the nearest region comes before the least spread.
				if o.q.Ping == nil && o.q.Skill != nil && o.q.Smallest == o.q.Shape && o.leastSpread(i, free, o.players(group)) < o.spread(group) {
					t.Fatalf("there is a tighter match than %+v", m)
				}
				before := len(free)
				free = slices.DeleteFunc(free, func(t int) bool { return slices.Contains(group, t) })
				if before-len(free) != len(group) || !o.legal(group) || !o.suits(group, m.Region) || !o.isCast(m) ||
					slices.ContainsFunc(m.Teams, func(team []int) bool { return o.players(team) != size }) {
					t.Fatalf("%+v is not legal", m)
				}
				if len(m.Teams) == 2 {
					o.seatings(group, make([][]int, 2), size, func(teams [][]int) {
						if o.gap(teams) < o.gap(m.Teams)-1e-3 {
							t.Fatalf("%v is better balanced than %v", teams, m.Teams)
						}
					})
				}
				matches, o.room[m.Region] = matches[1:], o.room[m.Region]-1
			}
			if len(matches) > 0 {
				t.Fatalf("%+v is out of turn", matches[0])
			}
		})
	}
	if made < 500 {
		t.Errorf("the cases led to only %d matches, which proves little", made)
	}
}

func TestLargeTeamsAreBalanced(t *testing.T) {
	for _, q := range []*rules.Queue{queue("{teams: 2, team_size: 50}"), queue("{teams: 10, team_size: 10}")} {
		o := oracle{tickets: population(100, 0)}
		matches, _ := Pass(q, o.tickets, nil, roomIn("eu"))
		var means []float64
		for _, team := range matches[0].Teams {
			means = append(means, o.gap([][]int{team})/float64(q.TeamSize))
		}
		if gap := slices.Max(means) - slices.Min(means); gap > 5 {
			t.Errorf("%d teams differ by %g, of skills that deviate by 300", q.Teams, gap)
		}
	}
}

func TestTenThousandSolosAreMatchedTightly(t *testing.T) {
	o := oracle{tickets: population(10_000, 0)}
	matches, _ := Pass(ranked, o.tickets, nil, roomIn("eu"))
	if matched, spread := quality(o.tickets, matches); matched < 99 || spread > 10 {
		t.Errorf("%.2f%% matched, with a mean spread of %.1f", matched, spread)
	}
}

func TestAMatchGoesToTheRegionOfLeastWorstPingThatHasRoom(t *testing.T) {
	tickets := solos(0, 0)
	tickets[0].Pings, tickets[1].Pings = map[string]uint32{"eu": 10, "us": 50, "sa": 60}, map[string]uint32{"eu": 90, "us": 40, "sa": 20}
	q, room := queue("{teams: 2, team_size: 1, ping: {limit: 100}}"), roomIn("eu", "us", "sa")
	for _, want := range []string{"us", "sa", "eu"} {
		if matches, _ := Pass(q, tickets, nil, room); matches[0].Region != want {
			t.Errorf("got %s, want %s", matches[0].Region, want)
		}
		room[Build{}][want] = 0
	}
}

func TestBackfillTakesOnlyWhatFitsTheTeamsAndTheSkill(t *testing.T) {
	tickets := append(solos(1900, 1520), Ticket{Players: 3, Skill: 1500}, Ticket{Players: 2, Skill: 1480})
	_, fills := Pass(ranked, tickets, []Vacancy{{Region: "eu", Teams: []Opening{{Players: 2}, {Players: 2}}, Low: 1490, High: 1510}}, roomIn("eu"))
	if want := []Fill{{Ticket: 1, Team: 0}, {Ticket: 3, Team: 1}}; !reflect.DeepEqual(fills, want) {
		t.Errorf("got %v, want %v", fills, want)
	}
}

func TestAWaitIsExplained(t *testing.T) {
	q := queue("{teams: 2, team_size: 1, skill: {window: 100, widen_per_second: 10}, ping: {limit: 50, widen_per_second: 5}}")
	apart := solos(0, 0)
	apart[0].Pings, apart[1].Pings = map[string]uint32{"eu": 10, "us": 150}, map[string]uint32{"eu": 100, "us": 10}
	for _, c := range []struct {
		tickets []Ticket
		room    Room
		want    Wait
	}{
		{solos(0), roomIn("eu"), Wait{Reason: TooFewPlayers}},
		{solos(0, 300), roomIn("eu"), Wait{Reason: Skill, Until: 20 * time.Second}},
		{apart, roomIn("eu", "us"), Wait{Reason: Ping, Until: 10 * time.Second}},
		{solos(0, 0), Room{{}: {"eu": 0}}, Wait{Reason: NoCapacity}},
		{solos(0, 0), roomIn("eu"), Wait{}},
	} {
		if got := NewExplainer(q, c.tickets, c.room).Explain(0); got != c.want {
			t.Errorf("%v: got %+v, want %+v", c.tickets, got, c.want)
		}
	}
}
