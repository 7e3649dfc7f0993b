package lobby_test

import (
	"database/sql"
	"testing"

	"google.golang.org/grpc/codes"
)

func TestLimitOfATicketsWaitForAMatchToReachTheStore(t *testing.T) {
	file := sqliteFile(t)
	f := newRatedFleet(t, file)
	r := f.lobby()
	match := r.start("default", "ann", "bob")

	// Another program holds the file's write lock, so the store can be read and takes no result.
	other := must(sql.Open("sqlite", file+"?_txlock=immediate&_pragma=busy_timeout(60000)"))
	defer other.Close()
	lock := must(other.BeginTx(f.ctx, nil))
	f.finish(match, map[string]uint32{"ann": 1, "bob": 2})
	_, err := r.try("ann", spec("default"))
	f.refused(err, codes.Unavailable, "database")

	f.ok(lock.Rollback())
	f.until("the result is stored", func() bool { return f.count("live/reports/") == 0 })
	if next := r.start("default", "ann", "bob"); f.skills(next)["ann"] <= 1500 {
		t.Errorf("the next match has the skills %v", f.skills(next))
	}
}
