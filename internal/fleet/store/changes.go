package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/saved"
)

// keepReceipts is how long the store remembers a change's key, and that an account was erased. A change gives up long before.
const keepReceipts = 7 * 24 * time.Hour

// Receipt returns the outcome of the change with a key, if it has one. The refusal is empty if it took effect.
func (t *Tx) Receipt(key string) (refusal string, settled bool, err error) {
	settled, err = t.Query(`SELECT refusal FROM receipts WHERE digest = $1`, digestOf(key)).One(&refusal)
	return refusal, settled, err
}

// Settle records a change's outcome, in the transaction that has its effect.
func (t *Tx) Settle(key, refusal string) error {
	_, err := t.Exec(`INSERT INTO receipts (digest, refusal, created_ms) VALUES ($1, $2, $3)`, digestOf(key), refusal, time.Now().UnixMilli())
	return err
}

// Collect deletes the receipts and the marks of erasure that are too old to matter. Any number of replicas may run it.
func (s *Store) Collect(ctx context.Context, now time.Time) error {
	const batch = 1000 // short transactions hold no change up
	for _, statement := range []string{
		`DELETE FROM receipts WHERE digest IN (SELECT digest FROM receipts r WHERE created_ms < $1
			AND NOT EXISTS (SELECT 1 FROM held_receipts h WHERE h.digest = r.digest) LIMIT $2)`,
		`DELETE FROM erasures WHERE digest IN (SELECT digest FROM erasures WHERE erased_ms < $1 LIMIT $2)`,
	} {
		for deleted := int64(batch); deleted == batch; {
			err := s.Write(ctx, func(t *Tx) (err error) {
				deleted, err = t.Exec(statement, now.Add(-keepReceipts).UnixMilli(), batch)
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// exchange is one request of a match's. The match knows a player by the account of their seat, and the store by
// that to which it may since have been linked.
type exchange struct {
	*Tx
	game    string
	request *saved.Request
	// resolved is by the seat's account, and held has the store's accounts.
	resolved map[string]string
	held     []*saved.Document
	// obstacle is why no change can be made to these accounts.
	obstacle string
}

// Exchange answers a match of a game. began is when the match was made. It writes only if the request has an attempt.
func (t *Tx) Exchange(game string, began time.Time, request *saved.Request) (*saved.Response, error) {
	e := &exchange{Tx: t, game: game, request: request, resolved: map[string]string{}}
	if err := e.load(began); err != nil {
		return nil, err
	}
	response := &saved.Response{Documents: e.requested()}
	if request.GetKey() == "" {
		return response, nil
	}
	var err error
	response.Refusal, response.Settled, err = t.Receipt(request.Key)
	if err != nil || response.Settled || request.Attempt == nil || !e.current() {
		return response, err
	}
	response.Settled, response.Refusal = true, e.obstacle
	if response.Refusal == "" {
		response.Refusal = request.Attempt.Refusal
	}
	if response.Refusal == "" {
		used, err := e.write()
		switch {
		case errors.Is(err, ErrTooManyDocuments):
			response.Refusal = err.Error()
		case err != nil:
			return nil, err
		default:
			response.Documents = used
		}
	}
	return response, t.Settle(request.Key, response.Refusal)
}

func (e *exchange) load(began time.Time) error {
	var seen []string
	for _, seated := range e.request.GetAccounts() {
		account, err := e.Resolve(seated, began)
		e.resolved[seated] = account
		switch {
		case err != nil:
			return err
		case account == "":
			e.obstacle = "a player's account has been erased"
		case slices.Contains(seen, account):
			e.obstacle = "two of the players have been linked into one account"
		default:
			documents, err := e.Documents(e.game, account)
			if err != nil {
				return err
			}
			seen, e.held = append(seen, account), append(e.held, documents...)
		}
	}
	return nil
}

// find returns a document under the seat's account.
func (e *exchange) find(seated, name string) *saved.Document {
	held := saved.Find(e.held, e.resolved[seated], name)
	return &saved.Document{Account: seated, Name: name, Version: held.Version, Body: held.Body}
}

func (e *exchange) requested() (documents []*saved.Document) {
	for _, seated := range e.request.GetAccounts() {
		for _, name := range e.request.Names {
			if d := e.find(seated, name); d.Version > 0 {
				documents = append(documents, d)
			}
		}
	}
	return documents
}

// current reports whether the attempt was made on the documents as they are.
func (e *exchange) current() bool {
	return !slices.ContainsFunc(e.request.Attempt.Documents, func(d *saved.Document) bool {
		return d.Version != e.find(d.Account, d.Name).Version
	})
}

// write stores the attempt, and returns the documents that it used as they now are.
func (e *exchange) write() (used []*saved.Document, err error) {
	var writes []*saved.Document
	for _, d := range e.request.Attempt.Documents {
		now := e.find(d.Account, d.Name)
		if len(d.Body) > 0 {
			now.Version, now.Body = now.Version+1, d.Body
			writes = append(writes, &saved.Document{Account: e.resolved[d.Account], Name: d.Name, Version: now.Version, Body: now.Body})
		}
		used = append(used, now)
	}
	return used, e.PutDocuments(e.game, e.held, writes)
}
