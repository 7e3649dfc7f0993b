package record

import tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"

// RatedSeason returns the season for which the match counts, or nil. Players who chose each other are never rated.
func (m *Match) RatedSeason() *Season {
	if m.Code != "" {
		return nil
	}
	return m.Season
}

// Report returns what the store needs of a finished match.
func (m *Match) Report() *Report {
	whole := m.Result
	r := &Report{Season: m.RatedSeason(), Result: &tickhallv1.Result{
		MatchId: m.Id, Game: m.Game, Queue: m.Queue, Outcome: whole.Outcome, CreateTime: whole.CreateTime, EndTime: whole.EndTime,
	}}
	for i, p := range whole.Players {
		r.Result.Players = append(r.Result.Players, &tickhallv1.PlayerResult{
			Player: p.Player, Account: p.Account, Team: p.Team, Rank: p.Rank, Score: p.Score,
		})
		r.Seats = append(r.Seats, &Seat{DisplayName: m.Seats[i].DisplayName, Late: m.Seats[i].Late})
	}
	return r
}
