package session_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
)

func TestLimitsOfTheConfig(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{Capacity: 100_000, TickRate: 240, SendRate: 240, Name: strings.Repeat("n", 253)})
	for want, cfg := range map[string]session.Config{
		"from 1 to 100000": {Capacity: 100_001},
		"from 1 to 240":    {TickRate: 241},
		"is not valid":     {Name: strings.Repeat("n", 254)},
	} {
		cfg.Game = testgame.Game
		if _, err := session.Start(f.ctx, cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

// TestAPanicOrAHangEndsThatMatchAlone goes past the limit.
func TestLimitATickOfEightSecondsEndsNothing(t *testing.T) {
	f := parallelFleet(t)
	stalled := make(chan struct{})
	f.process(session.Config{Game: testgame.New(testgame.Hooks{Hang: func() {
		close(stalled)
		time.Sleep(8 * time.Second)
	}})})
	player := f.solo()
	player.Order("hang")
	<-stalled
	player.PlaysOn()
	player.HeardEveryBeat()
}

func TestLimitsOfAGRPCCall(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	s := f.seats("solo", 1)[0]
	c := f.caller(s.Assignment, f.join(s, clientsdk.JoinOptions{}).SeatKey(), nil)
	call := func(header, body int) error {
		ctx := metadata.AppendToOutgoingContext(c.ctx, "padding", strings.Repeat("x", header))
		return c.Invoke(ctx, testgame.Do.Name(), wrapperspb.String(strings.Repeat("x", body-3)), &wrapperspb.StringValue{})
	}
	if err := call(7<<10, limit.RequestBytes); err != nil {
		t.Errorf("at the limits: %v", err)
	}
	f.failed(call(0, limit.RequestBytes+1), codes.ResourceExhausted, "send at most")
	f.failed(call(0, 1<<20), codes.ResourceExhausted, "larger than max")
	if err := call(8<<10, 1000); status.Code(err) == codes.OK || !strings.Contains(err.Error(), "8192") {
		t.Errorf("headers past the limit gave %v", err)
	}
}

func TestLimitCallsOnOneConnection(t *testing.T) {
	const streams, perSeat = 128, 8
	f := parallelFleet(t)
	f.process(idle)
	var c caller
	hold := func(ctx context.Context, key string) error {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+key)
		_, err := c.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true}, testgame.Add.Name())
		return err
	}
	var key string
	for i, s := range f.seats("solo", streams/perSeat) {
		key = must(f.dial(s.Assignment).greet(hello(s.Assignment))).SeatKey
		if i == 0 {
			c = f.caller(s.Assignment, "", nil)
		}
		for range perSeat {
			if err := hold(f.ctx, key); err != nil {
				t.Fatal(err)
			}
		}
	}
	ctx, cancel := context.WithTimeout(f.ctx, 100*time.Millisecond)
	defer cancel()
	if err := hold(ctx, key); status.Code(err) != codes.DeadlineExceeded {
		t.Errorf("one more call gave %v; want it to wait", err)
	}
}

func TestLimitACheckpointForAPeer(t *testing.T) {
	f := newFleet(t)
	owner := f.process(session.Config{})
	f.process(session.Config{})
	state := make([]byte, protocol.MaxServerFrame)
	checkpoint := &pb.Checkpoint{MatchId: "m", Epoch: 1, State: state}
	checkpoint.State = state[:2*len(state)-proto.Size(checkpoint)]
	f.failed(owner.StoreAtPeer(checkpoint), codes.FailedPrecondition, "not the match's standby") // so it was read whole
	checkpoint.MatchId += "m"
	f.failed(owner.StoreAtPeer(checkpoint), codes.ResourceExhausted, "keep less state")
}
