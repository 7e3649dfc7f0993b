package lobby_test

import (
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/net/lobbyrpc"
	"github.com/tickhall/tickhall/internal/net/token"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestTwoGuestsOnTwoReplicasGetSeatsInOneMatch(t *testing.T) {
	f := newFleet(t)
	a, b := f.lobby(), f.lobby()
	self := process("s1", 8)
	self.Address = f.pingable()
	host := f.host(self, 0)
	ann := f.clientWith(clientsdk.LobbyConfig{Addresses: []string{a.Addr()}, Ping: lobbyrpc.Ping})
	bob := f.client(b.Addr())
	f.until("the region is pinged", func() bool { return len(must(ann.Pings(f.ctx))) == 1 })

	bobs := later(func() (*pb.Assignment, error) { return bob.Queue(f.ctx, clientsdk.QueueOptions{}) })
	seat, other := must(ann.Queue(f.ctx, clientsdk.QueueOptions{})), must(bobs())
	if seat.MatchId != other.MatchId || seat.Team == other.Team || seat.Address != self.Address || len(seat.CertificatePins) != 1 {
		t.Fatalf("the seats are %v and %v", seat, other)
	}
	join := must(token.VerifyJoin(f.ctx, host, seat.JoinToken, time.Now()))
	if join.Match != seat.MatchId || join.Player != seat.Player || join.Account != must(ann.SignIn(f.ctx)) {
		t.Errorf("the token for %v says %+v", seat, join)
	}
	if again := must(ann.FindMatch(f.ctx)); again.Player != seat.Player || again.JoinToken == seat.JoinToken {
		t.Errorf("FindMatch gave %v after %v", again, seat)
	}

	f.ok(host.Finish(f.ctx, host.Match(seat.MatchId), &pb.Result{Outcome: pb.Outcome_OUTCOME_FINISHED}))
	_, err := ann.FindMatch(f.ctx)
	f.refused(err, codes.NotFound, "no seat")
	must(ann.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"}))
}
