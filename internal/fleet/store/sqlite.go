package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Memory is the address of a store that lasts until it is closed.
const Memory = ":memory:"

const (
	// secure_delete overwrites what is erased, which would otherwise stay in the file's free pages.
	sqliteOptions = "_pragma=busy_timeout(5000)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)"
	// A commit is on the disk before anybody hears of it.
	fileOptions = sqliteOptions + "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)"
	// A writer takes its lock as it begins, so that it cannot lose to another halfway.
	writerOptions = "&_txlock=immediate"
	sqliteReaders = 4
)

func openSQLite(path string) (database, error) {
	switch {
	case path == Memory:
		return openMemory()
	case strings.Contains(path, "://") || strings.Contains(path, "=") && !filepath.IsAbs(path):
		// It is some database's connection string. That may hold a password, so it is not quoted.
		return database{}, errors.New("--store is neither a postgres:// URL nor the path of an SQLite file; give one of those")
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return database{}, err
	}
	// SQLite would let every user of the machine read a file that it made.
	file, err := os.OpenFile(absolute, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return database{}, fmt.Errorf("cannot make the store: %w; give --store a file in a folder that exists and may be written to", err)
	}
	name := "file:" + url.PathEscape(filepath.ToSlash(absolute)) + "?" + fileOptions
	readers, writers := sqlitePool(name, sqliteReaders), sqlitePool(name+writerOptions, 1)
	return database{dialect: goose.DialectSQLite3, readers: readers, writers: writers, conflict: isBusy, close: func() {
		readers.Close()
		writers.Close()
	}}, nil
}

func openMemory() (database, error) {
	name := "file:/" + rand.Text() + "?vfs=memdb&" + sqliteOptions
	pool, anchor := sqlitePool(name+writerOptions, 1), sqlitePool(name, 1)
	// The data goes with its last connection, and a pool replaces one whose query was cancelled.
	if err := anchor.Ping(); err != nil {
		return database{}, err
	}
	return database{dialect: goose.DialectSQLite3, readers: pool, writers: pool, conflict: isBusy, close: func() {
		pool.Close()
		anchor.Close()
	}}, nil
}

func sqlitePool(name string, conns int) *sql.DB {
	pool, _ := sql.Open("sqlite", name) // it fails only for a driver that is not linked
	pool.SetMaxOpenConns(conns)
	pool.SetMaxIdleConns(conns)
	return pool
}

func isBusy(err error) bool {
	failed, ok := errors.AsType[*sqlite.Error](err)
	return ok && failed.Code()&0xff == sqlite3.SQLITE_BUSY
}

// emptyLog moves the write-ahead log into the file, and truncates it. Until then both have the pages as they were before
// secure_delete overwrote them.
func (s *Store) emptyLog(ctx context.Context) {
	var busy bool
	err := s.writers.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int))
	if err != nil || busy {
		s.log.Warn("an erased account may still be in the store's files, as while a backup reads them; erase it again later", "busy", busy, "error", err)
	}
}

// migrateFile tries several times, because goose has no lock for SQLite. Of two processes that run one migration,
// the second fails and changes nothing, and then finds it done.
func (s *Store) migrateFile(ctx context.Context) (err error) {
	for attempt := range 10 {
		time.Sleep(time.Duration(attempt) * 10 * time.Millisecond)
		err = s.migrate(ctx)
		if err == nil {
			break
		}
	}
	return err
}
