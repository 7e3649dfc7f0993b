package sessioncore_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var farAndLossy = simtest.Link{RTT: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}

func TestWalkingOnAPlatformIsCorrectedNoMoreThanOnTheGround(t *testing.T) {
	onEachFerry(t, func(t *testing.T, h *harbour) {
		corrections := func(aboard bool) uint64 {
			m := h.start(t, farAndLossy)
			p := m.Players[0]
			press(p, steps{Board: aboard})
			m.Run(2 * time.Second)
			before := p.Stage.Stats().Corrections
			for i := range 100 {
				press(p, steps{Move: geom.FromAngle(float64(i) * 2), Board: aboard})
				m.Run(300 * time.Millisecond)
			}
			if got := drawn(t, p.Stage, p.ID).Parent == firstFerry; got != aboard {
				t.Fatalf("aboard is %v", got)
			}
			return p.Stage.Stats().Corrections - before
		}
		if aboard, ashore := corrections(true), corrections(false); aboard > ashore {
			t.Errorf("%d corrections on the ferry, and %d on the ground", aboard, ashore)
		}
	})
}

func TestARiderIsDrawnFixedToThePlatform(t *testing.T) {
	onEachFerry(t, func(t *testing.T, h *harbour) {
		m := h.start(t, farAndLossy, farAndLossy)
		press(m.Players[0], steps{Board: true})
		m.Run(2 * time.Second)
		_, want, _ := riders.OwnedBy(m.Server, 1)
		frames := 0
		for _, p := range m.Players {
			p.FrameRate = 144
			p.AfterFrame = func() {
				frames++
				ferry, _ := ferries.Get(p.Stage, firstFerry)
				rider := drawn(t, p.Stage, 1)
				got := geom.Pose{Position: ferry.Position, Rotation: ferry.Rotation}.Inverse().Mul(geom.Pose{Position: rider.Position, Rotation: rider.Rotation})
				if got.Position.Dist(want.Position) > 1e-6 || got.Rotation.AngleTo(want.Rotation) > 1e-6 {
					t.Fatalf("player %d sees the rider at %v on the ferry, and not at %v", p.ID, got, want)
				}
			}
		}
		m.Run(3 * time.Second)
		m.HandOff()
		m.Run(3 * time.Second)
		if frames < 1000 {
			t.Errorf("only %d frames were checked", frames)
		}
	})
}

func TestAttachingAndDetachingDrawNoJump(t *testing.T) {
	onEachFerry(t, func(t *testing.T, h *harbour) {
		h.ferry.Tick = func(t *sc.Tick, f placedEntity) {
			f.Global.Position = geom.Vec3{X: 100 + ferrySpeed*float64(t.Number)*t.DeltaTime}
			f.Global.Rotation = geom.FromYaw(2)
		}
		m := h.start(t, distant, farAndLossy)
		for _, p := range m.Players {
			p.FrameRate = 240
			last := drawn(t, p.Stage, 1)
			p.AfterFrame = func() {
				// The two timelines are over 1.5 m apart, and a frame of riding is 2.5 cm.
				now := drawn(t, p.Stage, 1)
				if step := now.Position.Dist(last.Position); step > 0.15 || now.Rotation.AngleTo(last.Rotation) > 0.001 {
					t.Fatalf("after %v, player %d sees the rider jump %.2f m, from %v to %v", m.Now(), p.ID, step, last, now)
				}
				last = now
			}
		}
		for i := range 12 {
			press(m.Players[0], steps{Board: i%2 == 0})
			m.Run(time.Duration(40+i*70) * time.Millisecond)
		}
		if x := drawn(t, m.Players[1].Stage, 1).Position.X; x < 30 {
			t.Errorf("the rider was carried only to %v", x)
		}
	})
}

func TestARewindPlacesAChildAsItWasDrawn(t *testing.T) {
	t.Parallel()
	h := &harbour{ferry: placedBehavior{PredictedBy: sc.ByNobody}}
	m := h.start(t, distant, distant)
	shooter := m.Players[1]
	shooter.FrameRate = 75
	drawnFor := map[uint32]geom.Vec3{} // by the tick of the input
	walk.Collect(shooter.Stage, func() steps {
		drawnFor[shooter.Stage.Stats().PredictedTick] = drawn(t, shooter.Stage, 1).Position
		return steps{}
	})
	judged, worst := 0, 0.0
	h.each = func(server *sc.Authority) {
		want, ok := drawnFor[server.Number]
		if !ok {
			return
		}
		id, _, _ := riders.OwnedBy(server, 1)
		pose, _ := server.PoseSeenBy(shooter.ID, id)
		for seenID, seen := range riders.SeenBy(server, shooter.ID) {
			if seenID == id {
				judged, worst = judged+1, max(worst, seen.Position.Dist(want), pose.Position.Dist(want))
			}
		}
	}
	for i := range 8 {
		press(m.Players[0], steps{Board: i%2 == 0, Move: geom.Vec2{X: 1}})
		m.Run(310 * time.Millisecond)
	}
	if tenth := ferrySpeed / 60 / 10; judged < 100 || worst > tenth {
		t.Errorf("of %d shots, the worst was judged %.3f m from what was drawn", judged, worst)
	}
}

func TestTheChildrenOfADestroyedParentStayWhereTheyWere(t *testing.T) {
	t.Parallel()
	h := &harbour{}
	m := h.start(t, farAndLossy)
	stage := m.Players[0].Stage
	var crate, lid sc.EntityID
	h.do(m, func(server *sc.Authority) {
		crate = parcels.Spawn(server, 0, placed{Position: geom.Vec3{Z: 2}, Parent: firstFerry}, struct{}{}).ID
		lid = parcels.Spawn(server, 0, placed{Position: geom.Vec3{Y: 1}, Parent: crate}, struct{}{}).ID
	})
	m.Run(time.Second)
	last := poseIn(t, stage.World, lid)
	m.Players[0].AfterFrame = func() {
		now := poseIn(t, stage.World, lid)
		if step := now.Position.Dist(last.Position); step > 0.3 {
			t.Fatalf("the lid jumps %.2f m", step)
		}
		last = now
	}
	var want geom.Pose
	h.do(m, func(server *sc.Authority) {
		if children := slices.Collect(server.Children(firstFerry)); !slices.Equal(children, []sc.EntityID{crate}) {
			t.Errorf("the ferry's children are %v", children)
		}
		want = poseIn(t, server.World, lid)
		server.Destroy(firstFerry)
	})
	m.Run(time.Second)
	crateState, _ := parcels.Get(m.Server, crate)
	lidState, _ := parcels.Get(m.Server, lid)
	if crateState.Parent != 0 || lidState.Parent != crate || last.Position.Dist(want.Position) > 0.002 {
		t.Errorf("the crate is %+v and the lid %+v, drawn at %v and not at %v", crateState, lidState, last, want)
	}
}

func TestNearFindsAChildWhereItsParentHasTakenIt(t *testing.T) {
	t.Parallel()
	h := &harbour{}
	m := h.start(t, perfect)
	var id sc.EntityID
	h.do(m, func(server *sc.Authority) {
		id = parcels.Spawn(server, 0, placed{Position: geom.Vec3{Z: 2}, Parent: firstFerry}, struct{}{}).ID
	})
	for range 2 {
		m.Run(2 * time.Second)
		at := poseIn(t, m.Server.World, id).Position
		if here, origin := count(parcels.Near(m.Server, at, 0.001)), count(parcels.Near(m.Server, geom.Vec3{}, 5)); here != 1 || origin != 0 {
			t.Errorf("%d parcels are at %v, and %d at the origin", here, at, origin)
		}
		m.HandOff()
	}
}

func TestAHiddenParentHidesItsChildren(t *testing.T) {
	t.Parallel()
	payloads := func(height float64) (all []byte) {
		h := &harbour{ferry: placedBehavior{VisibleTo: sc.OwnerOnly}}
		h.each = func(server *sc.Authority) {
			if server.Number%50 == 0 {
				parcel := parcels.Spawn(server, 0, placed{Position: geom.Vec3{Y: height}, Parent: firstFerry}, struct{}{})
				fired.Emit(server, parcel.ID, shot{uint32(height)})
			}
		}
		m := h.start(t)
		p := m.Join(sc.Seat{}, lossy)
		p.Tap = func(payload []byte) { all = append(all, payload...) }
		m.Run(3 * time.Second)
		return all
	}
	if a, b := payloads(1), payloads(200); len(a) == 0 || !bytes.Equal(a, b) {
		t.Error("what is attached to a hidden parent changes an outsider's bytes")
	}
}

func TestAPlayerIsSentWhatCarriesThem(t *testing.T) {
	t.Parallel()
	for name, ferry := range map[string]placedBehavior{"group": {VisibleTo: sc.OwnerOnly}, "radius": {Radius: 0.5}} {
		h := &harbour{ferry: ferry}
		m := h.start(t, lossy, lossy)
		for _, aboard := range []bool{true, false} {
			press(m.Players[0], steps{Board: aboard})
			m.Run(time.Second)
			_, ownerSeesFerry := ferries.Get(m.Players[0].Stage, firstFerry)
			_, otherSeesFerry := ferries.Get(m.Players[1].Stage, firstFerry)
			_, _, otherSeesRider := riders.OwnedBy(m.Players[1].Stage, 1)
			if ownerSeesFerry != aboard || otherSeesFerry || otherSeesRider == aboard {
				t.Errorf("by %s, aboard %v: the rider sees the ferry: %v; another sees the ferry: %v, and the rider: %v",
					name, aboard, ownerSeesFerry, otherSeesFerry, otherSeesRider)
			}
		}
	}
}

func TestAChildInThePlaneTurnsWithItsParentsHeading(t *testing.T) {
	t.Parallel()
	type flat struct {
		Position geom.Vec2   `net:"min=-64,max=64,step=1/1024,interpolate"`
		Heading  float64     `net:"angle,rotation,interpolate"`
		On       sc.EntityID `net:"parent"`
	}
	tanks := sc.NewClass[flat, struct{}]("tank")
	m := start(t, variant{Rules: sc.Rules{Parts: []sc.Part{tanks}, Start: func(server *sc.Authority) {
		hull := tanks.Spawn(server, 0, flat{Position: geom.Vec2{X: 10}, Heading: math.Pi / 2}, struct{}{})
		tanks.Spawn(server, 0, flat{geom.Vec2{X: 2}, 0.25, hull.ID}, struct{}{})
	}}}, perfect)
	turret, _ := tanks.Get(m.Players[0].Stage, 2)
	if turret.Position.Dist(geom.Vec2{X: 10, Y: 2}) > 0.001 || arc(turret.Heading, math.Pi/2+0.25) > 0.001 {
		t.Errorf("the turret is drawn as %+v", turret)
	}
}

func TestLimitAWrongParentIsRefusedAndReported(t *testing.T) {
	t.Parallel()
	chain := func(server *sc.Authority, links int) (root, tip placedEntity) {
		root = parcels.Spawn(server, 0, placed{}, struct{}{})
		tip = root
		for range links {
			tip = parcels.Spawn(server, 0, placed{Parent: tip.ID}, struct{}{})
		}
		return root, tip
	}
	for want, pair := range map[string]func(*sc.Authority) (child placedEntity, parent sc.EntityID){
		"its own ancestor": func(server *sc.Authority) (placedEntity, sc.EntityID) {
			root, tip := chain(server, 2)
			return root, tip.ID
		},
		"over 8 ancestors": func(server *sc.Authority) (placedEntity, sc.EntityID) {
			root, _ := chain(server, 4)
			_, tip := chain(server, 4)
			return root, tip.ID
		},
		"names no entity": func(server *sc.Authority) (placedEntity, sc.EntityID) {
			root, _ := chain(server, 0)
			return root, 9999
		},
		"nobody sees its parent": func(server *sc.Authority) (placedEntity, sc.EntityID) {
			root, _ := chain(server, 0)
			return root, firstFerry
		},
	} {
		for _, assign := range []bool{false, true} {
			h, id := &harbour{ferry: placedBehavior{VisibleTo: sc.Nobody}}, sc.EntityID(0)
			h.each = func(server *sc.Authority) {
				if server.Number != 5 {
					return
				}
				child, parent := pair(server)
				id = child.ID
				if assign {
					child.Global.Parent = parent
				} else if child.Attach(parent) {
					t.Errorf("%s: it is attached", want)
				}
			}
			if state, ok := parcels.Get(h.start(t, perfect).Server, id); !ok || state.Parent != 0 {
				t.Errorf("%s: it is left as %+v", want, state)
			}
			err := simtest.Check(h.game(), simtest.CheckConfig{Duration: time.Second, Play: func(*simtest.Player, *rand.Rand) {}})
			if err == nil || !strings.Contains(err.Error(), "class parcel, field Parent: ") || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: Check says %v", want, err)
			}
		}
	}
}

func TestAParentFieldThatCannotWorkIsAnError(t *testing.T) {
	t.Parallel()
	type at = struct {
		Position geom.Vec3 `net:"interpolate"`
	}
	for want, part := range map[string]sc.Part{
		"field Up: the parent option belongs on one EntityID": sc.NewClass[struct {
			Up int `net:"parent"`
		}, struct{}]("c"),
		"field internal.Up: the parent option belongs": sc.NewClass[at, struct {
			Up sc.EntityID `net:"parent"`
		}]("c"),
		"field Up: a child needs a position": sc.NewClass[struct {
			Up sc.EntityID `net:"parent"`
		}, struct{}]("c"),
		"field Rotation: a child's position and rotation must": sc.NewClass[struct {
			Position geom.Vec3 `net:"interpolate"`
			Rotation geom.Quat
			Up       sc.EntityID `net:"parent"`
		}, struct{}]("c"),
		"field Yaw: the rotation option belongs": sc.NewClass[struct {
			Yaw float64 `net:"rotation"`
		}, struct{}]("c"),
	} {
		if _, err := sc.NewGame(sc.Rules{Name: "g", Version: "1", Parts: []sc.Part{part}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLimitAChainOfEightParentsIsDrawn(t *testing.T) {
	t.Parallel()
	h, tip := &harbour{ferry: placedBehavior{Tick: func(*sc.Tick, placedEntity) {}}}, firstFerry
	h.next = func(server *sc.Authority) {
		for range 8 {
			tip = parcels.Spawn(server, 0, placed{Position: geom.Vec3{Y: 1}, Parent: tip}, struct{}{}).ID
		}
	}
	if top, _ := parcels.Get(h.start(t, lossy).Players[0].Stage, tip); top.Position.Y != 8 {
		t.Errorf("the top is drawn as %+v", top)
	}
}
