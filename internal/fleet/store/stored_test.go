package store_test

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
)

// loadFixture leaves a database as the first version of the schema did.
func loadFixture(t *testing.T, address string) {
	driver, dialect, bytes := "sqlite", goose.DialectSQLite3, "x'%x'"
	if strings.HasPrefix(address, "postgres://") {
		driver, dialect, bytes = "pgx", goose.DialectPostgres, `'\x%x'`
	}
	text, err := os.ReadFile("testdata/store-v1.sql")
	ok(t, err)
	digest := func(text string) string { return fmt.Sprintf(bytes, sha256.Sum256([]byte(text))) }
	script := strings.NewReplacer("$1", digest("a key"), "$2", digest("bob")).Replace(string(text))
	db, err := sql.Open(driver, address)
	ok(t, err)
	defer db.Close()
	provider, err := goose.NewProvider(dialect, db, fstest.MapFS{"00001_first.sql": {Data: []byte(script)}}, goose.WithTableName("tickhall_migrations"))
	ok(t, err)
	_, err = provider.Up(t.Context())
	ok(t, err)
}

// expectFixture checks that each of the fixture's rows has its meaning.
func expectFixture(t *testing.T, address string) {
	m := match{t, teststore.Open(t, address), time.UnixMilli(1798372700000)}
	m.expect("guest:first", "41")
	if refusal := m.increment("a key", "ann"); refusal != "too poor" {
		t.Errorf("the settled change got %q", refusal)
	}
	if refusal := m.increment("bob's key", "bob"); !strings.Contains(refusal, "erased") {
		t.Errorf("the erased account's change got %q", refusal)
	}
	m.increment("a new key", "ann")
	m.write(func(tx *store.Tx) error {
		held, err := tx.Documents("game", "ann")
		if len(held) != 2 || held[0].Version != 2 || len(held[0].Body) != 0 || held[1].Version != 8 || string(held[1].Body) != "42" {
			t.Errorf("the documents are %v", held)
		}
		return err
	})
}

func TestTheFirstSchemaOpensWhole(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		loadFixture(t, address)
		expectFixture(t, address)
	})
}

func TestABackupOfALiveFileOpensWhole(t *testing.T) {
	live, backup := filepath.Join(t.TempDir(), "game.db"), filepath.Join(t.TempDir(), "backup.db")
	loadFixture(t, live)
	newMatch(t, live).increment("just before", "cy")
	db, err := sql.Open("sqlite", live)
	ok(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), `VACUUM INTO $1`, backup)
	ok(t, err)
	expectFixture(t, backup)
	newMatch(t, backup).expect("cy", "1")
}
