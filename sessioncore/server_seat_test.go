package sessioncore_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestTheGameHearsOfEachStepOfASeat(t *testing.T) {
	t.Parallel()
	var log []string
	note := func(what string) func(*sc.Authority, sc.PlayerID) {
		return func(server *sc.Authority, player sc.PlayerID) {
			seat, _ := server.Seat(player)
			log = append(log, what+" "+seat.Account)
			if what == "join" {
				spawnFighter(server, player)
			}
		}
	}
	game := variant{Rules: sc.Rules{Join: note("join"), Disconnect: note("disconnect"), Return: note("return"), Leave: note("leave")}}.game()
	m := simtest.New(t, game, simtest.Config{Server: sc.ServerConfig{
		Roster: []sc.Seat{{Player: 1, Account: "a", Name: "Ä"}, {Player: 2, Account: "absent"}}, JoinTimeout: 3500 * time.Millisecond, Grace: 5 * time.Second,
	}})
	p := m.Join(sc.Seat{Player: 1}, lossy)
	m.Run(time.Second)
	id, _ := fighterOf(t, p.Stage, p.ID)
	for _, step := range []func(){p.Reconnect, p.Disconnect, p.Reconnect} {
		step()
		m.Run(time.Second)
	}
	if again, _ := fighterOf(t, p.Stage, p.ID); again != id {
		t.Errorf("the fighter was %d and is %d", id, again)
	}
	if me, _ := p.Stage.Player(1); me.Name != "Ä" || me.Status != sc.StatusPlaying {
		t.Errorf("the player is shown as %+v", me)
	}
	p.Disconnect()
	m.Run(6 * time.Second)
	if want := []string{"join a", "disconnect a", "return a", "leave absent", "disconnect a", "leave a"}; !slices.Equal(log, want) {
		t.Errorf("the game heard %q, want %q", log, want)
	}
	p.Reconnect()
	if p.Closed == nil || !m.Server.Result().Abandoned || count(fighters.All(m.Server)) != 0 || len(m.Server.Seats()) != 0 {
		t.Errorf("afterwards: closed with %v, and the result is %+v", p.Closed, m.Server.Result())
	}
}

func TestAJoinWaitsForAJobOrIsRefusedByIt(t *testing.T) {
	t.Parallel()
	v := variant{Rules: sc.Rules{Join: func(server *sc.Authority, player sc.PlayerID) {
		server.HoldJoin(player)
		_ = lookUp.Start(server, player)
	}}}
	v.job.Done = func(server *sc.Authority, player sc.PlayerID, name string, err error) {
		if err != nil {
			server.Kick(player, err.Error())
			return
		}
		crates.Spawn(server, player, cargo{Label: name}, secret{})
		server.FinishJoin(player)
	}
	var keys []string
	m := simtest.New(t, v.game(), simtest.Config{JobDelay: time.Second, Jobs: func(work *sc.Work) (any, error) {
		keys = append(keys, work.Key)
		if string(work.Request) == "2" {
			return nil, errors.New("banned")
		}
		return "sword", nil
	}})
	good, banned := m.Join(sc.Seat{}, perfect), m.Join(sc.Seat{}, perfect)
	m.Run(500 * time.Millisecond)
	if good.Stage.Self() != 0 {
		t.Error("the world arrived before the job's answer")
	}
	m.HandOff()
	m.Run(2 * time.Second)
	if _, crate, _ := crates.OwnedBy(good.Stage, 1); crate.Label != "sword" || count(crates.All(m.Server)) != 1 {
		t.Errorf("the player has %+v", crate)
	}
	if banned.Closed == nil || banned.Closed.Reason != "banned" || banned.Stage.Self() != 0 {
		t.Errorf("the refused player was closed with %v", banned.Closed)
	}
	if len(keys) != 4 || keys[0] == keys[1] || !slices.Equal(keys[:2], keys[2:]) {
		t.Errorf("two jobs, each run again after a hand-off, had the keys %q", keys)
	}
}

func TestAJobThatMissesItsDeadlineIsDoneOnce(t *testing.T) {
	t.Parallel()
	var errs []error
	v := variant{Rules: sc.Rules{Start: func(server *sc.Authority) { _ = lookUp.Start(server, 1) }}}
	v.job.Timeout = time.Second
	v.job.Done = func(_ *sc.Authority, _ sc.PlayerID, _ string, err error) { errs = append(errs, err) }
	simtest.New(t, v.game(), simtest.Config{JobDelay: 2 * time.Second}).Run(3 * time.Second)
	if len(errs) != 1 || !errors.Is(errs[0], sc.ErrJobTimeout) {
		t.Errorf("Done got %v", errs)
	}
}

func TestRequestsKnowTheirCallerAndTakeEffectOnce(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, lossy, lossy)
	var heard []note
	noted.On(m.Players[0].Stage, func(_ *sc.Tick, _ sc.EntityID, n note) { heard = append(heard, n) })
	if _, err := simtest.Call(m.Players[1], say, wrapperspb.String("")); sc.CodeOf(err) != sc.CodeFailedPrecondition || err.Error() != "say something" {
		t.Errorf("an empty message got %v", err)
	}
	body, _ := proto.Marshal(wrapperspb.String("hi"))
	answers := 0
	for range 2 {
		m.Server.Request(sc.Request{Player: 2, ID: 77, Method: say.Name(), Body: body}, func(answer []byte, err error) {
			answers++
			if err != nil || !slices.Equal(answer, body) {
				t.Errorf("the answer is %q, %v", answer, err)
			}
		})
		m.Run(100 * time.Millisecond)
		m.HandOff()
	}
	m.Run(time.Second)
	if answers != 2 || !slices.Equal(heard, []note{{2, "hi"}}) {
		t.Errorf("a call and its retry after a hand-off got %d answers and caused %v", answers, heard)
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, perfect)
	for want, request := range map[sc.Code]sc.Request{
		sc.CodeNotFound:        {Player: 9, Method: say.Name()},
		sc.CodeUnimplemented:   {Player: 1, Method: "/no.Such/Thing"},
		sc.CodeInvalidArgument: {Player: 1, Method: say.Name(), Body: []byte{0xff}},
	} {
		var got error
		m.Server.Request(request, func(_ []byte, err error) { got = err })
		m.Run(time.Second)
		if sc.CodeOf(got) != want {
			t.Errorf("got %v, want code %d", got, want)
		}
	}
}

func TestTheEndOfAMatchReachesClientsAndStopsTheSimulation(t *testing.T) {
	t.Parallel()
	var s script
	m := start(t, variant{Rules: sc.Rules{Tick: s.tick}}, lossy)
	p, last := m.Players[0], ""
	noted.On(p.Stage, func(_ *sc.Tick, _ sc.EntityID, n note) { last = n.Text })
	hold(p, input{Fire: true, Life: 20})
	s.do(m, func(server *sc.Authority) {
		noted.Send(server, sc.ToAll(), note{Text: "the end"})
		server.End(sc.Result{Reason: "won", Players: []sc.PlayerResult{{Player: 1, Rank: 1}}})
	})
	m.HandOff()
	m.Run(time.Second)
	corrections := p.Stage.Stats().Corrections
	m.Run(time.Second)
	me, _ := p.Stage.Player(p.ID)
	if r := m.Server.Result(); r.Reason != "won" || r.Players[0].Rank != 1 || last != "the end" || me.Status != sc.StatusFinished || p.Stage.Stats().Corrections != corrections {
		t.Errorf("the result is %+v; the client heard %q and is %+v", r, last, me)
	}
	if _, err := simtest.Call(p, say, wrapperspb.String("hi")); sc.CodeOf(err) != sc.CodeFailedPrecondition {
		t.Errorf("a request after the end got %v", err)
	}
}

func TestAPanicStopsTheMatchAndAnswersItsRequests(t *testing.T) {
	t.Parallel()
	server, _ := sc.NewServer(variant{Rules: sc.Rules{Tick: func(*sc.Authority) { panic("oops") }}}.game(), sc.ServerConfig{})
	var answer error
	server.Request(sc.Request{Method: say.Name()}, func(_ []byte, err error) { answer = err })
	err := server.Step()
	crash, ok := errors.AsType[*sc.PanicError](err)
	if !ok || crash.Value != "oops" || !strings.Contains(string(crash.Stack), "seat_test.go") || !errors.Is(server.Step(), err) || server.Tick() != 1 || sc.CodeOf(answer) != sc.CodeInternal {
		t.Errorf("the step gave %v, and the request %v", err, answer)
	}
}

func TestAPlayerWhoLeavesIsNotRespawned(t *testing.T) {
	t.Parallel()
	respawn := func(tick *sc.Tick, f sc.Entity[body, gear]) {
		server, ok := tick.Authority()
		if _, seated := tick.Player(f.Owner); ok && seated {
			spawnFighter(server, f.Owner)
		}
	}
	m := start(t, variant{fighter: sc.Behavior[body, gear]{Despawn: respawn}}, perfect, perfect)
	m.Server.Remove(1, "quit")
	m.Run(time.Second)
	if count(fighters.All(m.Server)) != 1 || m.Players[0].Closed.Reason != "quit" {
		t.Errorf("there are %d fighters", count(fighters.All(m.Server)))
	}
	m.Server.Release()
	if sc.CodeOf(m.Server.Admit(sc.Seat{Player: 9})) != sc.CodeUnavailable {
		t.Error("a released server admitted a seat")
	}
}
