package store_test

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
)

var quiet = slog.New(slog.DiscardHandler)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func execute(t *testing.T, s *store.Store, statement string, args ...any) {
	t.Helper()
	ok(t, s.Write(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	}))
}

func number(t *testing.T, s *store.Store, query string, args ...any) (n int) {
	t.Helper()
	ok(t, s.Read(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Query(query, args...).One(&n)
		return err
	}))
	return n
}

func TestReplicasThatStartTogetherMigrateOnce(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		var starting sync.WaitGroup
		for range 4 {
			starting.Go(func() { teststore.Open(t, address) })
		}
		starting.Wait()
		s := teststore.Open(t, address)
		if n := number(t, s, `SELECT count(*) FROM tickhall_migrations WHERE version_id = 1`); n != 1 {
			t.Errorf("the first migration ran %d times", n)
		}
	})
}

func TestWritesThatMeetLoseNoUpdate(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		replicas := []*store.Store{teststore.Open(t, address), teststore.Open(t, address)}
		execute(t, replicas[0], `CREATE TABLE counter (n BIGINT)`)
		execute(t, replicas[0], `INSERT INTO counter VALUES (0)`)
		var writers sync.WaitGroup
		for i := range 20 {
			writers.Go(func() {
				err := replicas[i%2].Write(t.Context(), func(tx *store.Tx) error {
					var n int
					if _, err := tx.Query(`SELECT n FROM counter`).One(&n); err != nil {
						return err
					}
					_, err := tx.Exec(`UPDATE counter SET n = $1`, n+1)
					return err
				})
				if err != nil {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		if n := number(t, replicas[1], `SELECT n FROM counter`); n != 20 {
			t.Errorf("20 increments made %d", n)
		}
	})
}

func TestAWriteThatFailsChangesNothing(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		s, own := teststore.Open(t, address), errors.New("no")
		err := s.Write(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Exec(`INSERT INTO links VALUES ('a', 'b')`)
			return errors.Join(err, own)
		})
		if !errors.Is(err, own) || errors.Is(err, store.ErrUnavailable) || number(t, s, `SELECT count(*) FROM links`) != 0 {
			t.Errorf("got %v, or the row is there", err)
		}
	})
}

func TestAPartIsLinkedExportedAndErased(t *testing.T) {
	parts := []store.Part{{
		Name: "badges",
		Export: func(tx *store.Tx, account string) (any, error) {
			var n int
			_, err := tx.Query(`SELECT count(*) FROM badges WHERE account = $1`, account).One(&n)
			return n, err
		},
		Link: func(tx *store.Tx, guest, account string) error {
			_, err := tx.Exec(`UPDATE badges SET account = $2 WHERE account = $1`, guest, account)
			return err
		},
		Erase: func(tx *store.Tx, account string) error {
			_, err := tx.Exec(`DELETE FROM badges WHERE account = $1`, account)
			return err
		},
	}}
	teststore.Each(t, func(t *testing.T, address string) {
		s, now := teststore.Open(t, address), time.Now()
		execute(t, s, `CREATE TABLE badges (account TEXT)`)
		execute(t, s, `INSERT INTO badges VALUES ('guest:1'), ('ann'), ('bob')`)
		resolves := func(account string, began time.Time, want string) {
			t.Helper()
			ok(t, s.Read(t.Context(), func(tx *store.Tx) error {
				got, err := tx.Resolve(account, began)
				if got != want {
					t.Errorf("%s resolves to %q, want %q", account, got, want)
				}
				return err
			}))
		}
		link := func(account string) error {
			return s.Write(t.Context(), func(tx *store.Tx) error { return tx.Link(parts, "guest:1", account) })
		}
		ok(t, errors.Join(link("ann"), link("ann")))
		if err := link("bob"); !errors.Is(err, store.ErrLinkedElsewhere) {
			t.Errorf("a second link got %v", err)
		}
		resolves("guest:1", now, "ann")
		ok(t, s.Read(t.Context(), func(tx *store.Tx) error {
			got, err := tx.Export(parts, "ann")
			if want := map[string]any{"account": "ann", "linked_guests": []string{"guest:1"}, "badges": 2}; !reflect.DeepEqual(got, want) {
				t.Errorf("exported %v, want %v", got, want)
			}
			return err
		}))

		ok(t, s.Write(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Erase(parts, "ann", now)
			return err
		}))
		if left := number(t, s, `SELECT count(*) FROM badges`) + number(t, s, `SELECT count(*) FROM links`); left != 1 {
			t.Errorf("%d rows are left, want bob's alone", left)
		}
		resolves("ann", now.Add(-time.Minute), "")
		resolves("guest:1", now.Add(-time.Minute), "")
		resolves("ann", now.Add(time.Minute), "ann")
	})
}

func TestAnErasedAccountIsInNeitherFileOfSQLite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.db")
	m := newMatch(t, path)
	m.increment("key", "to be forgotten")
	m.write(func(tx *store.Tx) error {
		_, err := tx.Erase(documentsAlone, "to be forgotten", time.Now())
		return err
	})
	for _, file := range []string{path, path + "-wal"} {
		content, err := os.ReadFile(file)
		ok(t, err)
		if bytes.Contains(content, []byte("to be forgotten")) {
			t.Errorf("%s still names the account", filepath.Base(file))
		}
	}
}

func TestTheOrderOfGamesIsNotTheDatabases(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		s := teststore.Open(t, address)
		execute(t, s, `INSERT INTO documents VALUES ('ann', 'arena', 'n', 1, '1', 0), ('ann', 'Town', 'n', 1, '1', 0)`)
		ok(t, s.Read(t.Context(), func(tx *store.Tx) error {
			games, err := tx.GamesOf("ann")
			if !slices.Equal(games, []string{"Town", "arena"}) {
				t.Errorf("the games are %q", games)
			}
			return err
		}))
	})
}

func TestStoresInMemoryAreApart(t *testing.T) {
	a, b := teststore.Open(t, store.Memory), teststore.Open(t, store.Memory)
	execute(t, a, `INSERT INTO links VALUES ('a', 'b')`)
	if number(t, a, `SELECT count(*) FROM links`) != 1 || number(t, b, `SELECT count(*) FROM links`) != 0 {
		t.Error("the row is not in its own store alone")
	}
}

func TestAFileMayHaveAnyName(t *testing.T) {
	name := "my game #1 100% a=b&c"
	if runtime.GOOS != "windows" {
		name += "?mode=ro"
	}
	path := filepath.Join(t.TempDir(), name)
	s, err := store.Open(t.Context(), path, quiet)
	ok(t, err)
	s.Close()
	info, err := os.Stat(path)
	ok(t, err)
	if info.Size() == 0 {
		t.Error("the schema went to another file")
	}
}

// A Secret that is made from a file keeps the file's last newline.
func TestAURLMayEndWithANewline(t *testing.T) {
	s, err := store.Open(t.Context(), "postgres://"+testport.Reserve(t)+"/game?sslmode=disable\n", quiet)
	ok(t, err)
	s.Close()
}

func TestABadAddressIsRefusedWithoutItsPassword(t *testing.T) {
	server := testport.Reserve(t)
	notes := filepath.Join(t.TempDir(), "notes.txt")
	ok(t, os.WriteFile(notes, []byte(strings.Repeat("not a database\n", 100)), 0o600))
	for address, want := range map[string]string{
		"mysql://ann:hunter2@127.0.0.1/game":           "neither a postgres:// URL",
		"host=127.0.0.1 password=hunter2":              "neither a postgres:// URL",
		"postgres://ann:hunter2@127.0.0.1:x/game":      "not a valid PostgreSQL URL",
		"postgres://ann:a@hunter2@" + server + "/game": "percent-encoded",
		"postgres://" + server + "/hunter2@db/game":    "percent-encoded",
		filepath.Join(t.TempDir(), "none", "a.db"):     "a folder that exists",
		notes: "not a database",
	} {
		_, err := store.Open(t.Context(), address, quiet)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s got %v, want %q", address, err, want)
		}
	}
}
