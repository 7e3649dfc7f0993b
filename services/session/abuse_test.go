package session_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/misbehave"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// It is not parallel, because it counts the goroutines and the memory of the whole test binary.
func TestMisbehavingClientsHarmNobodyAndLeaveNothingBehind(t *testing.T) {
	f := newFleet(t)
	process := f.process(session.Config{Capacity: 8, Grace: time.Hour})
	seats := f.seats("duel", 2)
	honest := f.join(seats[0], clientsdk.JoinOptions{UDPOnly: true})
	rogue := must(misbehave.Join(f.ctx, misbehave.Target{Assignment: seats[1].Assignment, Game: testgame.Game, Method: testgame.Add.Name()}))
	defer rogue.Close()
	late := f.seats("solo", 1)[0].Assignment
	arrival := hello(late)
	arrival.Proof = &pb.Hello_SeatKey{SeatKey: must(f.dial(late).greet(hello(late))).SeatKey}
	honest.PlaysOn()
	goroutines, heap := runtime.NumGoroutine(), liveHeap()

	endure := func(kind misbehave.Kind) {
		defer must(rogue.Start(kind))()
		eventually(t, kind.Name+" is answered with "+kind.Want, func() bool {
			// On a slow machine, strangers run out of time before there are enough of them for one to be evicted.
			answers := rogue.Answers()
			return answers[kind.Want] > 0 || kind.Want == "evicted" && answers["DeadlineExceeded"] > 0
		})
		eventually(t, "another player connects while "+kind.Name, func() bool {
			w, err := tryDial(f.ctx, late)
			if err == nil {
				_, err = w.greet(arrival)
				w.Close(0, "")
			}
			return err == nil
		})
		var beats int
		honest.Do(func() { beats = len(honest.Beats) })
		honest.Until("a snapshot comes while "+kind.Name, func() bool { return len(honest.Beats) > beats })
		honest.Add(0)
	}
	for _, kind := range misbehave.Kinds {
		endure(kind)
	}

	honest.HeardEveryBeat()
	if honest.Stats().Reconnects > 0 || process.Stats().Standbys > 0 {
		t.Errorf("the honest player has %+v, and the process %+v", honest.Stats(), process.Stats())
	}
	eventually(t, "only the honest player's connection is left", func() bool { return process.UDPConns() == 1 && process.TCPConns() == 0 })
	eventually(t, "the goroutines have ended", func() bool { return runtime.NumGoroutine() <= goroutines+10 })
	// The runtime keeps the records of dead goroutines, and maps keep their size.
	eventually(t, "the memory has returned", func() bool { return liveHeap() < heap+8<<20 })
}

func TestStolenProofsOpenNoSeatWhereverTheMatchGoes(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	s, other := f.seats("solo", 1)[0], f.solo()
	p := f.join(s, clientsdk.JoinOptions{})
	// The thief has the used token, and a seat key for the same seat of another match.
	steal := func(at *session.Server, tokenCode sessioncore.Code, words string) {
		t.Helper()
		a := proto.CloneOf(s.Assignment)
		a.Address, a.CertificatePins = at.Addr(), at.Pins()
		_, err := f.dial(a).greet(hello(a))
		f.refused(err, tokenCode, words)

		forged := hello(a)
		key := strings.TrimSuffix(other.SeatKey(), other.Stats().MatchID) + a.MatchId
		forged.Proof = &pb.Hello_SeatKey{SeatKey: key}
		_, err = f.dial(a).greet(forged)
		f.refused(err, sessioncore.CodeUnauthenticated, "forged")
		if _, err := f.caller(a, key, nil).add("1", 1); status.Code(err) != codes.Unauthenticated {
			t.Errorf("on gRPC, the seat key gave %v", err)
		}
	}
	steal(owner, sessioncore.CodeUnauthenticated, "join token")

	target := f.standBy(session.Config{}, p)
	steal(target, sessioncore.CodeUnavailable, "does not run here") // it may not wait there
	owner.Drain(f.ctx)
	p.Until("the player has followed", func() bool { return p.Stats().Handoffs == 1 })
	steal(target, sessioncore.CodeUnauthenticated, "join token")
	_, err := f.dial(s.Assignment).greet(hello(s.Assignment))
	f.refused(err, sessioncore.CodeNotFound, "")

	standby := f.standBy(session.Config{}, p)
	target.Kill()
	p.Until("the match is recovered", func() bool { return p.Stats().Recoveries == 1 })
	steal(standby, sessioncore.CodeUnauthenticated, "join token")
	if total := p.Add(0); total != 0 {
		t.Errorf("the thief added %d", total)
	}
}
