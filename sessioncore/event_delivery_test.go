package sessioncore_test

import (
	"slices"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// crowd keeps n crates moving in a way that codes badly, and calls spawned with a new one on every sixth tick.
func crowd(n int, spawned func(server *sc.Authority, id sc.EntityID), parts ...sc.Part) variant {
	return variant{Rules: sc.Rules{
		Parts: parts,
		Start: func(server *sc.Authority) {
			for range n {
				crates.Spawn(server, 0, cargo{}, secret{})
			}
		},
		Tick: func(server *sc.Authority) {
			for id := range sc.EntityID(n) {
				crate, _ := crates.Edit(server, id+1)
				crate.Global.Position = geom.Vec2{X: server.Rand.Float64(), Y: server.Rand.Float64()}
			}
			if server.Number > 200 && server.Number%6 == 0 {
				spawned(server, crates.Spawn(server, 0, cargo{Label: "new"}, secret{}).ID)
			}
		},
	}}
}

func TestAnEventNeverOvertakesTheEntitiesThatItNames(t *testing.T) {
	t.Parallel()
	type pointer struct {
		Tick uint32
		At   []sc.EntityID `net:"len=2"`
	}
	pointed := sc.NewEvent[pointer]("pointed")
	for name, c := range map[string]struct {
		crates   int
		link     simtest.Link
		maxDelay uint32 // in ticks
	}{
		"tight budget":        {200, simtest.Link{RTT: 100 * time.Millisecond, BytesPerSecond: 8000}, 8},
		"many datagrams":      {700, distant, 3},
		"many that get mixed": {700, lossy, 40},
	} {
		m := start(t, crowd(c.crates, func(server *sc.Authority, id sc.EntityID) {
			if id%2 == 0 {
				pointed.Emit(server, id, pointer{Tick: server.Number})
			} else {
				pointed.Send(server, sc.ToAll(), pointer{server.Number, []sc.EntityID{1, id}})
			}
		}, pointed), c.link)
		heard, early, delay := 0, 0, uint32(0)
		pointed.On(m.Players[0].Stage, func(tick *sc.Tick, source sc.EntityID, p pointer) {
			heard++
			delay = max(delay, tick.Number-p.Tick)
			for _, id := range append(slices.Clone(p.At), source) {
				if _, shown := crates.Get(tick, id); id != 0 && !shown {
					early++
				}
			}
		})
		m.Run(3 * time.Second)
		if heard < 20 || early > 0 || delay > c.maxDelay {
			t.Errorf("%s: %d of %d events came before their entity, and one was %d ticks late", name, early, heard, delay)
		}
	}
}

func TestANewEntityComesWithTheStateThatNamesIt(t *testing.T) {
	t.Parallel()
	m := start(t, crowd(200, func(server *sc.Authority, id sc.EntityID) {
		holder, _ := crates.Edit(server, 1+id%200)
		holder.Global.Holder = id
	}), simtest.Link{RTT: 100 * time.Millisecond, BytesPerSecond: 8000})
	p, named := m.Players[0], 0
	p.AfterFrame = func() {
		for id, crate := range crates.All(p.Stage) {
			if crate.Holder == 0 {
				continue
			}
			named++
			if _, shown := crates.Get(p.Stage, crate.Holder); !shown {
				t.Fatalf("crate %d names %d, which is not shown", id, crate.Holder)
			}
		}
	}
	m.Run(5 * time.Second)
	if named == 0 {
		t.Error("no crate named another")
	}
}

func TestAPredictedEventFiresOnceAcrossAnOutage(t *testing.T) {
	t.Parallel()
	for _, outage := range []time.Duration{2100 * time.Millisecond, 20 * time.Second} {
		m := start(t, variant{}, distant)
		p, heard := m.Players[0], 0
		fired.On(p.Stage, func(*sc.Tick, sc.EntityID, shot) { heard++ })
		next := input{Fire: true, Life: 5}
		controls.Collect(p.Stage, func() (in input) { in, next = next, input{}; return in })
		m.RunUntil(time.Second, func() bool { return count(bolts.All(m.Server)) > 0 })
		p.Disconnect()
		m.Run(outage)
		p.Reconnect()
		m.Run(2 * time.Second)
		if heard != 1 {
			t.Errorf("after %v away, the event has fired %d times", outage, heard)
		}
	}
}

func TestEventsKeepUpWhileTheLinkHasRoom(t *testing.T) {
	t.Parallel()
	for _, rtt := range []time.Duration{0, 100 * time.Millisecond, 250 * time.Millisecond} {
		on := false
		m := start(t, variant{Rules: sc.Rules{Tick: func(server *sc.Authority) {
			for i := 0; on && i < 50; i++ { // a snapshot's events need more than one datagram
				tally.Of(server).Count++
				noted.Send(server, sc.ToAll(), note{tally.Of(server).Count, "an event"})
			}
		}}}, simtest.Link{RTT: rtt})
		l := listen(t, m.Players[0])
		on = true
		m.Run(10 * time.Second)
		on = false
		m.Run(rtt + 200*time.Millisecond)
		if l.heard != 30_000 || l.missed != 0 {
			t.Errorf("at %v, of 30,000 events: %+v", rtt, *l)
		}
	}
}
