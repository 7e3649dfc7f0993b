package v1test

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Protocol 2 has a game of its own, in which the server moves things that the player does not own.

type drifter struct {
	Position geom.Vec2 `net:"min=-4096,max=4096,step=1/64,position"`
	Heading  float64   `net:"angle,bits=10"`
	Rotation geom.Quat `net:"bits=9"`
	Lean     float32   `net:"min=0,max=1,step=1/8"`
	Age      uint32
	Health   uint8 `net:"max=100"`
	Lit      bool
}

type sign struct {
	Text string `net:"len=400"`
}

type walker struct {
	At geom.Vec2 `net:"min=-64,max=64,step=1/16,position"`
}

const (
	// Nothing happens before wake, by which the connection has proved clean.
	wake     = 100
	skipped  = wake + 90
	lost     = wake + 110
	lastTick = wake + 130
)

var (
	drifters = sc.NewClass[drifter, struct{}]("drifter")
	signs    = sc.NewClass[sign, struct{}]("sign")
	walkers  = sc.NewClass[walker, struct{}]("walker")

	game2 = sc.MustGame(sc.Rules{
		Name: "v2test", Version: "1",
		Parts: []sc.Part{
			drifters.With(sc.Behavior[drifter, struct{}]{Radius: 2000}), signs, controls, noted,
			walkers.With(sc.Behavior[walker, struct{}]{Tick: func(t *sc.Tick, w sc.Entity[walker, struct{}]) {
				w.Global.At = w.Global.At.Add(controls.Of(t, w.Owner).Move.Scale(0.25))
			}}),
		},
		Join: func(server *sc.Authority, player sc.PlayerID) {
			server.SetViewpoint(player, walkers.Spawn(server, player, walker{}, struct{}{}).ID)
		},
		Tick: runScript,
	})
)

func runScript(server *sc.Authority) {
	now := int(server.Number) - wake
	switch now {
	case 0, 1, 2, 3, 31, 60:
		drifters.Spawn(server, 0, drifter{Rotation: geom.FromYaw(1.3), Heading: 2.9, Health: 100}, struct{}{})
	case 10:
		for range 9 {
			signs.Spawn(server, 0, sign{}, struct{}{})
		}
	case 40, 109, 112:
		noted.Send(server, sc.ToAll(), note{server.Number, "now"})
	}
	n := 0
	for id := range drifters.All(server) {
		d, _ := drifters.Edit(server, id)
		drift(server, d, n, now)
		n++
	}
	for id := range signs.All(server) {
		switch s, _ := signs.Edit(server, id); {
		case now == 20: // several blocks, in two datagrams
			s.Global.Text = strings.Repeat("blocks ", 16)
		case now == 24 && id%9 == 0: // too much for a block
			s.Global.Text = strings.Repeat("released ", 44)
		}
	}
}

// drift gives the nth drifter its own kind of motion.
func drift(server *sc.Authority, entity sc.Entity[drifter, struct{}], n, now int) {
	d, r := entity.Global, server.Rand
	switch n {
	case 0: // steady
		d.Position.X += 0.21
		d.Heading += 0.031
		d.Rotation = d.Rotation.Mul(geom.FromYaw(0.017))
		d.Age++
	case 1: // falls ever faster, and then stops and starts
		if now%40 < 28 {
			d.Position = d.Position.Add(geom.Vec2{X: -0.1, Y: float64(now%40) / -16})
		}
	case 2: // trembles, and jumps between states
		d.Position.Y += float64(r.IntN(3)-1) / 64
		if r.IntN(12) == 0 {
			d.Position.X, d.Lean, d.Health, d.Lit = float64(r.IntN(900)), r.Float32(), d.Health-7, !d.Lit
			d.Age += uint32(r.IntN(1000))
		}
	case 3: // leaves the view
		d.Position.X += 40
	case 4:
		d.Heading -= float64(now%7) / 9
		if now == 75 {
			entity.Destroy()
		}
	}
}

// scene2 is the server's link in the recorded exchange.
type scene2 struct {
	t      *testing.T
	server *sc.Server
	upload func(tick uint32) []byte
	sent   func(vector)
}

func (s *scene2) begin() {
	var err error
	s.server, err = sc.NewServer(game2, sc.ServerConfig{MatchID: "m", Seed: 1, Roster: []sc.Seat{{Player: 1}}})
	must(s.t, err)
	must(s.t, s.server.Connect(1, s))
}

func (s *scene2) PollDatagram() ([]byte, bool) {
	p := s.upload(s.server.Tick())
	return p, p != nil
}

func (s *scene2) SendDatagram(p []byte) error {
	s.sent(vector{Tick: s.server.Tick(), Datagram: bytes.Clone(p), Lost: s.server.Tick() == lost})
	return nil
}

func (s *scene2) Budget(time.Duration) int {
	if s.server.Tick() == skipped {
		return 0
	}
	return math.MaxInt
}

func (s *scene2) SendBaseline(p []byte) { s.sent(vector{Tick: s.server.Tick(), Baseline: p}) }
func (s *scene2) Protocol() uint32      { return 2 }
func (s *scene2) Close(why *sc.Refusal) { s.t.Fatal(why) }

func TestAServerAndAClientOfProtocol2UnderstandEachOther(t *testing.T) {
	if game2.Schema() != string(read(t, "v2.schema.txt")) {
		t.Errorf("the schema is now\n%s", game2.Schema())
	}
	tape := loadTape(t, "v2.exchange.jsonl")
	s := &scene2{t: t, upload: tape.upload, sent: tape.sent}
	for s.begin(); s.server.Tick() < lastTick; {
		must(t, s.server.Step())
	}
	tape.check(t)
	if got := hashOf(s.server); got != "a4c6c140d520f1b2" {
		t.Errorf("the uploads lead to the state %q", got)
	}
}
