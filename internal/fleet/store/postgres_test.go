//go:build postgres

package store_test

import (
	"bytes"
	"errors"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
)

func TestAStoreOpensWhilePostgresIsAwayAndOutlivesItsCrash(t *testing.T) {
	server := teststore.StartPostgres(t)
	address := server.NewDatabase(t)
	server.Kill()
	s, err := store.Open(t.Context(), address, quiet)
	ok(t, err)
	defer s.Close()
	if err := s.Read(t.Context(), func(*store.Tx) error { return nil }); !errors.Is(err, store.ErrUnavailable) {
		t.Fatalf("a read with no database got %v", err)
	}
	ok(t, server.Start())
	teststore.Await(t, s)
	execute(t, s, `INSERT INTO links VALUES ('a', 'b')`)

	server.Kill()
	ok(t, server.Start())
	if number(t, teststore.Open(t, address), `SELECT count(*) FROM links`) != 1 {
		t.Error("the row is gone after the crash")
	}
}

// After a fail-over the former primary still answers, as a standby. A session that is read-only stands in for one.
func TestAStoreDoesNotStayWithAServerThatCannotWrite(t *testing.T) {
	address := teststore.StartPostgres(t).NewDatabase(t)
	s := teststore.Open(t, address)
	execute(t, s, `SET default_transaction_read_only = on`)
	err := s.Write(t.Context(), func(tx *store.Tx) error { return tx.Settle("key", "") })
	if !errors.Is(err, store.ErrUnavailable) {
		t.Errorf("a write on that connection got %v", err)
	}
	execute(t, s, `INSERT INTO links VALUES ('a', 'b')`)

	expectAway(t, address+"&default_transaction_read_only=on", "read only")
}

func TestADatabaseThatCannotHoldEveryNameIsRefused(t *testing.T) {
	server := teststore.StartPostgres(t)
	expectAway(t, server.NewDatabase(t, "TEMPLATE template0 ENCODING 'EUC_JP'"), "createdb --encoding=UTF8")

	// The first is what initdb makes on a machine with no locale. The second is as with a setting of the role's.
	for _, address := range []string{server.NewDatabase(t, "TEMPLATE template0 ENCODING 'SQL_ASCII'"), server.NewDatabase(t) + "&client_encoding=EUC_JP"} {
		m := newMatch(t, address)
		m.increment("key", "Zoë 🎲")
		m.expect("Zoë 🎲", "1")
	}
}

// expectAway waits until the first check of the database is over, and compares what it found.
func expectAway(t *testing.T, address, want string) {
	t.Helper()
	s, err := store.Open(t.Context(), address, quiet)
	ok(t, err)
	defer s.Close()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		switch err := s.Err(); {
		case err == nil || time.Now().After(deadline):
			t.Fatalf("the store says %v, want %q", err, want)
		case strings.Contains(err.Error(), want):
			return
		}
	}
}

func TestADumpOfALiveDatabaseOpensWhole(t *testing.T) {
	server := teststore.StartPostgres(t)
	live, restored := server.NewDatabase(t), server.NewDatabase(t)
	loadFixture(t, live)
	newMatch(t, live).increment("just before", "cy")
	dump, err := exec.Command(teststore.Program("pg_dump"), "--format=custom", "--dbname="+live).Output()
	ok(t, err)
	restore := exec.Command(teststore.Program("pg_restore"), "--single-transaction", "--no-owner", "--dbname="+restored)
	restore.Stdin, restore.Stderr = bytes.NewReader(dump), t.Output()
	ok(t, restore.Run())
	expectFixture(t, restored)
	newMatch(t, restored).expect("cy", "1")
}
