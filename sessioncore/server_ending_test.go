package sessioncore_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// mirror returns a server that replays each of another's ticks, and fails the test if the two ever differ.
func mirror(t *testing.T, game *sc.Game, m *simtest.Match, cfg sc.RestoreConfig) *sc.Server {
	twin, err := sc.Restore(game, m.Checkpoint(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	m.Server.SetJournal(func(entry []byte) { err = twin.Replay(entry) })
	m.AfterTick = func() {
		if err != nil || twin.Hash() != m.Server.Hash() {
			t.Fatalf("the replay differs on tick %d: %v", twin.Tick(), err)
		}
	}
	return twin
}

func TestAnEndingHasALastCallAndWaitsForDurableJobsThatKeepTheirKey(t *testing.T) {
	t.Parallel()
	v := variant{Rules: sc.Rules{Ending: func(server *sc.Authority, result *sc.Result) {
		tally.Of(server).Count++
		result.BackendPayload = []byte("saved")
		_ = lookUp.Start(server, 1)
	}}}
	v.job.Durable, v.job.Timeout = true, time.Second
	v.job.Done = func(server *sc.Authority, player sc.PlayerID, _ string, err error) {
		if err != nil {
			_ = lookUp.Start(server, player)
		}
	}
	var keys []string
	m := simtest.New(t, v.game(), simtest.Config{JobDelay: 100 * time.Millisecond, Jobs: func(work *sc.Work) (any, error) {
		keys = append(keys, work.Key)
		if len(keys) < 3 {
			return nil, errors.New("busy")
		}
		return "done", nil
	}})
	m.Join(sc.Seat{}, perfect)
	m.Run(time.Second)
	twin := mirror(t, v.game(), m, sc.RestoreConfig{})
	m.Server.End("maintenance")
	m.RunUntil(time.Second, m.Server.Settled)
	if result := twin.Result(); !result.Stopped || result.Reason != "maintenance" || string(result.BackendPayload) != "saved" {
		t.Errorf("the result is %+v", result)
	}
	if len(keys) != 3 || len(slices.Compact(keys)) != 1 {
		t.Errorf("the attempts had the keys %q", keys)
	}
}

func TestAnAnswerInTheTickThatEndsTheMatchIsNotLost(t *testing.T) {
	t.Parallel()
	var (
		s    script
		done []error
	)
	v := variant{Rules: sc.Rules{Tick: s.tick}}
	v.job.Durable = true
	v.job.Done = func(_ *sc.Authority, _ sc.PlayerID, _ string, err error) { done = append(done, err) }
	server := emptyServer(t, v.game())
	s.next = func(server *sc.Authority) { _ = lookUp.Start(server, 1) }
	_ = server.Step()
	server.End("now")
	server.Answer(server.Jobs()[0], []byte(`"done"`), nil)
	for range 2 {
		_ = server.Step()
	}
	if !server.Settled() || len(done) != 1 || done[0] != nil {
		t.Errorf("Done got %v", done)
	}
}

func TestAnEventArrivesBeforeTheKickThatFollowsIt(t *testing.T) {
	t.Parallel()
	for name, link := range map[string]simtest.Link{"perfect": perfect, "lossy": lossy, "awful": awful} {
		var s script
		m := start(t, variant{Rules: sc.Rules{Tick: s.tick}}, link, perfect)
		p, heard := m.Players[0], ""
		noted.On(p.Stage, func(_ *sc.Tick, _ sc.EntityID, n note) { heard = n.Text })
		s.do(m, func(server *sc.Authority) {
			noted.Send(server, sc.ToPlayers(p.ID), note{Text: "you were warned"})
			server.Kick(p.ID, "cheating")
		})
		m.RunUntil(3*time.Second, func() bool { return p.Closed != nil })
		if heard != "you were warned" || p.Closed.Reason != "cheating" {
			t.Errorf("on the %s link the player heard %q before %v", name, heard, p.Closed)
		}
	}
}

func TestLimitAKickedPlayerWhoAcknowledgesNothingIsClosed(t *testing.T) {
	t.Parallel()
	var s script
	m := start(t, variant{Rules: sc.Rules{Tick: s.tick}}, perfect, perfect)
	p := m.Players[0]
	p.Freeze(time.Hour)
	s.do(m, func(server *sc.Authority) {
		noted.Send(server, sc.ToAll(), note{})
		server.Kick(p.ID, "idle")
	})
	m.RunUntil(2100*time.Millisecond, func() bool { return p.Closed != nil })
}

func TestACheckpointThatIsCopiedOverManyTicksIsTheSameAsOneTakenAtOnce(t *testing.T) {
	t.Parallel()
	for _, rewind := range []time.Duration{0, time.Second} {
		v := variant{Rules: sc.Rules{Tick: churn, Start: func(server *sc.Authority) {
			for range 1500 {
				crates.Spawn(server, 0, cargo{}, secret{})
			}
		}}}
		m := simtest.New(t, v.game(), simtest.Config{Seed: 1, Server: sc.ServerConfig{MaxRewind: rewind}})
		hold(m.Join(sc.Seat{}, lossy), input{Fire: true, Life: 5})
		m.Run(1200 * time.Millisecond)
		want, pending := m.Checkpoint(), engine.ServerOf(m.Server).BeginCheckpoint()
		if pending.Copied() {
			t.Fatal("a large match was copied in one tick")
		}
		m.RunUntil(time.Second, pending.Copied)
		m.Run(100 * time.Millisecond)
		if got, err := pending.Bytes(); err != nil || !bytes.Equal(got, want) {
			t.Errorf("with a rewind of %v it has %d bytes and not %d: %v", rewind, len(got), len(want), err)
		}
	}
}

func TestARecoveryFromTheJournalRaisesNoEventTwice(t *testing.T) {
	t.Parallel()
	v := variant{Rules: sc.Rules{Tick: func(server *sc.Authority) { noted.Send(server, sc.ToAll(), note{Number: server.Number}) }}}
	m := start(t, v, perfect)
	p := m.Players[0]
	var heard []uint32
	noted.On(p.Stage, func(_ *sc.Tick, _ sc.EntityID, n note) { heard = append(heard, n.Number) })
	twin := mirror(t, v.game(), m, sc.RestoreConfig{Epoch: 2, Rewound: true})
	m.Run(2 * time.Second)
	m.Server, m.AfterTick = twin, nil
	p.Reconnect()
	m.Run(time.Second)
	if last := heard[len(heard)-1]; !slices.IsSorted(heard) || len(slices.Compact(heard)) != len(heard) || last+20 < twin.Tick() {
		t.Errorf("the player heard %v", heard)
	}
}
