package rules

import (
	_ "embed"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/tickhall/tickhall/internal/testkit/testmem"
)

//go:embed testdata/queues-v1.yaml
var everything string

func TestEveryKeyOfAVersion1FileIsRead(t *testing.T) {
	ranked := Queue{
		Name: "ranked", Shape: Shape{2, 5}, Smallest: Shape{2, 3}, SmallerAfter: time.Minute,
		Skill: &Widening{100, 10, 400}, Ping: &Widening{60, 2.5, 150}, DefaultSkill: 1200,
		Attributes: map[string][]string{"mode": {"flag", "hill"}, "map": nil}, Accept: 15 * time.Second, Timeout: 5 * time.Minute,
		Settings: map[string]string{"rounds": "3", "turrets": "off"}, Private: true, PrivateSettings: map[string][]string{"rounds": nil},
	}
	casual := ranked
	casual.Name, casual.Accept = "casual", 0
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(everything)
	for _, file := range []string{everything, "\uFEFF" + strings.ReplaceAll(everything, "\n", "\r\n\r\n"), "# Title\n---\n" + everything + "---\n", utf16} {
		got, err := Parse([]byte(file))
		if err != nil || !reflect.DeepEqual(got, Queues{"ranked": &ranked, "casual": &casual}) {
			t.Errorf("got %+v, %v", got["ranked"], err)
		}
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"team_size: 5", "teamsize: 5", `line 5: unknown key "teamsize" in ranked; did you mean "team_size"?`},
		{"max_window", "Max_Window", `line 7: unknown key "Max_Window" in skill; did you mean "max_window"?`},
		{"queues:", "queue:", `line 2: unknown key "queue" in the file; did you mean "queues"?`},
		{"    teams: 2\n", "", `line 3: ranked lacks "teams"`},
		{"teams: 2", "teams: two", `line 4: teams must be a whole number from 1 to 1000, not "two"`},
		{"teams: 2", "teams: 201", "line 3: ranked has 1005 players a match"},
		{"team_size: 3", "team_size: 6", "line 6: smaller must give"},
		{"max_window: 400", "max_window: 50", "line 7: skill has a max_window under its window"},
		{"window: 100", "window: .nan", "line 7: window must be a number"},
		{"timeout: 5m", "timeout: soon", "line 11: timeout must be a time"},
		{"private: true", "private: false", "line 3: ranked has private_settings but allows no private matches"},
		{"casual:", "ranked:", `line 16: "ranked" is on line 3 too`},
		{"casual:", "a/b:", `line 16: queue name "a/b" is not valid`},
		{"    accept: 15", "\taccept: 15", "line 10 is indented with a tab"},
		{"teams: 2", "teams:\u00a02", "line 4 has a no-break space"},
		{"version", "```yaml\nversion", "line 1 is a Markdown fence"},
		{"version", "Our queues\nversion", "line 1 has no colon"},
		{"window: 100", "window: 100,5", "line 7: a comma cuts 5 off a number in skill"},
		{"turrets: off", "map: caf\xe9", "line 12: invalid"},
		{"*ranked", "*rankd", "line 17: unknown anchor"},
		{"version: 1", "ladders: {}\nversion: 2", "line 2: version is 2, and this build reads version 1"},
		{"version: 1", "version: one", "line 1: version is that of the file's format"},
		{"rounds: 3", "gravity: 9,8", "line 12: 8 is a setting with no value"},
		{"{mode: [flag, hill], map: }", "\n      mode: flag, hill", "line 10: mode must be a list"},
		{"rounds: 3", "null: 3", "line 12: a key is missing"},
		{"*ranked", "[3]", "line 16: casual cannot be read"},
		{everything, "", "empty"},
	} {
		if _, err := Parse([]byte(strings.Replace(everything, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everything))
	f.Add([]byte("queues: {a: &a {teams: 1, team_size: 1, attributes: &b [x, y]}, b: {<<: [*a, *a], private: yes, private_settings: *b}}"))
	f.Fuzz(func(t *testing.T, file []byte) {
		var queues Queues
		var err error
		// Aliases can stand for maxNodes in a few lines, and an error is placed by parsing again.
		testmem.Within(t, 1000*maxNodes+10_000*len(file), func() { queues, err = Parse(file) })
		if err != nil && !strings.HasPrefix(err.Error(), "line ") && !strings.HasPrefix(err.Error(), "the queue file is") || err == nil && len(queues) == 0 {
			t.Errorf("got no queue and no line: %v", err)
		}
		for name, q := range queues {
			sized := q.Players() <= MaxPlayers && q.Smallest.Players() >= 1 && q.Smallest.Teams <= q.Teams && q.Smallest.TeamSize <= q.TeamSize
			widens := q.Skill.At(0) <= q.Skill.At(time.Hour) && q.Ping.At(0) <= q.Ping.At(time.Hour)
			if !sized || !widens || min(q.Accept, q.Timeout, q.SmallerAfter) < 0 || q.Name != name || len(name) > 32 {
				t.Errorf("accepted %+v", q)
			}
		}
	})
}
