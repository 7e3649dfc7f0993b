package sessioncore_test

import (
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// The game of the tests of parents: a ferry, and riders who walk on it or on the ground.

type placed struct {
	Position geom.Vec3   `net:"min=-512,max=512,step=1/1024,interpolate"`
	Rotation geom.Quat   `net:"interpolate"`
	Parent   sc.EntityID `net:"parent"`
}

type steps struct {
	Move  geom.Vec2 `net:"min=-1,max=1,step=1/8"`
	Board bool
}

type (
	placedEntity   = sc.Entity[placed, struct{}]
	placedBehavior = sc.Behavior[placed, struct{}]
)

var (
	ferries = sc.NewClass[placed, struct{}]("ferry")
	riders  = sc.NewClass[placed, struct{}]("rider")
	parcels = sc.NewClass[placed, struct{}]("parcel")
	walk    = sc.NewInput[steps]()
)

const firstFerry sc.EntityID = 1

const (
	ferrySpeed = 6.0 // in metres a second
	ferryTurn  = 0.5 // in radians a second
)

type harbour struct {
	ferry, parcel placedBehavior
	script
	each func(server *sc.Authority)
}

func (h *harbour) game() *sc.Game {
	if h.ferry.Tick == nil {
		h.ferry.Tick = sail
	}
	return sc.MustGame(sc.Rules{
		Name: "harbour", Version: "1",
		Parts: []sc.Part{walk, fired, ferries.With(h.ferry), riders.With(placedBehavior{Tick: stepRider}), parcels.With(h.parcel)},
		Start: func(server *sc.Authority) { ferries.Spawn(server, 0, placed{}, struct{}{}) },
		Join: func(server *sc.Authority, player sc.PlayerID) {
			riders.Spawn(server, player, placed{Position: geom.Vec3{X: 20, Z: float64(player)}}, struct{}{})
		},
		Tick: func(server *sc.Authority) {
			h.tick(server)
			if h.each != nil {
				h.each(server)
			}
		},
	})
}

func (h *harbour) start(t *testing.T, links ...simtest.Link) *simtest.Match {
	m := simtest.New(t, h.game(), simtest.Config{Seed: 1})
	for i, link := range links {
		m.Join(sc.Seat{Team: i}, link)
	}
	m.Run(3 * time.Second)
	return m
}

func sail(t *sc.Tick, f placedEntity) {
	seconds := float64(t.Number) * t.DeltaTime
	f.Global.Position = geom.Vec3{X: ferrySpeed * seconds}
	f.Global.Rotation = geom.FromYaw(ferryTurn * seconds)
}

// stepRider walks in the frame of whatever it stands on.
func stepRider(t *sc.Tick, r placedEntity) {
	in := walk.Of(t, r.Owner)
	r.Global.Position = r.Global.Position.Add(in.Move.Scale(4 * t.DeltaTime).AtHeight(0))
	if in.Board {
		r.Attach(firstFerry)
	} else {
		r.Attach(0)
	}
}

func press(p *simtest.Player, in steps) { walk.Collect(p.Stage, func() steps { return in }) }

func poseIn(t *testing.T, w *sc.World, id sc.EntityID) geom.Pose {
	t.Helper()
	pose, ok := w.Pose(id)
	if !ok {
		t.Fatalf("entity %d has no pose", id)
	}
	return pose
}

// drawn returns a player's rider as a stage gives it to a game, and so to every binding.
func drawn(t *testing.T, stage *sc.Stage, player sc.PlayerID) placed {
	t.Helper()
	_, rider, ok := riders.OwnedBy(stage, player)
	if !ok {
		t.Fatalf("player %d's rider is not shown", player)
	}
	return rider
}

// onEachFerry runs a test with a ferry that is drawn ahead of the server, and with one that is drawn behind it.
func onEachFerry(t *testing.T, test func(*testing.T, *harbour)) {
	t.Parallel()
	for name, by := range map[string]sc.Prediction{"predicted": sc.ByEveryone, "interpolated": sc.ByNobody} {
		t.Run(name, func(t *testing.T) { test(t, &harbour{ferry: placedBehavior{PredictedBy: by}}) })
	}
}

// The ferry is then just inside the margin by which it stays in view, and the parcel's view closes and opens in one tick.
func TestAChildThatIsGivenAwayAtTheEdgeOfTheViewStaysShown(t *testing.T) {
	t.Parallel()
	var parcel sc.EntityID
	h := &harbour{ferry: placedBehavior{Radius: 100, Tick: func(t *sc.Tick, f placedEntity) {
		if t.Number > 100 {
			f.Global.Position.X = 125
		}
	}}}
	h.each = func(server *sc.Authority) {
		switch server.Number {
		case 50:
			parcel = parcels.Spawn(server, 0, placed{Parent: firstFerry}, struct{}{}).ID
		case 300:
			server.SetOwner(parcel, 2)
		}
	}
	m := h.start(t, distant, distant)
	m.RunUntil(10*time.Second, func() bool { return m.Server.Tick() > 330 })
	stage := m.Players[0].Stage
	if owner, _ := stage.Owner(parcel); owner != 2 || stage.Stats().Malformed > 0 {
		t.Errorf("the parcel is shown as player %d's, after %d malformed datagrams", owner, stage.Stats().Malformed)
	}
}
