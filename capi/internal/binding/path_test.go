package binding

import (
	"encoding/json"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
)

func TestPairsBecomeACallsArguments(t *testing.T) {
	m := model.Of(testgame.Game)
	args, err := arguments(m, "host", [][2]string{
		{"displayName", "7"}, {"settings.a.b", `"`}, {"advertise", "a:1"}, {"advertise", "b:2"}, {"players", "3"}, {"keepEmpty", "true"}, {"teams", "two"},
	})
	must(t, err)
	const want = `{"advertise":["a:1","b:2"],"displayName":"7","keepEmpty":true,"players":3,"settings":{"a.b":"\""},"teams":"two"}`
	if got, _ := json.Marshal(args); string(got) != want {
		t.Errorf("got %s", got)
	}
	for _, path := range []string{"", "queu", "queue.name", "attributes", "connection.speed"} {
		if _, err := arguments(m, "play", [][2]string{{path, "1"}}); StatusOf(err) != Invalid {
			t.Errorf("%q gave %v", path, err)
		}
	}
}

func TestAPathLeadsToAPartOfAValue(t *testing.T) {
	value := []byte(`{"members": [{"name": "Zo\u00eb"}, {}], "byRegion": {"eu.west": 12}, "on": true}`)
	for path, want := range map[string]string{
		"members.0.name": "Zoë", "members.count": "2", "members.1": "{}", "byRegion.eu.west": "12", "on": "true",
		"members.2.name": "", "members.-1": "", "on.off": "", "nothing.at.all": "",
	} {
		if got := ValueAt(value, path); got != want {
			t.Errorf("%s is %q; want %q", path, got, want)
		}
	}
}
