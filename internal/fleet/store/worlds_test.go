package store_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
)

func onEachStoreOfWorlds(t *testing.T, test func(t *testing.T, s *store.Store, write func(func(*store.Tx) error) error)) {
	teststore.Each(t, func(t *testing.T, address string) {
		s := teststore.Open(t, address)
		test(t, s, func(do func(*store.Tx) error) error { return s.Write(t.Context(), do) })
	})
}

func TestAWorldTakesOnlyLaterSavesAndKeepsThePreviousAndTheFormerVersions(t *testing.T) {
	onEachStoreOfWorlds(t, func(t *testing.T, _ *store.Store, write func(func(*store.Tx) error) error) {
		open := func(match string) {
			if err := write(func(tx *store.Tx) error {
				return tx.OpenWorld(store.World{ID: "w"}, "", store.Holder{Match: match, Epoch: 1})
			}); err != nil {
				t.Fatal(err)
			}
		}
		save := func(match string, epoch uint64, tick uint32, version string, want error) {
			t.Helper()
			save := store.Save{Version: version, Body: fmt.Append(nil, match, tick)}
			err := write(func(tx *store.Tx) error {
				return tx.SaveWorld("w", store.Holder{Match: match, Epoch: epoch}, tick, save, nil)
			})
			if !errors.Is(err, want) {
				t.Errorf("%s saves tick %d under epoch %d: got %v, want %v", match, tick, epoch, err, want)
			}
		}
		open("a")
		save("a", 1, 10, "1", nil)
		save("a", 2, 9, "1", nil)
		save("a", 1, 11, "1", store.ErrOusted)
		open("b")
		save("a", 3, 12, "1", store.ErrOusted)
		for _, tick := range []uint32{20, 21, 23, 22} {
			save("b", 1, tick, "2", nil)
		}
		var kept, body string
		err := write(func(tx *store.Tx) error {
			kept = ""
			return tx.Query(`SELECT body FROM world_saves ORDER BY number`).Each(func() { kept += body + " " }, &body)
		})
		if err != nil || kept != "a9 b21 b23 " {
			t.Errorf("the store keeps %q: %v", kept, err)
		}
	})
}

func TestAChangeInASleepingWorldKeepsItsReceipt(t *testing.T) {
	onEachStoreOfWorlds(t, func(t *testing.T, s *store.Store, write func(func(*store.Tx) error) error) {
		by := store.Holder{Match: "a", Epoch: 1}
		var held, other bool
		err := errors.Join(
			write(func(tx *store.Tx) error {
				return errors.Join(tx.OpenWorld(store.World{ID: "w"}, "", by), tx.SaveWorld("w", by, 1, store.Save{Body: []byte{1}}, []string{"held"}),
					tx.Settle("held", ""), tx.Settle("other", ""))
			}),
			s.Collect(t.Context(), time.Now().AddDate(1, 0, 0)),
			write(func(tx *store.Tx) (err error) {
				_, held, _ = tx.Receipt("held")
				_, other, err = tx.Receipt("other")
				return err
			}))
		if err != nil || !held || other {
			t.Errorf("a year on, the world's receipt is kept: %v; another: %v; %v", held, other, err)
		}
	})
}

func TestLimitOfTheWorldsThatAnAccountCreates(t *testing.T) {
	onEachStoreOfWorlds(t, func(t *testing.T, _ *store.Store, write func(func(*store.Tx) error) error) {
		open := func(id int) error {
			return write(func(tx *store.Tx) error { return tx.OpenWorld(store.World{ID: fmt.Sprint(id)}, "ann", store.Holder{}) })
		}
		for id := range store.MaxWorlds {
			if err := open(id); err != nil {
				t.Fatal(err)
			}
		}
		if again, more := open(0), open(store.MaxWorlds); again != nil || !errors.Is(more, store.ErrTooManyWorlds) {
			t.Errorf("waking one gives %v, and creating another %v", again, more)
		}
	})
}
