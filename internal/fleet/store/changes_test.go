package store_test

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
)

var documentsAlone = []store.Part{store.Documents}

// match makes a match's exchanges with a store. Its one document, "n", is a number.
type match struct {
	*testing.T
	store *store.Store
	began time.Time
}

func newMatch(t *testing.T, address string) match {
	return match{t, teststore.Open(t, address), time.Now()}
}

func (m match) exchange(key string, attempt *saved.Attempt, accounts ...string) (response *saved.Response) {
	request := &saved.Request{Accounts: accounts, Names: []string{"n"}, Key: key, Attempt: attempt}
	err := m.store.Write(m.Context(), func(tx *store.Tx) (err error) {
		response, err = tx.Exchange("game", m.began, request)
		return err
	})
	if err != nil {
		panic(err)
	}
	return response
}

func increments(read *saved.Response, accounts ...string) *saved.Attempt {
	attempt := &saved.Attempt{}
	for _, account := range accounts {
		d := saved.Find(read.Documents, account, "n")
		n, _ := strconv.Atoi(string(d.Body))
		attempt.Documents = append(attempt.Documents, &saved.Document{Account: account, Name: "n", Version: d.Version, Body: fmt.Append(nil, n+1)})
	}
	return attempt
}

// increment settles a change that adds 1 for each account, and returns its refusal.
func (m match) increment(key string, accounts ...string) string {
	response := m.exchange(key, nil, accounts...)
	for !response.Settled {
		response = m.exchange(key, increments(response, accounts...), accounts...)
	}
	return response.Refusal
}

func (m match) expect(account, want string) {
	m.Helper()
	if got := saved.Find(m.exchange("", nil, account).Documents, account, "n").Body; string(got) != want {
		m.Errorf("%s has %q, want %q", account, got, want)
	}
}

func (m match) write(do func(*store.Tx) error) {
	m.Helper()
	ok(m.T, m.store.Write(m.Context(), do))
}

func TestChangesThatMeetAndRepeatEachTakeEffectOnce(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		owners := []match{newMatch(t, address), newMatch(t, address)}
		var running sync.WaitGroup
		for i := range 8 {
			accounts := [][]string{{"ann", "bob"}, {"bob", "ann"}}[i%2]
			for _, owner := range owners {
				running.Go(func() { owner.increment(fmt.Sprint("key ", i), accounts...) })
			}
		}
		running.Wait()
		owners[0].expect("ann", "8")
		owners[0].expect("bob", "8")
	})
}

func TestARefusalStandsAgainstAFormerOwnersAttempt(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		m := newMatch(t, address)
		late := increments(m.exchange("key", nil, "ann"), "ann")
		m.exchange("key", &saved.Attempt{Refusal: "no"}, "ann")
		if got := m.exchange("key", late, "ann"); !got.Settled || got.Refusal != "no" {
			t.Errorf("the late attempt got %v", got)
		}
		m.expect("ann", "")
	})
}

func TestAChangeUnderWayFollowsALinkAndStopsAtAnErasure(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		m := newMatch(t, address)
		m.increment("1", "guest")
		m.increment("2", "guest")
		m.increment("3", "ann")
		m.increment("4", "ann")
		m.increment("5", "ann")
		stale := increments(m.exchange("6", nil, "ann"), "ann")
		m.write(func(tx *store.Tx) error { return tx.YieldContested("guest", "ann") })
		m.write(func(tx *store.Tx) error { return tx.Link(documentsAlone, "guest", "ann") })
		if m.exchange("6", stale, "ann").Settled {
			t.Error("an attempt from before the link was taken")
		}
		m.increment("7", "guest")
		m.expect("ann", "3")
		if refusal := m.increment("8", "guest", "ann"); !strings.Contains(refusal, "one account") {
			t.Errorf("a trade with oneself got %q", refusal)
		}

		m.write(func(tx *store.Tx) error {
			_, err := tx.Erase(documentsAlone, "ann", time.Now())
			return err
		})
		if refusal := m.increment("9", "guest", "bob"); !strings.Contains(refusal, "erased") {
			t.Errorf("a change after the erasure got %q", refusal)
		}
		if n := number(t, m.store, `SELECT count(*) FROM documents`); n != 0 {
			t.Errorf("%d documents are stored", n)
		}
	})
}
