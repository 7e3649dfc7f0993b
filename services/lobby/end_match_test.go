package lobby_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

func (r *replica) end(match string) (*pb.EndMatchResponse, error) {
	return r.EndMatch(r.f.bearing(operatorKey), &pb.EndMatchRequest{MatchId: match, Reason: "maintenance"})
}

func TestEndingAMatchSaysWhatItsProcessDid(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(func(c *lobby.Config) { c.SetEndPatience(patience) }), f.host(process("s1", 8), 0)
	for outcome, want := range map[pb.Outcome]pb.EndMatchResponse_Effect{
		pb.Outcome_OUTCOME_ENDED: pb.EndMatchResponse_EFFECT_BY_PROCESS, pb.Outcome_OUTCOME_FINISHED: pb.EndMatchResponse_EFFECT_BY_ITSELF,
	} {
		r.queue("solo", "ann")
		match := r.seat("ann").MatchId
		answer := later(func() (*pb.EndMatchResponse, error) { return r.end(match) })
		f.until("the order arrives", func() bool { return host.Match(match).EndReason == "maintenance" })
		f.ok(host.Finish(f.ctx, host.Match(match), &pb.Result{Outcome: outcome, Reason: "its own"}))
		if got := must(answer()); got.Effect != want || got.Outcome != outcome || got.Reason != "its own" {
			t.Errorf("after %v the answer is %v", outcome, got)
		}
		_, err := r.end(match)
		f.refused(err, codes.NotFound, "is over")
	}
}

func TestAMatchWhoseProcessDoesNotAnswerIsEndedByForce(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(func(c *lobby.Config) { c.SetEndPatience(100 * time.Millisecond) }), f.host(process("s1", 8), 0)
	r.queue("solo", "ann")
	match := host.Match(r.seat("ann").MatchId)
	if got := must(r.end(match.Id)); got.Effect != pb.EndMatchResponse_EFFECT_FORCED {
		t.Fatalf("the answer is %v", got)
	}
	result := r.results(0, 1)[0].Result
	if result.Outcome != pb.Outcome_OUTCOME_ENDED || !strings.HasPrefix(result.Reason, "maintenance") || !strings.Contains(result.Reason, "did not answer") {
		t.Errorf("the result is %v", result)
	}
	if err := host.Finish(f.ctx, match, &pb.Result{}); err == nil {
		t.Error("an owner that woke up recorded a second result")
	}
	r.queue("solo", "ann")
}

func TestAnEndIsEnforcedThoughItsCallerCannotWait(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(func(c *lobby.Config) { c.SetEndPatience(5 * time.Second) })
	f.host(process("s1", 8), 0)
	r.queue("solo", "ann")
	request := &pb.EndMatchRequest{MatchId: r.seat("ann").MatchId}
	ctx, cancel := context.WithTimeout(f.bearing(operatorKey), 5*time.Second)
	defer cancel()
	if got := must(r.EndMatch(ctx, request)); got.Effect != pb.EndMatchResponse_EFFECT_PENDING {
		t.Errorf("the answer is %v", got)
	}
	r.await("ann", finished)
}

func TestAMatchThatHasNotStartedIsEndedByCancellingItsTickets(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	frozen := must(f.registry.Join(f.ctx, process("frozen", 10)))
	t.Cleanup(frozen.Close)
	for queue, state := range map[string]pb.TicketState{"ready": accepting, "default": placing} {
		r.queue(queue, "ann", "bob")
		if got := must(r.end(r.await("ann", state).MatchId)); got.Effect != pb.EndMatchResponse_EFFECT_CANCELLED {
			t.Errorf("while %v, the answer is %v", state, got)
		}
		if r.ticket("ann").State != cancelled || r.ticket("bob").State != cancelled || f.count("live/matches/") != 0 {
			t.Errorf("while %v, ann is left with %v", state, r.ticket("ann"))
		}
	}
}
