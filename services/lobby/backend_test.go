package lobby_test

import (
	"context"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"

	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestTheBackendCanActForAnyAccount(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	as := func(account string) context.Context {
		return metadata.AppendToOutgoingContext(f.bearing(backendKey), "tickhall-account-bin", account)
	}
	for _, account := range []string{"真true", " spaces ", "100%", "a,b", "oidc:" + text(255)} {
		created, err := r.CreateTicket(as(account), &pb.CreateTicketRequest{Spec: spec("royale")})
		if err != nil || created.Ticket.Accounts[0] != account {
			t.Errorf("%q: got %v, %v", account, created, err)
		}
	}
	_, err := r.GetTicket(as("a\nb"), &pb.GetTicketRequest{})
	f.refused(err, codes.InvalidArgument, "control character")
	_, err = r.GetTicket(metadata.AppendToOutgoingContext(as("ann"), "tickhall-account", "bob"), &pb.GetTicketRequest{})
	f.refused(err, codes.InvalidArgument, "send one")
}

func TestAnIdleWatchOfResultsHasHeartbeatsOnlyIfItAsks(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(), f.host(process("s1", 8), 0)
	silent := must(r.WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{}))
	beating := must(r.WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{Heartbeats: true}))
	r.queue("solo", "ann")
	f.ok(host.Finish(f.ctx, host.Match(r.seat("ann").MatchId), &pb.Result{Outcome: pb.Outcome_OUTCOME_FINISHED}))

	next := must(beating.Recv())
	if next.Result != nil || next.Cursor != 0 {
		t.Fatalf("the stream begins with %v, and not with a heartbeat", next)
	}
	for next.Result == nil {
		next = must(beating.Recv())
	}
	if beat := must(beating.Recv()); beat.Result != nil || beat.Cursor != next.Cursor {
		t.Errorf("after the result at %d came %v", next.Cursor, beat)
	}
	if first := must(silent.Recv()); first.Result == nil {
		t.Error("a backend that expects a result in every response got none")
	}
}
