package simtest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/sessioncore"
)

// Store keeps saved data in memory, by the seats' accounts, for any number of matches on one goroutine. Its zero
// value is empty.
type Store struct {
	// Away makes loads and changes wait, as in an outage of the database.
	Away bool

	documents []*saved.Document
	refusals  map[string]string // by the key of each change that is settled
	matches   int
}

// ReadDocument returns an account's document. It panics if what is saved does not fit a T.
func ReadDocument[T any](s *Store, document *sessioncore.Document[T], account string) (value T) {
	body := saved.Find(s.documents, account, document.Name()).Body
	if len(body) == 0 {
		return value
	}
	if err := json.Unmarshal(body, &value); err != nil {
		panic(fmt.Errorf("%s's document %s: %w", account, document.Name(), err))
	}
	return value
}

// WriteDocument replaces an account's document, as the studio's backend can.
func WriteDocument[T any](s *Store, document *sessioncore.Document[T], account string, value T) {
	body, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("%s's document %s: %w", account, document.Name(), err))
	}
	s.put(account, document.Name(), body)
}

func (s *Store) put(account, name string, body []byte) {
	former := saved.Find(s.documents, account, name)
	s.documents = slices.DeleteFunc(s.documents, func(d *saved.Document) bool { return d == former })
	s.documents = append(s.documents, &saved.Document{Account: account, Name: name, Version: former.Version + 1, Body: body})
}

// lentStore keeps the engine's protocol out of Store's methods.
type lentStore struct{ *Store }

// Exchange compares no versions, since nothing else can run between a job's read and its attempt.
func (s lentStore) Exchange(_ context.Context, request *saved.Request) (*saved.Response, error) {
	if s.refusals == nil {
		s.refusals = map[string]string{}
	}
	response := &saved.Response{}
	response.Refusal, response.Settled = s.refusals[request.Key]
	if attempt := request.Attempt; attempt != nil && !response.Settled {
		for _, d := range attempt.Documents {
			if len(d.Body) > 0 {
				s.put(d.Account, d.Name, d.Body)
			}
		}
		s.refusals[request.Key] = attempt.Refusal
		response.Refusal, response.Settled = attempt.Refusal, true
	}
	for _, d := range s.documents {
		if slices.Contains(request.Accounts, d.Account) && slices.Contains(request.Names, d.Name) {
			response.Documents = append(response.Documents, d)
		}
	}
	return response, nil
}

// runSavedWork runs the loads, changes and moves that wait, in order, unless the store is away.
func (m *Match) runSavedWork() {
	server := m.Server
	m.savedWork = slices.DeleteFunc(m.savedWork, func(work *sessioncore.Work) bool { return work.Expires <= server.Tick() })
	if m.cfg.Store != nil && m.cfg.Store.Away {
		return
	}
	for _, work := range m.savedWork {
		response, err := work.Run(m.lend())
		m.after(m.cfg.JobDelay, func() { server.Answer(work, response, err) })
	}
	m.savedWork = nil
}

// lend gives the engine's own jobs what they call.
func (m *Match) lend() context.Context {
	ctx := context.Background()
	if m.cfg.Store != nil {
		ctx = saved.With(ctx, lentStore{m.cfg.Store})
	}
	if m.cfg.Moves != nil {
		ctx = saved.WithMover(ctx, lentMover{m})
	}
	return ctx
}

// nextSerial tells apart the matches that share the store.
func (s *Store) nextSerial() int {
	s.matches++
	return s.matches
}
