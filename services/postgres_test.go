//go:build postgres

package services_test

import (
	"context"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/testkit/testmetric"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

func TestAFleetStartsAndPlaysWhileItsDatabaseIsAway(t *testing.T) {
	t.Parallel()
	database := teststore.StartPostgres(t)
	address := database.NewDatabase(t)
	database.Kill()
	f := newFleet(t, address)
	f.ok(f.lobby.Ready())
	ann := f.guest("")
	p := f.play("solo", ann)[0]
	p.hears("joined without a bag")
	p.orders("loot sword", "loot shield")
	_, err := f.write("", &pb.DocumentWrite{Account: "bob", Name: "bag", Json: "{}"})
	f.refused(err, codes.Unavailable, "its database")
	if up := testmetric.Sum(f.lobby.Metrics(), "store_up"); up != 0 {
		t.Errorf("store_up is %v", up)
	}

	// The match ends without its changes, and a drain waits for them.
	ctx, cancel := context.WithCancel(f.ctx)
	defer cancel()
	operator := tickhallv1grpc.NewOperatorServiceClient(f.conn) // an operator's order shortens the match's wait for them
	must(operator.EndMatch(f.bearing(operatorKey), &pb.EndMatchRequest{MatchId: must(ann.FindMatch(f.ctx)).MatchId}))
	p.until("the match is over", func() bool { return p.err != nil })
	if unsaved := testmetric.Sum(f.process.Metrics(), "session_unsaved_changes"); unsaved != 2 {
		t.Fatalf("%v changes are unsaved", unsaved)
	}
	drained := make(chan float64)
	go func() {
		f.process.Drain(ctx)
		drained <- testmetric.Sum(f.process.Metrics(), "session_unsaved_changes")
	}()
	f.ok(database.Start())
	if unsaved := <-drained; unsaved != 0 {
		t.Errorf("the drain ended with %v changes unsaved", unsaved)
	}
	f.expectBag(ann, 2, "sword", "shield")
}
