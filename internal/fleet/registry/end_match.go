package registry

import (
	"context"
	"errors"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// noAnswer ends the reason of a result that a lobby recorded in its owner's place.
const noAnswer = " (its session process did not answer)"

// OrderEnd tells a running match's owner to end it, and returns the revision after which its result will come. A match
// that has not started is undone at once, with its tickets cancelled, and gives 0. The reason must not be empty.
func (v *View) OrderEnd(ctx context.Context, id, reason string) (since int64, err error) {
	err = v.update(ctx, func(s *State, t *txn) error {
		m, err := s.LiveMatch(id)
		if err != nil {
			return err
		}
		if m.Phase != record.Phase_PHASE_RUNNING {
			since = 0
			t.dissolve(s, m, ending{state: tickhallv1.TicketState_TICKET_STATE_CANCELLED}, func(*record.Seat) bool { return true })
			return nil
		}
		next := proto.CloneOf(m)
		next.EndReason, since = reason, m.Revision
		t.swapMatch(m, next)
		return nil
	})
	return since, err
}

// EnforceEnd follows [View.OrderEnd]. It waits for the match's result, records one itself if none has come within
// patience, and says which it was.
func (v *View) EnforceEnd(ctx context.Context, id, reason string, since int64, patience time.Duration) (*tickhallv1.EndMatchResponse, error) {
	v.awaitFinish(ctx, id, patience)
	var result *tickhallv1.Result
	err := v.update(ctx, func(s *State, t *txn) error {
		m := s.Matches[id]
		result = m.GetResult()
		if m == nil || m.Phase == record.Phase_PHASE_FINISHED {
			return errDone
		}
		next := proto.CloneOf(m)
		next.Finish(&tickhallv1.Result{Outcome: tickhallv1.Outcome_OUTCOME_ENDED, Reason: reason + noAnswer}, time.Now())
		result = next.Result
		t.swapMatch(m, next)
		return nil
	})
	if errors.Is(err, errDone) && result == nil {
		result, err = v.r.findResult(ctx, id, since)
	}
	if ignoreDone(err) != nil {
		return nil, err
	}
	response := &tickhallv1.EndMatchResponse{Effect: tickhallv1.EndMatchResponse_EFFECT_BY_PROCESS, Outcome: result.Outcome, Reason: result.Reason}
	switch {
	case result.Outcome != tickhallv1.Outcome_OUTCOME_ENDED:
		response.Effect = tickhallv1.EndMatchResponse_EFFECT_BY_ITSELF
	case strings.HasSuffix(result.Reason, noAnswer): // perhaps for another operator's call
		response.Effect = tickhallv1.EndMatchResponse_EFFECT_FORCED
	}
	return response, nil
}

func (v *View) awaitFinish(ctx context.Context, id string, patience time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	changed, unsubscribe := v.Subscribe(id)
	defer unsubscribe()
	for {
		var err error
		v.Read(func(s *State) { _, err = s.LiveMatch(id) })
		if err != nil {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// findResult looks in the log for a match that finished after a revision.
func (r *Registry) findResult(ctx context.Context, id string, since int64) (*tickhallv1.Result, error) {
	for more := true; more; {
		page, err := r.readResults(ctx, since+1, resultsPage)
		if err != nil {
			return nil, err
		}
		for _, kv := range page.Kvs {
			var result *tickhallv1.Result
			since, result, err = r.decodeResult(kv)
			if err != nil || result.MatchId == id {
				return result, err
			}
		}
		more = page.More
	}
	return nil, Refuse(codes.Aborted, "etcd lost the record of match %s while it was ending; end it again if the status lists it", id)
}
