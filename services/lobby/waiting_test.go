package lobby_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/clientsdk"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

// wait watches a player's ticket with their own token, until they leave.
func (r *replica) wait(account string) (leave func()) {
	ctx, leave := context.WithCancel(r.f.bearing(r.mint(&pb.Player{Account: account}).Token))
	r.f.Cleanup(leave)
	must(must(r.WatchTicket(ctx, &pb.WatchTicketRequest{})).Recv())
	return leave
}

func TestLimitOnThePlayersWhoWaitOnAReplica(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(func(c *lobby.Config) { c.MaxWaiting = 2 })
	f.host(process("s1", 8), 0)
	r.queue("solo", "seated")
	r.seat("seated")
	r.queue("royale", "ann", "bob", "late")
	leave := r.wait("ann")
	r.wait("bob")

	cy := f.clientWith(clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, Patience: time.Millisecond})
	_, err := cy.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"})
	f.refused(err, codes.ResourceExhausted, "the lobby is full, with 2 players waiting")
	_, err = must(r.WatchTicket(f.as("late"), &pb.WatchTicketRequest{})).Recv()
	f.refused(err, codes.ResourceExhausted, "the lobby is full")
	r.wait("seated")
	page, err := http.Get("http://" + r.Addr())
	f.ok(err)
	page.Body.Close()
	if !page.Close {
		t.Error("a third connection is kept open")
	}

	leave()
	must(f.client(r.Addr()).Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"}))
	for i := range 17 {
		r.queue("royale", fmt.Sprint(i))
	}
	_, err = r.try("one more", spec("royale"))
	f.refused(err, codes.ResourceExhausted, "queues are full, with 20 tickets")
}

func TestATicketWhosePlayerHasGoneIsNotMatchedUntilTheyReturn(t *testing.T) {
	f := newFleet(t)
	a, b := f.lobby(), f.lobby()
	f.host(process("s1", 8), 0)
	a.queue("default", "ann")
	a.wait("ann")()
	f.until("the lobby has seen ann go", func() bool { return f.count("live/absent/") == 1 })
	b.queue("default", "bob", "cy")
	if bob, cy := b.seat("bob"), b.seat("cy"); bob.MatchId != cy.MatchId {
		t.Fatalf("the seats are %v and %v", bob, cy)
	}

	// A watch on another replica outweighs the end of an earlier one, whichever comes first.
	leave := a.wait("ann")
	b.wait("ann")
	leave()
	b.queue("default", "dee")
	b.seat("dee")
}
