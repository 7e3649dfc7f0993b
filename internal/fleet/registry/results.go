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

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// A result's cursor is the revision at which its match finished. Results enter the log in that order, from a
// consistent state, so a reader that has passed a cursor can never miss a lower one.

func resultKey(cursor int64) string { return fmt.Sprintf("%s%019d", results, cursor) }

func damagedResult(kv *mvccpb.KeyValue, err error) error {
	return Refuse(codes.DataLoss, "the result at %s is damaged (%v); %s", kv.Key, err, deleteRemedy)
}

func (r *Registry) cursorOf(kv *mvccpb.KeyValue) (int64, error) {
	cursor, err := strconv.ParseInt(strings.TrimPrefix(string(kv.Key), r.root+results), 10, 64)
	if err != nil {
		return 0, damagedResult(kv, err)
	}
	return cursor, nil
}

func (r *Registry) decodeResult(kv *mvccpb.KeyValue) (cursor int64, result *tickhallv1.Result, err error) {
	result = &tickhallv1.Result{}
	if err := proto.Unmarshal(kv.Value, result); err != nil {
		return 0, nil, damagedResult(kv, err)
	}
	cursor, err = r.cursorOf(kv)
	return cursor, result, err
}

// matchOf returns "" for a damaged result.
func (r *Registry) matchOf(kv *mvccpb.KeyValue) string {
	_, result, _ := r.decodeResult(kv)
	return result.GetMatchId()
}

// ArchiveResults moves the results of finished matches to the log, and deletes those matches. In the same transaction
// it writes the report that report makes of each, unless that is nil.
func (v *View) ArchiveResults(ctx context.Context, term Term, report func(*record.Match) *record.Report) error {
	const maxBytes = 1 << 20 // etcd takes 1.5 MiB in a request
	var finished []*record.Match
	var awaited map[string]bool
	v.Read(func(s *State) {
		awaited = s.awaitedMatches()
		for _, m := range s.Unsettled {
			if m.Phase == record.Phase_PHASE_FINISHED {
				finished = append(finished, m)
			}
		}
	})
	slices.SortFunc(finished, func(a, b *record.Match) int { return cmp.Compare(a.Revision, b.Revision) })
	if i := slices.IndexFunc(finished, func(m *record.Match) bool { return awaited[m.Id] }); i >= 0 {
		finished = finished[:i] // until [View.ConfirmArrivals] has read it
	}
	for len(finished) > 0 {
		t := v.r.begin()
		t.fence(term)
		for size := 0; len(finished) > 0 && len(t.writes)+3 <= maxOps; finished = finished[1:] {
			m := finished[0]
			size += proto.Size(m) // its result and its report take no more than twice that
			if size > maxBytes/2 && len(t.writes) > 0 {
				break
			}
			t.remove(matchKey(m), m)
			t.put(resultKey(m.Revision), m.Result)
			if r := report(m); r != nil {
				t.put(reports+m.Id, r)
			}
		}
		if err := v.commit(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// The newest expired result is kept as the log's low-water mark: a reader whose cursor is below the oldest key may
// have missed a result. Storing the mark in a key of its own would need a put, which a full etcd refuses.

// resultsPage is how many results one read returns. etcd counts the rest of the range each time, so a small
// page would make catching up slow.
const resultsPage = 256

func (r *Registry) readResults(ctx context.Context, from, limit int64) (*clientv3.GetResponse, error) {
	return r.get(ctx, resultKey(from), clientv3.WithRange(clientv3.GetPrefixRangeEnd(r.root+results)), clientv3.WithLimit(limit))
}

// restoreGap is more revisions than ever lie between two results, and fewer than a restore skips that moves the revision forward.
const restoreGap = 1_000_000

// resultsAfter returns the next page of the log, or an error if it may not follow on from the cursor.
// own is the match of the result at the cursor, if the reader has had that.
func (r *Registry) resultsAfter(ctx context.Context, cursor int64, own string) ([]*mvccpb.KeyValue, error) {
	foreign := Refuse(codes.OutOfRange, "cursor %d is not from this fleet, or etcd has lost data since; start again from 0", cursor)
	page, err := r.readResults(ctx, cursor, resultsPage)
	switch {
	case err != nil:
		return nil, err
	case cursor == 0:
		return page.Kvs, nil
	case cursor > page.Header.Revision:
		return nil, foreign
	}
	next := page.Header.Revision
	if len(page.Kvs) > 0 {
		next, err = r.cursorOf(page.Kvs[0])
		switch {
		case err != nil:
			return nil, err
		case next == cursor && own != "" && own != r.matchOf(page.Kvs[0]):
			return nil, foreign
		case next == cursor:
			return page.Kvs[1:], nil
		}
	}
	// The cursor's own result is missing. If an older one is there, etcd has lost it, and collection has not removed it.
	oldest, err := r.readResults(ctx, 0, 1)
	switch {
	case err != nil:
		return nil, err
	case len(oldest.Kvs) > 0 && string(oldest.Kvs[0].Key) > r.root+resultKey(cursor):
		return nil, Refuse(codes.OutOfRange, "results after cursor %d are no longer kept; start again from 0, and read sooner, "+
			"or raise --keep-results and etcd's quota", cursor)
	case next-cursor < restoreGap:
		return nil, foreign // revisions have been used again, so newer results may lie below the cursor
	}
	return page.Kvs, nil
}

// FollowResults calls send with each result after a cursor, in order, until ctx ends or something fails.
// Cursor 0 starts at the oldest that is kept.
func (v *View) FollowResults(ctx context.Context, cursor int64, send func(int64, *tickhallv1.Result) error) error {
	archived, unsubscribe := v.Subscribe(results)
	defer unsubscribe()
	var own string
	for {
		page, err := v.r.resultsAfter(ctx, cursor, own)
		if err != nil {
			return err
		}
		for _, kv := range page {
			var result *tickhallv1.Result
			cursor, result, err = v.r.decodeResult(kv)
			if err != nil {
				return err
			}
			own = result.MatchId
			if err := send(cursor, result); err != nil {
				return err
			}
		}
		if len(page) >= resultsPage-1 {
			continue
		}
		select {
		case <-archived:
		case <-time.After(callTimeout): // a replica that has lost etcd must fail the call, and not just be silent
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// CollectResults deletes the results that ended before a time, except the newest of them.
// It only deletes, so it works when etcd is full, and any number of replicas may run it at once.
func (r *Registry) CollectResults(ctx context.Context, before time.Time) error {
	// Usually nothing has expired, and reading two results shows that.
	for limit := int64(2); ; limit = resultsPage {
		page, err := r.readResults(ctx, 0, limit)
		if err != nil {
			return err
		}
		old := 0
		for _, kv := range page.Kvs {
			_, result, err := r.decodeResult(kv)
			if err != nil {
				return err
			}
			if !result.EndTime.AsTime().Before(before) {
				break
			}
			old++
		}
		if old < 2 {
			return nil
		}
		if err := r.deleteResultsBefore(ctx, string(page.Kvs[old-1].Key)); err != nil {
			return err
		}
	}
}

func (r *Registry) deleteResultsBefore(ctx context.Context, key string) error {
	t := r.begin()
	t.writes = append(t.writes, clientv3.OpDelete(r.root+results, clientv3.WithRange(key)))
	_, err := t.commit(ctx)
	return err
}
