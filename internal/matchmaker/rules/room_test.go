package rules

import (
	"strings"
	"testing"
	"time"
)

func TestRoomsAndSpectatorsAreReadOrRefusedWithTheRemedy(t *testing.T) {
	parse := func(entries string) (Queues, error) {
		return Parse([]byte("queues: {q: {teams: 1, team_size: 200, " + entries + "}}"))
	}
	queues, err := parse("room: {persistent: true, copies: 3}, spectators: {delay: 10m}")
	if err != nil {
		t.Fatal(err)
	}
	if q := queues["q"]; *q.Room != (Room{3, 10 * time.Second, 20 * time.Second}) || *q.Spectators != (Spectators{16, 10 * time.Minute}) {
		t.Errorf("got %+v and %+v", q.Room, q.Spectators)
	}
	for entries, want := range map[string]string{
		"room: hub":              "such as {persistent: true}",
		"room: {save_every: 5s}": `add "persistent: true"`,
		"room: {persistent: true, save_every: 999ms}": "under 1s",
		"room: true, skill: {window: 1}":              "seat whoever comes",
		"spectators: {delay: 601s}":                   "keep it to 10m",
		"spectators: {limit: 1001}":                   "1000",
		"accept: 10s":                                 "remove accept",
	} {
		if _, err := parse(entries); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", entries, err, want)
		}
	}
}
