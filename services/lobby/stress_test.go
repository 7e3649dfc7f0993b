package lobby_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"go.etcd.io/etcd/api/v3/mvccpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

var (
	stressSeed  = flag.Uint64("stress.seed", 1, "the seed of the stress test's choices")
	stressKills = flag.Int("stress.kills", 3, "how many replicas the stress test kills")
)

const stressQueues = `
queues:
  duel: {teams: 2, team_size: 1, timeout: 2s}
  trios: {teams: 2, team_size: 3, timeout: 500ms}
  ready: {teams: 2, team_size: 2, timeout: 2s, accept: 1s}
`

// auditor replays every write to etcd, and checks what must hold at each revision.
type auditor struct {
	*testing.T
	mu       sync.Mutex
	matches  map[string]*record.Match // by key
	tickets  map[string]*record.Ticket
	playedIn map[string]string // each ticket's match, once that has run
	results  map[string]int
	revision int64
}

func (a *auditor) follow(events clientv3.WatchChan) {
	for response := range events {
		a.mu.Lock()
		for i, event := range response.Events {
			a.apply(event)
			if i == len(response.Events)-1 || response.Events[i+1].Kv.ModRevision != a.revision {
				a.check()
			}
		}
		a.mu.Unlock()
	}
}

func decoded[M proto.Message](value []byte, into M) M {
	must(0, proto.Unmarshal(value, into))
	return into
}

func (a *auditor) apply(event *clientv3.Event) {
	a.revision = event.Kv.ModRevision
	switch key := string(event.Kv.Key); {
	case event.Type == mvccpb.DELETE:
		delete(a.matches, key)
	case strings.Contains(key, "/matches/"):
		a.matches[key] = decoded(event.Kv.Value, &record.Match{})
	case strings.Contains(key, "/results/"):
		a.results[decoded(event.Kv.Value, &pb.Result{}).MatchId]++
	case strings.Contains(key, "/tickets/"):
		t := decoded(event.Kv.Value, &record.Ticket{})
		if a.tickets[t.Id].GetEnd() != 0 || a.playedIn[t.Id] != "" {
			a.Errorf("ticket %s changed after its end", t.Id)
		}
		a.tickets[t.Id] = t
	}
}

func (a *auditor) check() {
	seated := map[string]string{}
	for _, m := range a.matches {
		for seat := range m.Taken() {
			if m.Phase == record.Phase_PHASE_FINISHED {
				break
			}
			if other := seated[seat.Account]; other != "" || a.tickets[seat.Ticket].GetMatch() != m.Id {
				a.Errorf("%s is in match %s and in %q, with ticket %v", seat.Account, m.Id, other, a.tickets[seat.Ticket])
			}
			seated[seat.Account] = m.Id
			if m.Phase == record.Phase_PHASE_RUNNING {
				a.playedIn[seat.Ticket] = m.Id
			}
		}
	}
}

func TestThreeReplicasUnderKillsCancelsAndExpiriesEndEachTicketOnce(t *testing.T) {
	f := newFleet(t)
	t.Log("-stress.seed", *stressSeed)
	audit := &auditor{
		T: t, matches: map[string]*record.Match{}, tickets: map[string]*record.Ticket{},
		playedIn: map[string]string{}, results: map[string]int{},
	}
	go audit.follow(f.raw.Watch(f.ctx, "/tickhall/", clientv3.WithPrefix(), clientv3.WithRev(1)))
	f.host(process("s1", 12), 100*time.Millisecond)
	f.host(process("s2", 12), 200*time.Millisecond)

	var (
		doors    []string
		replicas [3]*replica
		links    [3]*relay
		restarts []func()
	)
	for i := range replicas {
		door, open := f.closedDoor()
		doors, restarts = append(doors, door), append(restarts, func() {
			replicas[i], links[i] = f.fragileLobby(func(c *lobby.Config) { c.Queues, c.CallRate = []byte(stressQueues), 1000 })
			open(replicas[i])
		})
		restarts[i]()
	}

	playing, stop := context.WithCancel(f.ctx)
	defer stop()
	var players sync.WaitGroup
	for i := range uint64(40) {
		player, random := f.client(doors...), rand.New(rand.NewPCG(*stressSeed, i))
		players.Go(func() {
			for playing.Err() == nil {
				agrees := random.IntN(8) > 0
				ctx, giveUp := context.WithTimeout(playing, time.Duration(random.ExpFloat64()*float64(time.Second)))
				_, _ = player.Queue(ctx, clientsdk.QueueOptions{ // every outcome is legal; the auditor judges
					Queue:  []string{"duel", "trios", "ready"}[random.IntN(3)],
					Accept: func(context.Context, *pb.Proposal) bool { return agrees },
				})
				giveUp()
			}
		})
	}
	endings := func() (counts map[pb.TicketState]int, total int) {
		audit.mu.Lock()
		defer audit.mu.Unlock()
		counts = map[pb.TicketState]int{}
		for id, ticket := range audit.tickets {
			if match := audit.playedIn[id]; audit.results[match] == 1 && ticket.End == 0 {
				counts[finished]++
			} else if match == "" && ticket.End != 0 {
				counts[ticket.End]++
			} else {
				counts[searching]++
			}
		}
		return counts, len(audit.tickets)
	}
	random := rand.New(rand.NewPCG(*stressSeed, 1000))
	for range *stressKills {
		_, before := endings()
		due := before + 100 + random.IntN(100)
		f.until("more tickets are made", func() bool { _, total := endings(); return total > due })
		victim := random.IntN(len(replicas))
		links[victim].set(cutAll) // so that it leaves its lease and its roles behind
		replicas[victim].Close()
		restarts[victim]()
	}
	f.until("tickets have ended in every way", func() bool {
		counts, _ := endings()
		return min(counts[finished], counts[cancelled], counts[expired], counts[declined]) > 0
	})
	stop()
	players.Wait()

	f.until("each ticket is played once, cancelled, declined or expired", func() bool {
		counts, _ := endings()
		return counts[searching] == 0 && f.count("live/matches/") == 0
	})
	t.Log(endings())
}
