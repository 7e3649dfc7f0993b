package lobby_test

import (
	"context"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/clientsdk"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// party returns the clients of a new party's leader and of its other member.
func (f *fleet) party(r *replica) (leader, member *clientsdk.Lobby) {
	leader, member = f.client(r.Addr()), f.clientWith(clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, DisplayName: "Bob"})
	must(member.JoinParty(f.ctx, must(leader.CreateParty(f.ctx)).Code))
	return leader, member
}

func TestAMemberWhoIsQueuedOrSeatedIsToldSoAsALeaderIs(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("s1", 8), 0)
	code := must(r.CreateParty(f.as("ann"), &pb.CreatePartyRequest{})).Party.Code
	must(r.JoinParty(f.as("bob"), &pb.JoinPartyRequest{Code: code}))
	_, err := r.try("bob", spec("pairs"))
	f.refused(err, codes.FailedPrecondition, "only the party's leader")

	r.queue("pairs", "ann")
	_, err = r.try("bob", spec("pairs"))
	f.refused(err, codes.AlreadyExists, `"bob" is already queued`)
	r.queue("pairs", "cy", "dee")
	r.seat("bob")
	_, err = r.try("bob", spec("pairs"))
	f.refused(err, codes.AlreadyExists, `"bob" already has a seat`)
}

func TestPlayTellsALeaderWhichMemberIsStillInAMatch(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("s1", 8), 0)
	leader, member := f.client(r.Addr()), f.client(r.Addr())
	must(member.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"}))
	must(member.JoinParty(f.ctx, must(leader.CreateParty(f.ctx)).Code))
	_, err := leader.Play(f.ctx, nil, clientsdk.QueueOptions{Queue: "pairs"}, clientsdk.JoinOptions{})
	f.refused(err, codes.AlreadyExists, must(member.SignIn(f.ctx))+`" already has a seat`)
}

func TestAPartyWithAMemberOnAnotherVersionIsRefusedBeforeMatching(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("s1", 8), 0)
	bob := clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, DisplayName: "Bob", GuestSecret: "the-secret-of-bob", Version: "0"}
	leader, now := f.client(r.Addr()), clientsdk.QueueOptions{Queue: "coop", StartNow: true}
	must(f.clientWith(bob).JoinParty(f.ctx, must(leader.CreateParty(f.ctx)).Code))
	_, err := leader.Queue(f.ctx, now)
	f.refused(err, codes.FailedPrecondition, `"Bob" has version "0"`)
	_, err = leader.CreatePrivateMatch(f.ctx, nil, clientsdk.QueueOptions{Queue: "pairs"})
	f.refused(err, codes.FailedPrecondition, `"Bob" has version "0"`)
	if tickets := f.count("live/tickets/"); tickets != 0 {
		t.Fatalf("%d tickets were stored", tickets)
	}

	// The party outlasts the update, after which the game only watches it again.
	bob.Version = "1"
	watching, stop := context.WithCancel(f.ctx)
	defer stop()
	_ = f.clientWith(bob).WatchParty(watching, func(*pb.Party) { stop() })
	must(leader.Queue(f.ctx, now))
}

func TestAMemberWhoseClientSendsNoVersionIsKnownByTheRegionsThatItListed(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	code := must(r.CreateParty(f.as("ann"), &pb.CreatePartyRequest{})).Party.Code
	bob := f.bearing(r.mint(&pb.Player{Account: "bob"}).Token)
	must(r.ListRegions(bob, &pb.ListRegionsRequest{Game: "arena", Version: "0"}))
	must(r.JoinParty(bob, &pb.JoinPartyRequest{Code: code}))
	_, err := r.try("ann", spec("pairs"))
	f.refused(err, codes.FailedPrecondition, `"bob" has version "0"`)
}
