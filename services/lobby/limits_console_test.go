package lobby_test

import (
	"fmt"
	"slices"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/consolev1"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestLimitOnAnOperatorsName(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	ban := func(name string) error {
		_, err := r.BanPlayer(f.bearing(operatorKey), &pb.BanPlayerRequest{Ban: &pb.Ban{Account: "ann"}, Operator: name})
		return err
	}
	f.refused(ban(text(65)), codes.InvalidArgument, "keep it to 64")
	f.ok(ban(text(64)))
}

func TestLimitOnTheTicketsThatTheConsoleExplains(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	for i := range 101 {
		r.queue("solo", fmt.Sprint(i))
	}
	f.until("the queue has a writer, and 100 of its 101 tickets are explained", func() bool {
		all := must(r.console().ExplainQueues(f.bearing(operatorKey), &consolev1.ExplainQueuesRequest{})).Queues
		q := all[slices.IndexFunc(all, func(q *consolev1.QueueReport) bool { return q.Status.Name == "solo" })]
		var explained uint32
		for _, delay := range q.Delays {
			explained += delay.Players
		}
		return q.Status.Players == 101 && explained == 100
	})
}

func TestLimitOnThePastMatchesThatTheConsoleShows(t *testing.T) {
	f := newRatedFleet(t, t.TempDir()+"/store.db")
	r := f.lobby()
	var last string
	for range 51 {
		last = r.start("casual", "ann", "bob")
		f.finish(last, map[string]uint32{"ann": 1, "bob": 2})
	}
	r.pastMatch("ann", last)
	if shown := must(r.console().GetPlayer(f.bearing(operatorKey), &consolev1.GetPlayerRequest{Account: "ann"})).Matches; len(shown) != 50 || shown[0].MatchId != last {
		t.Errorf("it shows %d matches", len(shown))
	}
}
