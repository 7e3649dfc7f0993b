package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// Tx is a transaction. Its methods' errors wrap [ErrUnavailable], and must be returned.
type Tx struct {
	ctx context.Context
	tx  *sql.Tx
	// changed counts the rows that its statements have changed.
	changed int64
	// erased says that it has erased an account.
	erased bool
}

// Read calls do with a view of one moment.
func (s *Store) Read(ctx context.Context, do func(*Tx) error) error {
	return s.transact(ctx, "read", s.readers, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, do)
}

// Write calls do in a transaction, and commits if that returns nil. Writes are serializable: each has the effect that it
// would have alone, so none needs a lock. One that meets another is rolled back and called again, so do must start
// afresh each time, and have no effect outside the transaction.
func (s *Store) Write(ctx context.Context, do func(*Tx) error) error {
	var last *Tx
	err := s.transact(ctx, "write", s.writers, &sql.TxOptions{Isolation: sql.LevelSerializable}, func(tx *Tx) error {
		last = tx
		return do(tx)
	})
	if err == nil && last.erased && !s.Postgres() {
		s.emptyLog(ctx)
	}
	return err
}

func (s *Store) transact(ctx context.Context, kind string, pool *sql.DB, options *sql.TxOptions, do func(*Tx) error) (err error) {
	defer s.metrics.observe(kind, time.Now(), &err)
	if err := s.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := attempt(ctx, pool, options, do)
		if !s.conflict(err) {
			return err
		}
		s.metrics.conflicts.Inc()
		select {
		case <-time.After(rand.N(pause)):
		case <-ctx.Done():
			return err
		}
	}
}

func attempt(ctx context.Context, pool *sql.DB, options *sql.TxOptions, do func(*Tx) error) error {
	tx, err := pool.BeginTx(ctx, options)
	if err != nil {
		return failure(err)
	}
	defer tx.Rollback() //nolint:errcheck // it fails after a commit, or with the connection, which ends the transaction too
	if err := do(&Tx{ctx: ctx, tx: tx}); err != nil {
		return err
	}
	return failure(tx.Commit())
}

func failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// Exec runs a statement, and returns how many rows it changed.
func (t *Tx) Exec(query string, args ...any) (int64, error) {
	result, err := t.tx.ExecContext(t.ctx, query, args...)
	if err != nil {
		return 0, failure(err)
	}
	changed, err := result.RowsAffected()
	t.changed += changed
	return changed, failure(err)
}

// Query is a query with its arguments. It runs when one of its methods is called.
type Query struct {
	in   *Tx
	text string
	args []any
}

// Query prepares a query, as in tx.Query("SELECT a FROM b WHERE c = $1", c).One(&a).
func (t *Tx) Query(text string, args ...any) Query { return Query{t, text, args} }

// One scans the first row, and reports whether there is one.
func (q Query) One(into ...any) (found bool, err error) {
	err = q.in.tx.QueryRowContext(q.in.ctx, q.text, q.args...).Scan(into...)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, failure(err)
}

// Each scans every row in turn, and calls visit after each. visit cannot use the transaction.
func (q Query) Each(visit func(), into ...any) error {
	rows, err := q.in.tx.QueryContext(q.in.ctx, q.text, q.args...)
	if err != nil {
		return failure(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return failure(err)
		}
		visit()
	}
	return failure(rows.Err())
}
