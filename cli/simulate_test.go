package cli

import (
	"encoding/json"
	"testing"
)

func TestSimulatePrintsMatchesOrTheLineOfAMistake(t *testing.T) {
	t.Parallel()
	const data = "../internal/matchmaker/simulate/testdata/"
	c := start(t, "simulate --queues "+data+"queues.yaml --queue ranked "+data+"tickets.csv --json")
	c.succeeds()
	var got struct {
		Matches []struct {
			At    float64
			Teams [][]string
		}
		Unmatched []string
	}
	err := json.Unmarshal([]byte(c.stdout.String()), &got)
	if err != nil || len(got.Matches) != 2 || got.Matches[0].At != 2.3 || len(got.Matches[0].Teams) != 2 || len(got.Unmatched) != 1 {
		t.Errorf("got %s (%v)", &c.stdout, err)
	}

	start(t, "simulate "+data+"tickets.csv").shows(`Queue default: 6 of 9 players in 3 matches`)
	start(t, "simulate --queue breif "+data+"tickets.csv").fails(1, `did you mean "brief"?`)
	start(t, "simulate "+data+"queues.yaml").fails(1, "queues.yaml: line 1", "no header")
}
