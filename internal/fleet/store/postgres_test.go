//go:build postgres

package store_test

import (
	"bytes"
	"errors"
	"os/exec"
	"testing"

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
