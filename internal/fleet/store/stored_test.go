package store_test

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/pressly/goose/v3"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/ladder"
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
	digests := regexp.MustCompile(`SHA256\((.*?)\)`)
	script := digests.ReplaceAllStringFunc(string(text), func(call string) string {
		return fmt.Sprintf(bytes, sha256.Sum256([]byte(digests.FindStringSubmatch(call)[1])))
	})
	// The empty files leave goose's own table as the four migrations do.
	files := fstest.MapFS{"1_all.sql": {Data: []byte("-- +goose Up\n" + script)}}
	for _, name := range []string{"2_empty.sql", "3_empty.sql", "4_empty.sql"} {
		files[name] = &fstest.MapFile{Data: []byte("-- +goose Up\n")}
	}
	db, err := sql.Open(driver, address)
	ok(t, err)
	defer db.Close()
	provider, err := goose.NewProvider(dialect, db, files, goose.WithTableName("tickhall_migrations"))
	ok(t, err)
	_, err = provider.Up(t.Context())
	ok(t, err)
}

// expectFixture checks that each of the fixture's rows has its meaning.
func expectFixture(t *testing.T, address string) {
	m := match{t, teststore.Open(t, address), time.UnixMilli(1798372700000)}
	expectSavedData(m)
	expectRatings(m)
	expectWorld(m)
}

func expectSavedData(m match) {
	m.expect("guest:first", "41")
	if refusal := m.increment("a key", "ann"); refusal != "too poor" {
		m.Errorf("the settled change got %q", refusal)
	}
	if refusal := m.increment("bob's key", "bob"); !strings.Contains(refusal, "erased") {
		m.Errorf("the erased account's change got %q", refusal)
	}
	m.increment("a new key", "ann")
	m.write(func(tx *store.Tx) error {
		held, err := tx.Documents("game", "ann")
		if len(held) != 2 || held[0].Version != 2 || len(held[0].Body) != 0 || held[1].Version != 8 || string(held[1].Body) != "42" {
			m.Errorf("the documents are %v", held)
		}
		return err
	})
}

func expectRatings(m match) {
	m.write(func(tx *store.Tx) error {
		board, err := ladder.Leaderboard(tx, ladder.BoardPage{Season: ladder.Season{Game: "arena", Queue: "ranked"}, Account: "dee", Size: 1})
		expectMessage(m, board, `season: "1" seasons: "1" players: 2 next_page_token: "409a656666666666_7"
			standings {rank: 1 account: "ann" display_name: "Ann" rating: 1689 deviation: 294 matches: 1 wins: 1}
			own {rank: 2 account: "dee" display_name: "Dee" rating: 1311 deviation: 294 matches: 1 own: true}`)
		return err
	})
	m.write(func(tx *store.Tx) error {
		past, err := ladder.FinishedMatch(tx, "old")
		expectMessage(m, past, `match_id: "old" queue: "ranked" season: "1" outcome: OUTCOME_FINISHED
			create_time {seconds: 1767225600} end_time {seconds: 1767225660}
			players {player: 1 account: "ann" display_name: "Ann" rank: 1 score: 5 rating {before: 1500 after: 1689}}
			players {player: 2 account: "dee" display_name: "Dee" team: 1 rating {before: 1500 after: 1311}}
			players {player: 3 account: "eve" display_name: "Eve" team: 1 rank: 2 score: 1 joined_late: true}`)
		return err
	})
}

func expectMessage(m match, got proto.Message, text string) {
	m.Helper()
	want := got.ProtoReflect().New().Interface()
	ok(m.T, prototext.Unmarshal([]byte(text), want))
	if !proto.Equal(got, want) {
		m.Errorf("got %v, want %v", got, want)
	}
}

func expectWorld(m match) {
	expect := func(what string, got, want any) {
		m.Helper()
		if !reflect.DeepEqual(got, want) {
			m.Errorf("%s: got %v, want %v", what, got, want)
		}
	}
	ok(m.T, m.store.Collect(m.Context(), m.began.AddDate(1, 0, 0)))
	m.write(func(tx *store.Tx) error {
		world, errWorld := tx.World("w")
		expect("the world", world, &store.World{
			ID: "w", Game: "town", Queue: "homes", Code: "ABCD2345", Unlisted: true,
			Attributes: map[string]string{"map": "hill"}, Settings: map[string]string{"pvp": "off"},
		})
		created, errCreated := store.Worlds.Export(tx, "ann")
		expect("its creator's worlds", created, []string{"ABCD2345"})
		_, held, errHeld := tx.Receipt("a held key")
		expect("its receipt outlasts the others", held, true)

		stale := store.Save{Version: "2", Body: []byte("stale")}
		expect("a save by a former owner", tx.SaveWorld("w", store.Holder{Match: "m", Epoch: 1}, 601, stale, nil), store.ErrOusted)
		expect("a save of the same tick", tx.SaveWorld("w", store.Holder{Match: "m", Epoch: 2}, 600, stale, nil), nil)
		last, replaced, errLast := tx.LastSave("w")
		body := sha256.Sum256([]byte("the last save"))
		expect("the last save", last, store.Save{Version: "2", Body: body[:]})
		expect("the version before it", replaced, "1")
		return errors.Join(errWorld, errCreated, errHeld, errLast)
	})
}

func TestTheFirstSchemaOpensWhole(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		loadFixture(t, address)
		expectFixture(t, address)
	})
}

// schemaOf returns the definition of each table and index of an SQLite store, by name.
func schemaOf(t *testing.T, s *store.Store) map[string]string {
	schema := map[string]string{}
	ok(t, s.Read(t.Context(), func(tx *store.Tx) error {
		var name, definition string
		return tx.Query(`SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL`).Each(func() { schema[name] = definition }, &name, &definition)
	}))
	return schema
}

// A database that has had a migration never runs it again, so an edit to one would reach only new databases.
func TestTheFixtureIsMigratedToTheSchemaOfANewStoreAndFillsEveryTable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.db")
	loadFixture(t, path)
	old := teststore.Open(t, path)
	migrated, fresh := schemaOf(t, old), schemaOf(t, teststore.Open(t, store.Memory))
	if !maps.Equal(migrated, fresh) {
		t.Fatalf("the fixture's schema is\n%v\nand a new one is\n%v", migrated, fresh)
	}
	for name, definition := range fresh {
		if strings.HasPrefix(definition, "CREATE TABLE") && number(t, old, `SELECT count(*) FROM `+name) == 0 {
			t.Errorf("the fixture has no row in %s", name)
		}
	}
}

func TestAStoreThatALaterReleaseHasMigratedOpens(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		loadFixture(t, address)
		later := teststore.Open(t, address)
		execute(t, later, `ALTER TABLE documents ADD COLUMN colour TEXT`)
		execute(t, later, `INSERT INTO tickhall_migrations (version_id, is_applied) VALUES (1000, TRUE)`)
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
