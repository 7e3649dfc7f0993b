package simulate

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/tickhall/tickhall/internal/matchmaker"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	sample = string(must(os.ReadFile("testdata/tickets.csv")))
	ranked = must(Config{QueuesFile: "testdata/queues.yaml"}.queue())
)

func queue(yaml string) *rules.Queue {
	return must(Config{Queues: []byte("queues: {q: " + yaml + "}")}.queue())
}

func simulated(q *rules.Queue, csv string) *Report {
	return run(q, must(readTickets(strings.NewReader(csv), q)))
}

func TestMatchesFormWhenTheRulesFirstAllowThem(t *testing.T) {
	r := must(Run(Config{QueuesFile: "testdata/queues.yaml", Queue: "ranked", TicketsFile: "testdata/tickets.csv"}))
	want := []Match{
		{At: 2.3, Teams: [][]string{{"ann", "bob"}, {"cy", "Zoë"}}, Region: "eu", Spread: 70, TeamDifference: 4.75},
		// eve came at 3 s, and her window takes 15 s to grow from 100 to 250.
		{At: 18, Teams: [][]string{{"eve", "gus"}, {"hal", "fay"}}, Region: "us", Spread: 250},
	}
	for _, m := range slices.Concat(r.Matches, want) {
		for _, team := range m.Teams {
			slices.Sort(team)
		}
	}
	if !reflect.DeepEqual(r.Matches, want) || !slices.Equal(r.Unmatched, []string{"ida"}) || r.Waits.Max != 15 {
		t.Errorf("got %+v", r)
	}
	for _, words := range []string{"8 of 9 players in 2 matches", "ida", "max 15.0", "█"} {
		if !strings.Contains(r.String(), words) {
			t.Errorf("%q is not in:\n%s", words, r)
		}
	}
}

func TestNoTicketsGiveEmptyLists(t *testing.T) {
	encoded := string(must(json.Marshal(simulated(queue("{teams: 2, team_size: 1}"), "player,arrival\n"))))
	if !strings.Contains(encoded, `"matches":[],"unmatched":[],"pass_ms_max":`) {
		t.Error(encoded)
	}
}

func TestAnyLengthOfIdleTimeIsSkipped(t *testing.T) {
	q := queue("{teams: 2, team_size: 1, skill: {window: 0, widen_per_second: 0.001}}")
	r := simulated(q, "player,arrival,skill\na,1700000000,0\nb,1700000000,5000\n")
	if len(r.Matches) != 1 || r.Matches[0].At != 1705000000 {
		t.Errorf("got %+v", r.Matches)
	}
}

func TestSkippingGivesWhatEveryPassWould(t *testing.T) {
	q := queue("{teams: 2, team_size: 2, timeout: 20s, smaller: {after: 9s, team_size: 1}, skill: {window: 10, widen_per_second: 7}}")
	rapid.Check(t, func(t *rapid.T) {
		csv := "player,arrival,skill\n"
		for i := range rapid.IntRange(0, 14).Draw(t, "players") {
			csv += fmt.Sprintf("p%d,%.2f,%d\n", i, float64(rapid.IntRange(0, 4000).Draw(t, "at"))/100, rapid.IntRange(0, 500).Draw(t, "skill"))
		}
		in := must(readTickets(strings.NewReader(csv), q))
		slices.SortStableFunc(in.tickets, func(a, b *ticket) int { return int(a.arrival - b.arrival) })
		s := &simulation{q: q, room: matchmaker.Room{{}: {"default": 100}}, report: newReport(q, in)}
		for now := time.Duration(0); now <= time.Minute; now += matchmaker.Interval {
			s.waiting = slices.DeleteFunc(slices.Clone(in.tickets), func(t *ticket) bool { return t.matched || t.arrival > now || s.expiry(t) <= now })
			for _, m := range s.pass(now) {
				s.report.add(now, m, s.waiting)
			}
		}
		if got := simulated(q, csv).Matches; !reflect.DeepEqual(got, s.report.Matches) {
			t.Fatalf("skipping gave %v, and every pass %v", got, s.report.Matches)
		}
	})
}

func TestFilesAsSpreadsheetsSaveThemReadTheSame(t *testing.T) {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	want := simulated(ranked, sample)
	for name, csv := range map[string]string{
		"BOM and CRLF":          "\uFEFF" + replace("\n", "\r\n"),
		"CR":                    replace("\n", "\r"),
		"UTF-16 with tabs":      must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace(",", "\t"))),
		"semicolons and commas": "sep=;\n" + replace(",", ";", ".", ",", "1500", "1.500"),
		"thousands":             replace("1500", `"1,500"`, "1540.5", `"1,540.5"`),
		"title and blank rows":  "Tickets of Friday,,,\n,,,\n\n" + replace("\n", ",,\n,,,,\n"),
		"case and spaces":       replace("player,arrival", "Player , ARRIVAL", "ping_eu", "Ping EU", ",red,", ", red ,"),
	} {
		if got := simulated(ranked, csv); !reflect.DeepEqual(got.Matches, want.Matches) || got.Players != want.Players {
			t.Errorf("%s: got %v", name, got.Matches)
		}
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"skill", "skil", `line 1: unknown column "skil"; did you mean "skill"?`},
		{"party", "prty", `did you mean "party"?`},
		{"attr_mode", "comment", `line 1: there is no column "attr_mode"`},
		{"ping_us", "ping_eu", "line 1: column \"ping_eu\" is there twice"},
		{"player,arrival,skill,party,", "", "no header"},
		{"1490", "high", `line 4: skill "high" is not a number`},
		{"1490", "NaN", `line 4: skill "NaN" is not a number`},
		{"1490", "", `line 4: skill "" is empty`},
		{"cy,0.5", "cy,-1", `line 4: arrival "-1" is out of range`},
		{"cy,", ",", "line 4: the player has no name"},
		{sample, sample + "Sum,,9000\n", `line 11: "Sum" is a row of totals`},
		{"cy,", "ann,", `line 4: player "ann" is on line 2 too`},
		{"cy,0.5", "cy,0,5", "line 4: the row has 8 cells"},
		{"cy,", `"cy,`, "line 4: a quote is out of place"},
		{"Zoë", "Zo\xeb", "line 5: \"Zo\\xeb\" is not UTF-8"},
		{"100,flag", "100,hill", `line 3: party "red" has other attributes on line 2`},
		{sample, "player,arrival,skill,attr_mode\na,0,\"1,500\",x", "line 2: skill \"1,500\" could be thousands or a fraction"},
	} {
		_, err := readTickets(strings.NewReader(strings.Replace(sample, c.old, c.new, 1)), ranked)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestWhatIsLeftOutIsNoted(t *testing.T) {
	r := simulated(queue("{teams: 2, team_size: 1}"), "player,arrival,party,country\na,0,x,fr\nb,0,x,fr\n")
	if len(r.Unmatched) != 2 || len(r.Notes) != 2 || !strings.Contains(r.Notes[0], "country") || !strings.Contains(r.Notes[1], "line 3") {
		t.Errorf("got %+v", r)
	}
	notes := simulated(ranked, sample+"Total,9,9000,,,,Hill\n").Notes
	if len(notes) != 2 || !strings.Contains(notes[0], `line 11: mode "Hill" never meets "hill"`) || !strings.Contains(notes[1], "counts as a player") {
		t.Errorf("got %q", notes)
	}
}

func FuzzTickets(f *testing.F) {
	f.Add(sample)
	f.Add("sep=;\nplayer;arrival;skill;attr_mode\na;1,5;1.500,25;x")
	f.Fuzz(func(t *testing.T, csv string) {
		var in *input
		var err error
		testmem.Within(t, 2<<20+2000*len(csv), func() { in, err = readTickets(strings.NewReader(csv), ranked) })
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") && !strings.Contains(err.Error(), "not a text file") {
				t.Errorf("the error has no line: %v", err)
			}
			return
		}
		r := run(ranked, in)
		names := slices.Clone(r.Unmatched)
		for _, m := range r.Matches {
			names = append(names, slices.Concat(m.Teams...)...)
			if len(m.Teams[0]) != 2 || len(m.Teams[1]) != 2 || m.Spread > ranked.Skill.Max {
				t.Errorf("a match breaks the rules: %+v", m)
			}
		}
		slices.Sort(names)
		if _, err := json.Marshal(r); err != nil || len(names) != r.Players || len(slices.Compact(names)) != r.Players || r.String() == "" {
			t.Errorf("players are lost or doubled: %+v (%v)", r, err)
		}
	})
}
