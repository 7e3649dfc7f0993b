// Package backtest tries the rating on past results: it predicts each match, and then rates it.
package backtest

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/rating"
)

// shown is how many of the best players a report has.
const shown = 10

// Report says how well the ratings predicted the results.
type Report struct {
	Matches int `json:"matches"`
	Draws   int `json:"draws"`
	Players int `json:"players"`
	// Judged counts the later half of the matches that have a winner. The earlier half is for the ratings to settle.
	Judged int `json:"judged"`
	// Accuracy is the share of those that the favourite won. An even prediction counts as half right.
	Accuracy float64 `json:"accuracy"`
	// LogLoss is the mean, over the same matches, of the negative natural logarithm of the winner's chance.
	LogLoss float64 `json:"log_loss"`
	// Top has the best players at the end.
	Top []Standing `json:"top"`
	// Notes point out what is legal in the file, but may not be meant.
	Notes []string `json:"notes,omitempty"`
}

// Standing is a player's last rating.
type Standing struct {
	Player    string  `json:"player"`
	Rating    int     `json:"rating"`
	Deviation float64 `json:"deviation"`
}

// Run reads a CSV of results, and rates them in the order of their dates.
func Run(file io.Reader) (*Report, error) {
	matches, notes, err := readMatches(file)
	if err != nil {
		return nil, err
	}
	ratings := map[string]rating.Rating{}
	var winnersChances []float64
	for _, m := range matches {
		teams := m.teams(ratings)
		if m.scores[0] > m.scores[1] {
			winnersChances = append(winnersChances, rating.Chance(teams[0], teams[1]))
		} else if m.scores[1] > m.scores[0] {
			winnersChances = append(winnersChances, rating.Chance(teams[1], teams[0]))
		}
		for side, after := range rating.Rate(teams) {
			for i, name := range m.players[side] {
				ratings[name] = after[i]
			}
		}
	}
	if len(winnersChances) == 0 {
		return nil, fmt.Errorf("none of the file's %d matches has a winner, so there is nothing to predict; add more results", len(matches))
	}
	r := &Report{Matches: len(matches), Draws: len(matches) - len(winnersChances), Players: len(ratings), Top: top(ratings), Notes: notes}
	r.judge(winnersChances[len(winnersChances)/2:])
	return r, nil
}

func (m *match) teams(ratings map[string]rating.Rating) []rating.Team {
	teams := make([]rating.Team, 2)
	for side, names := range m.players {
		teams[side].Rank = cmp.Compare(m.scores[1-side], m.scores[side])
		for _, name := range names {
			teams[side].Players = append(teams[side].Players, rating.Player{Rating: cmp.Or(ratings[name], rating.New())})
		}
	}
	return teams
}

func (r *Report) judge(winnersChances []float64) {
	// A mean of equal ratings may differ from another in its last bit, and that is no prediction.
	const even = 1e-9
	for _, chance := range winnersChances {
		if math.Abs(chance-0.5) < even {
			r.Accuracy += 0.5
		} else if chance > 0.5 {
			r.Accuracy++
		}
		r.LogLoss -= math.Log(chance)
	}
	r.Judged = len(winnersChances)
	r.Accuracy /= float64(r.Judged)
	r.LogLoss /= float64(r.Judged)
}

func top(ratings map[string]rating.Rating) (best []Standing) {
	names := slices.SortedFunc(maps.Keys(ratings), func(a, b string) int {
		return cmp.Or(cmp.Compare(ratings[b].Mean, ratings[a].Mean), strings.Compare(a, b))
	})
	for _, name := range names[:min(len(names), shown)] {
		best = append(best, Standing{name, ratings[name].Points(), math.Round(ratings[name].Deviation)})
	}
	return best
}
