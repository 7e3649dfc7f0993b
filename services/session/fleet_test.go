package session_test

import (
	"bytes"
	"context"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestAMatchEndsWithOneResultAndGivesItsCapacityBack(t *testing.T) {
	f := parallelFleet(t)
	process := f.process(session.Config{Capacity: 2})
	seats := f.seats("duel", 2)
	ann, bob := f.join(seats[0], clientsdk.JoinOptions{}), f.join(seats[1], clientsdk.JoinOptions{})
	ann.Add(3)
	bob.Order("end")
	f.ends(ann, pb.Outcome_OUTCOME_FINISHED, "the game ended it")
	f.ends(bob, pb.Outcome_OUTCOME_FINISHED, "the game ended it")
	for _, p := range bob.Result().Players {
		if own := p.Player == seats[1].Player; own != (p.Payload != nil) || own != (p.Score == 0) {
			t.Errorf("player %d is told %v", seats[1].Player, p)
		}
	}
	if p := f.results(1)[0].Players[seats[0].Player-1]; p.Score != 3 || !bytes.Equal(p.Payload, []byte{byte(seats[0].Player)}) {
		t.Errorf("the backend is told %v", p)
	}
	must(seats[0].lobby.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"}))
	eventually(t, "only the new match is left", func() bool { return process.Stats().Matches == 1 && process.Stats().Load == 1 })
}

func TestAHundredPlayersPlayOneMatch(t *testing.T) {
	f := newFleet(t)
	f.process(session.Config{TickRate: 4, SendRate: 2, JoinTimeout: time.Hour, Grace: time.Hour})
	type player struct {
		*clientsdk.Match
		stage *sessioncore.Stage
	}
	// A small machine can be slow to take a hundred players. Only the test's own deadline bounds that, and no join is doubled through a gateway.
	f.patience = time.Hour
	options := clientsdk.JoinOptions{Patience: f.patience, Transport: clientsdk.QUIC}
	seats, joined := f.seats("hundred", 100), make(chan player, 100)
	joining, ctx := errgroup.WithContext(f.ctx)
	turns := make(chan struct{}, 10)
	for _, s := range seats {
		joining.Go(func() error {
			turns <- struct{}{}
			defer func() { <-turns }()
			stage := sessioncore.NewStage(testgame.Game)
			// Play goes back to the seat with a fresh join token. The first may have expired in this line.
			match, err := s.lobby.Play(f.ctx, stage, clientsdk.QueueOptions{Queue: "hundred"}, options)
			if err == nil {
				t.Cleanup(match.Close)
				joined <- player{match, stage}
			}
			return err
		})
	}
	// A hundred frame loops would swamp it, so this one goroutine runs every player's frames, slowly. It does so while
	// the others join, since the server closes a connection that leaves its baseline unacknowledged.
	const frame = 250 * time.Millisecond
	var players []player
	for shown := 0; shown < 100*100; time.Sleep(frame) {
		if ctx.Err() != nil {
			t.Fatalf("%d players see %d pawns in all: %v", len(players), shown, context.Cause(ctx))
		}
		for len(joined) > 0 {
			players = append(players, <-joined)
		}
		shown = 0
		for _, p := range players {
			if err := p.Update(frame); err != nil {
				t.Fatal(err)
			}
			shown += len(maps.Collect(testgame.Pawns.All(p.stage)))
		}
	}
}

func TestAFullFleetSaysSoAndALaterProcessTakesTheMatch(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{Capacity: 1})
	f.solo()
	var full atomic.Bool
	assigned := make(chan *pb.Assignment, 1)
	l := f.client()
	go func() {
		a, _ := l.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo", OnStatus: func(ticket *pb.Ticket) {
			full.CompareAndSwap(false, ticket.GetWait().GetReason() == pb.WaitReason_WAIT_REASON_NO_CAPACITY)
		}})
		assigned <- a
	}()
	eventually(t, "the ticket says that there is no room", full.Load)
	if later, a := f.process(session.Config{}), <-assigned; a.GetAddress() != later.Addr() {
		t.Errorf("the assignment is %v", a)
	}
}

// idle is for matches that nobody will join.
var idle = session.Config{TickRate: 2, SendRate: 1, JoinTimeout: time.Hour}

func TestTwoHundredMatchesFitRoomForTwoHundred(t *testing.T) {
	f := newFleet(t)
	cfg := idle
	cfg.Capacity = 100
	a, b := f.process(cfg), f.process(cfg)
	f.seats("fragile", 200) // checkpoints for so many would starve the leases under the race detector
	eventually(t, "both are full", func() bool { return a.Stats().Matches == 100 && b.Stats().Matches == 100 })
}

func TestADrainInABurstOfPlacementsLosesNoTicket(t *testing.T) {
	f := newFleet(t)
	draining, other := f.process(idle), f.process(idle)
	var drain sync.WaitGroup
	drain.Go(func() {
		for draining.Stats().Load == 0 && f.ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		draining.Drain(f.ctx)
		draining.Close()
	})
	seats := f.seats("solo", 60)
	drain.Wait()
	for _, s := range seats {
		if a := must(s.lobby.FindMatch(f.ctx)); a.Address != other.Addr() || a.MatchId != s.MatchId {
			t.Errorf("match %s is now %v", s.MatchId, a)
		}
	}
}

func TestAProcessThatComesBackElsewhereIsFoundThere(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{Name: "same"}).Kill()
	again := f.process(session.Config{Name: "same"})
	if p := f.solo(); p.Stats().Address != again.Addr() {
		t.Errorf("the player has %+v", p.Stats())
	}
}

func TestRevokingEveryLeaseDisturbsNoMatch(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	p := f.solo()
	standby, etcd := f.standBy(session.Config{}, p), f.etcdClient()
	for _, lease := range must(etcd.Leases(f.ctx)).Leases {
		must(etcd.Revoke(f.ctx, lease.ID))
	}
	eventually(t, "both are registered again", func() bool {
		p.PlaysOn()
		return must(etcd.Get(f.ctx, "/tickhall/v1/live/processes/", clientv3.WithPrefix())).Count == 2
	})
	p.HeardEveryBeat()
	if owner.Stats().Matches != 1 || standby.Stats().Matches != 0 || p.Stats().Epoch != 1 {
		t.Errorf("the owner has %+v, and the standby %+v", owner.Stats(), standby.Stats())
	}
	f.solo().PlaysOn()
}

func TestMatchesOutlastAnOutageOfEtcdAndTheirResultsWaitForIt(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	ends, lasts := f.solo(), f.solo()
	standby, etcd := f.standBy(session.Config{}, ends, lasts), f.etcdClient()
	mend := f.cut(f.gate)
	ends.Order("end")
	f.ends(ends, pb.Outcome_OUTCOME_FINISHED, "")
	eventually(t, "every lease has lapsed", func() bool {
		lasts.PlaysOn()
		return len(must(etcd.Leases(f.ctx)).Leases) == 0
	})
	mend()
	if result := f.results(1)[0]; result.MatchId != ends.Stats().MatchID || result.Outcome != pb.Outcome_OUTCOME_FINISHED {
		t.Errorf("the result is %v", result)
	}
	f.solo().PlaysOn()
	lasts.HeardEveryBeat()
	if lasts.Stats().Epoch != 1 || standby.Stats().Recovered != 0 {
		t.Errorf("the player has %+v, and the standby %+v", lasts.Stats(), standby.Stats())
	}
}

func TestAPanicOrAHangEndsThatMatchAlone(t *testing.T) {
	t.Parallel()
	for _, order := range []string{"panic", "hang"} {
		t.Run(order, func(t *testing.T) {
			f := parallelFleet(t)
			f.process(session.Config{Game: testgame.New(testgame.Hooks{Hang: func() { <-t.Context().Done() }})})
			doomed, other := f.solo(), f.solo()
			standby := f.standBy(session.Config{}, doomed, other)
			doomed.Order(order)
			f.ends(doomed, pb.Outcome_OUTCOME_CRASHED, "failed on the server")
			if result := f.results(1)[0]; result.Epoch != 1 || order == "panic" && !strings.Contains(result.Reason, "told to") {
				t.Errorf("the result is %v", result)
			}
			eventually(t, "the standby forgets it", func() bool { return standby.Stats().Standbys == 1 })
			other.PlaysOn()
			if standby.Stats().Recovered != 0 {
				t.Error("the match was tried again")
			}
		})
	}
}

func TestAnOverloadedProcessTakesNoMatchUntilItRecovers(t *testing.T) {
	f := parallelFleet(t)
	var delay atomic.Int64
	process := f.process(session.Config{Game: testgame.New(testgame.Hooks{
		Tick: func(*sessioncore.Authority) { time.Sleep(time.Duration(delay.Load())) },
	})})
	f.solo()
	delay.Store(int64(50 * time.Millisecond))
	eventually(t, "it is overloaded", func() bool { return process.Stats().Overloaded })
	ctx, cancel := context.WithTimeout(f.ctx, time.Second)
	defer cancel()
	if a, err := f.client().Queue(ctx, clientsdk.QueueOptions{Queue: "solo"}); err == nil {
		t.Errorf("it took %v", a)
	}
	delay.Store(0)
	f.solo().PlaysOn()
}

func TestAProcessThatCannotStartSaysWhy(t *testing.T) {
	f := parallelFleet(t)
	for want, cfg := range map[string]session.Config{
		"choose another port": {Listen: f.process(session.Config{}).Addr()},
		"cannot reach etcd":   {Listen: "127.0.0.1:0"},
		"nobody can connect":  {Listen: "127.0.0.1:0", Advertise: "0.0.0.0"},
		"is not valid":        {Name: "a/b"},
		"the tick rate":       {SendRate: 61},
	} {
		cfg.Game, cfg.Etcd.Endpoints = testgame.Game, []string{testport.Reserve(t)}
		if _, err := session.Start(f.ctx, cfg); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v; want one line that says %q", err, want)
		}
	}
}

func TestPlayQueuesAgainThoughTheLobbyStillShowsTheLastMatch(t *testing.T) {
	f := parallelFleet(t)
	toEtcd := f.newGate(f.etcd.Addr())
	f.process(session.Config{Etcd: f.through(toEtcd)})
	s := f.seats("solo", 1)[0]
	first := f.join(s, clientsdk.JoinOptions{})
	f.standBy(session.Config{Etcd: f.through(toEtcd)}, first)
	mend := f.cut(toEtcd)
	first.Order("end")
	f.ends(first, pb.Outcome_OUTCOME_FINISHED, "")

	second := testgame.NewPlayer(t, testgame.Game)
	queue := clientsdk.QueueOptions{Queue: "solo", OnStatus: func(*pb.Ticket) { mend() }}
	second.Play(s.lobby.Play(f.ctx, second.Stage, queue, clientsdk.JoinOptions{}))
	if second.Stats().MatchID == s.MatchId {
		t.Error("the player is back in the match that ended")
	}
}
