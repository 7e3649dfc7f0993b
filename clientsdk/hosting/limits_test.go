package hosting_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/clientsdk/hosting"
	"github.com/tickhall/tickhall/clientsdk/internal/seat"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestLimitsOfAHostsConfig(t *testing.T) {
	addresses := slices.Repeat([]string{"127.0.0.1:1"}, 9)
	serve(t, hosting.Config{Players: 500, Teams: 500, Spectators: 500, Advertise: addresses[:8]})
	for i, config := range []hosting.Config{{Players: 501}, {Teams: 501}, {Spectators: 501}, {Advertise: addresses}} {
		if _, err := hosting.Serve(testgame.Game, local(t, config)); err == nil || !strings.Contains(err.Error(), []string{"500", "at most 8"}[i/3]) {
			t.Errorf("%+v gave %v", config, err)
		}
	}
}

// brokenHost returns the invite of a host that answers a hello with some messages, and then with a result.
func brokenHost(t *testing.T, messages ...*pb.ServerMessage) string {
	id, err := identity.New()
	if err != nil {
		t.Fatal(err)
	}
	tcp, udp, err := listener.Bind("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	tcp.Close()
	door, err := listener.Listen(udp, id, listener.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	t.Cleanup(func() { door.Close(); serving.Wait() })
	serving.Go(func() {
		conn, err := door.Accept(t.Context())
		if err != nil {
			return
		}
		stream, err := conn.AcceptStream(t.Context())
		for _, message := range append(messages, &pb.ServerMessage{Kind: &pb.ServerMessage_Result{Result: &pb.Result{}}}) {
			if err == nil {
				err = protocol.Write(stream, message)
			}
		}
	})
	return protocol.FormatInvite(&pb.Invite{Route: &pb.Route{Addresses: []string{door.Addr().String()}, CertificatePins: [][]byte{id.Pins()[0][:]}}})
}

func TestLimitOfDirections(t *testing.T) {
	t.Parallel()
	directions := []*pb.ServerMessage{{Kind: &pb.ServerMessage_Directions{Directions: &pb.Directions{}}}}
	for count, want := range map[int]string{256: clientsdk.ErrOver.Error(), 2000: "keeps naming other addresses"} {
		err := try(t, clientsdk.Invitee{Invite: brokenHost(t, slices.Repeat(directions, count)...)})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d directions gave %v", count, err)
		}
	}
}

// A player who took the match over without a seat would wait for one for ever.
func TestAHostCannotHandItsMatchToAPlayerWhomItHasNotSeated(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	invite := brokenHost(t, &pb.ServerMessage{Kind: &pb.ServerMessage_Checkpoint{Checkpoint: &pb.Checkpoint{}}})
	_, err := seat.JoinInvite(ctx, sessioncore.NewStage(testgame.Game), invite, "", false, seat.Config{
		OnCheckpoint: func(*seat.Seat, *pb.Checkpoint) error { t.Error("the checkpoint was taken"); return nil },
	})
	if !errors.Is(err, clientsdk.ErrOver) {
		t.Errorf("got %v", err)
	}
}

func TestAnInvitesAddressCannotWriteToATerminal(t *testing.T) {
	invite := protocol.FormatInvite(&pb.Invite{Route: &pb.Route{Addresses: []string{"\x1b[2J"}, CertificatePins: [][]byte{make([]byte, 32)}}})
	if err := try(t, clientsdk.Invitee{Invite: invite}); err == nil || strings.Contains(err.Error(), "\x1b") {
		t.Errorf("got %q", err)
	}
}
