package sessioncore

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/base/saved"
)

const (
	maxChangePlayers = 4
	// changeTimeout outlasts any outage worth waiting for. The store remembers a change's key for much longer.
	changeTimeout = 24 * time.Hour
)

// Change is a kind of alteration to saved data, such as a grant of loot or a trade. It is a durable job that takes
// effect exactly once: through crashes, and whatever other matches write at the same time. Req travels as JSON.
type Change[Req any] struct{ key }

// NewChange returns the handle of a change.
func NewChange[Req any](name string) *Change[Req] { return &Change[Req]{key{name}} }

// Name returns the name that the change was declared with.
func (c *Change[Req]) Name() string { return c.name }

// ChangeRules say what a change does.
type ChangeRules[Req any] struct {
	// Apply alters documents through [Document.Edit]. All that it alters is saved together, or nothing if it returns
	// an error or panics. It runs outside the tick, and again whenever somebody else has written first, so it may use
	// only its arguments.
	Apply func(tx *Transaction, request Req) error
	// Done runs inside a tick, once for each change, also after the match has ended. If err is nil the change is
	// stored, and this is the place to tell the players. Otherwise it has had no effect and never will, and err holds
	// the reason's text. A change waits for a store that is away; after a day of that, err is [ErrJobTimeout], and its
	// effect is unknown.
	//
	// If a persistent world stopped with the change under way, Done runs as it wakes. Nobody has a seat then, so put back
	// into the world what a refused change was to give.
	Done func(server *Authority, request Req, err error)
}

// With gives the change its rules, for [Rules.Parts].
func (c *Change[Req]) With(rules ChangeRules[Req]) Part {
	apply := func(tx *Transaction, encoded []byte) error {
		var request Req
		if err := json.Unmarshal(encoded, &request); err != nil {
			return err
		}
		return rules.Apply(tx, request)
	}
	return partFunc(func(g *Game) error {
		if rules.Apply == nil {
			return fmt.Errorf("change %s: it needs an Apply function", c.name)
		}
		g.jobs = append(g.jobs, &jobType{
			key: &c.key, index: len(g.jobs), timeout: changeTimeout, durable: true, purpose: changeJob,
			run: func(ctx context.Context, info JobInfo, encoded []byte) ([]byte, error) {
				change := pendingChange{g, decodeSavedJob(encoded), apply}
				return encodeResponse(change.settle(ctx, info.Key))
			},
			done: func(server *Authority, encoded, answer []byte, err error) {
				change := pendingChange{g, decodeSavedJob(encoded), apply}
				if err == nil {
					err = change.finish(server.server, answer)
				}
				var request Req
				_ = json.Unmarshal(change.Request, &request) // if it fails, so did apply, and err says why
				if rules.Done != nil {
					rules.Done(server, request, err)
				}
			},
		})
		return g.claim("job", c.name)
	})
}

// Start starts a change to the documents of one to four players, who must have seats. They need not keep them. One
// match's changes to an account take effect in the order in which they were started. It fails as [Job.Start] does.
func (c *Change[Req]) Start(server *Authority, request Req, players ...PlayerID) error {
	s, kind := server.server, lookup(server.game.jobs, &c.key)
	if len(players) < 1 || len(players) > maxChangePlayers {
		return fmt.Errorf("change %s: it is for %d players: name the 1 to %d whose documents it uses", c.name, len(players), maxChangePlayers)
	}
	var job savedJob
	for _, player := range players {
		seat := s.seat(player)
		if seat == nil {
			return fmt.Errorf("change %s: player %d has no seat: start it no later than in Rules.Leave", c.name, player)
		}
		job.Holders = append(job.Holders, seat.holder())
	}
	var err error
	job.Request, err = json.Marshal(request)
	if err == nil {
		err = s.startJob(kind, job)
	}
	if err != nil {
		return fmt.Errorf("change %s: %w", c.name, err)
	}
	return nil
}

// Transaction is one attempt at a [Change]. It is valid only during [ChangeRules.Apply].
type Transaction struct {
	game    *Game
	holders []holder
	stored  []*saved.Document
	edits   []documentEdit
}

func (tx *Transaction) holderOf(player PlayerID) holder {
	i := slices.IndexFunc(tx.holders, func(h holder) bool { return h.Player == player })
	if i < 0 {
		panic(fmt.Errorf("the change was not started for player %d: pass them to Start", player))
	}
	return tx.holders[i]
}

// pendingChange is a change that has been started.
type pendingChange struct {
	game *Game
	savedJob
	apply func(tx *Transaction, request []byte) error
}

// settle makes attempts until the store has the change's outcome. A refusal is stored too: a former owner of the match
// may be trying the same change, and must not succeed after this one has told the game that it failed.
func (c pendingChange) settle(ctx context.Context, key string) (*saved.Response, error) {
	store, accountless := saved.From(ctx), c.accountless()
	switch {
	case store == nil || accountless == len(c.Holders):
		return &saved.Response{Unstored: true}, nil
	case accountless > 0:
		return &saved.Response{Refusal: "one of the players has no account, so nothing can be saved for them"}, nil
	}
	request := c.game.readRequest(c.savedJob)
	request.Key = key
	for {
		response, err := store.Exchange(ctx, request)
		if err != nil || response.Settled {
			return response, err
		}
		request = &saved.Request{Accounts: request.Accounts, Names: request.Names, Key: key, Attempt: c.attempt(response.Documents)}
	}
}

func (c pendingChange) attempt(stored []*saved.Document) (attempt *saved.Attempt) {
	refuse := func(cause any) *saved.Attempt {
		// The store keeps it as text, in which PostgreSQL allows no NUL.
		text := strings.ReplaceAll(strings.ToValidUTF8(clip(fmt.Sprint(cause)), "?"), "\x00", "?")
		return &saved.Attempt{Refusal: cmp.Or(text, "the change was refused")}
	}
	defer func() {
		if value := recover(); value != nil {
			attempt = refuse(fmt.Sprint("the change failed: ", value))
		}
	}()
	tx := &Transaction{game: c.game, holders: c.Holders, stored: stored}
	if err := c.apply(tx, c.Request); err != nil {
		return refuse(err)
	}
	attempt = &saved.Attempt{}
	for _, edit := range tx.edits {
		document, err := edit.outcome()
		if err != nil {
			return refuse(err)
		}
		attempt.Documents = append(attempt.Documents, document)
	}
	return attempt
}

// finish takes the store's answer into the match, and returns the change's refusal.
func (c pendingChange) finish(s *Server, answer []byte) error {
	response, err := decodeResponse(answer)
	if err != nil {
		return err
	}
	if response.Unstored {
		response = c.applyToCopies(s)
	}
	s.updateCopies(response.Documents)
	if response.Refusal != "" {
		return errors.New(response.Refusal)
	}
	return nil
}

// applyToCopies stands in for a store. It runs inside the tick, so its effect moves with the match.
func (c pendingChange) applyToCopies(s *Server) *saved.Response {
	var copies []*saved.Document
	for _, h := range c.Holders {
		if seat := s.seat(h.Player); seat != nil {
			copies = append(copies, seat.saved.GetDocuments()...)
		}
	}
	attempt := c.attempt(copies)
	response := &saved.Response{Refusal: attempt.Refusal}
	for _, document := range attempt.Documents {
		if len(document.Body) > 0 {
			document.Version++
			response.Documents = append(response.Documents, document)
		}
	}
	return response
}
