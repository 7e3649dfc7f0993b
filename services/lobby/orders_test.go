package lobby_test

import (
	"testing"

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
