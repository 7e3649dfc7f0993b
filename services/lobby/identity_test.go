package lobby_test

import (
	"context"
	"crypto/rand"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/net/token"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

func TestGuestsAreOffUnlessAllowedAndASecretKeepsItsAccount(t *testing.T) {
	f := newFleet(t)
	_, err := f.client(f.lobby(func(c *lobby.Config) { c.Guests = false }).Addr()).SignIn(f.ctx)
	f.refused(err, codes.PermissionDenied, "--guests")

	r := f.lobby()
	f.host(process("s1", 8), 0)
	same := clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, GuestSecret: "a secret that is kept on disk"}
	seat := must(f.clientWith(same).Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"}))
	if found := must(f.clientWith(same).FindMatch(f.ctx)); found.MatchId != seat.MatchId {
		t.Errorf("after a restart the seat is %v", found)
	}
	same.GuestSecret = "short"
	_, err = f.clientWith(same).SignIn(f.ctx)
	f.refused(err, codes.InvalidArgument, "16 to 256")
}

func TestEachServiceTakesOnlyItsOwnCredential(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("s1", 8), 0)
	r.queue("solo", "ann")
	player, join := r.mint(&pb.Player{Account: "ann"}).Token, r.seat("ann").JoinToken
	foreign := must(token.NewSigner().SignAccess(token.Access{Account: "ann"}, time.Now().Add(time.Hour)))
	for _, credential := range []string{"", join, foreign, player, backendKey, operatorKey} {
		ctx := metadata.AppendToOutgoingContext(f.bearing(credential), "tickhall-account", "ann")
		check := func(allowed bool, err error) {
			if allowed {
				f.ok(err)
			} else {
				f.refused(err, codes.Unauthenticated, "")
			}
		}
		_, err := r.GetTicket(ctx, &pb.GetTicketRequest{})
		check(credential == player || credential == backendKey, err)
		_, err = r.MintToken(ctx, &pb.MintTokenRequest{Player: &pb.Player{Account: "bob"}})
		check(credential == backendKey, err)
		_, err = r.GetStatus(ctx, &pb.GetStatusRequest{})
		check(credential == operatorKey, err)
	}
	_, err := must(r.WatchResults(f.bearing(player), &pb.WatchResultsRequest{})).Recv()
	f.refused(err, codes.Unauthenticated, "--backend-key")
}

func TestAPlayerSeesAndCancelsOnlyTheirOwnTicket(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	id := must(r.try("ann", spec(""))).Id
	bob := metadata.AppendToOutgoingContext(f.bearing(r.mint(&pb.Player{Account: "bob"}).Token), "tickhall-account", "ann")
	_, err := r.GetTicket(bob, &pb.GetTicketRequest{TicketId: id})
	f.refused(err, codes.NotFound, "no such ticket")
	_, err = must(r.WatchTicket(bob, &pb.WatchTicketRequest{TicketId: id})).Recv()
	f.refused(err, codes.NotFound, "no such ticket")
	_, err = r.CancelTicket(bob, &pb.CancelTicketRequest{TicketId: id})
	f.refused(err, codes.NotFound, "no such ticket")
	r.await("ann", searching)
}

func TestKeysRotateWithoutADrop(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(func(c *lobby.Config) { c.SetKeyRotation(20 * time.Millisecond) })
	other, host := f.lobby(), f.host(process("s1", 8), 0)
	first := r.mint(&pb.Player{Account: "ann"}).Token
	r.queue("solo", "ann")
	f.until("ten keys have been used", func() bool {
		must(token.VerifyJoin(f.ctx, host, r.seat("ann").JoinToken, time.Now()))
		must(other.ListRegions(f.bearing(r.mint(&pb.Player{Account: rand.Text()}).Token), &pb.ListRegionsRequest{}))
		return f.count("live/keys/") > 10
	})
	r.Close()
	must(other.FindMatch(f.bearing(first), &pb.FindMatchRequest{}))
}

func TestTheSDKRefreshesATokenThatIsOldOrRejected(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(func(c *lobby.Config) { c.TokenLifetime = 200 * time.Millisecond })
	minted := 0
	player := f.clientWith(clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, AccessToken: func(context.Context) (*pb.AccessToken, error) {
		minted++
		if minted == 1 {
			return &pb.AccessToken{Token: "from a fleet that is gone"}, nil
		}
		return r.mint(&pb.Player{Account: "ann"}), nil
	}})
	must(player.CreateParty(f.ctx))
	f.until("the good token is replaced too", func() bool { return must(player.SignIn(f.ctx)) == "ann" && minted > 2 })
}
