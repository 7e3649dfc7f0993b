package session_test

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func TestADrainMovesAMatchAndLosesNothing(t *testing.T) {
	f := parallelFleet(t)
	replays := session.ReplayConfig{Dir: t.TempDir()}
	var gained, lost atomic.Int32
	cfg := session.Config{Replays: replays, Game: testgame.New(testgame.Hooks{AuthorityChanged: func(gain bool) {
		map[bool]*atomic.Int32{true: &gained, false: &lost}[gain].Add(1)
	}})}
	owner := f.process(cfg)
	seats := f.seats("duel", 2)
	players := []*testgame.Player{
		f.join(seats[0], clientsdk.JoinOptions{}),
		f.join(seats[1], clientsdk.JoinOptions{UDPOnly: true, Network: clientsdk.Network{RTT: 100 * time.Millisecond, Loss: 0.05}}),
	}
	var stops []func()
	var vanished atomic.Int32
	for _, p := range players {
		p.Do(func() {
			p.Input.Move = geom.Vec2{X: 0.5}
			sessioncore.Present(p.Stage, testgame.Pawns, sessioncore.Visual[testgame.Body, struct{}, any]{
				Despawn: func(*sessioncore.Tick, sessioncore.Shown[testgame.Body, struct{}], any, sessioncore.DespawnReason) {
					vanished.Add(1)
				},
			})
		})
		stops = append(stops, p.KeepAdding())
	}
	const moves = 3
	for range moves {
		next := f.process(cfg)
		owner.Drain(f.ctx)
		owner.Close()
		owner = next
		for _, p := range players {
			p.Until("the player has followed", func() bool { return p.Stats().Address == next.Addr() })
		}
	}
	for i, p := range players {
		p.PlaysOn()
		stops[i]()
		p.HeardEveryBeat()
		if p.Stats().Handoffs != moves || p.Stats().Recoveries != 0 {
			t.Errorf("the player has %+v", p.Stats())
		}
	}
	if gained.Load() != moves || lost.Load() != moves || vanished.Load() != 0 {
		t.Errorf("authority was gained %d times and lost %d times, and %d pawns vanished", gained.Load(), lost.Load(), vanished.Load())
	}
	players[0].Order("end")
	if result := f.results(1)[0]; result.Epoch != moves+1 || result.Outcome != pb.Outcome_OUTCOME_FINISHED {
		t.Errorf("the result is %v", result)
	}
	// A replay verifies that each owner began with the very state at which the one before had stopped.
	owner.Close()
	first := filepath.Join(replays.Dir, seats[0].MatchId+".1.replay")
	if report := must(replay.Play(f.ctx, testgame.Game, []string{first}, func(*sessioncore.Server) {})); len(report.Parts) != moves+1 || len(report.Notes) > 0 {
		t.Errorf("the replay gives %+v", report)
	}
}

func TestAMatchWithNowhereToGoPlaysOnUntilTheDeadline(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	p := f.join(f.seats("duel", 2)[0], clientsdk.JoinOptions{})
	f.process(session.Config{Capacity: 1})
	f.process(session.Config{Game: testgame.New(testgame.Hooks{Version: "2"})})
	ctx, cancel := context.WithTimeout(f.ctx, 2*time.Second)
	defer cancel()
	owner.Drain(ctx)
	p.PlaysOn()
	owner.Close()
	f.ends(p, pb.Outcome_OUTCOME_ENDED, "shut down")
	if result := f.results(1)[0]; result.Outcome != pb.Outcome_OUTCOME_ENDED || result.Epoch != 1 {
		t.Errorf("the result is %v", result)
	}
}

func TestAMatchPlaysOnWhenItsTargetDiesMidway(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	// The hand-off waits for this slow player to reach the target.
	p := f.join(f.seats("fragile", 1)[0], clientsdk.JoinOptions{Network: clientsdk.Network{RTT: 500 * time.Millisecond}})
	stop := p.KeepAdding()
	target := f.process(session.Config{})
	var drain sync.WaitGroup
	drain.Go(func() { owner.Drain(f.ctx) })
	eventually(t, "the target has made room", func() bool { return target.Stats().Load > 0 })
	target.Kill()
	for range 3 {
		p.PlaysOn()
	}
	if p.Stats().Address != owner.Addr() {
		t.Fatalf("the player has %+v", p.Stats())
	}

	second := f.process(session.Config{})
	drain.Wait()
	p.Until("the player has followed", func() bool { return p.Stats().Address == second.Addr() })
	stop()
	p.HeardEveryBeat()
}

func TestAMatchThawsWhenItsTargetStallsAtTheSwitch(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	p := f.join(f.seats("fragile", 1)[0], clientsdk.JoinOptions{Network: clientsdk.Network{RTT: 500 * time.Millisecond}})
	stop, toEtcd := p.KeepAdding(), f.newGate(f.etcd.Addr())
	target := f.process(session.Config{Etcd: f.through(toEtcd)})
	var drain sync.WaitGroup
	drain.Go(func() { owner.Drain(f.ctx) })
	eventually(t, "the target has made room", func() bool { return target.Stats().Load > 0 })
	mend := f.cut(toEtcd)
	var confirmed uint32
	p.Until("the hand-off has failed", func() bool {
		confirmed = p.Stage.Stats().ConfirmedTick
		return owner.Stats().FailedHandoffs > 0
	})
	p.Until("it goes on", func() bool { return p.Stage.Stats().ConfirmedTick > confirmed+30 })
	if p.Stats().Address != owner.Addr() {
		t.Fatalf("the player has %+v", p.Stats())
	}

	mend()
	drain.Wait()
	p.Until("the player has followed", func() bool { return p.Stats().Address == target.Addr() })
	stop()
	p.HeardEveryBeat()
}

func TestAPlayerWhoWasAwayFindsTheMovedMatchThroughTheLobby(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{JoinTimeout: time.Hour})
	s := f.seats("solo", 1)[0]
	next := f.process(session.Config{})
	owner.Drain(f.ctx)
	if p := f.join(s, clientsdk.JoinOptions{}); p.Stats().Address != next.Addr() {
		t.Errorf("the player has %+v", p.Stats())
	}
}

func TestAMatchOutlivesItsOwnersCrashWithoutTheLobby(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	seats := f.seats("duel", 2)
	players := []*testgame.Player{f.join(seats[0], clientsdk.JoinOptions{}), f.join(seats[1], clientsdk.JoinOptions{})}
	players[0].Add(9)
	standby := f.standBy(session.Config{}, players...)
	f.lobby.Close()
	owner.Kill()
	for _, p := range players {
		p.Until("the game is told of the recovery", func() bool { return p.Stats().Recoveries == 1 && p.Gaps > 0 })
		p.PlaysOn()
		p.Until("both pawns show", func() bool { return p.Pawns() == 2 })
	}
	if total := players[0].Add(1); total != 10 || standby.Stats().Recovered != 1 {
		t.Errorf("the total is %d, and the standby has %+v", total, standby.Stats())
	}
}

// gatedStandby starts a standby that other processes reach through a gate.
func (f *fleet) gatedStandby(cfg session.Config, players ...*testgame.Player) (*session.Server, *gate) {
	cfg.Listen = testport.Reserve(f)
	g := f.newGate(cfg.Listen)
	cfg.PeerAddress = g.Addr().String()
	return f.standBy(cfg, players...), g
}

func TestAnOwnerThatIsCutOffLosesItsPlayersAndGrantsNoLoot(t *testing.T) {
	f := parallelFleet(t)
	var granted atomic.Int32
	toEtcd := f.newGate(f.etcd.Addr())
	owner := f.process(session.Config{Etcd: f.through(toEtcd), Game: testgame.New(testgame.Hooks{
		Loot: func(context.Context, sessioncore.JobInfo) error { granted.Add(1); return nil },
	})})
	p := f.solo()
	standby, toStandby := f.gatedStandby(session.Config{}, p)
	p.Order("loot")
	p.Until("loot is granted while the standby answers", func() bool { return p.Pawn().Loot == 1 })

	mend := f.cut(toEtcd, toStandby)
	p.Order("loot")
	p.Until("the player is with the standby", func() bool { return p.Stats().Address == standby.Addr() })
	mend()
	eventually(t, "the former owner stands down", func() bool { return owner.Stats().Matches == 0 })
	p.Order("end")
	f.ends(p, pb.Outcome_OUTCOME_FINISHED, "")
	if result := f.results(1)[0]; result.Epoch != 2 || metric(owner.Metrics(), "session_matches_ended_total") != 0 || granted.Load() != 1 {
		t.Errorf("the result is %v, after the former owner granted loot %d times", result, granted.Load())
	}
}

func TestACutBetweenOwnerAndStandbySetsOffNoRecovery(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	p := f.solo()
	standby, toStandby := f.gatedStandby(session.Config{}, p)
	f.cut(toStandby)
	p.Order("loot")
	eventually(t, "the standby finds that it is not needed", func() bool { return standby.Stats().Standbys == 0 })
	p.Until("the job runs without it", func() bool { return p.Pawn().Loot == 1 })
	p.HeardEveryBeat()
	if p.Stats().Epoch != 1 {
		t.Errorf("the player has %+v", p.Stats())
	}
}

func TestAJobThatIsUnderWayRunsAgainWithItsKeyAfterAMove(t *testing.T) {
	f := parallelFleet(t)
	attempts := make(chan sessioncore.JobInfo, 2)
	cfg := session.Config{Game: testgame.New(testgame.Hooks{Loot: func(ctx context.Context, info sessioncore.JobInfo) error {
		attempts <- info
		if info.Epoch == 1 {
			<-ctx.Done()
		}
		return ctx.Err()
	}})}
	owner := f.process(cfg)
	p := f.solo()
	f.standBy(cfg)
	p.Order("loot")
	first := <-attempts
	p.PlaysOn() // the tick does not wait for it
	owner.Drain(f.ctx)
	p.Until("the loot shows", func() bool { return p.Pawn().Loot == 1 })
	if second := <-attempts; second.Key != first.Key || second.Epoch != 2 {
		t.Errorf("the attempts were %+v and %+v", first, second)
	}
}

func TestAMatchWithoutRecoveryIsLostAndItsPlayerQueuesAgain(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	s := f.seats("fragile", 1)[0]
	p, other := f.join(s, clientsdk.JoinOptions{}), f.process(session.Config{})
	for range 3 {
		p.PlaysOn()
	}
	owner.Kill()
	if err := p.Ended(); !strings.Contains(err.Error(), "queue again") || other.Stats().Standbys != 0 {
		t.Errorf("the seat ended with %v, and the other process has %+v", err, other.Stats())
	}
	if result := f.results(1)[0]; result.Outcome != pb.Outcome_OUTCOME_LOST {
		t.Errorf("the result is %v", result)
	}
	must(s.lobby.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"}))
}

func TestAMatchOutlastsItsOwnersLeaseAndItsStandbyRecordsTheResult(t *testing.T) {
	f := parallelFleet(t)
	toEtcd := f.newGate(f.etcd.Addr())
	f.process(session.Config{Etcd: f.through(toEtcd)})
	p, fragile := f.solo(), f.join(f.seats("fragile", 1)[0], clientsdk.JoinOptions{})
	f.standBy(session.Config{})
	f.cut(toEtcd)
	if result := f.results(1)[0]; result.MatchId != fragile.Stats().MatchID || result.Outcome != pb.Outcome_OUTCOME_LOST {
		t.Fatalf("the first result is %v", result)
	}
	p.Add(6)
	p.Order("end")
	f.ends(p, pb.Outcome_OUTCOME_FINISHED, "")
	if result := f.results(2)[1]; result.Outcome != pb.Outcome_OUTCOME_FINISHED || result.Players[0].Score != 6 {
		t.Errorf("the second result is %v", result)
	}
	p.HeardEveryBeat()
}

func TestAStandbyThatDiesIsReplacedOnAnotherNode(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{Node: "a"})
	p := f.solo()
	first := f.standBy(session.Config{Node: "b"})
	near, far := f.process(session.Config{Node: "a"}), f.process(session.Config{Node: "b"})
	p.PlaysOn()
	first.Kill()
	eventually(t, "there is a standby again", func() bool { return near.Stats().Standbys+far.Stats().Standbys > 0 })
	p.PlaysOn()
	if far.Stats().Standbys != 1 {
		t.Error("the standby is on the owner's node")
	}
	p.HeardEveryBeat()
}
