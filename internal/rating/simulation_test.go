package rating

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// league is simulated players, whose true skills are known. They differ from what the rating assumes, as real ones
// would: their skills spread less than a new rating does and drift less, and their luck is normal and not logistic.
type league struct {
	random  *rand.Rand
	skills  []float64
	ratings []Rating
	// Of the first two teams of each match: how often the favourite by rating won, how often the truly better one did,
	// and the sum of the chances that the favourite was given.
	matches, right, rightByTruth, promised float64
}

func newLeague(players int) *league {
	l := &league{random: rand.New(rand.NewPCG(1, 2))}
	for range players {
		l.skills = append(l.skills, 1500+250*l.random.NormFloat64())
		l.ratings = append(l.ratings, New())
	}
	return l
}

// round gives every player one match, against random others.
func (l *league) round(teams, size int) {
	for players := range slices.Chunk(l.random.Perm(len(l.skills)), teams*size) {
		l.play(slices.Collect(slices.Chunk(players, size)))
	}
	for i := range l.skills {
		l.skills[i] += 5 * l.random.NormFloat64()
	}
}

func (l *league) play(sides [][]int) {
	teams := make([]Team, len(sides))
	skills, performances := make([]float64, len(sides)), make([]float64, len(sides))
	for i, side := range sides {
		for _, player := range side {
			teams[i].Players = append(teams[i].Players, Player{Rating: l.ratings[player]})
			skills[i] += l.skills[player]
			performances[i] += l.skills[player] + 200*l.random.NormFloat64()
		}
	}
	for i := range teams {
		teams[i].Rank = -int(performances[i] * 1000)
	}
	chance, outcome := Chance(teams[0], teams[1]), cmp.Compare(performances[0], performances[1])
	l.matches++
	l.promised += max(chance, 1-chance)
	if cmp.Compare(chance, 0.5) == outcome {
		l.right++
	}
	if cmp.Compare(skills[0], skills[1]) == outcome {
		l.rightByTruth++
	}
	for i, ratings := range Rate(teams) {
		for j, r := range ratings {
			l.ratings[sides[i][j]] = r
		}
	}
}

// errors returns the root mean square of the ratings' errors, and the share of them that are within two deviations.
func (l *league) errors() (rms, covered float64) {
	n := float64(len(l.skills))
	for i, r := range l.ratings {
		miss := math.Abs(r.Mean - l.skills[i])
		rms += miss * miss / n
		if miss < 2*r.Deviation {
			covered += 1 / n
		}
	}
	return math.Sqrt(rms), covered
}

// With -v, this prints the table in docs/backend/ratings.md.
func TestTheDefaultsFindTheSkillOfSimulatedPlayers(t *testing.T) {
	for _, shape := range []struct {
		teams, size int
		maxError    float64
	}{{2, 1, 75}, {2, 5, 135}, {10, 1, 55}, {25, 4, 80}} {
		t.Run(fmt.Sprintf("%d teams of %d", shape.teams, shape.size), func(t *testing.T) {
			l := newLeague(1000)
			for range 50 {
				l.round(shape.teams, shape.size)
			}
			l.matches, l.right, l.rightByTruth, l.promised = 0, 0, 0, 0
			for range 50 {
				l.round(shape.teams, shape.size)
			}
			rms, covered := l.errors()
			accuracy, best, promised := l.right/l.matches, l.rightByTruth/l.matches, l.promised/l.matches
			t.Logf("accuracy %.3f, promised %.3f, by true skill %.3f; error %.0f, %.3f within two deviations", accuracy, promised, best, rms, covered)
			if accuracy < best-0.05 || math.Abs(promised-accuracy) > 0.04 || rms > shape.maxError || covered < 0.9 {
				t.Error("the ratings are too far from the truth, or too sure of themselves")
			}
		})
	}
}
