package lobby_test

import (
	"testing"

	"google.golang.org/grpc/codes"

	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestAKickDuringAnOfferHoldsWhenTheMatchIsGivenUp(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	leaving := must(f.registry.Join(f.ctx, process("leaving", 10)))
	t.Cleanup(leaving.Close)
	r.queue("default", "ann", "bob")
	<-leaving.Events()
	must(r.KickPlayer(f.bearing(operatorKey), &pb.KickPlayerRequest{Account: "ann"}))
	leaving.Close()
	r.await("bob", searching)
	if state := r.ticket("ann").State; state == searching {
		t.Errorf("the ticket of the player who was kicked is %v", state)
	}
}

func TestABannedPlayerLeavesTheirPartyFreeToQueue(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	join := &pb.JoinPartyRequest{Code: must(r.CreateParty(f.as("ann"), &pb.CreatePartyRequest{})).Party.Code}
	must(r.JoinParty(f.as("bob"), join))
	must(r.BanPlayer(f.bearing(operatorKey), &pb.BanPlayerRequest{Ban: &pb.Ban{Account: "bob"}}))
	_, err := r.JoinParty(f.as("bob"), join)
	f.refused(err, codes.PermissionDenied, "banned")
	r.queue("pairs", "ann")
}
