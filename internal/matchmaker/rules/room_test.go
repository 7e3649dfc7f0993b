package rules

import (
	"fmt"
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

func TestLimitsOfRoomsAndSpectators(t *testing.T) {
	for entries, sizes := range map[string]struct{ at, past string }{
		"team_size: 2, room: {copies: %s}":                       {"100000", "100001"},
		"team_size: 2, room: {persistent: true, save_every: %s}": {"1s", "999ms"},
		"team_size: 2, spectators: {limit: %s}":                  {"1000", "1001"},
		"team_size: 2, spectators: {delay: %s}":                  {"600s", "601s"},
		"team_size: %s, accept: 10s":                             {"100", "101"},
	} {
		_, at := Parse(fmt.Appendf(nil, "queues: {q: {teams: 1, "+entries+"}}", sizes.at))
		_, past := Parse(fmt.Appendf(nil, "queues: {q: {teams: 1, "+entries+"}}", sizes.past))
		if at != nil || past == nil {
			t.Errorf("%s: at the limit %v, and past it %v", entries, at, past)
		}
	}
}
