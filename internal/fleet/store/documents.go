package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/saved"
)

// Documents is saved data's part in an account.
var Documents = Part{Name: "documents", Export: exportDocuments, Link: linkDocuments, Erase: eraseDocuments}

// ErrTooManyDocuments refuses a write that would give an account more documents than it can have.
var ErrTooManyDocuments = fmt.Errorf("an account can have %d documents in a game; delete one that is no longer used", saved.MaxDocuments)

// Documents returns those of an account's documents in a game that have ever been written, by name.
func (t *Tx) Documents(game, account string) (documents []*saved.Document, err error) {
	var name, body string
	var version int64
	err = t.Query(`SELECT name, version, body FROM documents WHERE account = $1 AND game = $2`, account, game).Each(func() {
		documents = append(documents, &saved.Document{Account: account, Name: name, Version: version, Body: []byte(body)})
	}, &name, &version, &body)
	slices.SortFunc(documents, func(a, b *saved.Document) int { return cmp.Compare(a.Name, b.Name) })
	return documents, err
}

// GamesOf returns the games in which an account has documents, in order.
func (t *Tx) GamesOf(account string) (games []string, err error) {
	var game string
	err = t.Query(`SELECT DISTINCT game FROM documents WHERE account = $1`, account).Each(func() { games = append(games, game) }, &game)
	slices.Sort(games)
	return games, err
}

// PutDocuments writes documents as they are given, versions included. held is all that their accounts have. If it
// returns [ErrTooManyDocuments], it has written nothing.
func (t *Tx) PutDocuments(game string, held, documents []*saved.Document) error {
	counts, added := map[string]int{}, map[string]int{}
	for _, d := range held {
		counts[d.Account] += countOf(d)
	}
	for _, d := range documents {
		added[d.Account] += countOf(d) - countOf(saved.Find(held, d.Account, d.Name))
	}
	for account, more := range added {
		// Linking can take an account over the limit, and must not freeze what it has.
		if more > 0 && counts[account]+more > saved.MaxDocuments {
			return ErrTooManyDocuments
		}
	}
	for _, d := range documents {
		_, err := t.Exec(`INSERT INTO documents (account, game, name, version, body, updated_ms) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (account, game, name) DO UPDATE SET version = excluded.version, body = excluded.body, updated_ms = excluded.updated_ms`,
			d.Account, game, d.Name, d.Version, string(d.Body), time.Now().UnixMilli())
		if err != nil {
			return err
		}
	}
	return nil
}

// countOf is 0 for a document that has no content, and otherwise 1.
func countOf(d *saved.Document) int { return min(len(d.Body), 1) }

type exportedDocument struct {
	Game    string          `json:"game"`
	Name    string          `json:"name"`
	Version int64           `json:"version"`
	Updated time.Time       `json:"update_time"`
	Content json.RawMessage `json:"content"`
}

func exportDocuments(t *Tx, account string) (any, error) {
	all := []exportedDocument{}
	var d exportedDocument
	var body string
	var updatedMs int64
	err := t.Query(`SELECT game, name, version, updated_ms, body FROM documents WHERE account = $1 AND body <> ''`, account).Each(func() {
		d.Updated, d.Content = time.UnixMilli(updatedMs).UTC(), json.RawMessage(body)
		all = append(all, d)
	}, &d.Game, &d.Name, &d.Version, &updatedMs, &body)
	slices.SortFunc(all, func(a, b exportedDocument) int {
		return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Name, b.Name))
	})
	return all, err
}

// linkDocuments takes each version past both of the former ones, so that a change which read either tries again.
func linkDocuments(t *Tx, guest, account string) error {
	_, err := t.Exec(`INSERT INTO documents (account, game, name, version, body, updated_ms)
		SELECT $2, game, name, version, body, updated_ms FROM documents WHERE account = $1
		ON CONFLICT (account, game, name) DO UPDATE SET version = documents.version + excluded.version,
			body = CASE WHEN documents.body = '' THEN excluded.body ELSE documents.body END`, guest, account)
	return err
}

func eraseDocuments(t *Tx, account string) error {
	_, err := t.Exec(`DELETE FROM documents WHERE account = $1`, account)
	return err
}

// contested picks the documents of account $2 for which guest $1 has other content.
const contested = `account = $2 AND body <> '' AND EXISTS (SELECT 1 FROM documents AS g
	WHERE g.account = $1 AND g.game = documents.game AND g.name = documents.name AND g.body <> '' AND g.body <> documents.body)`

// Contested names the documents of which a link would lose the guest's.
func (t *Tx) Contested(guest, account string) (names []string, err error) {
	var name string
	err = t.Query(`SELECT name FROM documents WHERE `+contested, guest, account).Each(func() { names = append(names, name) }, &name)
	slices.Sort(names)
	return names, err
}

// YieldContested deletes the account's side of those, so that a link brings the guest's.
func (t *Tx) YieldContested(guest, account string) error {
	_, err := t.Exec(`UPDATE documents SET body = '' WHERE `+contested, guest, account)
	return err
}
