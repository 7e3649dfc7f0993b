package ladder

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/rating"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// The rules in this file decide who a match counts for. They rest on the game's ranks alone, and not on which seats were
// given up: a player who is out in 40th place and goes has not walked out, and only the game can tell.

// unranked is the rank of a team of which the game ranked no starter.
const unranked = math.MaxInt

// seat is a player of a finished match.
type seat struct {
	*tickhallv1.PlayerResult
	displayName string
	late        bool
	// account is where the player's part is stored. It is empty if nowhere: they have been erased, or had an earlier seat.
	account string
	// change is nil unless the match counted for them.
	change *tickhallv1.RatingChange
}

// side is the starters of one team.
type side struct {
	seats []*seat
	rank  int
}

// sidesOf returns the teams to rate, or none if the match does not count. Late joiners are on no side.
func sidesOf(report *record.Report, seats []*seat) (sides []*side) {
	if report.Season == nil || report.Result.Outcome != tickhallv1.Outcome_OUTCOME_FINISHED {
		return nil
	}
	byTeam := map[uint32]*side{}
	for _, s := range seats {
		if s.late {
			continue
		}
		if byTeam[s.Team] == nil {
			byTeam[s.Team] = &side{rank: unranked}
			sides = append(sides, byTeam[s.Team])
		}
		team := byTeam[s.Team]
		team.seats = append(team.seats, s)
		if s.Rank > 0 {
			team.rank = min(team.rank, int(s.Rank))
		}
	}
	if len(sides) < 2 || !slices.ContainsFunc(sides, func(s *side) bool { return s.rank != unranked }) {
		return nil
	}
	return sides
}

// rate returns the new ratings, by side and seat. A starter with no rank forfeits.
func rate(sides []*side, ratingOf func(*seat) rating.Rating) [][]rating.Rating {
	teams := make([]rating.Team, len(sides))
	for i, side := range sides {
		teams[i].Rank = side.rank
		for _, s := range side.seats {
			teams[i].Players = append(teams[i].Players, rating.Player{Rating: ratingOf(s), Forfeits: s.Rank == 0})
		}
	}
	return rating.Rate(teams)
}

// won reports whether a side alone came first.
func (s *side) won(sides []*side) bool {
	return !slices.ContainsFunc(sides, func(other *side) bool { return other != s && other.rank <= s.rank })
}
