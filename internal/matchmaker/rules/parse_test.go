package rules

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

const everything = `version: 1
queues:
  ranked: &ranked
    teams: 2
    team_size: 5
    smaller: {after: 1m, team_size: 3}
    skill: {window: 100, widen_per_second: 10, max_window: 400, default: 1200}
    ping: {limit: 60, widen_per_second: 2.5, max_limit: 150}
    attributes: {mode: [flag, hill], map: }
    accept: 15
    timeout: 5m
    settings: {rounds: 3, turrets: off}
    private: true
    private_settings: [rounds]
    recovery: false
  casual:
    <<: *ranked
    accept: 0s
`

func TestEveryKeyIsRead(t *testing.T) {
	ranked := Queue{
		Name: "ranked", Shape: Shape{2, 5}, Smallest: Shape{2, 3}, SmallerAfter: time.Minute,
		Skill: &Widening{100, 10, 400}, Ping: &Widening{60, 2.5, 150}, DefaultSkill: 1200,
		Attributes: map[string][]string{"mode": {"flag", "hill"}, "map": nil}, Accept: 15 * time.Second, Timeout: 5 * time.Minute,
		Settings: map[string]string{"rounds": "3", "turrets": "off"}, Private: true, PrivateSettings: map[string][]string{"rounds": nil},
	}
	casual := ranked
	casual.Name, casual.Accept = "casual", 0
	for _, file := range []string{everything, "\uFEFF" + strings.ReplaceAll(everything, "\n", "\r\n\r\n"), "# Title\n---\n" + everything + "---\n"} {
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
		{"teams: 2", "teams: two", `line 4: teams must be a whole number from 1 to 100, not "two"`},
		{"teams: 2", "teams: 21", "line 3: ranked has 105 players a match"},
		{"team_size: 3", "team_size: 6", "line 6: smaller must give"},
		{"max_window: 400", "max_window: 50", "line 7: skill has a max_window under its window"},
		{"window: 100", "window: .nan", "line 7: window must be a number"},
		{"timeout: 5m", "timeout: soon", "line 11: timeout must be a time"},
		{"private: true", "private: false", "line 3: ranked has private_settings but allows no private matches"},
		{"casual:", "ranked:", "line 16: "},
		{"casual:", "a/b:", `line 16: queue name "a/b" is not valid`},
		{"    accept: 15", "\taccept: 15", "indented with spaces"},
		{"turrets: off", "map: caf\xe9", "line 12: invalid"},
		{"*ranked", "*rankd", "line 17: unknown anchor"},
		{"version: 1", "version: 2", "line 1: version must be"},
		{everything, "", "empty"},
	} {
		if _, err := Parse([]byte(strings.Replace(everything, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everything))
	f.Fuzz(func(t *testing.T, file []byte) {
		queues, _ := Parse(file)
		for _, q := range queues {
			if q.Players() > MaxPlayers || q.Smallest.Players() < 1 || q.Smallest.Players() > q.Players() {
				t.Errorf("accepted %+v", q)
			}
		}
	})
}
