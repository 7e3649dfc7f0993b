package lobby_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/testkit/standin"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

func (r *replica) awaitHealth(want grpc_health_v1.HealthCheckResponse_ServingStatus) {
	r.f.until("the replica is "+want.String(), func() bool {
		return must(grpc_health_v1.NewHealthClient(r.conn).Check(r.f.ctx, &grpc_health_v1.HealthCheckRequest{})).Status == want
	})
}

func TestWhenEveryLeaseIsRevokedAllRegisterAgainAndNoMatchIsDoubled(t *testing.T) {
	f := newFleet(t)
	a, b, host := f.lobby(), f.lobby(), f.host(process("s1", 8), 0)
	a.queue("default", "ann", "bob")
	before := a.seat("ann")
	for _, lease := range must(f.raw.Leases(f.ctx)).Leases {
		must(f.raw.Revoke(f.ctx, lease.ID))
	}
	b.queue("default", "cy", "dee")
	b.seat("cy")
	f.until("both replicas are back", func() bool { return f.count("live/replicas/") == 2 })
	after := b.seat("ann")
	if after.MatchId != before.MatchId || after.Epoch != before.Epoch || host.Match(before.MatchId) == nil || f.count("live/matches/") != 2 {
		t.Errorf("the seat was %v, and is %v", before, after)
	}
}

func TestAReplicaWhoseWatchIsCutAndCompactedCatchesUpWithDeletions(t *testing.T) {
	f := newFleet(t)
	gone := f.host(process("gone", 8), 0)
	other := f.lobby()
	other.queue("default", "ann")
	stale, link := f.fragileLobby()
	link.set(func(m message) error {
		if strings.HasSuffix(m.method, "/Watch") {
			return errCut
		}
		return nil
	})
	must(other.CancelTicket(f.as("ann"), &pb.CancelTicketRequest{}))
	gone.Close()
	f.host(process("new", 8), 0)
	other.queue("royale", "bob")
	must(f.raw.Compact(f.ctx, must(f.raw.Get(f.ctx, "any")).Header.Revision, clientv3.WithCompactPhysical()))
	link.set(nil)

	stale.await("bob", searching)
	if processes := stale.status().Processes; len(processes) != 1 || processes[0].Name != "new" || stale.ticket("ann").State != cancelled {
		t.Errorf("the processes are %v, and ann has %v", processes, stale.ticket("ann"))
	}
}

func TestAMatchThatNobodyRecoversIsLostAndItsPlayersCanQueueAtOnce(t *testing.T) {
	f := newFleet(t)
	const grace = time.Second
	r, host := f.lobby(func(c *lobby.Config) { c.LostAfter = grace }), f.host(process("s1", 8), 0)
	r.queue("default", "ann", "bob")
	match := host.Match(r.seat("ann").MatchId)
	died := time.Now()
	host.Close()

	result := r.results(0, 1)[0].Result
	if result.Outcome != pb.Outcome_OUTCOME_LOST || len(result.Players) != 2 || time.Since(died) < grace {
		t.Errorf("after %v the result is %v", time.Since(died), result)
	}
	r.queue("default", "ann")
	f.until("the match is archived", func() bool { return f.count("live/matches/") == 0 })
	if err := host.Finish(f.ctx, match, &pb.Result{}); err == nil || f.count("results/") != 1 {
		t.Errorf("an owner that woke up recorded a second result (%v)", err)
	}
}

func TestAnOutageOfEtcdLosesNoMatch(t *testing.T) {
	f := newFleet(t)
	const grace = 5 * time.Second
	r, lobbyLink := f.fragileLobby(func(c *lobby.Config) { c.LostAfter = grace })
	hostLink := f.relayTo(f.etcd.Addr())
	far := f.open(hostLink.addr)
	far.LeaseTTL = 2 * time.Second
	host := must(standin.Start(f.ctx, far, process("s1", 8), 0))
	t.Cleanup(host.Close)
	r.queue("default", "ann", "bob")
	match := host.Match(r.seat("ann").MatchId)
	r.queue("royale", "cy")
	watch := must(r.WatchTicket(f.as("cy"), &pb.WatchTicketRequest{}))
	must(watch.Recv())

	// The worst order: the lobby sees the owner go, is cut off for longer than the grace, and returns first.
	hostLink.set(cutAll)
	r.await("ann", placing)
	lobbyLink.set(cutAll)
	outage := time.After(grace + time.Second)
	r.awaitHealth(grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	var err error
	for err == nil {
		_, err = watch.Recv()
	}
	f.refused(err, codes.Unavailable, "cannot reach etcd")
	<-outage
	lobbyLink.set(nil)
	f.until("the lobby is the keeper again", func() bool { return f.count("live/roles/keeper") == 1 })
	r.awaitHealth(grpc_health_v1.HealthCheckResponse_SERVING)
	hostLink.set(nil)

	r.seat("ann")
	f.ok(host.Finish(f.ctx, match, &pb.Result{Outcome: pb.Outcome_OUTCOME_FINISHED}))
	if result := r.results(0, 1)[0].Result; result.Outcome != pb.Outcome_OUTCOME_FINISHED {
		t.Errorf("the result is %v", result)
	}
}

func TestARestartOfEtcdLosesNothing(t *testing.T) {
	dir := t.TempDir()
	f := newFleetOn(t, embeddedetcd.Config{Dir: dir})
	link := f.relayTo(f.etcd.Addr())
	r := f.lobby(func(c *lobby.Config) { c.Etcd.Endpoints = []string{link.addr} })
	r.queue("default", "ann")
	link.set(cutAll)
	f.etcd.Close()

	f.etcd = must(embeddedetcd.Start(embeddedetcd.Config{Dir: dir}))
	link.target.Store(f.relayTo(f.etcd.Addr()).target.Load())
	link.set(nil)
	f.registry = f.open(f.etcd.Addr())
	f.host(process("s1", 8), 0)
	r.await("ann", searching)
	r.queue("default", "bob")
	r.seat("ann")
}

const smallQuota = 16 << 20

func TestChurnOfSeveralTimesTheQuotaLeavesEtcdBounded(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{QuotaBytes: smallQuota})
	r := f.lobby(func(c *lobby.Config) {
		c.Queues = []byte("queues: {default: {teams: 2, team_size: 50}}")
		c.SetKeepTickets(100 * time.Millisecond)
	})
	// A ticket of fifty with the most seat data is 100 KiB, written once to queue and once to cancel.
	for round := range 200 {
		request := &pb.QueuePlayersRequest{Spec: spec(""), SeatData: map[string][]byte{}}
		for i := range 50 {
			account := fmt.Sprint(round, "-", i)
			request.Players, request.SeatData[account] = append(request.Players, &pb.Player{Account: account}), make([]byte, 2<<10)
		}
		must(r.QueuePlayers(f.bearing(backendKey), request))
		must(r.CancelTicket(f.as(request.Players[0].Account), &pb.CancelTicketRequest{}))
		// Unchecked, this churn would fill so small a quota between two looks at it.
		f.until("the lobby has made room", func() bool { return must(f.raw.Status(f.ctx, f.etcd.Addr())).DbSizeInUse < smallQuota/2 })
	}
	f.until("all is collected", func() bool { return f.count("live/ticket") == 0 })
	if size := must(f.raw.Status(f.ctx, f.etcd.Addr())).DbSize; size > smallQuota {
		t.Errorf("the database has %d bytes", size)
	}
}

func TestAFullEtcdRefusesClearlyAndRecoversThoughAMemberIsDown(t *testing.T) {
	f := newFleetOn(t, embeddedetcd.Config{QuotaBytes: smallQuota})
	r := f.lobby(func(c *lobby.Config) { c.Etcd.Endpoints = []string{testport.Reserve(t), f.etcd.Addr()} })
	f.host(process("s1", 8), 0)
	r.queue("default", "ann")
	writerOf(r, "default", "")
	var err error
	for i := 0; !registry.IsFull(err); i++ {
		_, err = f.raw.Put(f.ctx, fmt.Sprint("ballast/", i), strings.Repeat("x", 256<<10))
		f.ok(context.Cause(f.ctx))
	}
	_, err = r.try("bob", spec("default"))
	f.refused(err, codes.ResourceExhausted, "etcd is full")

	must(f.raw.Delete(f.ctx, "ballast/", clientv3.WithPrefix()))
	f.until("there is room again", func() bool {
		_, err := r.try("bob", spec("default"))
		return err == nil || status.Code(err) == codes.AlreadyExists // a write that timed out may have happened
	})
	r.seat("ann")
}
