package sessioncore_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestLimitEventsWaitingForAPlayer(t *testing.T) {
	t.Parallel()
	for sent, missed := range map[uint32]uint32{1024: 0, 1030: 6} {
		var s script
		m := start(t, variant{Rules: sc.Rules{Tick: s.tick}}, lossy)
		p := m.Players[0]
		l := listen(t, p)
		p.Disconnect()
		s.do(m, func(server *sc.Authority) {
			for i := range sent {
				noted.Send(server, sc.ToAll(), note{Number: i + 1})
			}
		})
		p.Reconnect()
		m.Run(5 * time.Second)
		if *l != (listener{last: sent, heard: 1024, missed: missed}) {
			t.Errorf("of %d events: %+v", sent, *l)
		}
	}
}

func TestLimitSilence(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, distant, distant)
	deaf, other := m.Players[0], m.Players[1]
	deaf.Link.Loss = 1
	tracked := func() int { return len(engine.ServerOf(m.Server).InView(uint32(deaf.ID))) }
	m.Run(2900 * time.Millisecond)
	if tracked() == 0 {
		t.Error("it was paused within 3 s")
	}
	before := other.Stage.Stats().Snapshots
	m.Run(time.Second)
	if tracked() != 0 || other.Stage.Stats().Snapshots-before != 30 {
		t.Errorf("the server still tracks %d entities for it, and the other player has %+v", tracked(), other.Stage.Stats())
	}
	m.Run(56 * time.Second)
	if deaf.Closed != nil {
		t.Errorf("it was closed within a minute: %v", deaf.Closed)
	}
	m.Run(time.Second)
	if p, _ := m.Server.Player(deaf.ID); sc.CodeOf(deaf.Closed) != sc.CodeUnavailable || p.Status != sc.StatusAway {
		t.Errorf("it was closed with %v, and is %+v", deaf.Closed, p)
	}
	deaf.Reconnect()
	m.Run(15 * time.Second)
	if deaf.Closed != nil {
		t.Errorf("a baseline had under 15 s to be answered: %v", deaf.Closed)
	}
	m.Run(time.Second)
	if sc.CodeOf(deaf.Closed) != sc.CodeUnavailable {
		t.Errorf("a baseline that was never answered ended with %v", deaf.Closed)
	}
}

func TestLimitOwnEntities(t *testing.T) {
	t.Parallel()
	type noise struct{ Values [16]float64 } // about 133 bytes a snapshot, so eight fill a datagram
	noises := sc.NewClass[noise, struct{}]("noise")
	// At 200 ms and 10 snapshots a second, a snapshot can have 9 to 12 datagrams.
	for n, want := range map[int]sc.Code{64: 0, 110: sc.CodeResourceExhausted} {
		game := sc.MustGame(sc.Rules{Name: "test", Version: "1", Parts: []sc.Part{noises}, Tick: func(server *sc.Authority) {
			for i := 0; server.Number == 20 && i < n; i++ {
				noises.Spawn(server, 1, noise{}, struct{}{})
			}
			for id := range noises.All(server) {
				e, _ := noises.Edit(server, id)
				for i := range e.Global.Values {
					e.Global.Values[i] = server.Rand.NormFloat64() * 1e3
				}
			}
		}})
		m := simtest.New(t, game, simtest.Config{Server: sc.ServerConfig{TickRate: 10}})
		p := m.Join(sc.Seat{}, simtest.Link{RTT: 190 * time.Millisecond})
		p.Stage.NoPrediction = true
		m.Run(11500 * time.Millisecond)
		if p.Closed != nil {
			t.Errorf("%d entities: it was closed within 10 s: %v", n, p.Closed)
		}
		m.Run(3 * time.Second)
		me, _ := m.Server.Player(p.ID)
		if behind := m.Server.Tick() - p.Stage.Stats().ConfirmedTick; sc.CodeOf(p.Closed) != want || (behind < 5) != (want == 0) || (me.Status == sc.StatusAway) != (want != 0) {
			t.Errorf("%d entities: it is %v and %d ticks behind, and was closed with %v", n, me.Status, behind, p.Closed)
		}
	}
}

func TestLimitOwnEntitiesLetsABurstThrough(t *testing.T) {
	t.Parallel()
	var s script
	m := start(t, variant{Rules: sc.Rules{Tick: func(server *sc.Authority) {
		s.tick(server)
		circle(server)
	}}}, simtest.Link{RTT: 200 * time.Millisecond})
	s.do(m, func(server *sc.Authority) {
		for range 600 {
			crates.Spawn(server, 1, cargo{Label: "twelve bytes"}, secret{1 << 30})
		}
	})
	m.Run(time.Second)
	if p := m.Players[0]; count(crates.All(p.Stage)) != 600 || m.Server.Tick()-p.Stage.Stats().ConfirmedTick > 10 {
		t.Errorf("on tick %d, %d are shown with %+v", m.Server.Tick(), count(crates.All(p.Stage)), p.Stage.Stats())
	}
}

func TestLimitPredictionAheadOfTheServer(t *testing.T) {
	t.Parallel()
	m := start(t, variant{}, distant)
	p := m.Players[0]
	p.Link.Loss = 1
	m.Run(10 * time.Second)
	if s := p.Stage.Stats(); s.PredictedTick-s.ConfirmedTick < 110 || s.PredictedTick-s.ConfirmedTick > 120 {
		t.Errorf("it has not stopped about 2 s ahead: %+v", s)
	}
}

func TestLimitRewind(t *testing.T) {
	t.Parallel()
	var rewound float64
	start(t, clockGame(&rewound), simtest.Link{RTT: 700 * time.Millisecond}).Run(2 * time.Second)
	if rewound != 30 {
		t.Errorf("a player at 700 ms is rewound by %v ticks, and the maximum is 30", rewound)
	}
}

// flood is a link on which the test's datagrams wait.
type flood struct {
	*testLink
	waiting [][]byte
}

func (f *flood) PollDatagram() (p []byte, ok bool) {
	ok = len(f.waiting) > 0
	if ok {
		p, f.waiting = f.waiting[0], f.waiting[1:]
	}
	return p, ok
}

func TestLimitUploads(t *testing.T) {
	t.Parallel()
	type press struct{ Key uint8 }
	keys, applied := sc.NewInput[press](), map[uint32]uint8{}
	server := emptyServer(t, sc.MustGame(sc.Rules{Name: "test", Version: "1", Parts: []sc.Part{keys}, Tick: func(server *sc.Authority) {
		applied[server.Number] = keys.Of(server, 1).Key
	}}))
	link := &flood{testLink: &testLink{t: t, server: server}}
	if server.Admit(sc.Seat{Player: 1}) != nil || server.Connect(1, link) != nil || server.Step() != nil {
		t.Fatal("the player could not join")
	}
	layout, _ := schema.Compile(schema.Root{Type: reflect.TypeFor[struct {
		Key uint8
		Lag uint16
	}]()})
	send := func(inputs, newest uint32, key int32) {
		var w bitio.Writer
		codec1.Upload{Inputs: inputs, InputTick: newest}.Write(&w)
		row, bases := schema.Row{key, 0}, codec1.Bases{Rows: [3]schema.Row{layout.Zero}}
		for range inputs {
			new(codec1.Coder).Encode(&w, layout.Cells, row, &bases)
			bases = codec1.Bases{Rows: [3]schema.Row{row}, Ages: 1}
		}
		link.waiting = append(link.waiting, w.AppendTo(nil))
	}
	// Tick 2 reads these. Inputs are kept for a second and four ticks.
	send(32, 33, 1)
	send(33, 34, 9)
	send(1, 2+63, 2)
	send(1, 2+64, 9)
	for range 13 {
		send(0, 0, 0)
	}
	_ = server.Step()
	if len(link.waiting) != 1 || server.Stats().Malformed != 1 {
		t.Errorf("of 17 datagrams %d are unread, and %d were malformed", len(link.waiting), server.Stats().Malformed)
	}
	for range 70 {
		_ = server.Step()
	}
	// The last input is repeated for 200 ms, and then the input is neutral.
	for tick, want := range map[uint32]uint8{2: 1, 33: 1, 34: 1, 45: 1, 46: 0, 65: 2, 66: 2} {
		if applied[tick] != want {
			t.Errorf("tick %d had the key %d, want %d", tick, applied[tick], want)
		}
	}
}
