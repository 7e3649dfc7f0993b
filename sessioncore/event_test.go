package sessioncore_test

import (
	"slices"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// counting sends perTick numbered events on each tick while *on.
func counting(perTick int, on *bool) variant {
	return variant{Rules: sc.Rules{Tick: func(server *sc.Authority) {
		for i := 0; *on && i < perTick; i++ {
			tally.Of(server).Count++
			noted.Send(server, sc.ToAll(), note{Number: tally.Of(server).Count})
		}
	}}}
}

// listener checks that events come once and in order, apart from those that it is told it missed.
type listener struct{ last, heard, missed uint32 }

func listen(t *testing.T, p *simtest.Player) *listener {
	l := &listener{}
	p.Stage.OnGap = func(gap sc.Gap) { l.missed += uint32(gap.MissedEvents) }
	noted.On(p.Stage, func(_ *sc.Tick, _ sc.EntityID, n note) {
		l.heard++
		if n.Number <= l.last || n.Number > l.heard+l.missed {
			t.Fatalf("event %d came after %+v", n.Number, *l)
		}
		l.last = n.Number
	})
	return l
}

func TestEventsArriveOnceAndInOrderThroughFaultsReconnectsAndHandOffs(t *testing.T) {
	t.Parallel()
	on := false
	m := start(t, counting(1, &on), awful)
	p := m.Players[0]
	l := listen(t, p)
	on = true
	for _, fault := range []func(){p.Reconnect, p.Disconnect, p.Reconnect, m.HandOff, func() { p.Freeze(4 * time.Second) }} {
		m.Run(2 * time.Second)
		fault()
	}
	m.Run(10 * time.Second)
	on = false
	m.Run(5 * time.Second)
	if l.heard != 20*60 || l.missed != 0 {
		t.Errorf("of 1,200 events: %+v", *l)
	}
}

func TestABacklogOfEventsKeepsUpOnANarrowLink(t *testing.T) {
	t.Parallel()
	on := false
	m := start(t, counting(3, &on), simtest.Link{RTT: 250 * time.Millisecond, Loss: 0.02, BytesPerSecond: 16_000})
	l := listen(t, m.Players[0])
	on = true
	m.Run(20 * time.Second)
	if l.heard < 19*180 || l.missed != 0 {
		t.Errorf("of 3,600 events: %+v", *l)
	}
}

func TestAnEventFiresWithTheStateThatItBelongsTo(t *testing.T) {
	t.Parallel()
	m := start(t, variant{Rules: sc.Rules{Tick: func(server *sc.Authority) {
		if server.Number%17 == 0 {
			crate := crates.Spawn(server, 0, cargo{}, secret{})
			noted.Send(server, sc.ToViewers(crate.ID), note{Number: server.Number})
		}
	}}}, distant)
	p, heard := m.Players[0], 0
	noted.On(p.Stage, func(tick *sc.Tick, source sc.EntityID, n note) {
		heard++
		if _, ok := crates.Get(tick, source); !ok || tick.Number < n.Number || tick.Number > n.Number+3 {
			t.Errorf("the event of tick %d fired on tick %d; its crate is shown: %v", n.Number, tick.Number, ok)
		}
	})
	m.Run(5 * time.Second)
	if heard < 15 {
		t.Errorf("only %d events fired", heard)
	}
}

func TestEventsReachJustTheirRecipients(t *testing.T) {
	t.Parallel()
	var s script
	m := start(t, variant{Rules: sc.Rules{Tick: s.tick}, fighter: sc.Behavior[body, gear]{Radius: 1.5}}, lossy, lossy, lossy, lossy)
	m.Join(sc.Seat{Spectator: true}, lossy)
	m.Run(time.Second)
	heard := map[string][]sc.PlayerID{}
	for _, p := range m.Players {
		noted.On(p.Stage, func(_ *sc.Tick, _ sc.EntityID, n note) { heard[n.Text] = append(heard[n.Text], p.ID) })
	}
	second, _ := fighterOf(t, m.Server, 2)
	for name, c := range map[string]struct {
		to   sc.Recipients
		want []sc.PlayerID
	}{
		"all":           {sc.ToAll(), []sc.PlayerID{1, 2, 3, 4, 5}},
		"team":          {sc.ToTeam(0), []sc.PlayerID{1, 3}},
		"listed":        {sc.ToPlayers(4, 1, 99), []sc.PlayerID{1, 4}},
		"all but owner": {sc.ToAllButOwner(second), []sc.PlayerID{1, 3, 4, 5}},
		"viewers":       {sc.ToViewers(second), []sc.PlayerID{1, 2, 3}},
	} {
		s.do(m, func(server *sc.Authority) { noted.Send(server, c.to, note{Text: name}) })
		m.Run(time.Second)
		slices.Sort(heard[name])
		if !slices.Equal(heard[name], c.want) {
			t.Errorf("%s: heard by %v, want %v", name, heard[name], c.want)
		}
	}
}

func TestAnotherPlayersEventIsNotTakenForAPredictedOne(t *testing.T) {
	t.Parallel()
	burst := func(tick *sc.Tick, b sc.Entity[flight, struct{}]) {
		noted.Emit(tick, b.ID, note{Number: uint32(b.Owner)})
	}
	m := start(t, variant{bolt: sc.Behavior[flight, struct{}]{Despawn: burst}}, distant, distant)
	var owners []uint32
	noted.On(m.Players[0].Stage, func(_ *sc.Tick, _ sc.EntityID, n note) { owners = append(owners, n.Number) })
	for _, p := range slices.Backward(m.Players) { // each fires one bolt, which no snapshot ever has
		next := input{Fire: true}
		controls.Collect(p.Stage, func() (in input) { in, next = next, input{}; return in })
		m.Run(50 * time.Millisecond)
	}
	m.Run(time.Second)
	if !slices.Equal(owners, []uint32{1, 2}) {
		t.Errorf("player 1 was shown the bursts of %v", owners)
	}
}

func TestARefusedEventDoesNotHideTheNext(t *testing.T) {
	t.Parallel()
	m := start(t, variant{fighter: sc.Behavior[body, gear]{Tick: func(tick *sc.Tick, f sc.Entity[body, gear]) {
		if _, server := tick.Authority(); tick.Number%15 == 0 && tick.Number >= 240 && tick.Number <= 285 && (!server || tick.Number != 255) {
			f.Internal.Shots++
			fired.Emit(tick, f.ID, shot{tick.Number})
		}
	}}}, distant)
	var shown []uint32
	fired.On(m.Players[0].Stage, func(_ *sc.Tick, _ sc.EntityID, s shot) { shown = append(shown, s.Number) })
	m.Run(3 * time.Second)
	if !slices.Equal(shown, []uint32{240, 255, 270, 285}) {
		t.Errorf("the client showed %v", shown)
	}
}
