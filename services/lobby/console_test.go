package lobby_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/consolev1"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

func (r *replica) console() consolev1.ConsoleServiceClient {
	return consolev1.NewConsoleServiceClient(r.conn)
}

func (r *replica) queueNamed(queue, account, name string) {
	must(r.QueuePlayers(r.f.bearing(backendKey), &pb.QueuePlayersRequest{Spec: spec(queue), Players: []*pb.Player{{Account: account, DisplayName: name}}}))
}

func (r *replica) find(search string) *consolev1.FindPlayersResponse {
	return must(r.console().FindPlayers(r.f.bearing(operatorKey), &consolev1.FindPlayersRequest{Search: search}))
}

func TestAnOperatorFindsAPlayerWhoIsAway(t *testing.T) {
	teststore.Each(t, func(t *testing.T, address string) {
		f := newRatedFleet(t, address)
		r, operator := f.lobby(), f.bearing(operatorKey)
		r.queueNamed("default", "ann", "Queen Ann")
		r.queueNamed("default", "bob", "Bob")
		match := r.seat("ann").MatchId
		f.finish(match, map[string]uint32{"ann": 1, "bob": 2})
		r.pastMatch("ann", match)
		must(tickhallv1grpc.NewSavedDataServiceClient(r.conn).WriteDocuments(f.bearing(backendKey),
			&pb.WriteDocumentsRequest{Game: "arena", Writes: []*pb.DocumentWrite{{Account: "ann", Name: "gold", Json: "7"}}}))
		r.Close()

		// Another etcd knows nothing of her.
		empty := newFleetAlone(t, embeddedetcd.Config{})
		r = (&ratedFleet{fleet: empty, store: address}).lobby()
		for _, search := range []string{"queen ANN", "ann"} {
			if found := r.find(search).Players; len(found) != 1 || found[0].Account != "ann" || found[0].DisplayName != "Queen Ann" {
				t.Errorf("%q finds %v", search, found)
			}
		}
		ann := must(r.console().GetPlayer(operator, &consolev1.GetPlayerRequest{Account: "ann"}))
		if ann.Ratings[0].Standing.Rating <= 1500 || ann.Matches[0].MatchId != match || ann.Documents[0].Document.Json != "7" || ann.Seat != nil {
			t.Errorf("ann is %v", ann)
		}
		if past := must(r.console().GetFinishedMatch(operator, &consolev1.GetFinishedMatchRequest{MatchId: match})).Match; len(past.Players) != 2 {
			t.Errorf("the match is %v", past)
		}
		must(r.BanPlayer(operator, &pb.BanPlayerRequest{Ban: &pb.Ban{Account: "ann"}, OnlyIfKnown: true}))
		_, err := r.BanPlayer(operator, &pb.BanPlayerRequest{Ban: &pb.Ban{Account: "Queen Ann"}, OnlyIfKnown: true})
		f.refused(err, codes.NotFound, `display name, so give an account that has it: "ann"`)
	})
}

func TestLimitOnASearchWhichPutsTheExactNameFirst(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("s1", 1), 0)
	for i := range 55 {
		r.queueNamed("royale", fmt.Sprint("account-", i), fmt.Sprint("A Zed ", i))
	}
	r.queueNamed("royale", "last", "Zed")
	found := r.find("zed")
	if len(found.Players) != 50 || !found.More || found.Players[0].Account != "last" || !strings.Contains(found.StoreProblem, "--store") {
		t.Errorf("got %v", found)
	}
	r.find(strings.Repeat("a", 260))
	for _, search := range []string{"", strings.Repeat("a", 261)} {
		_, err := r.console().FindPlayers(f.bearing(operatorKey), &consolev1.FindPlayersRequest{Search: search})
		f.refused(err, codes.InvalidArgument, "search")
	}
	for _, credential := range []string{backendKey, r.mint(&pb.Player{Account: "last"}).Token} {
		_, err := r.console().GetPlayer(f.bearing(credential), &consolev1.GetPlayerRequest{Account: "last"})
		f.refused(err, codes.Unauthenticated, "for operators")
	}
}

func TestAQueueSaysThatNoProcessHasRoom(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("s1", 2), 0)
	r.queue("default", "ann", "bob")
	r.seat("ann")
	r.queue("default", "cy", "di")
	f.until("the queue is explained", func() bool {
		all := must(r.console().ExplainQueues(f.bearing(operatorKey), &consolev1.ExplainQueuesRequest{}))
		q := all.Queues[slices.IndexFunc(all.Queues, func(q *consolev1.QueueReport) bool { return q.Status.Name == "default" })]
		return len(q.Delays) == 1 && q.Delays[0].Players == 2 && strings.Contains(q.Delays[0].Message, "no session process has room") &&
			slices.Contains(q.Players, 2) && slices.Contains(all.Load, 2) && slices.Contains(all.Capacity, 2)
	})
}

func TestTheStartOfAnIDNamesAMatchUnlessTwoShareIt(t *testing.T) {
	f := newFleet(t)
	r, operator := f.lobby(), f.bearing(operatorKey)
	host := f.host(process("s1", 10), 0)
	for _, id := range []string{"abcdefgh1aaa", "abcdefgh2aaa"} {
		must(host.Swap(f.ctx, nil, &record.Match{Id: id, Phase: record.Phase_PHASE_RUNNING, Owner: host.Self().Id, OwnerName: "s1"}))
	}
	_, err := r.EndMatch(operator, &pb.EndMatchRequest{MatchId: "abcdefgh"})
	f.refused(err, codes.InvalidArgument, "2 matches")
	status := must(r.GetStatus(operator, &pb.GetStatusRequest{MatchId: "abcdefgh2"}))
	if status.Matches[0].Id != "abcdefgh2aaa" || status.Processes[0].UnreportedMatches != 2 {
		t.Errorf("got %v", status)
	}
}
