package services_test

import (
	"errors"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

func TestASpectatorTakesNoSeatSeesWhatTheGameGrantsAndFollowsAHandOff(t *testing.T) {
	f := newTown(t)
	players := f.allEnter("show", f.member("ann"), f.member("bob"))
	players[0].orders("grab")
	s, err := f.spectate(f.guest(""), clientsdk.SpectateOptions{Account: "ann"})
	f.ok(err)
	s.until("the chest is shown", func() bool { return s.chest().Coins == towngame.Coins-1 })
	seats := 0
	for range s.stage.Players() {
		seats++
	}
	if seats != 2 || s.pocketsShown() != 0 {
		t.Errorf("a spectator who follows nobody sees %d seats and %d pockets", seats, s.pocketsShown())
	}

	ann := players[0].Stats().Player
	s.Follow(ann)
	followsAnn := func() bool {
		_, pocket, _ := towngame.Pockets.OwnedBy(s.stage, ann)
		return s.Stats().Following == ann && pocket.Coins == 1 && s.pocketsShown() == 1
	}
	s.until("the followed player's pocket is shown", followsAnn)

	var refusal error
	f.ok(clientsdk.Request(s.Match, towngame.Do, wrapperspb.String("lock"), func(_ *wrapperspb.StringValue, err error) { refusal = err }))
	s.until("the request is answered", func() bool { return refusal != nil })
	f.refused(refusal, codes.PermissionDenied, "no request")

	first := f.process
	f.startProcess(towngame.Game)
	go first.Drain(f.ctx)
	s.until("the spectator has followed the match", func() bool { return s.Stats().Handoffs == 1 && followsAnn() })
}

func TestNobodyWatchesTheirOwnMatchOrPastTheLimit(t *testing.T) {
	f := newTown(t)
	ann, mate, cat := f.guest(""), f.guest(""), f.guest("")
	p := f.enters(ann, in("show"))
	must(mate.JoinParty(f.ctx, must(ann.CreateParty(f.ctx)).Code))
	show := clientsdk.SpectateOptions{ID: p.RoomID()}
	for _, client := range []*clientsdk.Lobby{ann, mate} {
		_, err := f.spectate(client, show)
		f.refused(err, codes.PermissionDenied, "you or one of your party")
	}
	_, err := f.spectate(cat, clientsdk.SpectateOptions{Code: f.enters(f.guest(""), in("inn")).Code()})
	f.refused(err, codes.PermissionDenied, "takes no spectators")

	s := must(f.spectate(cat, show))
	must(f.spectate(f.guest(""), show))
	_, err = f.spectate(f.guest(""), show)
	f.refused(err, codes.ResourceExhausted, "its 2 spectators")

	f.enters(cat, in("show"))
	s.until("the spectator who has taken a seat is dropped", func() bool { return s.err != nil })
	f.refused(s.err, codes.PermissionDenied, "you have a seat")
}

func TestADelayedSpectatorSeesEverythingLateAndOnToTheEnd(t *testing.T) {
	const delay = 2 * time.Second
	f := newTown(t)
	players := f.allEnter("rerun", f.guest(""), f.guest(""))
	s := must(f.spectate(f.guest(""), clientsdk.SpectateOptions{ID: players[0].Stats().MatchID}))
	s.until("both pockets are shown", func() bool { return s.pocketsShown() == 2 })

	asked := time.Now()
	players[0].orders("grab")
	must(tickhallv1grpc.NewOperatorServiceClient(f.conn).EndMatch(f.bearing(operatorKey), &pb.EndMatchRequest{MatchId: s.Stats().MatchID}))
	s.until("the grab is shown", func() bool { return s.err != nil || s.chest().Coins < towngame.Coins })
	if late := time.Since(asked); s.err != nil || late < delay {
		t.Errorf("the spectator saw it after %v: %v", late, s.err)
	}
	s.until("the match is over", func() bool { return s.err != nil })
	if !errors.Is(s.err, clientsdk.ErrOver) {
		t.Error(s.err)
	}
}

func TestWhoeverHasLeftAnUnlistedRoomCannotWatchItButCanReturn(t *testing.T) {
	f := newTown(t)
	host := f.enters(f.guest(""), clientsdk.QueueOptions{Queue: "club", Room: clientsdk.RoomChoice{Create: true, Unlisted: true}})
	ann, byCode := f.guest(""), clientsdk.QueueOptions{Room: clientsdk.RoomChoice{Code: host.Code()}}
	f.enters(ann, byCode).Close()
	host.until("the seat is free", func() bool { return f.status().Matches[0].Players == 1 })
	for _, watch := range []clientsdk.SpectateOptions{{ID: host.RoomID()}, {Code: host.Code()}} {
		_, err := f.spectate(ann, watch)
		f.refused(err, codes.PermissionDenied, "which you have left")
	}
	must(f.spectate(f.guest(""), clientsdk.SpectateOptions{Code: host.Code()}))
	f.enters(ann, byCode)
}
