package lobby_test

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

// putResult writes to the log of results, and returns etcd's error.
func (f *fleet) putResult(cursor int, result *pb.Result) error {
	_, err := f.raw.Put(f.ctx, fmt.Sprintf("/tickhall/v1/results/%019d", cursor), string(must(proto.Marshal(result))))
	return err
}

func TestAnEtcdThatIsFullOfOldResultsRecoversWhenALobbyStarts(t *testing.T) {
	f := newFleetOn(t, embeddedetcd.Config{QuotaBytes: 4 << 20})
	old := &pb.Result{Payload: make([]byte, 250<<10), EndTime: timestamppb.New(time.Now().Add(-2 * time.Hour))}
	for cursor := 1; !registry.IsFull(f.putResult(cursor, old)); cursor++ {
		f.ok(context.Cause(f.ctx))
	}
	f.lobby(func(c *lobby.Config) { c.KeepResults = time.Hour }).queue("default", "ann")
}

func TestLimitResultsGiveWayBeforeEtcdIsFull(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{QuotaBytes: smallQuota})
	var log logBuffer
	warnings := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	r, host := f.lobby(func(c *lobby.Config) { c.Logger = warnings }), f.host(process("s1", 8), 0)
	result := &pb.Result{Outcome: pb.Outcome_OUTCOME_FINISHED, Payload: make([]byte, 200_000)}
	var first, cursor int64
	for round := range 32 { // three quarters of the quota
		players := []string{fmt.Sprint("ann", round), fmt.Sprint("bob", round)}
		r.queue("solo", players...)
		for _, account := range players {
			f.ok(host.Finish(f.ctx, host.Match(r.seat(account).MatchId), result))
		}
		cursor = r.results(cursor, 2)[1].Cursor // a reader who keeps up misses none
		first = cmp.Or(first, cursor)
		// Unchecked, so small a quota would fill between two looks at it.
		f.until("the lobby has made room", func() bool { return must(f.raw.Status(f.ctx, f.etcd.Addr())).DbSizeInUse < smallQuota*63/100 })
	}
	_, err := must(r.WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{Cursor: first})).Recv()
	f.refused(err, codes.OutOfRange, "no longer kept")
	if text := log.String(); !strings.Contains(text, "deleted the oldest results early") || strings.Contains(text, "was full") {
		t.Errorf("the log is %s", text)
	}
	if kept := f.count("results/") * len(result.Payload); kept < smallQuota/3 {
		t.Errorf("only %d bytes of results are kept", kept)
	}
}

func TestAnEtcdThatIsFullOfNewResultsRecoversWhenALobbyStarts(t *testing.T) {
	f := newFleetOn(t, embeddedetcd.Config{QuotaBytes: smallQuota})
	result := &pb.Result{Payload: make([]byte, 200_000), EndTime: timestamppb.Now()}
	for cursor := 1; !registry.IsFull(f.putResult(cursor, result)); cursor++ {
		f.ok(context.Cause(f.ctx))
	}
	r := f.lobby()
	f.host(process("s1", 8), 0)
	r.queue("solo", "ann")
	r.seat("ann")
	if oldest := r.results(0, 1)[0].Cursor; oldest == 1 || f.count("results/") < 5 {
		t.Errorf("%d results are kept, from %d", f.count("results/"), oldest)
	}
}

func TestACursorOutlivesTheLossOfItsResultOnlyIfTheRevisionMovedForward(t *testing.T) {
	f := newFleet(t)
	for _, cursor := range []int{2, 4, 2_000_000} {
		f.ok(f.putResult(cursor, &pb.Result{EndTime: timestamppb.Now()}))
	}
	r := f.lobby()
	if read := r.results(5, 1); read[0].Cursor != 2_000_000 {
		t.Errorf("got %v", read)
	}
	for cursor, words := range map[int64]string{1: "no longer kept", 3: "lost data", 1 << 62: "not from this fleet"} {
		_, err := must(r.WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{Cursor: cursor})).Recv()
		f.refused(err, codes.OutOfRange, words)
	}
}

// A second watch that starts in the future would keep etcd from telling the replica that its copy is current.
func TestWatchingResultsDoesNotStallAnIdleReplica(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	writerOf(r, "default", "")
	f.ok(f.putResult(1, &pb.Result{EndTime: timestamppb.Now()}))
	must(must(r.WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{})).Recv())
	r.status()
}
