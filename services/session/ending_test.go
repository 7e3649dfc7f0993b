package session_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

// ledger is what a durable job calls.
type ledger struct {
	mu   sync.Mutex
	runs []sessioncore.JobInfo
}

// add returns how many runs there have been.
func (l *ledger) add(info sessioncore.JobInfo) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.runs = append(l.runs, info)
	return len(l.runs)
}

func (l *ledger) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.runs)
}

// ranWithOneKey checks the number of runs.
func (l *ledger) ranWithOneKey(t *testing.T, times int) {
	t.Helper()
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.runs) != times || l.runs[0].Key != l.runs[times-1].Key {
		t.Errorf("the runs were %+v; want %d with one key", l.runs, times)
	}
}

func TestAnOwnerThatIsCutOffShowsNoWinThatIsNotRecorded(t *testing.T) {
	f := parallelFleet(t)
	toEtcd := f.newGate(f.etcd.Addr())
	f.process(session.Config{Etcd: f.through(toEtcd)})
	p := f.solo()
	_, toStandby := f.gatedStandby(session.Config{}, p)
	p.Add(7)
	f.cut(toEtcd, toStandby)
	p.Order("end")
	f.ends(p, pb.Outcome_OUTCOME_FINISHED, "")
	shown, recorded := p.Result(), f.results(1)[0]
	if recorded.Outcome != shown.Outcome || recorded.Epoch != shown.Epoch || recorded.Players[0].Score != 7 {
		t.Errorf("the player was shown %v, and the record has %v", shown, recorded)
	}
}

func TestWithoutAStandbyPlayersHearOfTheEndOnlyOnceEtcdHasIt(t *testing.T) {
	f := parallelFleet(t)
	toEtcd := f.newGate(f.etcd.Addr())
	f.process(session.Config{Etcd: f.through(toEtcd)})
	p := f.solo()
	f.cut(toEtcd)
	p.Order("end")
	if result := f.results(1)[0]; result.Outcome != pb.Outcome_OUTCOME_LOST || p.Result() != nil {
		t.Errorf("the record has %v, and the player was shown %v", result, p.Result())
	}
}

func TestAJobThatExpiresWhileItIsWithheldNeverStarts(t *testing.T) {
	f := parallelFleet(t)
	var loot ledger
	cfg := session.Config{Game: testgame.New(testgame.Hooks{LootTimeout: time.Second, Loot: func(_ context.Context, info sessioncore.JobInfo) error {
		loot.add(info)
		return nil
	}})}
	f.process(cfg)
	p := f.solo()
	standby := f.standBy(cfg, p)
	mend := f.cut(f.gate)
	standby.Kill()
	p.Order("loot")
	for range 8 { // over three timeouts
		p.Until("play goes on", moreBeats(p))
	}
	mend()
	p.Until("the loot shows", func() bool { return p.Pawn().Loot > 0 })
	p.PlaysOn()
	loot.ranWithOneKey(t, 1)
}

func TestADurableJobOfTheLastTickRunsAgainAfterAKill(t *testing.T) {
	f := parallelFleet(t)
	var loot ledger
	cfg := session.Config{Game: testgame.New(testgame.Hooks{Loot: func(ctx context.Context, info sessioncore.JobInfo) error {
		if loot.add(info) == 1 {
			<-ctx.Done()
		}
		return ctx.Err()
	}})}
	owner := f.process(cfg)
	p := f.solo()
	f.standBy(cfg, p)
	p.Order("loot and end")
	eventually(t, "the job has started", func() bool { return loot.count() == 1 })
	owner.Kill()
	f.ends(p, pb.Outcome_OUTCOME_FINISHED, "")
	loot.ranWithOneKey(t, 2)
	if result := f.results(1)[0]; result.Outcome != pb.Outcome_OUTCOME_FINISHED || result.Epoch != 2 {
		t.Errorf("the result is %v", result)
	}
}

func TestADurableJobOfTheLastTickCanBeTriedAgain(t *testing.T) {
	f := parallelFleet(t)
	var loot ledger
	f.process(session.Config{Game: testgame.New(testgame.Hooks{Loot: func(_ context.Context, info sessioncore.JobInfo) error {
		if loot.add(info) == 1 {
			time.Sleep(time.Second) // past the match's last snapshots
			return errors.New("the database is busy")
		}
		return nil
	}})})
	p := f.solo()
	p.Order("loot and end")
	f.ends(p, pb.Outcome_OUTCOME_FINISHED, "")
	loot.ranWithOneKey(t, 2)
}

func TestAShutdownGivesTheGameALastCallAndWaitsForItsJobs(t *testing.T) {
	f := parallelFleet(t)
	var saved atomic.Bool
	owner := f.process(session.Config{Game: testgame.New(testgame.Hooks{
		Ending: func(server *sessioncore.Authority, result *sessioncore.Result) {
			if result.Stopped && testgame.Grant(server, 1) == nil {
				result.Players = []sessioncore.PlayerResult{{Player: 1, Score: 3}}
			}
		},
		Loot: func(context.Context, sessioncore.JobInfo) error {
			time.Sleep(time.Second)
			saved.Store(true)
			return nil
		},
	})})
	p := f.solo()
	go owner.Close()
	f.ends(p, pb.Outcome_OUTCOME_ENDED, "shut down")
	if !saved.Load() {
		t.Error("the player was told before the job had finished")
	}
	if result := f.results(1)[0]; result.Players[0].Score != 3 {
		t.Errorf("the result is %v", result)
	}
}

func TestLimitJobsThatNeverFinishDoNotHoldAnOrderedEndUp(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{Game: testgame.New(testgame.Hooks{Loot: func(context.Context, sessioncore.JobInfo) error {
		return errors.New("the database is gone")
	}})})
	p := f.solo()
	p.Order("loot")
	p.PlaysOn()
	ctx, operator := f.operator()
	must(operator.EndMatch(ctx, &pb.EndMatchRequest{MatchId: p.Stats().MatchID, Reason: "enough"}))
	f.ends(p, pb.Outcome_OUTCOME_ENDED, "enough")
}

func TestLimitEachPayloadGoesToWhomItIsForAndOneTooLargeIsLeftOut(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{Game: testgame.New(testgame.Hooks{Ending: func(_ *sessioncore.Authority, result *sessioncore.Result) {
		result.Payload, result.BackendPayload = make([]byte, result.Players[0].Score), []byte("secret")
	}})})
	for _, size := range []struct{ given, told int }{{10, 10}, {500 << 10, 500 << 10}, {2 << 20, 0}} {
		p := f.solo()
		p.Add(int32(size.given))
		p.Order("end")
		f.ends(p, pb.Outcome_OUTCOME_FINISHED, "")
		if shown := p.Result(); len(shown.Payload) != size.told || shown.BackendPayload != nil || shown.Players[0].Payload == nil {
			t.Errorf("of %d bytes the player got %d, and %q", size.given, len(shown.Payload), shown.BackendPayload)
		}
	}
	if recorded := f.results(1)[0]; string(recorded.BackendPayload) != "secret" {
		t.Errorf("the backend got %v", recorded)
	}
}
