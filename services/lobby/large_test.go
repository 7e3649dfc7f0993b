package lobby_test

import (
	"fmt"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

func withLargeQueues(cfg *lobby.Config) {
	cfg.Queues = []byte("queues: {war: {teams: 4, team_size: 250}, siege: {teams: 1, team_size: 150}}")
}

func (r *replica) queueCrowd(queue string, players int) {
	var queueing errgroup.Group
	queueing.SetLimit(64)
	for i := range players {
		queueing.Go(func() error {
			_, err := r.try(fmt.Sprint("p", i), spec(queue))
			return err
		})
	}
	r.f.ok(queueing.Wait())
}

func (r *replica) waitingIn(queue string) uint32 {
	for _, q := range r.status().Queues {
		if q.Name == queue {
			return q.Tickets
		}
	}
	return 0
}

func TestLimitOfAThousandPlayersInAMatch(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	r := f.lobby(withLargeQueues)
	host := f.host(process("big", 1000), 0)
	r.queueCrowd("war", 1000)
	m := host.Match(r.seat("p999").MatchId)
	if len(m.Seats) != 1000 || r.waitingIn("war") != 0 || r.seat("p0").MatchId != m.Id {
		t.Fatalf("the match has %d seats, and %d tickets wait", len(m.Seats), r.waitingIn("war"))
	}
	f.ok(host.Finish(f.ctx, m, &pb.Result{Outcome: pb.Outcome_OUTCOME_FINISHED}))
	if result := r.results(0, 1)[0].Result; len(result.Players) != 1000 {
		t.Errorf("the result has %d players", len(result.Players))
	}

	bring := func(size int) error {
		_, err := r.QueuePlayers(f.bearing(backendKey), &pb.QueuePlayersRequest{
			Spec: spec("war"), Players: []*pb.Player{{Account: "laden"}}, SeatData: map[string][]byte{"laden": make([]byte, size)},
		})
		return err
	}
	f.refused(bring(513), codes.InvalidArgument, "room for 512")
	f.ok(bring(512))
}

// The records are those that a writer leaves if it dies with some of a match's tickets bound.
func TestAHalfFormedMatchNeverStartsAndItsPlayersKeepTheirPlaces(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	r := f.lobby(withLargeQueues)
	r.queueCrowd("siege", 150)
	half := &record.Match{Id: "half", Queue: "siege", Game: "arena", Version: "1", Teams: 1, TeamSize: 150, Phase: record.Phase_PHASE_FORMING}
	put := func(key string, value proto.Message) {
		must(f.raw.Put(f.ctx, "/tickhall/v1/live/"+key, string(must(proto.Marshal(value)))))
	}
	r.Close()
	for i, kv := range must(f.raw.Get(f.ctx, "/tickhall/v1/live/tickets/", clientv3.WithPrefix())).Kvs {
		ticket := &record.Ticket{}
		f.ok(proto.Unmarshal(kv.Value, ticket))
		half.Admit(ticket, 0, nil)
		if i < 130 {
			ticket.Match = half.Id
			put("tickets/"+ticket.Id, ticket)
		}
	}
	put("matches//half", half)

	r = f.lobby(withLargeQueues)
	f.until("all are back in the queue", func() bool { return r.waitingIn("siege") == 150 && f.count("live/matches/") == 0 })
	host := f.host(process("big", 1000), 0)
	if m := host.Match(r.seat("p0").MatchId); m.Id == half.Id || m.Players() != 150 {
		t.Errorf("match %s started with %d players", m.Id, m.Players())
	}
}

func TestOneWhoCancelsALargeMatchIsFreeAtOnceAndTheRestWaitOn(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	r := f.lobby(withLargeQueues)
	silent := must(f.registry.Join(f.ctx, process("silent", 1000)))
	defer silent.Close()
	r.queueCrowd("siege", 150)
	r.await("p7", placing)
	silent.Close()
	f.until("the ticket can be cancelled", func() bool {
		_, err := r.CancelTicket(f.as("p7"), &pb.CancelTicketRequest{})
		return err == nil
	})
	if state := r.ticket("p7").State; state != cancelled {
		t.Errorf("the ticket is %v", state)
	}
	f.until("the others are back in the queue", func() bool { return r.waitingIn("siege") == 149 && f.count("live/matches/") == 0 })
}
