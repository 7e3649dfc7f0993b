package ladder

import (
	"maps"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/rating"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// botPrefix starts an account that is rated, but never listed. Only the backend can give a player such an account.
const botPrefix = "bot:"

// match is a report on its way into the store.
type match struct {
	*record.Report
	seats []*seat
	sides []*side
}

func (m *match) season() Season { return Season{m.Result.Game, m.Result.Queue, m.Season.GetName()} }

// Record stores those of some finished matches that are new, and rates them in order. It returns how many were new, and
// how many of those counted for ratings. Its round trips grow with the seasons, and hardly with the matches.
func Record(tx *store.Tx, reports []*record.Report) (stored, rated int, err error) {
	matches, err := newMatches(tx, reports)
	if err != nil {
		return 0, 0, err
	}
	counting := slices.DeleteFunc(slices.Clone(matches), func(m *match) bool { return m.sides == nil })
	for rest := counting; len(rest) > 0; {
		// A season is written before the next of its queue is read, which starts from it.
		season := rest[0].season()
		var own, others []*match
		for _, m := range rest {
			if m.season() == season {
				own = append(own, m)
			} else {
				others = append(others, m)
			}
		}
		if err := rateSeason(tx, season, own); err != nil {
			return 0, 0, err
		}
		rest = others
	}
	return len(matches), len(counting), writeHistory(tx, matches)
}

func newMatches(tx *store.Tx, reports []*record.Report) (matches []*match, err error) {
	var ids, accounts []string
	for _, r := range reports {
		ids = append(ids, r.Result.MatchId)
		for _, p := range r.Result.Players {
			accounts = append(accounts, p.Account)
		}
	}
	known := map[string]bool{}
	var id string
	if err := store.EachIn(tx.Query(`SELECT id FROM past_matches WHERE id IN ...`), ids, func() { known[id] = true }, &id); err != nil {
		return nil, err
	}
	resolve, err := tx.Resolver(accounts)
	if err != nil {
		return nil, err
	}
	for _, r := range reports {
		if known[r.Result.MatchId] {
			continue
		}
		m, seated := &match{Report: r}, map[string]bool{}
		for i, p := range r.Result.Players {
			s := &seat{PlayerResult: p, displayName: r.Seats[i].DisplayName, late: r.Seats[i].Late}
			if account := resolve(p.Account, r.Result.CreateTime.AsTime()); !seated[account] {
				s.account, seated[account] = account, true
			}
			m.seats = append(m.seats, s)
		}
		m.sides = sidesOf(r, m.seats)
		matches = append(matches, m)
	}
	return matches, nil
}

// openSeason returns a season's id, and gives it one at its first match.
func openSeason(tx *store.Tx, season Season) (id int64, err error) {
	found, err := tx.Query(`SELECT id FROM seasons WHERE game = $1 AND queue = $2 AND name = $3`, season.Game, season.Queue, season.Name).One(&id)
	if found || err != nil {
		return id, err
	}
	_, err = tx.Query(`INSERT INTO seasons (id, game, queue, name) VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM seasons), $1, $2, $3)
		RETURNING id`, season.Game, season.Queue, season.Name).One(&id)
	return id, err
}

func rateSeason(tx *store.Tx, season Season, matches []*match) error {
	id, err := openSeason(tx, season)
	if err != nil {
		return err
	}
	accounts := map[string]bool{}
	for _, m := range matches {
		for _, s := range m.seats {
			if s.account != "" && !s.late {
				accounts[s.account] = true
			}
		}
	}
	entries, err := readEntries(tx, season, slices.Collect(maps.Keys(accounts)))
	if err != nil {
		return err
	}
	moved := counts{}
	for _, e := range entries {
		moved.add(id, e, -1)
	}
	for _, m := range matches {
		m.apply(entries)
	}
	var rows [][]any
	for _, e := range entries {
		moved.add(id, e, +1)
		rows = append(rows, append(e.values(), id))
	}
	err = tx.Insert(`INSERT INTO ratings (`+entryColumns+`, season) VALUES ... ON CONFLICT (account, season) DO UPDATE SET
		display_name = excluded.display_name, mean = excluded.mean, deviation = excluded.deviation, matches = excluded.matches,
		wins = excluded.wins, listed = excluded.listed, updated_ms = excluded.updated_ms`, rows)
	if err != nil {
		return err
	}
	return moved.write(tx)
}

// apply changes the entries of the match's starters. To the others, one who is stored nowhere is a new player.
func (m *match) apply(entries map[string]*entry) {
	after := rate(m.sides, func(s *seat) rating.Rating {
		if s.account == "" {
			return rating.New()
		}
		return entries[s.account].Rating
	})
	for i, side := range m.sides {
		for j, s := range side.seats {
			if s.account == "" {
				continue
			}
			e := entries[s.account]
			s.change = &tickhallv1.RatingChange{Before: int32(e.Points()), After: int32(after[i][j].Points())}
			e.Rating, e.displayName, e.updatedMs = after[i][j], s.displayName, m.Result.EndTime.AsTime().UnixMilli()
			e.matches++
			if s.Rank > 0 && side.won(m.sides) {
				e.wins++
			}
			e.listed = e.listed || e.matches >= int(m.Season.Placement) && !strings.HasPrefix(e.account, botPrefix)
		}
	}
}

func writeHistory(tx *store.Tx, matches []*match) error {
	var matchRows, seatRows [][]any
	for _, m := range matches {
		r := m.Result
		matchRows = append(matchRows, []any{r.MatchId, r.Queue, m.Season.GetName(), int64(r.Outcome), r.CreateTime.AsTime().UnixMilli()})
		for _, s := range m.seats {
			if s.account == "" {
				continue
			}
			var before, after any
			if s.change != nil {
				before, after = int64(s.change.Before), int64(s.change.After)
			}
			seatRows = append(seatRows, []any{
				r.MatchId, s.account, r.Game, r.EndTime.AsTime().UnixMilli(),
				int64(s.Player), s.displayName, int64(s.Team), int64(s.Rank), s.Score, s.late, before, after,
			})
		}
	}
	if err := tx.Insert(`INSERT INTO past_matches (id, queue, season, outcome, created_ms) VALUES ...`, matchRows); err != nil {
		return err
	}
	return tx.Insert(`INSERT INTO participants (match_id, account, game, ended_ms, player, display_name, team, rank, score, late,
		rating_before, rating_after) VALUES ...`, seatRows)
}
