// Package rating estimates players' skill from the results of their matches. It is a pure function of them.
//
// A rating is a normal belief about a skill. In a match each player performs at their skill plus noise, a team performs
// at the mean of its players, and the better performance wins, by the Bradley-Terry model. The update is that of Weng
// and Lin, "A Bayesian Approximation Method for Online Ranking" (2011): the first two derivatives of the result's log
// likelihood move the mean and shrink the variance.
package rating

import "math"

// The scale is Elo's, and the three defaults are those of Glicko-2, so players and designers know what a figure means.
const (
	startMean      = 1500
	startDeviation = 350
	// drift is the deviation of a skill's change from one match to the next: a volatility of 0.06. It keeps a settled
	// player's even match worth about ten points, whatever the size of the teams.
	drift = 0.06 * scale
	// scale makes a lead of 400 points odds of ten to one, between two players whose skill is known.
	scale = 400 / math.Ln10

	// seasonDeviation is the least with which a player starts a new season. An early match is then worth about five later ones.
	seasonDeviation = 150
)

const (
	// noise is the variance of one player's performance: half that of a logistic distribution of this scale.
	noise = math.Pi * math.Pi / 6 * scale * scale
	// blur is how far the variance of a skill widens the logistic curve that it is averaged over.
	blur = 3 / (math.Pi * math.Pi)
)

// Rating is what is known of a player's skill.
type Rating struct{ Mean, Deviation float64 }

// New returns the rating of a player who has no result.
func New() Rating { return Rating{startMean, startDeviation} }

// Points is the figure that a player is shown, and ranked by.
func (r Rating) Points() int { return int(math.Round(r.Mean)) }

// NextSeason returns the rating with which the player starts another season.
func (r Rating) NextSeason() Rating { return Rating{r.Mean, max(r.Deviation, seasonDeviation)} }

// variance is that of the skill in the next match. It never exceeds a new player's.
func (r Rating) variance() float64 {
	return min(r.Deviation*r.Deviation+drift*drift, startDeviation*startDeviation)
}

// Player is a member of a team.
type Player struct {
	Rating
	// Forfeits makes the player lose to every other team, whatever their own team did.
	Forfeits bool
}

// Team is one side of a match, of at least one player. In a free-for-all each player is a team.
type Team struct {
	Players []Player
	// Rank is lower for a better team. Teams of equal rank have drawn.
	Rank int
}

// strength is the belief about a team's performance.
type strength struct {
	mean float64
	// skill and noise are the two parts of its variance.
	skill, noise float64
}

func (t Team) strength() strength {
	n := float64(len(t.Players))
	s := strength{noise: noise / n}
	for _, p := range t.Players {
		s.mean += p.Mean / n
		s.skill += p.variance() / (n * n)
	}
	return s
}

// against returns the chance of beating another team, and the lead that would multiply the odds by e.
func (s strength) against(other strength) (chance, width float64) {
	width = math.Sqrt(blur * (s.skill + s.noise + other.skill + other.noise))
	return 1 / (1 + math.Exp((other.mean-s.mean)/width)), width
}

// Chance returns the probability that a beats b, if one of them wins.
func Chance(a, b Team) float64 {
	chance, _ := a.strength().against(b.strength())
	return chance
}

// Rate returns the ratings after a match of two teams or more, by team and player.
func Rate(teams []Team) [][]Rating {
	strengths := make([]strength, len(teams))
	for i, team := range teams {
		strengths[i] = team.strength()
	}
	after := make([][]Rating, len(teams))
	for i, team := range teams {
		e := weigh(teams, strengths, i)
		share := 1 / float64(len(team.Players))
		for _, p := range team.Players {
			slope := e.slope
			if p.Forfeits {
				slope = e.slopeOfLoss
			}
			variance := p.variance()
			after[i] = append(after[i], Rating{
				Mean:      p.Mean + variance*share*slope,
				Deviation: math.Sqrt(variance * (1 - variance*share*share*e.information)),
			})
		}
	}
	return after
}

// evidence is what a match says of one team's mean: the slope of the log likelihood, the slope had the team come last,
// and the curvature.
type evidence struct{ slope, slopeOfLoss, information float64 }

// weigh compares a team with each of the others.
func weigh(teams []Team, strengths []strength, own int) evidence {
	var e evidence
	for other := range teams {
		if other == own {
			continue
		}
		chance, width := strengths[own].against(strengths[other])
		e.slope += (score(teams[own].Rank, teams[other].Rank) - chance) / width
		e.slopeOfLoss -= chance / width
		e.information += chance * (1 - chance) / (width * width)
	}
	// The comparisons share one performance, so they are not independent: a place among n equal teams has (n+1)/3 times
	// the variance of n-1 coin tosses. Nor can they tell more than that performance would, if it were seen exactly.
	weight := 3 / float64(len(teams)+1)
	weight = min(weight, 1/(e.information*(strengths[own].skill+strengths[own].noise)))
	return evidence{e.slope * weight, e.slopeOfLoss * weight, e.information * weight}
}

func score(rank, otherRank int) float64 {
	switch {
	case rank < otherRank:
		return 1
	case rank > otherRank:
		return 0
	}
	return 0.5
}
