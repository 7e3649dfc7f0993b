// Package ladder keeps ratings, leaderboards and past matches in the lobby's store.
//
// [Record] is the one writer of results. It stores a match and its effects in one transaction, and passes over a match
// that it has stored before, so a result counts once however often it is offered.
package ladder

import (
	"cmp"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/rating"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Season names one season of a rated queue. Two games on one fleet may both have a queue of a name.
type Season struct{ Game, Queue, Name string }

// entry is a row of the table ratings, less its season.
type entry struct {
	account, displayName string
	rating.Rating
	matches, wins       int
	listed              bool
	tiebreak, updatedMs int64
}

const entryColumns = "account, display_name, mean, deviation, matches, wins, listed, tiebreak, updated_ms"

func (e *entry) fields() []any {
	return []any{&e.account, &e.displayName, &e.Mean, &e.Deviation, &e.matches, &e.wins, &e.listed, &e.tiebreak, &e.updatedMs}
}

func (e *entry) values() []any {
	return []any{e.account, e.displayName, e.Mean, e.Deviation, e.matches, e.wins, e.listed, e.tiebreak, e.updatedMs}
}

func (e *entry) standing() *tickhallv1.Standing {
	return &tickhallv1.Standing{
		Account: e.account, DisplayName: e.displayName, Rating: int32(e.Points()), Deviation: uint32(math.Round(e.Deviation)),
		Matches: uint32(e.matches), Wins: uint32(e.wins),
	}
}

// readEntries returns an entry for each account. For a player who has none in the season, it makes one from the season
// in which they last played, or else a new player's.
func readEntries(tx *store.Tx, season Season, accounts []string) (map[string]*entry, error) {
	present, latest := map[string]*entry{}, map[string]entry{}
	var row entry
	var name string
	query := tx.Query(`SELECT `+entryColumns+`, name FROM ratings JOIN seasons ON id = season
		WHERE game = $1 AND queue = $2 AND account IN ...`, season.Game, season.Queue)
	err := store.EachIn(query, accounts, func() {
		if name == season.Name {
			present[row.account] = new(row)
		} else if row.updatedMs >= latest[row.account].updatedMs {
			latest[row.account] = row
		}
	}, append(row.fields(), &name)...)
	for _, account := range accounts {
		if present[account] == nil {
			last := latest[account]
			start := cmp.Or(last.Rating, rating.New()).NextSeason()
			present[account] = &entry{account: account, displayName: last.displayName, Rating: start, tiebreak: rand.Int64()}
		}
	}
	return present, err
}

// Skills returns the skill by which to match each of some accounts.
func Skills(tx *store.Tx, season Season, accounts []string) (map[string]float64, error) {
	resolve, err := tx.Resolver(accounts)
	if err != nil {
		return nil, err
	}
	var resolved []string
	for _, account := range accounts {
		resolved = append(resolved, resolve(account, time.Now()))
	}
	entries, err := readEntries(tx, season, resolved)
	skills := map[string]float64{}
	for i, account := range accounts {
		skills[account] = entries[resolved[i]].Mean
	}
	return skills, err
}

// counts holds changes to the table rating_counts.
type counts map[countKey]int

type countKey struct {
	season int64
	points int
}

func (c counts) add(season int64, e *entry, players int) {
	if e.listed {
		c[countKey{season, e.Points()}] += players
	}
}

func (c counts) write(tx *store.Tx) error {
	var rows [][]any
	for key, players := range c {
		if players != 0 {
			rows = append(rows, []any{key.season, key.points, players})
		}
	}
	return tx.Insert(`INSERT INTO rating_counts (season, points, players) VALUES ...
		ON CONFLICT (season, points) DO UPDATE SET players = rating_counts.players + excluded.players`, rows)
}
