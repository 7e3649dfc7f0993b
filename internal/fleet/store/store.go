// Package store is the lobby's SQL database: SQLite in the lobby's own process, or PostgreSQL for a fleet.
//
// One text of SQL serves both. Write parameters as $1 and $2, keep times as Unix milliseconds, and use the types
// TEXT, BIGINT, DOUBLE PRECISION, BOOLEAN and BYTEA. The two sort text differently, so no result may depend on that order.
//
// A feature brings a file in migrations/, makes its queries in [Store.Read] and [Store.Write], and lists its tables as
// a [Part] if they hold anything about an account. During a rollout an older build runs on a newer schema, so a
// migration may only add.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pressly/goose/v3"
)

// checkInterval is how often PostgreSQL is asked whether it is there.
const checkInterval = time.Second

// ErrUnavailable is wrapped by every failure of the database. A write that fails with it may have happened.
var ErrUnavailable = errors.New("the store is unavailable")

//go:embed migrations/*.sql
var migrations embed.FS

// Store is an open database. It is safe for concurrent use.
type Store struct {
	// Timeout bounds a transaction with all its attempts. It starts at 5 s.
	Timeout time.Duration

	database
	log     *slog.Logger
	metrics *metrics
	// away holds why the database cannot be used, or nil.
	away     atomic.Pointer[error]
	stop     context.CancelFunc
	watching sync.WaitGroup
}

// database is what differs between SQLite and PostgreSQL.
type database struct {
	dialect          goose.Dialect
	readers, writers *sql.DB
	migrateOptions   []goose.ProviderOption
	// conflict reports whether a transaction failed only because another ran beside it.
	conflict func(error) bool
	close    func()
}

// Open opens the store at an address: a postgres:// URL, the path of an SQLite file, or [Memory]. It brings the schema
// up to date. A PostgreSQL that is away is no error: transactions fail until it is back.
func Open(ctx context.Context, address string, log *slog.Logger) (*Store, error) {
	open := openSQLite
	if isPostgres(address) {
		open = openPostgres
	}
	db, err := open(address)
	if err != nil {
		return nil, err
	}
	s := &Store{Timeout: 5 * time.Second, database: db, log: log}
	s.metrics = newMetrics(s)
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	if s.Postgres() {
		s.startWatching(ctx, life)
		return s, nil
	}
	if err := s.migrateFile(ctx); err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot use %s as the store: %w; give --store a file that Tickhall made, or a new one in a folder that it may write to", address, err)
	}
	return s, nil
}

// Postgres reports whether the store is PostgreSQL, for the rare query that must differ.
func (s *Store) Postgres() bool { return s.dialect == goose.DialectPostgres }

// Err returns why the store is known to be away, or nil. While it is, transactions fail at once.
func (s *Store) Err() error {
	if err := s.away.Load(); err != nil {
		return *err
	}
	return nil
}

// Close waits for the transactions under way.
func (s *Store) Close() {
	s.stop()
	s.watching.Wait()
	s.close()
}

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	// The table's name and the registry are kept apart from those of a studio that uses goose too.
	options := []goose.ProviderOption{goose.WithTableName("tickhall_migrations"), goose.WithDisableGlobalRegistry(true)}
	provider, err := goose.NewProvider(s.dialect, s.writers, files, append(options, s.migrateOptions...)...)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// startWatching follows PostgreSQL until life ends. It waits a moment for the first check, so that a lobby whose
// database is there refuses no call.
func (s *Store) startWatching(ctx, life context.Context) {
	starting := fmt.Errorf("%w: its schema is being checked", ErrUnavailable)
	s.away.Store(&starting)
	checked := make(chan struct{})
	s.watching.Go(func() {
		s.check(life)
		close(checked)
		for {
			select {
			case <-time.After(checkInterval):
				s.check(life)
			case <-life.Done():
				return
			}
		}
	})
	select {
	case <-checked:
	case <-ctx.Done():
	case <-time.After(connectTimeout):
	}
}

// check migrates a database that has come back, since it may be a new one or an old backup.
func (s *Store) check(life context.Context) {
	ctx, cancel := context.WithTimeout(life, connectTimeout)
	defer cancel()
	before := s.Err()
	err := s.readers.PingContext(ctx)
	if err == nil && before != nil {
		err = s.migrate(life)
	}
	switch {
	case life.Err() != nil:
	case err != nil:
		away := failure(err)
		s.away.Store(&away)
		if before == nil || before.Error() != away.Error() {
			s.log.Warn("the store is away; what needs it waits or is refused, and the rest goes on", "error", err)
		}
	case before != nil:
		s.away.Store(nil)
		s.log.Info("the store is ready")
	}
}
