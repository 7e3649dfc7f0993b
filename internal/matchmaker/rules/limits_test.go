package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testmem"
)

// entries joins n items, each with its number in it.
func entries(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func queueWith(keys string) string { return "queues: {q: {teams: 1, team_size: 1, " + keys + "}}" }

func TestLimitsOfAQueueFile(t *testing.T) {
	for _, c := range []struct {
		limit int
		file  func(n int) string
		words string
	}{
		{maxFileBytes, func(n int) string { return fmt.Sprintf("%-*s", n, queueWith("")) }, "keep it to 256 KiB"},
		{maxQueues, func(n int) string { return "queues: {" + entries(n, "q%d: {teams: 1, team_size: 1}") + "}" }, "the limit is 256"},
		{maxQueues, func(n int) string {
			return "queues: {q: &q {teams: 1, team_size: 1}, <<: {" + entries(n-1, "q%d: *q") + "}}"
		}, "one queue too many"},
		{MaxPlayers, func(n int) string { return fmt.Sprintf("queues: {q: {teams: %d, team_size: 1}}", n) }, "from 1 to 100"},
		{32, func(n int) string { return queueWith("attributes: " + strings.Repeat("a", n)) }, "1 to 32 letters"},
		{maxChoices, func(n int) string { return queueWith("attributes: [" + entries(n, "a%d") + "]") }, "the limit is 16"},
		{maxValues, func(n int) string { return queueWith("attributes: {a: [" + entries(n, "%d") + "]}") }, "too many values"},
		{MaxValueBytes, func(n int) string { return queueWith("attributes: {a: " + strings.Repeat("v", n) + "}") }, "64 bytes each"},
		{maxEntries, func(n int) string { return queueWith("settings: {" + entries(n, "s%d: x") + "}") }, "one entry too many"},
		{maxSettingsBytes, func(n int) string { return queueWith("settings: {s: " + strings.Repeat("x", n-1) + "}") }, "16384 bytes"},
		{MaxRoles, func(n int) string {
			return fmt.Sprintf("queues: {q: {teams: 1, team_size: %d, roles: {%s}}}", n, entries(n, "r%d: 1"))
		}, "too many roles; the limit is 8"},
		{maxPlacement, func(n int) string {
			return fmt.Sprintf("queues: {q: {teams: 2, team_size: 1, rating: {placement: %d}}}", n)
		}, "placement must be a whole number from 1 to 1000"},
		{24, func(n int) string { return queueWith(fmt.Sprintf("timeout: %dh", n)) }, "up to 24h"},
		// Beside its list, this file has 11 nodes.
		{maxNodes, func(n int) string { return queueWith("attributes: [" + strings.Repeat("a,", n-11) + "]") }, "over 50000 keys and values"},
	} {
		if _, err := Parse([]byte(c.file(c.limit))); err != nil {
			t.Errorf("%s: at the limit: %v", c.words, err)
		}
		if _, err := Parse([]byte(c.file(c.limit + 1))); err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("past the limit: got %v, want %s", err, c.words)
		}
	}
}

func TestLimitOnWhatAShortFileCanCost(t *testing.T) {
	bomb := "queues:\n  q0: &q0 {teams: 1, team_size: 1}\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("  q%d: &q%[1]d {<<: [*q%d, *q%[2]d, *q%[2]d]}\n", i, i-1)
	}
	for file, words := range map[string]string{
		bomb:                      "aliases are expanded",
		"queues: &q {a: {b: *q}}": "inside its own anchor",
		"queues: {" + strings.Repeat("a,", 5000) + "}": "on line 1 too",
		"queues: " + strings.Repeat("[", 20_000):       "line 1",
	} {
		testmem.Within(t, 32<<20, func() {
			if _, err := Parse([]byte(file)); err == nil || !strings.Contains(err.Error(), words) || len(err.Error()) > 300 {
				t.Errorf("got %.300v, want %s", err, words)
			}
		})
	}
}
