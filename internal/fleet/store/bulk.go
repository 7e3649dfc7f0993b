package store

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// bulkRows is how many rows one statement takes. It saves most round trips, and keeps the prepared statements few.
const bulkRows = 64

// placeholders returns "($first, ...)" for n parameters.
func placeholders(first, n int) string {
	names := make([]string, n)
	for i := range names {
		names[i] = "$" + strconv.Itoa(first+i)
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// Insert runs a statement in which "VALUES ..." stands for any number of rows.
func (t *Tx) Insert(statement string, rows [][]any) error {
	for chunk := range slices.Chunk(rows, bulkRows) {
		var values []string
		var args []any
		for _, row := range chunk {
			values = append(values, placeholders(len(args)+1, len(row)))
			args = append(args, row...)
		}
		if _, err := t.Exec(strings.Replace(statement, "...", strings.Join(values, ", "), 1), args...); err != nil {
			return err
		}
	}
	return nil
}

// EachIn is [Query.Each] for a query in which "IN ..." stands for any number of keys. Rows come in no order.
func EachIn[Key any](q Query, keys []Key, visit func(), into ...any) error {
	for chunk := range slices.Chunk(keys, bulkRows) {
		args := slices.Clone(q.args)
		for _, key := range chunk {
			args = append(args, key)
		}
		text := strings.Replace(q.text, "...", placeholders(len(q.args)+1, len(chunk)), 1)
		if err := q.in.Query(text, args...).Each(visit, into...); err != nil {
			return err
		}
	}
	return nil
}

// Resolver returns [Tx.Resolve] for any of some accounts, which it reads in bulk.
func (t *Tx) Resolver(accounts []string) (func(account string, began time.Time) string, error) {
	links := map[string]string{}
	var guest, linked string
	err := EachIn(t.Query(`SELECT guest, account FROM links WHERE guest IN ...`), accounts, func() { links[guest] = linked }, &guest, &linked)
	if err != nil {
		return nil, err
	}
	var digests [][]byte
	for _, account := range accounts {
		digests = append(digests, digestOf(account))
	}
	erased := map[string]int64{}
	var digest []byte
	var erasedMs int64
	query := t.Query(`SELECT digest, erased_ms FROM erasures WHERE digest IN ...`)
	err = EachIn(query, digests, func() { erased[string(digest)] = erasedMs }, &digest, &erasedMs)
	return func(account string, began time.Time) string {
		if links[account] != "" {
			return links[account]
		}
		if at, found := erased[string(digestOf(account))]; found && at >= began.UnixMilli() {
			return ""
		}
		return account
	}, err
}
