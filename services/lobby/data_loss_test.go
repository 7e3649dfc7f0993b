package lobby_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/etcdutl/v3/snapshot"
	"go.uber.org/zap"
	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/token"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func (f *fleet) revision() int64 { return must(f.raw.Get(f.ctx, "any")).Header.Revision }

// backUp returns a data folder with what etcd holds now, under the same revisions.
func (f *fleet) backUp() (dir string) {
	stream := must(f.raw.SnapshotWithVersion(f.ctx)).Snapshot
	defer stream.Close()
	file, dir := filepath.Join(f.TempDir(), "snapshot"), filepath.Join(f.TempDir(), "data")
	f.ok(os.WriteFile(file, must(io.ReadAll(stream)), 0o600))
	const peer = "http://localhost:2380" // the embedded etcd's name for itself, at which nothing listens
	f.ok(snapshot.NewV3(zap.NewNop()).Restore(snapshot.RestoreConfig{
		SnapshotPath: file, OutputDataDir: dir, Name: "default", PeerURLs: []string{peer}, InitialCluster: "default=" + peer,
	}))
	return dir
}

// awaitMarkers waits until every connection has noted a revision. A loss within a second of it shows only by a lower one.
func (f *fleet) awaitMarkers(revision int64) {
	f.until("every marker is written again", func() bool {
		return len(must(f.raw.Get(f.ctx, "/tickhall/v1/markers/", clientv3.WithPrefix(), clientv3.WithMaxModRev(revision))).Kvs) == 0
	})
}

// replaceEtcd starts another at the same address, from a folder or empty. With overtake, its revision is past the old one's
// before the fleet can see it.
func (f *fleet) replaceEtcd(dir string, overtake bool) {
	address, old := f.etcd.Addr(), f.revision()
	f.etcd.Close()
	if overtake {
		aside := must(embeddedetcd.Start(embeddedetcd.Config{Dir: dir}))
		client := must(clientv3.New(clientv3.Config{Endpoints: []string{aside.Addr()}, Logger: zap.NewNop()}))
		for revision := int64(0); revision < old+10; {
			revision = must(client.Put(f.ctx, "other", "")).Header.Revision
		}
		client.Close()
		aside.Close()
	}
	f.etcd = must(embeddedetcd.Start(embeddedetcd.Config{Dir: dir, Listen: address}))
}

func TestAFleetCarriesOnWhenEtcdLosesItsData(t *testing.T) {
	for _, c := range []struct{ backup, overtake bool }{{false, false}, {false, true}, {true, false}, {true, true}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			f := newFleet(t)
			r, host := f.lobby(), f.host(process("s1", 8), 0)
			bystander := process("s2", 0)
			bystander.Game = "other"
			member := must(f.registry.Join(f.ctx, bystander))
			t.Cleanup(member.Close)
			drained := later(func() (bool, error) { return member.AwaitDrainOrder(f.ctx), nil })
			access := r.mint(&pb.Player{Account: "eve"})
			finish := func(match string) {
				f.ok(host.Finish(f.ctx, host.Match(match), &pb.Result{Outcome: pb.Outcome_OUTCOME_FINISHED}))
			}
			r.queue("solo", "ann", "bob")
			old, over := r.seat("ann"), r.seat("bob")
			dir := t.TempDir()
			if c.backup {
				dir = f.backUp()
			}
			backedUp := f.revision()
			r.queue("solo", "cy")
			young := r.seat("cy")
			finish(over.MatchId)
			cursor := r.results(0, 1)[0].Cursor
			f.awaitMarkers(backedUp)

			f.replaceEtcd(dir, c.overtake)
			if event := <-member.Events(); event.Kind != registry.Erased {
				t.Fatalf("the first event is %v", event)
			}
			f.until("both running matches are back, and no other", func() bool {
				status, _ := r.GetStatus(f.bearing(operatorKey), &pb.GetStatusRequest{})
				matches := status.GetMatches()
				return len(status.GetProcesses()) == 2 && len(matches) == 2 && matches[0].Id != over.MatchId && matches[1].Id != over.MatchId
			})
			for account, was := range map[string]*pb.Assignment{"ann": old, "cy": young} {
				if seat := r.seat(account); seat.MatchId != was.MatchId || seat.Epoch != was.Epoch {
					t.Errorf("%s had %v, and has %v", account, was, seat)
				}
				_, err := r.try(account, spec("solo"))
				f.refused(err, codes.AlreadyExists, "already has a seat")
			}
			r.queue("solo", "dee")
			must(token.VerifyJoin(f.ctx, host, r.seat("dee").JoinToken, time.Now()))
			must(f.lobby().CreateTicket(f.bearing(access.Token), &pb.CreateTicketRequest{Spec: spec("default")}))

			finish(young.MatchId)
			if result := r.results(0, 1)[0].Result; result.MatchId != young.MatchId || result.Players[0].Account != "cy" {
				t.Errorf("the result is %v", result)
			}
			if read := r.results(0, 1)[0]; read.Cursor != cursor { // or else, by chance, the cursor is also one of the new log
				_, err := must(r.WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{Cursor: cursor})).Recv()
				f.refused(err, codes.OutOfRange, "start again from 0")
			}
			must(r.DrainProcess(f.bearing(operatorKey), &pb.DrainProcessRequest{Name: "s2"}))
			if !must(drained()) {
				t.Error("the order to drain did not arrive")
			}
		})
	}
}

func TestOfTwoRecordsOfOneMatchTheOneFromABackupGoes(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	member := must(f.registry.Join(f.ctx, process("s1", 8)))
	t.Cleanup(member.Close)
	running := func(owner string, epoch uint64) *record.Match {
		return &record.Match{Id: "m", Owner: owner, Epoch: epoch, Teams: 1, TeamSize: 1, Phase: record.Phase_PHASE_RUNNING}
	}
	must(member.Swap(f.ctx, nil, running(member.Self().Id, 2)))
	must(member.Swap(f.ctx, nil, running("dead", 1)))
	f.until("one is left", func() bool { return f.count("live/matches/") == 1 })
	if matches := r.status().Matches; len(matches) != 1 || matches[0].Epoch != 2 || f.count("results/") != 0 {
		t.Errorf("the matches are %v", matches)
	}
}
