package lobby_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

func TestAPlayerWhoQueuesOnTwoReplicasAtOnceHasOneTicket(t *testing.T) {
	f := newFleet(t)
	replicas := []*replica{f.lobby(), f.lobby()}
	const players = 30
	var created atomic.Int32
	together(2*players, func(i int) {
		if _, err := replicas[i%2].try(fmt.Sprint("p", i/2), spec("royale")); err == nil {
			created.Add(1)
		} else {
			f.refused(err, codes.AlreadyExists, "already queued")
		}
	})
	if stored := f.count("live/tickets/"); created.Load() != players || stored != players {
		t.Errorf("%d players created %d tickets, and %d are stored", players, created.Load(), stored)
	}
}

func TestARepeatedRequestGivesTheSameTicket(t *testing.T) {
	f := newFleet(t)
	replicas := []*replica{f.lobby(), f.lobby()}
	var ids [8]string
	together(len(ids), func(i int) {
		ids[i] = must(replicas[i%2].CreateTicket(f.as("ann"), &pb.CreateTicketRequest{Spec: spec(""), RequestId: "r1"})).Ticket.Id
	})
	for _, id := range ids {
		if id != ids[0] || f.count("live/tickets/") != 1 {
			t.Fatalf("the tickets are %v", ids)
		}
	}
}

func TestTheCommitOfAWriterThatThawsFails(t *testing.T) {
	f := newFleet(t)
	first, link := f.fragileLobby()
	first.queue("default", "ann", "bob")
	frozen := writerOf(first, "default", "")
	held, thaw := link.holdCommit(cutAll)
	host := f.host(process("s1", 8), 0)
	held()
	// With no process the successor leaves the tickets alone, so that only the role's revision stands in the way.
	host.Close()
	second := f.lobby()
	writerOf(second, "default", frozen)
	if thaw() {
		t.Fatal("the former writer's commit succeeded")
	}
	link.set(nil)
	f.host(process("s2", 8), 0)
	if ann, bob := first.seat("ann"), second.seat("bob"); ann.MatchId != bob.MatchId || f.count("live/matches/") != 1 {
		t.Errorf("the seats are %v and %v", ann, bob)
	}
}

// writerOf waits until a queue has a writer other than the given one.
func writerOf(r *replica, queue, not string) (writer string) {
	r.f.until("an election", func() bool {
		for _, q := range r.status().Queues {
			if q.Name == queue {
				writer = q.Writer
			}
		}
		return writer != "" && writer != not
	})
	return writer
}

func TestACancelThatRacesWithTheMatchWinsOrIsTooLate(t *testing.T) {
	f := newFleet(t)
	link := f.relayTo(f.etcd.Addr())
	r := f.lobby(func(c *lobby.Config) { c.Etcd.Endpoints = []string{link.addr} })
	f.host(process("s1", 8), 0)
	held, release := link.holdCommit(nil)
	before := must(r.try("bob", spec("default")))
	r.queue("default", "ann")
	held()
	must(r.CancelTicket(f.as("ann"), &pb.CancelTicketRequest{}))
	if release() {
		t.Fatal("a cancelled ticket was matched")
	}
	if bob := r.ticket("bob"); bob.State != searching || !proto.Equal(bob.CreateTime, before.CreateTime) || r.ticket("ann").State != cancelled {
		t.Errorf("bob's ticket was %v, and is %v", before, bob)
	}

	r.queue("default", "ann")
	r.seat("ann")
	_, err := r.CancelTicket(f.as("ann"), &pb.CancelTicketRequest{})
	f.refused(err, codes.FailedPrecondition, "already matched")
}

func TestWhenOneOfTenTicketsExpiresDuringTheCommitNineStayQueued(t *testing.T) {
	f := newFleet(t)
	link := f.relayTo(f.etcd.Addr())
	withTimeout := func(timeout string) func(*lobby.Config) {
		return func(c *lobby.Config) {
			c.Etcd.Endpoints = []string{link.addr}
			c.Queues = []byte("queues: {default: {teams: 2, team_size: 5, timeout: " + timeout + "}}")
		}
	}
	f.host(process("s1", 10), 0)
	patient := f.lobby(withTimeout("1h"))
	nine := strings.Fields("a b c d e f g h i")
	patient.queue("default", nine...)
	patient.Close()

	r := f.lobby(withTimeout("3s"))
	writerOf(r, "default", "")
	held, release := link.holdCommit(nil)
	r.queue("default", "tenth")
	held()
	r.await("tenth", expired)
	if release() {
		t.Fatal("an expired ticket was matched")
	}
	for _, account := range nine {
		if ticket := r.ticket(account); ticket.State != searching {
			t.Errorf("%s has %v", account, ticket)
		}
	}
}

func TestALobbyKilledAfterAnyOfItsWritesLosesNoTicket(t *testing.T) {
	t.Parallel()
	// Two tickets, the proposal, two answers and the offer.
	for fatal := int32(1); fatal <= 6; fatal++ {
		t.Run(fmt.Sprint("write ", fatal), func(t *testing.T) {
			f := newFleet(t)
			f.host(process("s1", 2), 0)
			doomed, link := f.fragileLobby()
			writerOf(doomed, "ready", "")
			var writes atomic.Int32
			link.set(func(m message) error {
				if m.answer && (m.writes("live/tickets/") || m.writes("live/matches/")) {
					writes.Add(1)
				}
				if writes.Load() >= fatal {
					return errCut // it never learns that the write happened
				}
				return nil
			})
			spare, open := f.closedDoor()
			var seats [2]func() (*pb.Assignment, error)
			for i := range seats {
				player := f.client(doomed.Addr(), spare)
				seats[i] = later(func() (*pb.Assignment, error) { return player.Queue(f.ctx, clientsdk.QueueOptions{Queue: "ready"}) })
				// Two tickets that came together would share one write.
				f.until("the first ticket is written", func() bool { return writes.Load() > 0 })
			}
			f.until("the fatal write", func() bool { return writes.Load() >= fatal })
			doomed.Close()
			open(f.lobby())
			if a, b := must(seats[0]()), must(seats[1]()); a.MatchId != b.MatchId || f.count("live/tickets/") != 2 || f.count("live/matches/") != 1 {
				t.Errorf("the seats are %v and %v", a, b)
			}
		})
	}
}

func TestOfFiftyPlayersWhoRaceForOneSeatOneGetsIt(t *testing.T) {
	f := newFleet(t)
	replicas := []*replica{f.lobby(), f.lobby()}
	f.host(process("s1", 4), 0)
	code := must(f.client(replicas[0].Addr()).CreatePrivateMatch(f.ctx, nil, clientsdk.QueueOptions{Queue: "pairs"})).MatchCode
	for range 2 {
		must(f.client(replicas[1].Addr()).JoinPrivateMatch(f.ctx, code))
	}
	// Sign-in is so slow that all fifty have asked before any is known.
	const racers = 50
	var asking sync.WaitGroup
	asking.Add(racers)
	var winners atomic.Int32
	together(racers, func(i int) {
		r := replicas[i%2]
		player := f.clientWith(clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, AccessToken: func(context.Context) (*pb.AccessToken, error) {
			asking.Done()
			asking.Wait()
			return r.mint(&pb.Player{Account: fmt.Sprint("racer", i)}), nil
		}})
		if _, err := player.JoinPrivateMatch(f.ctx, code); err == nil {
			winners.Add(1)
		} else {
			f.refused(err, codes.FailedPrecondition, "full")
		}
	})
	if players := replicas[0].status().Matches[0].Players; winners.Load() != 1 || players != 4 {
		t.Errorf("%d won, and the match has %d players", winners.Load(), players)
	}
}

func TestAStreamCutJustAsTheMatchIsMadeCanBeWatchedAgainOnAnyReplica(t *testing.T) {
	f := newFleet(t)
	a, b := f.lobby(), f.lobby()
	f.host(process("s1", 8), 0)
	proxy := f.relayTo(a.Addr())
	var cuts atomic.Int32
	proxy.set(func(m message) error {
		var update pb.WatchTicketResponse
		if m.answer && strings.HasSuffix(m.method, "WatchTicket") && proto.Unmarshal(m.body, &update) == nil &&
			update.Ticket.State == assigned && cuts.Add(1) == 1 {
			return status.Error(codes.Unavailable, "idle timeout")
		}
		return nil
	})
	player := f.client(proxy.addr)
	seat := later(func() (*pb.Assignment, error) { return player.Queue(f.ctx, clientsdk.QueueOptions{}) })
	b.queue("default", "bob")
	if must(seat()).MatchId != b.seat("bob").MatchId || cuts.Load() != 2 {
		t.Errorf("the assignment was sent %d times", cuts.Load())
	}
	again := must(must(b.WatchTicket(f.as(must(player.SignIn(f.ctx))), &pb.WatchTicketRequest{})).Recv())
	if again.Ticket.Assignment.GetPlayer() != must(seat()).Player {
		t.Errorf("the other replica says %v", again)
	}
}

func TestAClientMovesOnWhenItsReplicaStops(t *testing.T) {
	f := newFleet(t)
	a := f.lobby()
	spare, open := f.closedDoor()
	f.host(process("s1", 8), 0)
	player := f.client(a.Addr(), spare)
	seat := later(func() (*pb.Assignment, error) { return player.Queue(f.ctx, clientsdk.QueueOptions{}) })
	f.until("the ticket exists", func() bool { return f.count("live/tickets/") == 1 })
	a.Close()
	open(f.lobby())
	must(f.client(spare).Queue(f.ctx, clientsdk.QueueOptions{}))
	must(seat())
}

func TestAnswersThatAreRefusedDoNotWaitForEachOther(t *testing.T) {
	f := newFleet(t)
	link := f.relayTo(f.etcd.Addr())
	r := f.lobby(func(c *lobby.Config) { c.Etcd.Endpoints = []string{link.addr} })
	f.host(process("s1", 8), 0)
	r.queue("ready", "ann", "bob")
	answer := &pb.AnswerMatchRequest{MatchId: r.await("ann", accepting).MatchId, Accept: true}

	// A refusal is confirmed with a read of etcd. These reads get through only if all are under way at once.
	const strangers = 20
	var reads atomic.Int32
	link.set(func(m message) error {
		if strings.HasSuffix(m.method, "/Range") && !m.answer {
			reads.Add(1)
			for reads.Load() < strangers && f.ctx.Err() == nil {
				time.Sleep(time.Millisecond)
			}
		}
		return nil
	})
	together(strangers, func(i int) {
		_, err := r.AnswerMatch(f.as(fmt.Sprint("stranger", i)), answer)
		f.refused(err, codes.NotFound, "not proposed to you")
	})
}
