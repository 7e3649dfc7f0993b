package rules

import (
	"reflect"
	"strings"
	"testing"
)

func parseRating(text string) (*Rating, error) {
	queues, err := Parse([]byte("queues:\n  duel: {teams: 2, team_size: 1, rating: " + text + "}"))
	if err != nil {
		return nil, err
	}
	return queues["duel"].Rating, nil
}

func TestAQueueOptsInToRatings(t *testing.T) {
	for text, want := range map[string]*Rating{
		"false": nil, "true": {"1", 1}, "{}": {"1", 1}, "{season: 2027.10}": {"2027.10", 1}, "{season: 2027-01-01, placement: 1000}": {"2027-01-01", 1000},
	} {
		if got, err := parseRating(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v (%v)", text, got, err)
		}
	}
}

func TestLimitsOfAQueuesRating(t *testing.T) {
	for text, words := range map[string]string{
		"elo": "must be true, false", "{seson: a}": `did you mean "season"`, "{season: a b}": "season", "{season: }": "season",
		"{placement: 0}": "from 1 to 1000", "{placement: 1001}": "from 1 to 1000",
	} {
		if _, err := parseRating(text); err == nil || !strings.Contains(err.Error(), words) || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%s gives %v", text, err)
		}
	}
	if _, err := Parse([]byte("queues: {coop: {teams: 1, team_size: 4, rating: true}}")); err == nil || !strings.Contains(err.Error(), "one team") {
		t.Errorf("a rated queue of one team gives %v", err)
	}
}
