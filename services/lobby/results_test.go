package lobby_test

import (
	"context"
	"fmt"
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

func TestACursorOutlivesARestoreThatLostItsResult(t *testing.T) {
	f := newFleet(t)
	for _, cursor := range []int{2, 4} {
		f.ok(f.putResult(cursor, &pb.Result{EndTime: timestamppb.Now()}))
	}
	r := f.lobby()
	if read := r.results(3, 1); read[0].Cursor != 4 {
		t.Errorf("got %v", read)
	}
	for cursor, words := range map[int64]string{1: "no longer kept", 1 << 62: "not from this fleet"} {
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
