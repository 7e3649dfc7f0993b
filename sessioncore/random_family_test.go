package sessioncore_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// Parents and chosen prediction in random play. Barges come, go round a circle, hide and sink. Each has a mast that is
// bolted to it, with a pennant on top. One parcel hops among them, and a roller is predicted by whoever is chosen.

var (
	barges  = sc.NewClass[placed, struct{}]("barge")
	masts   = sc.NewClass[placed, struct{}]("mast")
	rollers = sc.NewClass[spot, struct{}]("roller")
)

const (
	bargeCircle = 10
	seaLevel    = 100
	mastHeight  = 3
)

func randomFamily(r *rand.Rand) []sc.Part {
	return []sc.Part{
		parcels.With(placedBehavior{PredictedBy: sc.ByChosen}),
		barges.With(placedBehavior{
			PredictedBy: pick(r, sc.ByNobody, sc.ByEveryone, sc.ByChosen), Priority: pick(r, 0.1, 1, 10), Tick: stepBarge,
			Visible: func(_ *sc.World, viewer sc.PlayerID, id sc.EntityID, b placed) bool {
				return (uint32(viewer)+uint32(id))%2 == 0 || b.Position.X > 0
			},
			Despawn: sinkMasts,
		}),
		masts.With(placedBehavior{PredictedBy: pick(r, sc.ByNobody, sc.ByEveryone), Despawn: sinkMasts}),
		rollers.With(sc.Behavior[spot, struct{}]{PredictedBy: sc.ByChosen, Priority: 1000, Tick: func(t *sc.Tick, e sc.Entity[spot, struct{}]) {
			e.Global.X = float64(t.Number) * targetStep
		}}),
	}
}

func stepBarge(t *sc.Tick, b placedEntity) {
	angle := geom.WrapAngle(float64(t.Number)*t.DeltaTime + float64(b.ID))
	b.SetPose(geom.Pose{Position: geom.FromAngle(angle).Scale(bargeCircle).AtHeight(seaLevel), Rotation: geom.FromYaw(angle)})
}

func sinkMasts(t *sc.Tick, parent placedEntity) {
	for id := range t.Children(parent.ID) {
		if mast, ok := masts.Edit(t, id); ok {
			mast.Destroy()
		}
	}
}

func tickFamily(server *sc.Authority) {
	r := server.Rand
	if server.Number == 1 {
		rollers.Spawn(server, 0, spot{}, struct{}{})
		parcels.Spawn(server, 0, placed{Position: geom.Vec3{Y: seaLevel}}, struct{}{})
	}
	var afloat []sc.EntityID
	for id := range barges.All(server) {
		afloat = append(afloat, id)
	}
	if len(afloat) < 2 {
		barge := barges.Spawn(server, 0, placed{}, struct{}{})
		stepBarge(server.Tick, barge)
		mast := masts.Spawn(server, 0, placed{Position: geom.Vec3{Y: mastHeight}, Parent: barge.ID}, struct{}{})
		masts.Spawn(server, 0, placed{Position: geom.Vec3{Y: mastHeight}, Parent: mast.ID}, struct{}{})
		return
	}
	parcelID, _, _ := parcels.OwnedBy(server, 0)
	roller, _, _ := rollers.OwnedBy(server, 0)
	switch barge := pick(r, afloat...); r.IntN(3 * server.TickRate()) {
	case 0:
		server.Destroy(barge)
	case 1, 2, 3:
		parcel, _ := parcels.Edit(server, parcelID)
		parcel.Attach(pick(r, 0, barge, barge))
	case 4, 5, 6, 7, 8, 9:
		server.SetPredicted(pick(r, roller, roller, barge, parcelID), sc.PlayerID(1+r.IntN(2)), r.IntN(2) == 0)
	}
}

// checkFamily holds on any link. A mast that was shown before its parent glides onto it, which takes half a second.
func (w *watcher) checkFamily() {
	now, together := w.match.Now(), map[sc.EntityID]time.Duration{}
	for id, mast := range masts.All(w.Stage) {
		level := (mast.Position.Y - seaLevel) / mastHeight
		if !(math.Abs(level-1) < 0.001 || math.Abs(level-2) < 0.001) {
			w.fail("mast %d is drawn as %+v", id, mast)
		}
		parent, shown := w.Stage.Pose(mast.Parent)
		if !shown {
			continue
		}
		together[id] = cmp.Or(w.together[id], now)
		if now-together[id] > time.Second && parent.Apply(geom.Vec3{Y: mastHeight}).Dist(mast.Position) > 0.001 {
			w.fail("mast %d is drawn at %v, and its parent at %v", id, mast.Position, parent.Position)
		}
	}
	w.together = together
	for _, parcel := range parcels.All(w.Stage) {
		if !(math.Abs(parcel.Position.Y-seaLevel) < 0.001 && parcel.Position.Len() < 1000) {
			w.fail("the parcel is drawn as %+v", parcel)
		}
	}
	for _, roller := range rollers.All(w.Stage) {
		if w.calm && roller.X < w.rolled-targetStep/10 {
			w.fail("the roller is drawn going back from %v to %v", w.rolled, roller.X)
		}
		w.rolled = roller.X
	}
}

// Events that wait for a new entity take room in each datagram, and records go out by id.
func TestAnUrgentEntityWithAHighIDIsNotStarved(t *testing.T) {
	t.Parallel()
	game := randomGame{specks: 300, notesPerTick: 3}
	m := simtest.New(t, game.compile(randomFamily(rand.New(rand.NewPCG(1, 1)))...), simtest.Config{Seed: 1, Server: sc.ServerConfig{TickRate: 128}})
	p := m.Join(sc.Seat{}, simtest.Link{RTT: 50 * time.Millisecond})
	p.FrameRate = 3
	m.Run(3 * time.Second)
	id, _, _ := rollers.OwnedBy(m.Server, 0)
	p.AfterFrame = func() {
		if _, tick, _ := rollers.Confirmed(p.Stage, id); m.Server.Tick()-tick > 40 {
			t.Fatalf("on tick %d, the roller was last sent on tick %d", m.Server.Tick(), tick)
		}
	}
	m.Run(2 * time.Second)
}
