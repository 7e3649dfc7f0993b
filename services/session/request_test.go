package session_test

import (
	"context"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/internal/net/callheader"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/services/session/internal/peerv1"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestRequestsRunInOrderAndShowInTheWorld(t *testing.T) {
	f := parallelFleet(t)
	process := f.process(session.Config{})
	for _, noGRPC := range []bool{true, false} {
		p := f.join(f.seats("solo", 1)[0], clientsdk.JoinOptions{UDPOnly: noGRPC})
		var totals []int32
		for n := range int32(4) {
			_ = clientsdk.Request(p.Match, testgame.Add, wrapperspb.Int32(n+1), func(r *wrapperspb.Int32Value, _ error) {
				totals = append(totals, r.GetValue())
			})
		}
		p.Until("the requests show", func() bool { return len(totals) == 4 && p.Pawn().Total == 10 })
		if [4]int32(totals) != [4]int32{1, 3, 6, 10} {
			t.Errorf("the answers are %v", totals)
		}
		_, err := testgame.Call(p, testgame.Add, wrapperspb.Int32(-1))
		f.refused(err, sessioncore.CodeInvalidArgument, "negative")
		_, err = testgame.Call(p, sessioncore.NewMethod[*pb.Status, *pb.Status]("/test.Game/Missing"), &pb.Status{})
		f.refused(err, sessioncore.CodeUnimplemented, "Missing")
		_, err = testgame.Call(p, testgame.Do, wrapperspb.String(strings.Repeat("x", limit.RequestBytes)))
		f.refused(err, sessioncore.CodeInvalidArgument, "limit")

		if conns := process.TCPConns(); noGRPC != (conns == 0) || p.Stats().Answered != 6 {
			t.Errorf("with UDPOnly %v, %d connections serve gRPC, and the stats are %+v", noGRPC, conns, p.Stats())
		}
	}
}

// caller makes requests with a stock gRPC client.
type caller struct {
	*grpc.ClientConn
	ctx context.Context
}

func (f *fleet) caller(a *pb.Assignment, seatKey string, self *identity.Identity) caller {
	trust := identity.Pinned(must(transport.ParsePins(a.CertificatePins))...)
	config := identity.ClientConfig(trust)
	if self != nil {
		config = self.MutualClientConfig(trust)
	}
	conn := must(grpc.NewClient(a.Address, grpc.WithTransportCredentials(credentials.NewTLS(config))))
	f.Cleanup(func() { conn.Close() })
	return caller{conn, metadata.AppendToOutgoingContext(f.ctx, callheader.SeatKey, "Bearer "+seatKey)}
}

func (c caller) add(id string, n int32) (int32, error) {
	var total wrapperspb.Int32Value
	err := c.Invoke(metadata.AppendToOutgoingContext(c.ctx, callheader.RequestID, id), testgame.Add.Name(), wrapperspb.Int32(n), &total)
	return total.Value, err
}

func TestARepeatedRequestTakesEffectOnceAndOnlyForItsCaller(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	seats := f.seats("duel", 2)
	a, other := seats[0].Assignment, f.join(seats[1], clientsdk.JoinOptions{})
	key := must(f.dial(a).greet(hello(a))).SeatKey
	c := f.caller(a, key, nil)
	if totals := [3]int32{must(c.add("1", 5)), must(c.add("1", 5)), must(c.add("2", 5))}; totals != [3]int32{5, 5, 10} {
		t.Errorf("the totals are %v", totals)
	}
	theirs := string('0'+rune(seats[1].Player)) + key[1:]
	for _, key := range []string{"", theirs} {
		if _, err := f.caller(a, key, nil).add("3", 1); status.Code(err) != codes.Unauthenticated {
			t.Errorf("the seat key %q gave %v", key, err)
		}
	}
	if total := other.Add(0); total != 0 {
		t.Errorf("the other player's total is %d", total)
	}
}

func TestOnlyASessionProcessCanPlantACheckpoint(t *testing.T) {
	f := parallelFleet(t)
	process := f.process(session.Config{})
	a := f.seats("solo", 1)[0].Assignment
	for _, self := range []*identity.Identity{nil, must(identity.New())} {
		stream := must(peerv1.NewPeerServiceClient(f.caller(a, "", self)).Store(f.ctx))
		_ = stream.Send(&peerv1.StoreRequest{Chunk: []byte("\x0a\x01m")})
		if _, err := stream.CloseAndRecv(); status.Code(err) != codes.Unauthenticated || process.Stats().Standbys != 0 {
			t.Errorf("a stranger's checkpoint gave %v", err)
		}
	}
}

func TestAPeerOfALaterReleaseIsToldWhatThisOneLacks(t *testing.T) {
	f := parallelFleet(t)
	newer, older := f.process(session.Config{}), f.process(session.Config{})
	checkpoint := &pb.Checkpoint{MatchId: "m", Epoch: 1}
	checkpoint.ProtoReflect().SetUnknown([]byte("\x9a\x06\x01x")) // field 99
	// Until the older one has read the fleet, it takes the newer for a stranger.
	testgame.Eventually(t, "a checkpoint with a new field is read, and found to be of no match", func() bool {
		return status.Code(newer.StoreAtPeer(checkpoint)) == codes.FailedPrecondition
	})

	checkpoint.Purpose = 99
	f.failed(newer.StoreAtPeer(checkpoint), codes.Unimplemented, "purpose 99")
	c := f.caller(&pb.Assignment{Address: older.Addr(), CertificatePins: older.Pins()}, "", nil)
	f.failed(c.Invoke(f.ctx, "/tickhall.peer.v1.PeerService/Later", checkpoint, checkpoint), codes.Unimplemented, "Later")
}
