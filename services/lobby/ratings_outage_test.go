//go:build postgres

package lobby_test

import (
	"math"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/testkit/teststore"
)

func TestResultsOutlastAnOutageOfTheStoreAndEveryLobby(t *testing.T) {
	database := teststore.StartPostgres(t)
	f := newRatedFleet(t, database.NewDatabase(t))
	first, second := f.lobby(), f.lobby()
	ranks := map[string]uint32{"ann": 1, "bob": 2, "cy": 1, "dee": 2}
	f.finish(first.start("default", "ann", "bob"), ranks)
	rated := second.start("default", "ann", "bob")

	database.Kill()
	_, err := first.try("ann", spec("default"))
	f.refused(err, codes.AlreadyExists, "already has a seat")
	f.finish(rated, ranks)
	_, err = first.try("ann", spec("default"))
	f.refused(err, codes.Unavailable, "database")
	casual := second.start("casual", "cy", "dee")
	f.finish(casual, ranks)
	first.results(0, 3)

	// The results log expires, and the replicas that saw the results go.
	must(f.raw.Delete(f.ctx, "/tickhall/v1/results/", clientv3.WithPrefix()))
	first.Close()
	second.Close()
	third := f.lobby()
	f.ok(database.Start())

	next := third.start("default", "ann", "bob")
	ann, change := third.standing("ann"), third.pastMatch("ann", rated).Own.Rating
	if ann.Matches != 2 || change.Before != 1689 || change.After != ann.Rating || math.Round(f.skills(next)["ann"]) != float64(ann.Rating) {
		t.Errorf("after %v, the winner has %v, and is matched at %v", change, ann, f.skills(next))
	}
	if cy := third.pastMatch("cy", casual).Own; cy.Rank != 1 {
		t.Errorf("the unrated match has %v", cy)
	}
}
