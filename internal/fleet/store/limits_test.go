package store_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
)

func TestLimitOfTheDocumentsThatChangesGiveAnAccount(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		m := newMatch(t, address)
		full := &saved.Attempt{}
		for i := range 32 {
			full.Documents = append(full.Documents, &saved.Document{Account: "ann", Name: fmt.Sprint("note", i), Body: []byte("1")})
		}
		if got := m.exchange("at the limit", full, "ann"); !got.Settled || got.Refusal != "" {
			t.Fatalf("32 documents got %v", got)
		}
		if refusal := m.increment("past it", "bob", "ann"); !strings.Contains(refusal, "can have 32 documents") {
			t.Errorf("one more got %q", refusal)
		}
		m.expect("ann", "")
		m.expect("bob", "")
	})
}

func TestLimitOfHowLongAChangeAndAnErasureAreRemembered(t *testing.T) {
	const week = 7 * 24 * time.Hour
	teststore.Each(t, func(t *testing.T, address string) {
		m := newMatch(t, address)
		m.increment("key", "ann")
		m.write(func(tx *store.Tx) error {
			_, err := tx.Erase(documentsAlone, "bob", time.Now())
			return err
		})
		for _, step := range []struct {
			now      time.Time
			want     string
			erasures int
		}{{m.began.Add(week), "1", 1}, {time.Now().Add(week + time.Millisecond), "2", 0}} {
			ok(t, m.store.Collect(t.Context(), step.now))
			m.increment("key", "ann")
			m.expect("ann", step.want)
			if n := number(t, m.store, `SELECT count(*) FROM erasures`); n != step.erasures {
				t.Errorf("%d erasures are left after %v", n, step.now.Sub(m.began))
			}
		}
	})
}

func TestLimitOfATransactionsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := store.Open(t.Context(), store.Memory, quiet)
		ok(t, err)
		defer s.Close()
		settle := func(lasting time.Duration) error {
			return s.Write(t.Context(), func(tx *store.Tx) error {
				defer time.Sleep(lasting)
				return tx.Settle(lasting.String(), "")
			})
		}
		ok(t, settle(5*time.Second-time.Millisecond))
		if err := settle(5*time.Second + time.Millisecond); !errors.Is(err, store.ErrUnavailable) {
			t.Errorf("past the limit it got %v", err)
		}
		if n := number(t, s, `SELECT count(*) FROM receipts`); n != 1 {
			t.Errorf("%d of the two were stored", n)
		}
	})
}
