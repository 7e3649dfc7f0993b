package registry

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.etcd.io/etcd/api/v3/mvccpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// A result's cursor is the revision at which its match finished. Results enter the log in that order, from a
// consistent state, so a reader that has passed a cursor can never miss a lower one.

func resultKey(cursor int64) string { return fmt.Sprintf("%s%019d", results, cursor) }

func (r *Registry) decodeResult(kv *mvccpb.KeyValue) (cursor int64, result *tickhallv1.Result, err error) {
	result = &tickhallv1.Result{}
	if cursor, err = strconv.ParseInt(strings.TrimPrefix(string(kv.Key), r.root+results), 10, 64); err == nil {
		err = proto.Unmarshal(kv.Value, result)
	}
	if err != nil {
		return 0, nil, Refuse(codes.DataLoss, "the result at %s is damaged (%v); delete it with etcdctl", kv.Key, err)
	}
	return cursor, result, nil
}

// ArchiveResults moves the results of finished matches to the log, and deletes those matches.
func (v *View) ArchiveResults(ctx context.Context, term Term) error {
	const maxBytes = 1 << 20 // etcd takes 1.5 MiB in a request
	var finished []*record.Match
	v.Read(func(s *State) {
		for _, m := range s.Unsettled {
			if m.Phase == record.Phase_PHASE_FINISHED {
				finished = append(finished, m)
			}
		}
	})
	slices.SortFunc(finished, func(a, b *record.Match) int { return cmp.Compare(a.Revision, b.Revision) })
	for len(finished) > 0 {
		t := v.r.begin()
		t.during(term)
		for bytes := 0; len(finished) > 0 && len(t.writes)+2 <= maxOps && bytes < maxBytes; finished = finished[1:] {
			m := finished[0]
			t.remove(matchKey(m), m)
			t.put(resultKey(m.Revision), m.Result)
			bytes += proto.Size(m.Result)
		}
		if err := v.commit(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// readResults returns the next page of the log after a cursor, the floor, and the revision at which both held.
func (r *Registry) readResults(ctx context.Context, after int64) (page []*mvccpb.KeyValue, floor, revision int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	resp, err := r.client.Txn(ctx).Then(
		clientv3.OpGet(r.root+resultKey(after)+"\x00",
			clientv3.WithRange(clientv3.GetPrefixRangeEnd(r.root+results)), clientv3.WithLimit(256)),
		clientv3.OpGet(r.root+resultsFloor),
	).Commit()
	if err != nil {
		return nil, 0, 0, err
	}
	for _, kv := range resp.Responses[1].GetResponseRange().Kvs {
		floor, err = strconv.ParseInt(string(kv.Value), 10, 64)
	}
	return resp.Responses[0].GetResponseRange().Kvs, floor, resp.Header.Revision, err
}

// FollowResults calls send with each result after a cursor, in order, until ctx ends or something fails.
// Cursor 0 starts at the oldest that is kept.
func (r *Registry) FollowResults(ctx context.Context, cursor int64, send func(int64, *tickhallv1.Result) error) error {
	for {
		page, floor, revision, err := r.readResults(ctx, cursor)
		switch {
		case err != nil:
			return err
		case cursor > revision:
			return Refuse(codes.OutOfRange, "cursor %d is not from this fleet, or etcd was restored from a backup; start again from 0", cursor)
		case cursor != 0 && cursor < floor:
			return Refuse(codes.OutOfRange, "results after cursor %d are no longer kept; start again from 0, and read sooner or raise --keep-results", cursor)
		case len(page) == 0:
			r.awaitResult(ctx, revision)
		}
		for _, kv := range page {
			var result *tickhallv1.Result
			if cursor, result, err = r.decodeResult(kv); err != nil {
				return err
			}
			if err := send(cursor, result); err != nil {
				return err
			}
		}
	}
}

// awaitResult returns when the log has grown since a revision, or when it cannot tell.
func (r *Registry) awaitResult(ctx context.Context, revision int64) {
	ctx, cancel := context.WithCancel(clientv3.WithRequireLeader(ctx))
	defer cancel()
	<-r.client.Watch(ctx, r.root+results, clientv3.WithPrefix(), clientv3.WithRev(revision+1), clientv3.WithFilterDelete())
}

// CollectResults deletes the oldest results, as far as they ended before a time.
func (v *View) CollectResults(ctx context.Context, term Term, before time.Time) error {
	for {
		page, _, _, err := v.r.readResults(ctx, 0)
		if err != nil {
			return err
		}
		var floor int64
		old := 0
		for _, kv := range page {
			cursor, result, err := v.r.decodeResult(kv)
			if err != nil {
				return err
			}
			if !result.EndTime.AsTime().Before(before) {
				break
			}
			floor, old = cursor, old+1
		}
		if old == 0 {
			return nil
		}
		t := v.r.begin()
		t.during(term)
		t.writes = append(t.writes,
			clientv3.OpDelete(v.r.root+results, clientv3.WithRange(v.r.root+resultKey(floor+1))),
			clientv3.OpPut(v.r.root+resultsFloor, strconv.FormatInt(floor, 10)))
		if _, err := t.commit(ctx); err != nil || old < len(page) {
			return err
		}
	}
}
