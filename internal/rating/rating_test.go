package rating

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func team(rank int, ratings ...Rating) Team {
	t := Team{Rank: rank}
	for _, r := range ratings {
		t.Players = append(t.Players, Player{Rating: r})
	}
	return t
}

func TestALeadOf400PointsIsOddsOfTenToOne(t *testing.T) {
	if got := Chance(team(0, Rating{Mean: 1900}), team(0, Rating{Mean: 1500})); math.Abs(got-10.0/11) > 0.001 {
		t.Errorf("the chance is %.4f", got)
	}
	if got := Chance(team(0, Rating{1900, 350}), team(0, New())); got < 0.75 || got > 0.85 {
		t.Errorf("between unknown players, the chance is %.4f", got)
	}
}

func TestAFirstDuelMovesBothPlayersAlike(t *testing.T) {
	// The width is sqrt(173.7² + 2 × 350² × 3/π²) = 323.5, and the step 350² / 323.5 / 2.
	after := Rate([]Team{team(1, New()), team(2, New())})
	winner, loser := after[0][0], after[1][0]
	if winner.Points() != 1689 || loser.Points() != 1311 || math.Round(winner.Deviation) != 294 || loser.Deviation != winner.Deviation {
		t.Errorf("got %v", after)
	}
}

func TestADrawBringsRatingsTogether(t *testing.T) {
	after := Rate([]Team{team(1, Rating{1700, 80}), team(1, Rating{1400, 80})})
	if after[0][0].Mean >= 1700 || after[1][0].Mean <= 1400 {
		t.Errorf("got %v", after)
	}
}

func TestTheLeastKnownPlayerOfATeamMovesMost(t *testing.T) {
	settled := Rating{1500, 60}
	winners := Rate([]Team{team(1, New(), settled), team(2, settled, settled)})[0]
	if winners[1].Mean <= 1500 || winners[0].Mean-1500 < 10*(winners[1].Mean-1500) {
		t.Errorf("got %v", winners)
	}
}

func TestAPlayerWhoForfeitsLosesAlone(t *testing.T) {
	teams := []Team{team(1, New(), New()), team(2, New(), New())}
	whole := Rate(teams)
	teams[0].Players[1].Forfeits = true
	after := Rate(teams)
	if after[0][0] != whole[0][0] || after[0][1] != whole[1][0] || after[1][0] != whole[1][0] {
		t.Errorf("got %v, and with nobody forfeiting %v", after, whole)
	}
}

func TestAnyMatchLeavesSaneRatings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		anyRating := rapid.Custom(func(t *rapid.T) Rating {
			return Rating{rapid.Float64Range(-1e5, 1e5).Draw(t, "mean"), rapid.Float64Range(0, startDeviation).Draw(t, "deviation")}
		})
		var teams []Team
		for rank, ratings := range rapid.SliceOfN(rapid.SliceOfN(anyRating, 1, 5), 2, 100).Draw(t, "teams") {
			teams = append(teams, team(rank, ratings...))
		}
		for i, ratings := range Rate(teams) {
			for j, r := range ratings {
				gain := r.Mean - teams[i].Players[j].Mean
				wrongWay := i == 0 && gain < 0 || i == len(teams)-1 && gain > 0
				if wrongWay || !(math.Abs(gain) < 2000 && r.Deviation > 0 && r.Deviation <= startDeviation) {
					t.Fatalf("in place %d of %d, %v becomes %v", i+1, len(teams), teams[i].Players[j].Rating, r)
				}
			}
		}
	})
}
