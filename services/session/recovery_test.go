package session_test

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
)

func TestNoAnswerIsUndoneByOneKillAfterAnother(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	p := f.solo()
	stop := p.KeepAdding()
	for kills := 1; kills <= 2; kills++ {
		next := f.standBy(session.Config{})
		for range 3 {
			p.Until("more beats come", moreBeats(p))
		}
		owner.Kill()
		p.Until("the player has followed", func() bool { return p.Stats().Address == next.Addr() && p.Stats().Recoveries == kills })
		owner = next
	}
	stop()
	p.Do(func() {
		for i := 1; i < len(p.Beats); i++ {
			// The ticks that a crash undoes happen again, and so does a beat among them.
			if p.Beats[i]+3 < p.Beats[i-1] {
				t.Errorf("events from the journal were raised again: %v", p.Beats)
			}
		}
	})
}

func moreBeats(p *testgame.Player) func() bool {
	var beats int
	p.Do(func() { beats = len(p.Beats) })
	return func() bool { return len(p.Beats) > beats+3 }
}

func TestAnAnswerWaitsForTheStandbyAndNotForOneThatHasFailed(t *testing.T) {
	f := parallelFleet(t)
	toEtcd := f.newGate(f.etcd.Addr())
	f.process(session.Config{Etcd: f.through(toEtcd)})
	s := f.seats("solo", 1)[0]
	p := f.join(s, clientsdk.JoinOptions{})
	// The player cannot reach this standby, so nothing makes it take over before the owner's lease lapses.
	_, toStandby := f.gatedStandby(session.Config{Advertise: testport.Reserve(t)}, p)
	mendEtcd := f.cut(toEtcd)
	f.cut(toStandby)
	p.Order("shove")
	p.Until("the request has run", func() bool { return p.Pawn().Position == testgame.ShovedTo })
	p.Until("play goes on", moreBeats(p))
	if p.Stats().Pending != 1 {
		t.Fatalf("it was answered while a recovery could undo it: %+v", p.Stats())
	}
	mendEtcd()
	p.Until("it is answered once etcd has shut the standby out", func() bool { return p.Stats().Pending == 0 })
}

func TestAStandbyThatDrainsStillRecoversAndThenHandsOff(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	p, toEtcd := f.solo(), f.newGate(f.etcd.Addr())
	standby := f.standBy(session.Config{Etcd: f.through(toEtcd)}, p)
	third := f.process(session.Config{})
	p.Add(5)
	mend := f.cut(toEtcd) // so that the drain begins before the recovery
	owner.Kill()
	var drain sync.WaitGroup
	drain.Go(func() { standby.Drain(f.ctx) })
	eventually(t, "the standby drains", func() bool { return standby.Ready() != nil })
	mend()
	drain.Wait()
	p.Until("the player has followed", func() bool { return p.Stats().Address == third.Addr() })
	if total := p.Add(0); total != 5 || standby.Stats().Recovered != 1 {
		t.Errorf("the total is %d, and the standby has %+v", total, standby.Stats())
	}
}

func TestAStandbyThatDrainsIsReplacedBeforeItLeaves(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	p := f.solo()
	first := f.standBy(session.Config{}, p)
	second := f.process(session.Config{})
	p.PlaysOn()
	first.Drain(f.ctx)
	first.Close()
	if metric(owner.Metrics(), "session_unprotected_matches") != 0 || second.Stats().Standbys != 1 {
		t.Errorf("the owner has %+v, and the other process %+v", owner.Stats(), second.Stats())
	}
}

func TestPlayersFindAStandbyWhoseCertificateHasChangedTwice(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	p := f.solo()
	standby := f.standBy(session.Config{}, p)
	f.lobby.Close() // or it would give them the pins
	for range 2 {
		if err := standby.RotateCertificate(); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			p.PlaysOn()
			owner.Reroute()
		}
	}
	p.PlaysOn()
	owner.Kill()
	p.Until("the player has followed", func() bool { return p.Stats().Address == standby.Addr() })
}

func TestAMatchOutlivesEtcdsDataAndIsStillProtectedAndRecorded(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	p := f.solo()
	standby := f.standBy(session.Config{}, p)
	p.Add(4)
	address := f.etcd.Addr()
	f.etcd.Close()
	f.etcd = must(embeddedetcd.Start(embeddedetcd.Config{Listen: address}))
	etcd := f.etcdClient()
	eventually(t, "the record is there again", func() bool {
		p.PlaysOn()
		return must(etcd.Get(f.ctx, "/tickhall/v1/live/matches/", clientv3.WithPrefix())).Count == 1 && allGuarded(f.ctx, etcd)
	})
	owner.Kill()
	p.Until("the player has followed", func() bool { return p.Stats().Address == standby.Addr() })
	p.Order("end")
	f.ends(p, pb.Outcome_OUTCOME_FINISHED, "")
	if result := f.results(1)[0]; result.Players[0].Score != 4 {
		t.Errorf("the result is %v", result)
	}
	f.solo().PlaysOn()
}

func TestAMatchRunsWhenItsOfferLapsesAndIsMadeToTheSameProcess(t *testing.T) {
	f := parallelFleet(t)
	var reads atomic.Int32
	slow := make(chan struct{})
	process := f.process(session.Config{Game: testgame.New(testgame.Hooks{Read: func() {
		if reads.Add(1) == 1 {
			<-slow
		}
	}})})
	p := f.solo()
	close(slow) // the first load ends after the second
	for range 3 {
		p.PlaysOn()
	}
	p.Order("end")
	f.ends(p, pb.Outcome_OUTCOME_FINISHED, "")
	eventually(t, "the seats are free", func() bool { return process.Stats().Load == 0 })
}

func TestAMatchWhoseAssetIsSlowToReadMovesWithoutReadingItAtTheSwitch(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	p := f.join(f.seats("fragile", 1)[0], clientsdk.JoinOptions{})
	var switched, readLate atomic.Bool
	target := f.process(session.Config{Game: testgame.New(testgame.Hooks{Read: func() {
		readLate.CompareAndSwap(false, switched.Load())
		time.Sleep(2200 * time.Millisecond)
		switched.Store(true)
	}})})
	owner.Drain(f.ctx)
	p.Until("the player has followed", func() bool { return p.Stats().Address == target.Addr() })
	if owner.Stats().FailedHandoffs != 0 || readLate.Load() {
		t.Errorf("the owner has %+v, and the asset was read again: %v", owner.Stats(), readLate.Load())
	}
}

func TestALogThatNobodyReadsHoldsNoMatchUp(t *testing.T) {
	f := parallelFleet(t)
	unread, log := io.Pipe()
	context.AfterFunc(t.Context(), func() { unread.Close() })
	f.process(session.Config{Logger: slog.New(slog.NewTextHandler(log, nil))})
	p := f.solo()
	p.Order("end")
	f.ends(p, pb.Outcome_OUTCOME_FINISHED, "")
	f.results(1)
}
