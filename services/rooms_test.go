package services_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services/lobby"
)

func TestThoseWhoAskAtOnceOnTwoReplicasFillOneRoomAndThenAnother(t *testing.T) {
	f := newTown(t)
	second := f.config
	second.Listen = testport.Reserve(t)
	t.Cleanup(must(lobby.Start(f.ctx, second)).Close)
	var clients []*clientsdk.Lobby
	for i := range 10 {
		clients = append(clients, f.client(clientsdk.LobbyConfig{Addresses: []string{[]string{f.config.Listen, second.Listen}[i%2]}}))
	}
	counts := map[string]int{}
	for _, p := range f.allEnter("inn", clients...) {
		counts[p.RoomID()]++
	}
	var sizes []int
	for _, size := range counts {
		sizes = append(sizes, size)
	}
	if slices.Sort(sizes); !slices.Equal(sizes, []int{2, 4, 4}) {
		t.Errorf("ten players are in rooms of %v", sizes)
	}
}

func TestARoomIsListedByWhatItsGamePublishesAndJoinedByIDOrCode(t *testing.T) {
	f := newTown(t)
	create := func(mode string, unlisted bool) *player {
		room := clientsdk.RoomChoice{Create: true, Unlisted: unlisted}
		return f.enters(f.guest(""), clientsdk.QueueOptions{Queue: "hall", Attributes: map[string]string{"mode": mode}, Room: room})
	}
	red, blue, hidden, other := create("flag", false), create("flag", false), create("flag", true), create("hill", false)
	red.orders("name <b>red</b>")
	blue.orders("lock")
	visitor := f.guest("")
	lists := func(filter clientsdk.RoomsOptions, want ...*player) {
		t.Helper()
		var wanted []string
		for _, p := range want {
			wanted = append(wanted, p.RoomID())
		}
		slices.Sort(wanted)
		filter.Queue, filter.PageSize = "hall", 2
		testgame.Eventually(t, fmt.Sprintf("%+v lists its rooms", filter), func() bool {
			var ids []string
			for next, more := filter, true; more; more = next.PageToken != "" {
				page := must(visitor.Rooms(f.ctx, next))
				for _, room := range page.Rooms {
					ids = append(ids, room.Id)
				}
				next.PageToken = page.NextPageToken
			}
			return slices.Equal(ids, wanted)
		})
	}
	lists(clientsdk.RoomsOptions{}, red, blue, other)
	lists(clientsdk.RoomsOptions{Attributes: map[string]string{"mode": "flag"}}, red, blue)
	lists(clientsdk.RoomsOptions{Properties: map[string]string{"name": "<b>red</b>"}}, red)
	lists(clientsdk.RoomsOptions{Joinable: true}, red, other)

	by := func(choice clientsdk.RoomChoice) clientsdk.QueueOptions { return clientsdk.QueueOptions{Room: choice} }
	_, err := f.enter(visitor, by(clientsdk.RoomChoice{ID: blue.RoomID()}))
	f.refused(err, codes.FailedPrecondition, "takes no new players")
	_, err = f.enter(visitor, by(clientsdk.RoomChoice{ID: "nowhere"}))
	f.refused(err, codes.NotFound, "no such room")
	if p := f.enters(visitor, by(clientsdk.RoomChoice{ID: red.RoomID()})); p.Stats().MatchID != red.Stats().MatchID {
		t.Error("an id leads to another room")
	}
	if p := f.enters(f.guest(""), by(clientsdk.RoomChoice{Code: strings.ToLower(hidden.Code())})); p.RoomID() != hidden.RoomID() {
		t.Error("a code leads to another room")
	}
}

func TestFriendsAndAPartyLandInOneRoomThoughAnotherIsFuller(t *testing.T) {
	f := newTown(t)
	ann, bob, cat := f.member("ann"), f.member("bob"), f.member("cat")
	create := clientsdk.QueueOptions{Queue: "inn", Room: clientsdk.RoomChoice{Create: true}}
	home, crowd := f.enters(ann, create), f.enters(f.guest(""), create)
	for range 2 {
		f.enters(f.guest(""), clientsdk.QueueOptions{Room: clientsdk.RoomChoice{ID: crowd.RoomID()}})
	}
	must(cat.JoinParty(f.ctx, must(ann.CreateParty(f.ctx)).Code))
	friend := f.enters(bob, clientsdk.QueueOptions{Queue: "inn", Room: clientsdk.RoomChoice{Friends: []string{"ann"}}})
	if member := f.enters(cat, in("inn")); friend.RoomID() != home.RoomID() || member.RoomID() != home.RoomID() {
		t.Errorf("Ann is in %s, her friend in %s, and her party's member in %s", home.RoomID(), friend.RoomID(), member.RoomID())
	}
}

func TestALeaderBringsThePartyToARoom(t *testing.T) {
	f := newTown(t)
	ann, bob := f.member("ann"), f.member("bob")
	must(bob.JoinParty(f.ctx, must(ann.CreateParty(f.ctx)).Code))
	f.allEnter("inn", f.guest(""), f.guest(""), f.guest(""))
	leader := f.enters(ann, in("inn"))
	if seat := must(bob.FindMatch(f.ctx)); seat.RoomId != leader.RoomID() || len(f.status().Matches) != 2 {
		t.Errorf("the member's seat is %v, and the leader is in %s", seat, leader.RoomID())
	}
}

func TestTheLastCopyOfARoomHasAQueueAndKeepsOutWhomItKicked(t *testing.T) {
	f := newTown(t)
	first, second := f.guest(""), f.guest("")
	p := f.enters(first, in("booth"))
	ctx, cancel := context.WithCancel(f.ctx)
	defer cancel()
	options, asked := in("booth"), false
	options.OnStatus = func(ticket *pb.Ticket) {
		if ticket.Wait.GetReason() == pb.WaitReason_WAIT_REASON_ROOM && !asked {
			asked = true
			p.sends("kick 1")
		}
	}
	if seat := must(second.Queue(ctx, options)); seat.RoomId != p.RoomID() || seat.Player != 2 {
		t.Errorf("the second player got %v", seat)
	}
	_, err := f.enter(first, in("booth"))
	f.refused(err, codes.PermissionDenied, "kicked")
}

func TestLimitOfTheRoomsThatOneAccountOpens(t *testing.T) {
	f := newTown(t)
	ann := f.guest("")
	create := clientsdk.QueueOptions{Queue: "hall", Attributes: map[string]string{"mode": "any"}, Room: clientsdk.RoomChoice{Create: true}}
	for range 5 {
		p := f.enters(ann, create)
		f.enters(f.guest(""), clientsdk.QueueOptions{Room: clientsdk.RoomChoice{Code: p.Code()}})
		p.Close()
	}
	_, err := f.enter(ann, create)
	f.refused(err, codes.ResourceExhausted, "5 rooms")
}

func TestRoomsThatAnybodyWouldBeGivenDoNotCountAgainstTheFirstVisitor(t *testing.T) {
	f := newTown(t)
	explorer := f.guest("")
	for _, name := range strings.Fields("a b c d e f") {
		p := f.enters(explorer, zone(name))
		f.enters(f.guest(""), zone(name))
		p.Close()
	}
	if rooms := len(f.status().Matches); rooms != 6 {
		t.Errorf("there are %d rooms", rooms)
	}
}

func TestAnOperatorSeesAndEndsARoomAndAnEmptyOneCloses(t *testing.T) {
	f := newTown(t)
	p := f.enters(f.guest(""), in("inn"))
	if room := f.status().Matches[0]; room.RoomId != p.RoomID() {
		t.Errorf("the status has %v", room)
	}
	must(tickhallv1grpc.NewOperatorServiceClient(f.conn).EndMatch(f.bearing(operatorKey), &pb.EndMatchRequest{MatchId: p.Stats().MatchID}))
	p.until("the room has ended", func() bool { return p.err != nil })

	f.enters(f.guest(""), in("inn")).Close()
	results := must(tickhallv1grpc.NewBackendServiceClient(f.conn).WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{}))
	for _, want := range []pb.Outcome{pb.Outcome_OUTCOME_ENDED, pb.Outcome_OUTCOME_ABANDONED} {
		if result := must(results.Recv()).Result; result.Outcome != want || result.RoomId == "" {
			t.Errorf("got %v, want %v", result, want)
		}
	}
}
