package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// PreviousPose returns where in the world an entity was when this tick began, or where it was spawned on this tick. With
// [World.Pose], that says how it has moved. It returns false if there is no such entity here, or it has no position.
func (t *Tick) PreviousPose(id EntityID) (geom.Pose, bool) {
	pose, ok := t.Pose(id)
	if !ok || t.stage != nil {
		return pose, ok
	}
	return t.previousPose(t.find(id), 0), true
}

func (t *Tick) previousPose(e *store.Entity, depth int) geom.Pose {
	place, parentID := e.Place(), e.ParentID() // a client holds what it does not predict where the server last had it
	if t.simulates(e) {
		place, parentID = e.Layout().PlaceIn(e.Row()), store.ID(e.Layout().ParentIn(e.Row()))
	}
	if parentID == 0 || depth == store.MaxDepth {
		return place
	}
	parent := t.entities.Find(parentID)
	if parent == nil || parent.History().Len() == 0 && t.simulates(parent) {
		return place
	}
	return t.previousPose(parent, depth+1).Mul(place)
}

// Viewpoint returns where in the world a player sees from: see [Authority.SetViewpoint]. It returns false if they have
// no entity to see from, and on a client.
func (w *World) Viewpoint(player PlayerID) (geom.Vec3, bool) {
	s := w.now.server
	if s == nil || s.seat(player) == nil {
		return geom.Vec3{}, false
	}
	e := s.replicator.ViewpointOf(s.seat(player))
	if e == nil {
		return geom.Vec3{}, false
	}
	return w.poseOf(e).Position, true
}
