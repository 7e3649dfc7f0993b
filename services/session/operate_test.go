package session_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/net/callheader"
	"github.com/tickhall/tickhall/internal/net/token"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testmetric"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

// staff calls the lobby with a key.
func (f *fleet) staff(key string) (context.Context, *grpc.ClientConn) {
	conn := must(grpc.NewClient(f.lobby.Addr(), grpc.WithTransportCredentials(insecure.NewCredentials())))
	f.Cleanup(func() { conn.Close() })
	return metadata.AppendToOutgoingContext(f.ctx, "authorization", "Bearer "+key), conn
}

func (f *fleet) operator() (context.Context, tickhallv1grpc.OperatorServiceClient) {
	ctx, conn := f.staff(operatorKey)
	return ctx, tickhallv1grpc.NewOperatorServiceClient(conn)
}

func (f *fleet) failed(err error, code codes.Code, words string) {
	f.Helper()
	if status.Code(err) != code && codes.Code(sessioncore.CodeOf(err)) != code || !strings.Contains(err.Error(), words) {
		f.Fatalf("got %v; want %v and %q", err, code, words)
	}
}

func (f *fleet) accountOf(s seat) string {
	ctx, operator := f.operator()
	return must(operator.GetStatus(ctx, &pb.GetStatusRequest{MatchId: s.MatchId})).Matches[0].Seats[s.Player-1].Account
}

var metric = testmetric.Sum

func TestStatusAndMetricsFollowAMatchThroughAHandOffToItsEnd(t *testing.T) {
	f := parallelFleet(t)
	ctx, operator := f.operator()
	first := f.process(session.Config{Capacity: 10})
	s := f.seats("solo", 1)[0]
	player := f.join(s, clientsdk.JoinOptions{})
	go f.client().Queue(f.ctx, clientsdk.QueueOptions{Queue: "duel"}) //nolint:errcheck // it waits until the test ends
	expect := func(from prometheus.Collector, want map[string]float64) {
		t.Helper()
		for name, value := range want {
			eventually(t, name, func() bool { return metric(from, name) == value })
		}
	}
	expect(f.lobby.Metrics(), map[string]float64{
		"fleet_demand_seats": 2, "fleet_used_seats": 1, "fleet_seats": 10, "queue_players": 1, "lobby_tickets_total": 2, "lobby_wait_seconds": 1,
	})
	expect(first.Metrics(), map[string]float64{"session_players": 1, "session_matches": 1, "session_unprotected_matches": 1})
	for _, name := range []string{
		"session_tick_seconds", "session_tick_lateness_seconds", "session_rtt_seconds", "session_inputs_total",
		"session_sent_bytes_total", "session_received_bytes_total", "session_sent_packets_total", "etcd_call_seconds",
	} {
		eventually(t, name, func() bool { return metric(first.Metrics(), name) > 0 })
	}
	shownOn := func(process string) {
		eventually(t, "the status has the match's ticks on "+process, func() bool {
			status := must(operator.GetStatus(ctx, &pb.GetStatusRequest{}))
			m, p := status.Matches[0], status.Processes[len(status.Processes)-1]
			return m.Process == process && m.Connected == 1 && m.TickTime.AsDuration() > 0 &&
				m.LongestTickTime.AsDuration() >= m.TickTime.AsDuration() && p.Connected == 1 && p.TickLoad > 0
		})
	}
	shownOn(first.Name())

	second := f.standBy(session.Config{}, player)
	expect(first.Metrics(), map[string]float64{"session_unprotected_matches": 0})
	first.Drain(f.ctx)
	if first.Ready() == nil || second.Ready() != nil {
		t.Errorf("readiness is %v while draining, and %v otherwise", first.Ready(), second.Ready())
	}
	expect(first.Metrics(), map[string]float64{"session_handoffs_total": 1, "session_draining": 1})
	expect(second.Metrics(), map[string]float64{"session_takeovers_total": 1, "session_recoveries_total": 0})
	shownOn(second.Name())

	must(operator.EndMatch(ctx, &pb.EndMatchRequest{MatchId: s.MatchId, Reason: "maintenance"}))
	f.ends(player, pb.Outcome_OUTCOME_ENDED, "maintenance")
	if result := f.results(1)[0]; result.Outcome != pb.Outcome_OUTCOME_ENDED {
		t.Errorf("the result is %v", result)
	}
	expect(second.Metrics(), map[string]float64{"session_matches_ended_total": 1})
	_, err := operator.EndMatch(ctx, &pb.EndMatchRequest{MatchId: s.MatchId})
	f.failed(err, codes.NotFound, "is over")
}

func TestAKickedPlayerIsToldWhyAndABannedOneStaysOut(t *testing.T) {
	f := parallelFleet(t)
	ctx, operator := f.operator()
	f.process(session.Config{})
	seats := f.seats("duel", 2)
	rude, other := f.join(seats[0], clientsdk.JoinOptions{}), f.join(seats[1], clientsdk.JoinOptions{})
	account, lobby := f.accountOf(seats[0]), seats[0].lobby

	if kicked := must(operator.KickPlayer(ctx, &pb.KickPlayerRequest{Account: account, Reason: "be kinder"})); kicked.MatchId != seats[0].MatchId {
		t.Errorf("the answer is %v", kicked)
	}
	f.refused(rude.Ended(), sessioncore.CodePermissionDenied, "be kinder")
	other.PlaysOn()
	_, err := operator.KickPlayer(ctx, &pb.KickPlayerRequest{Account: account})
	f.failed(err, codes.NotFound, "neither queued nor seated")

	rude = f.join(seat{must(lobby.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"})), lobby}, clientsdk.JoinOptions{})
	must(operator.BanPlayer(ctx, &pb.BanPlayerRequest{Ban: &pb.Ban{Account: account, Reason: "cheating"}}))
	f.refused(rude.Ended(), sessioncore.CodePermissionDenied, "banned", "cheating")
	_, err = lobby.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"})
	f.failed(err, codes.PermissionDenied, "cheating")
	asBackend, conn := f.staff(backendKey)
	backend := tickhallv1grpc.NewBackendServiceClient(conn)
	_, err = backend.MintToken(asBackend, &pb.MintTokenRequest{Player: &pb.Player{Account: account}})
	f.failed(err, codes.PermissionDenied, "cheating")
	_, err = backend.QueuePlayers(asBackend, &pb.QueuePlayersRequest{
		Players: []*pb.Player{{Account: account}}, Spec: &pb.TicketSpec{Game: testgame.Game.Name(), Version: testgame.Game.Version(), Queue: "solo"},
	})
	f.failed(err, codes.PermissionDenied, "cheating")

	must(operator.UnbanPlayer(ctx, &pb.UnbanPlayerRequest{Account: account}))
	waiting := make(chan error)
	go func() {
		_, err := lobby.Queue(f.ctx, clientsdk.QueueOptions{Queue: "duel"})
		waiting <- err
	}()
	eventually(t, "a kick cancels the ticket", func() bool {
		kicked, err := operator.KickPlayer(ctx, &pb.KickPlayerRequest{Account: account})
		return err == nil && kicked.MatchId == ""
	})
	if err := <-waiting; err == nil || errors.Is(err, f.ctx.Err()) {
		t.Errorf("the wait ended with %v", err)
	}
}

func TestABanWithAnEndLapses(t *testing.T) {
	f := parallelFleet(t)
	ctx, operator := f.operator()
	ban := func(account string, lasts time.Duration) error {
		_, err := operator.BanPlayer(ctx, &pb.BanPlayerRequest{Ban: &pb.Ban{Account: account, ExpireTime: timestamppb.New(time.Now().Add(lasts))}})
		return err
	}
	f.failed(ban("late", -time.Second), codes.InvalidArgument, "future")
	f.failed(ban("", time.Hour), codes.InvalidArgument, "no account")
	if err := errors.Join(ban("a/../b", time.Hour), ban("brief", 3*time.Second)); err != nil {
		t.Fatal(err)
	}
	etcd := f.etcdClient()
	eventually(t, "the ban is collected", func() bool { return must(etcd.Get(f.ctx, "/tickhall/v1/live/bans/brief")).Count == 0 })
	if bans := must(operator.ListBans(ctx, &pb.ListBansRequest{})).Bans; len(bans) != 1 || bans[0].Account != "a/../b" {
		t.Errorf("the bans are %v", bans)
	}
}

func TestTheBackendsRequestReachesAMatchWhereverItRuns(t *testing.T) {
	f := parallelFleet(t)
	first := f.process(session.Config{})
	s := f.seats("solo", 1)[0]
	player := f.join(s, clientsdk.JoinOptions{})
	ctx, conn := f.staff(backendKey)
	call := func(method, id string, body []byte) (int32, error) {
		response, err := tickhallv1grpc.NewBackendServiceClient(conn).CallMatch(ctx,
			&pb.CallMatchRequest{MatchId: s.MatchId, Method: method, RequestId: id, Body: body})
		var n wrapperspb.Int32Value
		if err == nil {
			err = proto.Unmarshal(response.Body, &n)
		}
		return n.Value, err
	}
	add := func(id string, n int32) (int32, error) {
		return call(testgame.Add.Name(), id, must(proto.Marshal(wrapperspb.Int32(n))))
	}
	// The backend has no pawn, so Add answers with the number that it was given.
	if got := must(add("one", 5)); got != 5 {
		t.Errorf("the answer is %d", got)
	}
	_, err := add("", -1)
	f.failed(err, codes.InvalidArgument, "nothing negative")
	_, err = call("/test.Game/Nope", "", nil)
	f.failed(err, codes.Unimplemented, "/test.Game/Add")
	_, err = call("Add", "", nil)
	f.failed(err, codes.InvalidArgument, "/package.Service/Method")
	_, err = call(testgame.Add.Name(), "", []byte{0xff})
	f.failed(err, codes.InvalidArgument, "not a protobuf message")

	trust := identity.Pinned(must(transport.ParsePins(s.CertificatePins))...)
	direct := must(grpc.NewClient(s.Address, grpc.WithTransportCredentials(credentials.NewTLS(identity.ClientConfig(trust)))))
	defer direct.Close()
	for _, wrong := range []string{s.JoinToken, must(token.NewSigner().SignCall(s.MatchId, time.Now()))} {
		err := direct.Invoke(metadata.AppendToOutgoingContext(f.ctx, callheader.Backend, wrong), testgame.Add.Name(), wrapperspb.Int32(1), wrapperspb.Int32(0))
		f.failed(err, codes.Unauthenticated, "forged")
	}

	f.standBy(session.Config{}, player)
	first.Kill()
	if got := must(add("one", 6)); got != 5 {
		t.Errorf("after a recovery, a repeat was answered with %d", got)
	}
}
