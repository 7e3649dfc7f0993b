package sessioncore_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestAMinuteOfPlayCausesNoCorrection(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, distant, simtest.Link{RTT: 250 * time.Millisecond})
	m.Players[1].FrameRate = 144
	for i, p := range m.Players {
		simtest.RandomInput(p, rand.New(rand.NewPCG(1, uint64(i))))
	}
	m.Run(time.Minute)
	for _, p := range m.Players {
		id, _ := fighterOf(t, m.Server, p.ID)
		if g, _ := fighters.Internal(m.Server, id); g.Shots < 100 {
			t.Errorf("player %d fired only %d shots", p.ID, g.Shots)
		}
		if misses := p.Stage.Mispredictions(); len(misses) > 0 || p.Stage.Stats().Corrections > 0 {
			t.Errorf("player %d was corrected: %+v", p.ID, misses)
		}
	}
}

func TestAKeyMovesThePlayerOnTheNextFrames(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, simtest.Link{RTT: 200 * time.Millisecond})
	p := m.Players[0]
	_, before := fighterOf(t, p.Stage, p.ID)
	hold(p, input{Move: geom.Vec2{Y: 1}})
	m.Run(35 * time.Millisecond)
	_, shown := fighterOf(t, p.Stage, p.ID)
	if _, actual := fighterOf(t, m.Server, p.ID); shown.Position.Y <= before.Position.Y || actual.Position != before.Position {
		t.Errorf("shown at %v and on the server at %v, from %v", shown.Position, actual.Position, before.Position)
	}
	if s := p.Stage.Stats(); s.ShownTick >= s.ConfirmedTick || s.ConfirmedTick >= m.Server.Tick() || m.Server.Tick() >= s.PredictedTick {
		t.Errorf("the ticks are out of order around the server's %d: %+v", m.Server.Tick(), s)
	}
}

// largestStep returns how far a player's fighter moves on their stage in any one frame of the next second.
func largestStep(t *testing.T, m *simtest.Match, p *simtest.Player, of sc.PlayerID) (largest float64) {
	_, last := fighterOf(t, p.Stage, of)
	p.AfterFrame = func() {
		_, now := fighterOf(t, p.Stage, of)
		largest, last = max(largest, now.Position.Dist(last.Position)), now
	}
	m.Run(time.Second)
	p.AfterFrame = nil
	return largest
}

func TestAMispredictionIsCorrectedSmoothlyAndNamed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		teleport, noSmoothing bool
		least, most           float64
	}{
		"smoothed":  {most: 1},
		"raw":       {noSmoothing: true, least: 3.99, most: 4.01},
		"teleports": {teleport: true, least: 3.99, most: 4.01},
	} {
		var s script
		m := start(t, variant{Rules: sc.Rules{Tick: s.tick}}, distant)
		p := m.Players[0]
		p.Stage.NoSmoothing = c.noSmoothing
		id, _ := fighterOf(t, m.Server, p.ID)
		s.do(m, func(server *sc.Authority) {
			f, _ := fighters.Edit(server, id)
			f.Global.Position.Y += 4
			if c.teleport {
				f.Teleported()
			}
		})
		step := largestStep(t, m, p, p.ID)
		if _, shown := fighterOf(t, p.Stage, p.ID); shown.Position.Y != 4 || step < c.least || step > c.most {
			t.Errorf("%s: it ended at %v, with a step of %.2f", name, shown.Position, step)
		}
		misses := p.Stage.Mispredictions()
		if len(misses) != 1 || !c.teleport && (misses[0].Field != "Position.Y" || misses[0].Predicted != 0.0 || misses[0].Confirmed != 4.0 || misses[0].InputLate) {
			t.Errorf("%s: the report is %+v", name, misses)
		}
	}
}

func TestOthersMoveSmoothlyAndTeleportAtOnce(t *testing.T) {
	t.Parallel()
	var s script
	m := start(t, variant{Rules: sc.Rules{Tick: s.tick}}, lossy, perfect)
	watcher, mover := m.Players[0], m.Players[1]
	watcher.FrameRate = 144
	hold(mover, input{Move: geom.Vec2{Y: 1}})
	m.Run(500 * time.Millisecond)
	if step := largestStep(t, m, watcher, mover.ID); step < 7.0/144*0.9 || step > 7.0/144*1.3 {
		t.Errorf("a runner's largest step in a frame is %.3f m, and a steady one is %.3f", step, 7.0/144)
	}
	hold(mover, input{})
	m.Run(time.Second)
	id, before := fighterOf(t, m.Server, mover.ID)
	s.do(m, func(server *sc.Authority) {
		f, _ := fighters.Edit(server, id)
		f.Global.Position.Y = -10
		f.Teleported()
	})
	if step := largestStep(t, m, watcher, mover.ID); step != before.Position.Y+10 {
		t.Errorf("a teleport over %v m took steps of %v", before.Position.Y+10, step)
	}
}

func TestExtrapolationIsBounded(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, distant, perfect)
	watcher, mover := m.Players[0], m.Players[1]
	hold(mover, input{Move: geom.Vec2{Y: 1}})
	m.Run(500 * time.Millisecond)
	watcher.Link.Loss = 1
	farthest := 0.0
	watcher.AfterFrame = func() {
		id, shown := fighterOf(t, watcher.Stage, mover.ID)
		confirmed, _, _ := fighters.Confirmed(watcher.Stage, id)
		farthest = max(farthest, shown.Position.Y-confirmed.Position.Y)
	}
	m.Run(2 * time.Second)
	if farthest < 0.4 || farthest > 0.75 {
		t.Errorf("a runner at 7 m/s flew on for %.2f m, and 100 ms is 0.7 m", farthest)
	}
}

func TestPredictedProjectilesLeaveNoDuplicateAndNoLeftover(t *testing.T) {
	t.Parallel()
	for _, link := range []simtest.Link{distant, lossy} {
		refusals := 0
		m := start(t, variant{refuse: func(server *sc.Authority) bool {
			refuse := server.Rand.IntN(5) == 0
			if refuse {
				refusals++
			}
			return refuse
		}}, link)
		p, random := m.Players[0], rand.New(rand.NewPCG(2, 2))
		type sprite struct{ x float64 }
		spawned, reasons, jump := 0, map[sc.DespawnReason]int{}, 0.0
		sc.Present(p.Stage, bolts, sc.Visual[flight, struct{}, *sprite]{
			Spawn: func(_ *sc.Tick, b sc.Shown[flight, struct{}]) *sprite {
				spawned++
				return &sprite{b.Global.Position.X}
			},
			Draw: func(_ *sc.Tick, b sc.Shown[flight, struct{}], s *sprite) {
				jump, s.x = max(jump, math.Abs(b.Global.Position.X-s.x)), b.Global.Position.X
			},
			Despawn: func(_ *sc.Tick, _ sc.Shown[flight, struct{}], _ *sprite, why sc.DespawnReason) { reasons[why]++ },
		})
		var numbers []uint32
		fired.On(p.Stage, func(_ *sc.Tick, _ sc.EntityID, s shot) { numbers = append(numbers, s.Number) })
		controls.Collect(p.Stage, func() input { return input{Fire: true, Life: uint8(random.IntN(21))} })
		m.Run(30 * time.Second)
		hold(p, input{})
		m.Run(2 * time.Second)

		id, _ := fighterOf(t, m.Server, p.ID)
		g, _ := fighters.Internal(m.Server, id)
		if len(numbers) != int(g.Shots) || link == distant && len(slices.Compact(numbers)) != int(g.Shots) {
			t.Errorf("%+v: %d shots fired %d events", link, g.Shots, len(numbers))
		}
		// Those that live for no frame are never shown.
		if spawned > int(g.Shots) || spawned < int(g.Shots)*8/10 || reasons[sc.Destroyed]+reasons[sc.Refused] != spawned {
			t.Errorf("%+v: %d shots showed %d projectiles, which ended as %v", link, g.Shots, spawned, reasons)
		}
		if left := count(bolts.All(p.Stage)); left != 0 || reasons[sc.Refused] == 0 || reasons[sc.Refused] > refusals+2 {
			t.Errorf("%+v: %d are left, and %d of %d refusals were seen", link, left, reasons[sc.Refused], refusals)
		}
		if jump > 2*12.0/60 {
			t.Errorf("%+v: a projectile jumped %.2f m", link, jump)
		}
	}
}

func TestOwnershipCarriesInternalStateAndPrediction(t *testing.T) {
	t.Parallel()
	var s script
	var heard []sc.PlayerID
	v := variant{Rules: sc.Rules{Tick: s.tick}}
	v.crate.AuthorityChanged = func(_ *sc.Authority, e sc.Entity[cargo, secret], previous sc.PlayerID) {
		heard = append(heard, previous, e.Owner)
	}
	m := start(t, v, lossy, lossy)
	shown, changes := map[sc.PlayerID]sc.Shown[cargo, secret]{}, map[sc.PlayerID]int{}
	for _, p := range m.Players {
		sc.Present(p.Stage, crates, sc.Visual[cargo, secret, any]{
			Draw:             func(_ *sc.Tick, e sc.Shown[cargo, secret], _ any) { shown[p.ID] = e },
			AuthorityChanged: func(*sc.Tick, sc.Shown[cargo, secret], any, sc.PlayerID) { changes[p.ID]++ },
		})
	}
	var id sc.EntityID
	s.do(m, func(server *sc.Authority) { id = crates.Spawn(server, 1, cargo{}, secret{42}).ID })
	for _, owner := range []sc.PlayerID{1, 2, 0} {
		s.do(m, func(server *sc.Authority) { server.SetOwner(id, owner) })
		m.Run(time.Second)
		for _, p := range m.Players {
			e, mine := shown[p.ID], p.ID == owner
			if _, known := crates.Internal(p.Stage, id); e.Owner != owner || e.Owned != mine || e.Predicted != mine || known != mine || (e.Internal.Code == 42) != mine {
				t.Errorf("owned by %d, player %d is shown %+v", owner, p.ID, e)
			}
		}
	}
	if !slices.Equal(heard, []sc.PlayerID{1, 2, 2, 0}) || changes[1] != 2 || changes[2] != 2 {
		t.Errorf("the server heard %v, and the clients %v", heard, changes)
	}
}

func TestEveryoneCanPredictAnotherPlayerFromTheirInput(t *testing.T) {
	t.Parallel()
	m := start(t, variant{fighter: sc.Behavior[body, gear]{PredictedBy: sc.ByEveryone}}, distant, distant)
	watcher, mover := m.Players[0], m.Players[1]
	hold(mover, input{Move: geom.Vec2{Y: 1}})
	m.Run(time.Second)
	corrections := watcher.Stage.Stats().Corrections
	m.Run(time.Second)
	id, shown := fighterOf(t, watcher.Stage, mover.ID)
	_, actual := fighterOf(t, m.Server, mover.ID)
	if _, leaked := fighters.Internal(watcher.Stage, id); leaked || shown.Position.Y <= actual.Position.Y {
		t.Errorf("shown at %v against the server's %v; internal state known: %v", shown.Position, actual.Position, leaked)
	}
	if now := watcher.Stage.Stats().Corrections; corrections != 1 || now != 1 {
		t.Errorf("one change of input caused %d corrections, and then %d", corrections, now)
	}
}

func TestATicksArgumentsSayWhereItRuns(t *testing.T) {
	t.Parallel()
	type place struct {
		mode             sc.Mode
		phase            sc.Phase
		again, authority bool
	}
	var s script
	seen := map[place]bool{}
	note := func(t *sc.Tick) {
		_, authority := t.Authority()
		seen[place{t.Mode, t.Phase, t.Resimulating, authority}] = true
	}
	v := variant{Rules: sc.Rules{Tick: s.tick}}
	v.fighter.Tick = func(t *sc.Tick, _ sc.Entity[body, gear]) { note(t) }
	m := simtest.New(t, v.game(), simtest.Config{Server: sc.ServerConfig{Mode: sc.ModeDedicated}})
	p := m.Join(sc.Seat{}, distant)
	sc.Present(p.Stage, fighters, sc.Visual[body, gear, any]{Draw: func(tick *sc.Tick, e sc.Shown[body, gear], _ any) {
		note(tick)
		if _, ok := fighters.Edit(tick, e.ID); ok {
			t.Error("presentation can edit an entity")
		}
	}})
	m.Run(time.Second)
	s.do(m, func(server *sc.Authority) {
		f, _ := fighters.Edit(server, 1)
		f.Global.Health--
	})
	m.Run(time.Second)
	for _, want := range []place{
		{sc.ModeServer | sc.ModeDedicated, sc.Simulation, false, true},
		{sc.ModeClient, sc.Simulation, false, false},
		{sc.ModeClient, sc.Simulation, true, false},
		{sc.ModeClient, sc.Presentation, false, false},
	} {
		if !seen[want] || len(seen) != 4 {
			t.Errorf("saw %+v, and want %+v among four", seen, want)
		}
	}
}

func TestAHostsOwnPlayerHasNoDelay(t *testing.T) {
	t.Parallel()
	game := variant{}.game()
	server, err := sc.NewServer(game, sc.ServerConfig{Roster: []sc.Seat{{Player: 1}}})
	if err != nil {
		t.Fatal(err)
	}
	stage, in, shots := sc.NewStage(game), input{}, 0
	controls.Collect(stage, func() input { return in })
	fired.On(stage, func(tick *sc.Tick, _ sc.EntityID, _ shot) {
		shots++
		if !tick.Mode.Is(sc.ModeHost) {
			t.Errorf("the mode is %b", tick.Mode)
		}
	})
	client := server.Local(1, stage)
	for range 30 {
		client.Update(time.Second / 60)
	}
	in = input{Move: geom.Vec2{Y: 1}, Fire: true, Life: 20}
	client.Update(time.Second / 40)
	_, actual := fighterOf(t, server, 1)
	_, shown := fighterOf(t, stage, 1)
	if shown.Position.Y <= 0 || shown.Position.Y > actual.Position.Y || shots != 1 || count(bolts.All(stage)) != 1 {
		t.Errorf("in the frame of the key: at %v of the server's %v, with %d shots", shown.Position, actual.Position, shots)
	}
}
