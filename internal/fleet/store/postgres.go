package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	connectTimeout = 5 * time.Second
	// Readers and writers each have so many connections, so that writers who wait for a lock hold no reader up.
	postgresConns = 8
	// connLifetime is how long a reader can stay with a server that is no longer the primary.
	connLifetime = 5 * time.Minute
	// migrationLock is the id of the advisory lock under which one replica migrates: "tickhall" in ASCII.
	migrationLock = 0x7469636b68616c6c

	serializationFailure, deadlockDetected, readOnlyTransaction = "40001", "40P01", "25006"
)

func isPostgres(address string) bool {
	return strings.HasPrefix(address, "postgres://") || strings.HasPrefix(address, "postgresql://")
}

func openPostgres(address string) (database, error) {
	config, err := parsePostgres(address)
	if err != nil {
		return database{}, err
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.RuntimeParams["client_encoding"] = "UTF8" // pgx sends UTF-8, and leaves the server to assume its own default
	config.AfterConnect = prepareSession
	keepToPrimary(&config.Config)
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockID(migrationLock), lock.WithLockTimeout(1, 300))
	if err != nil {
		return database{}, err
	}
	readers, writers := postgresPool(config), postgresPool(config)
	return database{
		dialect: goose.DialectPostgres, readers: readers, writers: writers, conflict: isSerializationFailure,
		migrateOptions: []goose.ProviderOption{goose.WithSessionLocker(locker)},
		close: func() {
			readers.Close()
			writers.Close()
		},
	}, nil
}

// parsePostgres lets no part of a password into an error. pgx quotes a malformed address. It also takes what follows an
// unescaped @ or / in a password for the host or the database, and names those when it cannot connect.
func parsePostgres(address string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(strings.TrimSpace(address))
	if err != nil || strings.Contains(config.Host+config.Database, "@") {
		return nil, errors.New("--store is not a valid PostgreSQL URL, or names a file that cannot be read; write it as " +
			"postgres://USER:PASSWORD@HOST:5432/DATABASE?sslmode=verify-full, with special characters percent-encoded")
	}
	return config, nil
}

// keepToPrimary avoids a standby, which answers every ping and refuses every write. After a fail-over a host's name
// can still lead to one.
func keepToPrimary(config *pgconn.Config) {
	config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	staysOpen := config.OnPgError
	config.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		return err.Code != readOnlyTransaction && staysOpen(conn, err)
	}
}

func postgresPool(config *pgx.ConnConfig) *sql.DB {
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(postgresConns)
	pool.SetMaxIdleConns(postgresConns)
	pool.SetConnMaxLifetime(connLifetime)
	return pool
}

func prepareSession(ctx context.Context, conn *pgconn.PgConn) error {
	// One name that the database could not hold would keep its match, and all later ones, from being stored.
	// SQL_ASCII holds any bytes.
	if encoding := conn.ParameterStatus("server_encoding"); encoding != "UTF8" && encoding != "SQL_ASCII" {
		return fmt.Errorf("the database's encoding is %s, which lacks some characters; make one with createdb --encoding=UTF8 --template=template0", encoding)
	}
	// A replica that freezes in a transaction would otherwise keep its rows locked.
	return conn.Exec(ctx, "SET idle_in_transaction_session_timeout = '15s'").Close()
}

func isSerializationFailure(err error) bool {
	failed, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (failed.Code == serializationFailure || failed.Code == deadlockDetected)
}
