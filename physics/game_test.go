package physics_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

type person struct {
	Position vec                  `net:"min=-512,max=512,step=1/1024,interpolate"`
	Riding   sessioncore.EntityID `net:"parent"`
}

type legs struct{ physics.CharacterState }

type thing struct {
	Position vec       `net:"min=-512,max=512,step=1/1024,interpolate"`
	Rotation geom.Quat `net:"interpolate"`
	physics.BodyState
}

type platform struct {
	Position vec     `net:"min=-512,max=512,step=1/1024,interpolate"`
	Rotation float64 `net:"angle,interpolate"`
	Velocity vec     `net:"min=-16,max=16,step=1/64"`
	Turning  float64
	Open     bool
}

type input struct {
	Move geom.Vec2 `net:"min=-1,max=1,step=1/8"`
	Jump bool
}

type nothing = struct{}

var (
	people    = sessioncore.NewClass[person, legs]("person")
	crates    = sessioncore.NewClass[thing, nothing]("crate")
	anvils    = sessioncore.NewClass[thing, nothing]("anvil")
	balls     = sessioncore.NewClass[thing, nothing]("ball")
	logs      = sessioncore.NewClass[thing, nothing]("log")
	tokens    = sessioncore.NewClass[thing, nothing]("token")
	platforms = sessioncore.NewClass[platform, nothing]("platform")
	zones     = sessioncore.NewClass[platform, nothing]("zone")
	controls  = sessioncore.NewInput[input]()
)

const headLayer = physics.GameLayer

// world is a game with every sort of collider, on a level that the test gives.
type world struct {
	*simtest.Match
	game   *sessioncore.Game
	space  *physics.Space
	start  func(*sessioncore.Authority)
	once   func(*sessioncore.Authority)
	always func(*sessioncore.Authority)
}

func newWorld(level *builder, hidePeople bool) *world {
	mesh, w := level.mesh(), &world{}
	w.space = physics.NewSpace(func(sessioncore.Reader) *physics.Mesh { return mesh },
		physics.Characters(people, physics.Character{}),
		physics.Hitboxes(people, physics.Collider{Shape: physics.Sphere(0.2).Moved(v(0, 2, 0)), Layer: headLayer}),
		physics.Bodies(crates, physics.Body{Shape: physics.Box(1, 1, 1), PredictWithin: 4}),
		physics.Bodies(anvils, physics.Body{Shape: physics.Box(1, 1, 1), Mass: 500}),
		physics.Bodies(balls, physics.Body{Shape: physics.Sphere(0.25), Mass: 1, Bounce: 0.7}),
		physics.Bodies(logs, physics.Body{Shape: physics.Capsule(0.2, 1.6)}),
		physics.Bodies(tokens, physics.Body{Shape: physics.Box(0.5, 0.5, 0.5), Planar: true}),
		physics.Solids(platforms, physics.Collider{}).Shaped(func(p platform) physics.Shape {
			if p.Open {
				return physics.Shape{}
			}
			return physics.Box(4, 1, 4).Moved(v(0, -0.5, 0))
		}),
		physics.Triggers(zones, physics.Collider{Shape: physics.Box(2, 2, 2)}),
	)
	walking := sessioncore.Behavior[person, legs]{Tick: func(t *sessioncore.Tick, p sessioncore.Entity[person, legs]) {
		in := controls.Of(t, p.Owner)
		intent := physics.Intent{Velocity: in.Move.Scale(5)}
		if in.Jump {
			intent.Jump = 5
		}
		w.space.Move(t, p.ID, intent)
	}}
	if hidePeople {
		walking.Visible = physics.Sight[person](w.space, physics.SightRules{})
	}
	w.game = sessioncore.MustGame(sessioncore.Rules{
		Name: "yard", Version: "1",
		Parts: []sessioncore.Part{
			controls, platforms.With(sessioncore.Behavior[platform, nothing]{Tick: movePlatform}), people.With(walking),
			crates.With(sessioncore.Behavior[thing, nothing]{PredictedBy: sessioncore.ByChosen}), anvils, balls, logs, tokens, zones, w.space,
		},
		Start: func(server *sessioncore.Authority) { call(w.start, server) },
		Join: func(server *sessioncore.Authority, player sessioncore.PlayerID) {
			people.Spawn(server, player, person{Position: v(0, 0, float64(player-1))}, legs{})
		},
		Tick: func(server *sessioncore.Authority) {
			call(w.once, server)
			w.once = nil
			call(w.always, server)
		},
	})
	return w
}

func call(f func(*sessioncore.Authority), server *sessioncore.Authority) {
	if f != nil {
		f(server)
	}
}

func movePlatform(t *sessioncore.Tick, p sessioncore.Entity[platform, nothing]) {
	p.Global.Position = p.Global.Position.Add(p.Global.Velocity.Scale(t.DeltaTime))
	p.Global.Rotation += geom.Mul(p.Global.Turning, t.DeltaTime)
}

func play(t *testing.T, level *builder) *world { return newWorld(level, false).begin(t, 60) }

func (w *world) begin(t simtest.TB, tickRate int) *world {
	w.Match = simtest.New(t, w.game, simtest.Config{Seed: 1, Server: sessioncore.ServerConfig{KeepEmpty: true, TickRate: tickRate}})
	return w
}

// do runs a function at the end of the next tick.
func (w *world) do(f func(*sessioncore.Authority)) {
	w.once = f
	w.RunUntil(time.Second, func() bool { return w.once == nil })
}

func (w *world) wait(seconds float64) { w.Run(time.Duration(seconds * float64(time.Second))) }

func (w *world) drop(class *sessioncore.Class[thing, nothing], state thing) (id sessioncore.EntityID) {
	w.do(func(server *sessioncore.Authority) { id = class.Spawn(server, 0, state, nothing{}).ID })
	return id
}

func (w *world) place(class *sessioncore.Class[platform, nothing], state platform) (id sessioncore.EntityID) {
	w.do(func(server *sessioncore.Authority) { id = class.Spawn(server, 0, state, nothing{}).ID })
	return id
}

func (w *world) at(id sessioncore.EntityID) vec {
	pose, _ := w.Server.Pose(id)
	return pose.Position
}

func (w *world) thing(id sessioncore.EntityID) thing {
	for _, class := range []*sessioncore.Class[thing, nothing]{crates, anvils, balls, logs, tokens} {
		if state, ok := class.Get(w.Server, id); ok {
			return state
		}
	}
	panic("no such body")
}

// player is a client whose input the test sets.
type player struct {
	*simtest.Player
	input
	body sessioncore.EntityID
}

func (w *world) join(rtt time.Duration) *player {
	p := &player{Player: w.Join(sessioncore.Seat{}, simtest.Link{RTT: rtt})}
	controls.Collect(p.Stage, func() input { return p.input })
	w.wait(2)
	p.body, _, _ = people.OwnedBy(w.Server, p.ID)
	return p
}

func (w *world) teleport(p *player, to vec) {
	w.do(func(server *sessioncore.Authority) {
		e, _ := people.Edit(server, p.body)
		e.SetPose(geom.At(to))
		e.Teleported()
	})
}

func moving(at, velocity vec) thing {
	return thing{Position: at, BodyState: physics.BodyState{Velocity: velocity}}
}
