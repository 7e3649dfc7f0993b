package ladder

import (
	"encoding/json"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/tickhall/tickhall/internal/fleet/store"
)

// The tables' parts in linking, exporting and erasing an account.
var (
	RatingsPart = store.Part{Name: "ratings", Export: exportRatings, Link: linkRatings, Erase: eraseRatings}
	MatchesPart = store.Part{Name: "matches", Export: exportMatches, Link: linkMatches, Erase: eraseMatches}
)

func exportRatings(tx *store.Tx, account string) (any, error) {
	all := []map[string]any{}
	var e entry
	var s Season
	query := tx.Query(`SELECT `+entryColumns+`, game, queue, name FROM ratings JOIN seasons ON id = season WHERE account = $1 ORDER BY id`, account)
	err := query.Each(func() {
		all = append(all, map[string]any{
			"game": s.Game, "queue": s.Queue, "season": s.Name, "display_name": e.displayName,
			"rating": e.Mean, "deviation": e.Deviation, "matches": e.matches, "wins": e.wins,
		})
	}, append(e.fields(), &s.Game, &s.Queue, &s.Name)...)
	return all, err
}

func linkRatings(tx *store.Tx, guest, account string) error {
	_, err := tx.Exec(`UPDATE ratings SET account = $2 WHERE account = $1 AND season NOT IN (SELECT season FROM ratings WHERE account = $2)`,
		guest, account)
	return err
}

func eraseRatings(tx *store.Tx, account string) error {
	gone := counts{}
	var e entry
	var season int64
	err := tx.Query(`DELETE FROM ratings WHERE account = $1 RETURNING season, mean, listed`, account).
		Each(func() { gone.add(season, &e, -1) }, &season, &e.Mean, &e.listed)
	if err != nil {
		return err
	}
	return gone.write(tx)
}

// exportMatches gives each game's matches, oldest first.
func exportMatches(tx *store.Tx, account string) (any, error) {
	var games []string
	var game string
	err := tx.Query(`SELECT DISTINCT game FROM participants WHERE account = $1`, account).Each(func() { games = append(games, game) }, &game)
	if err != nil {
		return nil, err
	}
	all := map[string][]json.RawMessage{}
	for _, game := range games {
		matches, err := readParts(tx, `WHERE account = $1 AND game = $2 ORDER BY ended_ms`, account, game)
		if err != nil {
			return nil, err
		}
		for _, m := range matches {
			text, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(m)
			if err != nil {
				return nil, err
			}
			all[game] = append(all[game], text)
		}
	}
	return all, nil
}

func linkMatches(tx *store.Tx, guest, account string) error {
	_, err := tx.Exec(`UPDATE participants SET account = $2 WHERE account = $1
		AND match_id NOT IN (SELECT match_id FROM participants WHERE account = $2)`, guest, account)
	return err
}

// eraseMatches leaves the rows of past_matches, which name nobody, and keep a result from counting again.
func eraseMatches(tx *store.Tx, account string) error {
	_, err := tx.Exec(`DELETE FROM participants WHERE account = $1`, account)
	return err
}
