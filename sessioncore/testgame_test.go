package sessioncore_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/wrapperspb"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// The test game has a little of everything.

type body struct {
	Position geom.Vec2 `net:"min=-64,max=64,step=1/256,interpolate"`
	Rotation geom.Quat `net:"bits=10,interpolate"`
	Health   uint8
}

type gear struct {
	Cooldown, Dash uint8
	Shots          uint32
	Bag            []uint16 `net:"len=4"`
	Suspicion      int32    `net:"server"`
}

type flight struct {
	Position geom.Vec2 `net:"min=-64,max=64,step=1/256,interpolate"`
	Velocity geom.Vec2 `net:"min=-32,max=32,step=1/2"`
	Life     uint8
}

type cargo struct {
	Position geom.Vec2 `net:"min=-64,max=64,step=1/256,interpolate"`
	Label    string    `net:"len=12"`
	Holder   sc.EntityID
}

type secret struct{ Code uint32 }

type input struct {
	Move       geom.Vec2 `net:"min=-1,max=1,step=1/8"`
	Aim        geom.Vec2 `net:"min=-64,max=64,step=1/256"`
	Fire, Dash bool
	Life       uint8 `net:"max=20"`
}

type shot struct{ Number uint32 }

type note struct {
	Number uint32
	Text   string `net:"len=40"`
}

type counter struct{ Count uint32 }

type text = *wrapperspb.StringValue

var (
	fighters = sc.NewClass[body, gear]("fighter")
	bolts    = sc.NewClass[flight, struct{}]("bolt")
	crates   = sc.NewClass[cargo, secret]("crate")
	controls = sc.NewInput[input]()
	fired    = sc.NewEvent[shot]("fired")
	noted    = sc.NewEvent[note]("noted")
	tally    = sc.NewMatchState[counter]("tally")
	visits   = sc.NewPlayerState[counter]("visits")
	say      = sc.NewMethod[text, text]("/test.v1.TestService/Say")
	lookUp   = sc.NewJob[sc.PlayerID, string]("look-up")
)

const wall = 20

// variant is the test game with some changes.
type variant struct {
	sc.Rules
	fighter sc.Behavior[body, gear]
	bolt    sc.Behavior[flight, struct{}]
	crate   sc.Behavior[cargo, secret]
	job     sc.JobRules[sc.PlayerID, string]
	refuse  func(server *sc.Authority) bool // a shot
}

func (v variant) game() *sc.Game {
	rules := v.Rules
	rules.Name, rules.Version = "test", "1"
	if rules.Join == nil {
		rules.Join = spawnFighter
	}
	if v.fighter.Tick == nil {
		v.fighter.Tick = v.stepFighter
	}
	if v.job.Run == nil {
		v.job.Run = func(_ context.Context, info sc.JobInfo, _ sc.PlayerID) (string, error) { return info.Key, nil }
	}
	v.bolt.Tick = stepBolt
	rules.Parts = append([]sc.Part{
		fighters.With(v.fighter), bolts.With(v.bolt), crates.With(v.crate), fired, noted, tally, visits, lookUp.With(v.job),
		controls.With(sc.InputRules[input]{Check: func(in input) input {
			in.Move = in.Move.ClampLen(1)
			return in
		}}),
		say.With(func(server *sc.Authority, caller sc.PlayerID, request text) (text, error) {
			if request.GetValue() == "" {
				return nil, errors.New("say something")
			}
			tally.Of(server).Count++
			noted.Send(server, sc.ToAll(), note{uint32(caller), request.GetValue()})
			return request, nil
		}),
	}, rules.Parts...)
	return sc.MustGame(rules)
}

func spawnFighter(server *sc.Authority, player sc.PlayerID) {
	if p, _ := server.Player(player); !p.Spectator {
		fighters.Spawn(server, player, body{Position: geom.Vec2{X: float64(player % wall)}, Health: 100}, gear{})
	}
}

func (v variant) stepFighter(t *sc.Tick, f sc.Entity[body, gear]) {
	in, speed := controls.Of(t, f.Owner), 7.0
	f.Internal.Cooldown, f.Internal.Dash = max(f.Internal.Cooldown, 1)-1, max(f.Internal.Dash, 1)-1
	if in.Dash && f.Internal.Dash == 0 {
		f.Internal.Dash = 40
	}
	if f.Internal.Dash > 30 {
		speed = 20
	}
	to := f.Global.Position.Add(in.Move.Scale(speed * t.DeltaTime))
	f.Global.Position = geom.Vec2{X: geom.Clamp(to.X, -wall, wall), Y: geom.Clamp(to.Y, -wall, wall)}
	f.Global.Rotation = f.Global.Rotation.Mul(geom.FromYaw(in.Move.X * 0.1))
	if !in.Fire || f.Internal.Cooldown > 0 {
		return
	}
	f.Internal.Cooldown = 6
	f.Internal.Shots++
	f.Internal.Bag = append(f.Internal.Bag[:len(f.Internal.Bag)%4], uint16(f.Internal.Shots))
	fired.Emit(t, f.ID, shot{f.Internal.Shots})
	if server, ok := t.Authority(); ok && v.refuse != nil && v.refuse(server) {
		return
	}
	if bolt, ok := bolts.SpawnPredicted(t, f.Owner, flight{f.Global.Position, geom.Vec2{X: 12, Y: in.Move.Y}, in.Life}, struct{}{}); ok && in.Life == 0 {
		bolt.Destroy()
	}
}

func stepBolt(t *sc.Tick, b sc.Entity[flight, struct{}]) {
	b.Global.Position = b.Global.Position.Add(b.Global.Velocity.Scale(t.DeltaTime))
	b.Global.Life--
	if b.Global.Life == 0 {
		b.Destroy()
	}
}

// churn spawns, moves, gives away and destroys crates, and does to players what only a server can.
func churn(server *sc.Authority) {
	r := server.Rand
	var players []sc.PlayerID
	for p := range server.Players() {
		players = append(players, p.ID)
	}
	someone := append(players, 0)[r.IntN(len(players)+1)]
	if r.IntN(6) == 0 {
		at := geom.Vec2{X: r.Float64()*40 - 20, Y: r.Float64()*40 - 20}
		crates.Spawn(server, someone, cargo{Position: at, Label: "crate ✓ on"[:r.IntN(13)]}, secret{r.Uint32()})
	}
	for id := range crates.All(server) {
		switch crate, _ := crates.Edit(server, id); r.IntN(150) {
		case 0:
			crate.Destroy()
		case 1:
			server.SetOwner(id, someone)
		case 2:
			crate.Internal.Code++
		case 3:
			crate.Global.Position = crate.Global.Position.Scale(-1)
			crate.Teleported()
		case 4:
			crate.Global.Holder, _, _ = fighters.OwnedBy(server, someone)
		default:
			crate.Global.Position.X += float64(id%3) / 16
		}
	}
	if id, _, ok := fighters.OwnedBy(server, someone); ok && r.IntN(30) == 0 {
		visits.Of(server, someone).Count++
		for hit := range fighters.SeenBy(server, someone) {
			if target, ok := fighters.Edit(server, hit); ok && hit != id {
				target.Global.Health--
			}
		}
		noted.Send(server, sc.ToViewers(id), note{Text: "ouch"})
		_ = lookUp.Start(server, someone)
	}
}

var (
	perfect = simtest.Link{}
	distant = simtest.Link{RTT: 100 * time.Millisecond}
	lossy   = simtest.Link{RTT: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}
	awful   = simtest.Link{RTT: 200 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.2, Burst: 3, Duplicate: 0.1, Reorder: 0.1}
)

// start returns a match whose players have joined, one for each link, and whose clocks have settled.
func start(t testing.TB, v variant, links ...simtest.Link) *simtest.Match {
	t.Helper()
	m := simtest.New(t, v.game(), simtest.Config{Seed: 1})
	for i, link := range links {
		m.Join(sc.Seat{Team: i % 2}, link)
	}
	m.Run(3 * time.Second)
	return m
}

func hold(p *simtest.Player, in input) { controls.Collect(p.Stage, func() input { return in }) }

func fighterOf(t testing.TB, r sc.Reader, player sc.PlayerID) (sc.EntityID, body) {
	t.Helper()
	id, b, ok := fighters.OwnedBy(r, player)
	if !ok {
		t.Fatalf("player %d has no fighter", player)
	}
	return id, b
}

// script lets a test run server code on the next tick.
type script struct{ next func(server *sc.Authority) }

func (s *script) tick(server *sc.Authority) {
	if run := s.next; run != nil {
		s.next = nil
		run(server)
	}
}

func (s *script) do(m *simtest.Match, run func(server *sc.Authority)) {
	s.next = run
	m.RunUntil(time.Second, func() bool { return s.next == nil })
}

func count[K, V any](all func(func(K, V) bool)) (n int) {
	for range all {
		n++
	}
	return n
}
