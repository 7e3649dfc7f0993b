package store

import (
	"cmp"
	"context"
	"errors"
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
	// migrationLock is the id of the advisory lock under which one replica migrates: "tickhall" in ASCII.
	migrationLock = 0x7469636b68616c6c

	serializationFailure, deadlockDetected = "40001", "40P01"
)

func isPostgres(address string) bool {
	return strings.HasPrefix(address, "postgres://") || strings.HasPrefix(address, "postgresql://")
}

func openPostgres(address string) (database, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// pgx quotes the address, and cannot find the password in one that is malformed.
		return database{}, errors.New("--store is not a valid PostgreSQL URL, or names a file that cannot be read; write it as " +
			"postgres://USER:PASSWORD@HOST:5432/DATABASE?sslmode=verify-full, with special characters percent-encoded")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockID(migrationLock), lock.WithLockTimeout(1, 300))
	if err != nil {
		return database{}, err
	}
	// A replica that freezes in a transaction would otherwise keep its rows locked.
	limitIdling := stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SET idle_in_transaction_session_timeout = '15s'")
		return err
	})
	readers, writers := stdlib.OpenDB(*config, limitIdling), stdlib.OpenDB(*config, limitIdling)
	readers.SetMaxOpenConns(postgresConns)
	readers.SetMaxIdleConns(postgresConns)
	writers.SetMaxOpenConns(postgresConns)
	writers.SetMaxIdleConns(postgresConns)
	return database{
		dialect: goose.DialectPostgres, readers: readers, writers: writers, conflict: isSerializationFailure,
		migrateOptions: []goose.ProviderOption{goose.WithSessionLocker(locker)},
		close: func() {
			readers.Close()
			writers.Close()
		},
	}, nil
}

func isSerializationFailure(err error) bool {
	failed, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (failed.Code == serializationFailure || failed.Code == deadlockDetected)
}
