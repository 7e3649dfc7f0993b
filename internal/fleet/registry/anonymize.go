package registry

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"go.etcd.io/etcd/api/v3/mvccpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// ResultsOf returns the logged results in which any of some accounts took part, each without what is the other
// players' or the backend's.
func (r *Registry) ResultsOf(ctx context.Context, accounts []string) (found []*tickhallv1.Result, err error) {
	err = r.scanResults(ctx, accounts, func(_ *mvccpb.KeyValue, result *tickhallv1.Result) error {
		result.BackendPayload = nil
		result.Players = slices.DeleteFunc(result.Players, func(p *tickhallv1.PlayerResult) bool { return !slices.Contains(accounts, p.Account) })
		found = append(found, result)
		return nil
	})
	return found, err
}

// scanResults reads the whole log, which has no index by account.
func (r *Registry) scanResults(ctx context.Context, accounts []string, visit func(*mvccpb.KeyValue, *tickhallv1.Result) error) error {
	for from := int64(0); ; {
		page, err := r.readResults(ctx, from, resultsPage)
		if err != nil || len(page.Kvs) == 0 {
			return err
		}
		for _, kv := range page.Kvs {
			if !slices.ContainsFunc(accounts, func(account string) bool { return bytes.Contains(kv.Value, []byte(account)) }) {
				continue
			}
			_, result, err := r.decodeResult(kv)
			if err == nil && slices.ContainsFunc(result.Players, func(p *tickhallv1.PlayerResult) bool { return slices.Contains(accounts, p.Account) }) {
				err = visit(kv, result)
			}
			if err != nil {
				return err
			}
		}
		last, err := r.cursorOf(page.Kvs[len(page.Kvs)-1])
		if err != nil {
			return err
		}
		from = last + 1
	}
}

// Anonymize takes accounts out of the matches in which they no longer play, and out of the log of results. Their seats
// and ranks stay, with no account, name or payload. It reports whether it found any.
func (v *View) Anonymize(ctx context.Context, accounts []string) (found bool, err error) {
	// The matches come first, since a result passes from its match to the log.
	for err == nil {
		err = v.update(ctx, func(s *State, t *txn) error {
			for _, m := range s.Matches {
				if slices.ContainsFunc(m.Seats, func(seat *record.Seat) bool { return vacated(m, seat, accounts) }) {
					t.swapMatch(m, anonymousMatch(m, accounts))
					return nil
				}
			}
			return errDone
		})
		found = found || err == nil
	}
	if !errors.Is(err, errDone) {
		return found, err
	}
	err = v.r.scanResults(ctx, accounts, func(kv *mvccpb.KeyValue, result *tickhallv1.Result) error {
		found = true
		return v.r.anonymizeResult(ctx, kv, result, accounts)
	})
	return found, err
}

func vacated(m *record.Match, seat *record.Seat, accounts []string) bool {
	return slices.Contains(accounts, seat.Account) && (seat.Released || m.Phase == record.Phase_PHASE_FINISHED)
}

func anonymousMatch(m *record.Match, accounts []string) *record.Match {
	next := proto.CloneOf(m)
	for _, seat := range next.Seats {
		if vacated(m, seat, accounts) {
			seat.Account, seat.DisplayName, seat.Data = "", "", nil
		}
	}
	dropAccounts(next.Result, accounts)
	return next
}

func dropAccounts(result *tickhallv1.Result, accounts []string) {
	for _, p := range result.GetPlayers() {
		if slices.Contains(accounts, p.Account) {
			p.Account, p.Payload = "", nil
		}
	}
}

// anonymizeResult neither brings back a result that was collected meanwhile, nor undoes another account's erasure.
func (r *Registry) anonymizeResult(ctx context.Context, kv *mvccpb.KeyValue, result *tickhallv1.Result, accounts []string) error {
	cursor, err := r.cursorOf(kv)
	if err != nil {
		return err
	}
	dropAccounts(result, accounts)
	t := r.begin()
	t.compares = append(t.compares, clientv3.Compare(clientv3.ModRevision(string(kv.Key)), "=", kv.ModRevision))
	t.put(resultKey(cursor), result)
	if _, err := t.commit(ctx); !errors.Is(err, ErrConflict) {
		return err
	}
	now, err := r.get(ctx, resultKey(cursor))
	if err != nil || len(now.Kvs) == 0 {
		return err
	}
	_, result, err = r.decodeResult(now.Kvs[0])
	if err != nil {
		return err
	}
	return r.anonymizeResult(ctx, now.Kvs[0], result, accounts)
}
