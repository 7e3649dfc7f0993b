package sessioncore_test

import (
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// swarm moves n crates on every tick.
func swarm(n int) variant {
	return variant{Rules: sc.Rules{
		Start: func(server *sc.Authority) {
			for range n {
				crates.Spawn(server, 0, cargo{}, secret{})
			}
		},
		Tick: circle,
	}}
}

func circle(server *sc.Authority) {
	for id := range crates.All(server) {
		crate, _ := crates.Edit(server, id)
		crate.Global.Position = geom.FromAngle(float64(id) + float64(server.Number)/100).Scale(float64(1 + id%60))
	}
}

// startSlow is start at 30 frames a second and with less time to settle, as showing a swarm is what takes longest.
func startSlow(t *testing.T, v variant, links ...simtest.Link) *simtest.Match {
	m := simtest.New(t, v.game(), simtest.Config{Seed: 1})
	for _, link := range links {
		m.Join(sc.Seat{}, link).FrameRate = 30
	}
	m.Run(time.Second)
	return m
}

func TestUnderABudgetOwnEntitiesAlwaysGoAndTheRestTakeTurns(t *testing.T) {
	t.Parallel()
	const crowd, rate = 5000, 30_000 // which fits about 100 a snapshot
	m := startSlow(t, swarm(crowd), simtest.Link{RTT: 100 * time.Millisecond, BytesPerSecond: rate})
	p, sent := m.Players[0], 0
	hold(p, input{Move: geom.Vec2{X: 0.125}})
	p.Tap = func(payload []byte) { sent += len(payload) }
	p.AfterFrame = func() {
		id, _ := fighterOf(t, p.Stage, p.ID)
		if _, tick, _ := fighters.Confirmed(p.Stage, id); m.Server.Tick()-tick > 8 {
			t.Fatalf("on tick %d, the player's own fighter is of tick %d", m.Server.Tick(), tick)
		}
	}
	var stalest uint32
	for range 5 {
		m.Run(500 * time.Millisecond)
		m.Verify()
		for id := range crates.All(m.Server) {
			_, tick, _ := crates.Confirmed(p.Stage, id)
			stalest = max(stalest, m.Server.Tick()-tick)
		}
	}
	t.Logf("the stalest was %d ticks old, at %d B/s", stalest, sent*2/5)
	if stalest > 2*60 || sent*2/5 > rate || sent*2/5 < rate*2/3 {
		t.Error("want every entity within 2 s, and most of the budget used but no more")
	}
}

func TestPriorityGetsAnEntityMoreTurns(t *testing.T) {
	t.Parallel()
	v := swarm(1000)
	v.fighter.Priority = 20
	m := startSlow(t, v, simtest.Link{BytesPerSecond: 15_000}, perfect)
	p := m.Players[0]
	hold(m.Players[1], input{Move: geom.Vec2{X: 0.125}})
	m.Run(time.Second)
	var fighterAge, crateAge uint32
	for range 20 {
		m.Run(100 * time.Millisecond)
		id, _ := fighterOf(t, m.Server, 2)
		_, fighterTick, _ := fighters.Confirmed(p.Stage, id)
		_, crateTick, _ := crates.Confirmed(p.Stage, 500)
		fighterAge, crateAge = fighterAge+m.Server.Tick()-fighterTick, crateAge+m.Server.Tick()-crateTick
	}
	if fighterAge*3 > crateAge {
		t.Errorf("the ages add up to %d ticks for the fighter, and %d for a crate", fighterAge, crateAge)
	}
}

func TestALargeSnapshotIsSplitIntoDatagramsThatEachWorkAlone(t *testing.T) {
	t.Parallel()
	m := startSlow(t, swarm(1500), simtest.Link{RTT: 50 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.2})
	p, before := m.Players[0], m.Server.Stats()
	p.Tap = func(payload []byte) {
		if len(payload) > 1150 {
			t.Fatalf("a datagram has %d bytes", len(payload))
		}
	}
	for range 10 {
		m.Run(100 * time.Millisecond)
		m.Verify()
	}
	if after := m.Server.Stats(); after.Datagrams-before.Datagrams < 2*(after.Snapshots-before.Snapshots) {
		t.Errorf("the snapshots were too small to test this: %+v", after)
	}
	m.Converge()
}

func TestIdleEntitiesCostNoBytes(t *testing.T) {
	t.Parallel()
	v := swarm(2000)
	v.Tick = nil
	m := start(t, v, lossy)
	before := m.Server.Stats()
	m.Run(time.Second)
	if after := m.Server.Stats(); (after.Bytes-before.Bytes)/(after.Snapshots-before.Snapshots) > 8 {
		t.Errorf("a still world took %d bytes in a second", after.Bytes-before.Bytes)
	}
}
