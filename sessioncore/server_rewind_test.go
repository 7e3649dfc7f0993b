package sessioncore_test

import (
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// hitRate shoots 2,000 times at the drawn centre of a target of radius 0.4 m, which crosses at 7 m/s and reverses
// every 0.5 to 1 s.
func hitRate(t *testing.T, link simtest.Link, compensate bool) float64 {
	const shots = 2000
	var target sc.EntityID
	speed, turnAt, taken, hits := 7.0, uint32(0), 0, 0
	v := variant{Rules: sc.Rules{
		Start: func(server *sc.Authority) { target = crates.Spawn(server, 0, cargo{}, secret{}).ID },
		Tick: func(server *sc.Authority) {
			if server.Number >= turnAt {
				speed, turnAt = -speed, server.Number+30+server.Rand.Uint32N(31)
			}
			crate, _ := crates.Edit(server, target)
			crate.Global.Position.X += speed * server.DeltaTime
		},
	}}
	v.fighter.Tick = func(tick *sc.Tick, f sc.Entity[body, gear]) {
		in := controls.Of(tick, f.Owner)
		server, ok := tick.Authority()
		if !ok || !in.Fire || in.Life == f.Internal.Dash { // a repeated input is no new shot
			return
		}
		f.Internal.Dash = in.Life
		seen := crates.All(server)
		if compensate {
			seen = crates.SeenBy(server, f.Owner)
		}
		for _, crate := range seen {
			if crate.Position.Dist(in.Aim) <= 0.4 {
				hits++
			}
		}
	}
	m := start(t, v, link)
	p, ticks := m.Players[0], 0
	controls.Collect(p.Stage, func() input {
		ticks++
		if ticks%7 != 0 || taken == shots {
			return input{}
		}
		taken++
		drawn, _ := crates.Get(p.Stage, target)
		return input{Fire: true, Aim: drawn.Position, Life: uint8(1 + taken%2)}
	})
	m.RunUntil(5*time.Minute, func() bool { return taken == shots })
	m.Run(time.Second)
	return float64(hits) / shots
}

func TestLagCompensationHitsWhatWasDrawn(t *testing.T) {
	t.Parallel()
	link := simtest.Link{RTT: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}
	with, without := hitRate(t, link, true), hitRate(t, link, false)
	t.Logf("%.2f%% hit with lag compensation, and %.2f%% without", 100*with, 100*without)
	if with < 0.99 || without >= 0.3 {
		t.Fail()
	}
}

// clockGame moves a crate by one step a tick, so its position tells the time that a player is taken to see.
func clockGame(rewound *float64) variant {
	spawn := func(server *sc.Authority) { crates.Spawn(server, 0, cargo{}, secret{}) }
	return variant{Rules: sc.Rules{Start: spawn, Tick: func(server *sc.Authority) {
		crate, _ := crates.Edit(server, 1)
		for _, seen := range crates.SeenBy(server, 1) {
			*rewound = (crate.Global.Position.X-seen.Position.X)*256 + 1
		}
		crate.Global.Position = geom.Vec2{X: float64(server.Number) / 256}
	}}}
}
