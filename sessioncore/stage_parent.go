package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// A child is interpolated and smoothed relative to its parent, and drawn on that parent wherever it is drawn. So it
// stays fixed to it even if only one of the two is predicted. When it changes parents, the step from one timeline to
// the other is smoothed like a correction.

// placement is where an entity is drawn, in a game with parents.
type placement struct {
	begun, done uint64    // the last frames in which its update began, and gave it a place
	parentID    EntityID  // what it is drawn on, or 0
	now, before geom.Pose // in the world, in this frame and in the last
	local       geom.Pose // relative to the parent, without smoothing
}

// updateWithParents updates an entity once a frame, after its parent. It reports whether others can be drawn on it.
func (s *Stage) updateWithParents(r *replica, now frameTimes, decay float64) (placed bool) {
	if r.render.placement == nil {
		r.render.placement = &placement{}
	}
	p := r.render.placement
	if p.begun == s.frames { // if it is not done, rows of different ticks have formed a cycle
		return p.done == s.frames
	}
	p.begun, p.before = s.frames, p.now
	at, layout := s.client.spanOf(r, now), r.class.layout
	if !layout.HasParent() {
		s.update(r, at, now, decay)
		p.now = r.render.entity.Place()
	} else if !s.updateChild(r, at, now, decay) && r.render.entity == nil {
		return false
	}
	if r.render.isNew {
		p.before = p.now
	}
	p.done = s.frames
	return true
}

// updateChild returns false if the client lacks one of the entity's ancestors. It then stays as it was last drawn, or
// off the stage.
func (s *Stage) updateChild(r *replica, at span, now frameTimes, decay float64) bool {
	c, render, layout := &s.client, &r.render, r.class.layout
	p := render.placement
	_, id := at.parents(layout)
	parent := c.findReplica(id)
	if parent == nil || !parent.shownAt(now) || !s.updateWithParents(parent, now, decay) {
		parent, id = nil, 0
	}
	local, ok := c.timelineOf(r, now).relativeTo(id, layout, at)
	if !ok {
		render.invalidate()
		return false
	}
	frame, lastFrame := geom.At(geom.Vec3{}), geom.At(geom.Vec3{})
	if parent != nil {
		frame, lastFrame = parent.render.placement.now, parent.render.placement.before
	}
	if id != p.parentID {
		render.invalidate()
	}
	if render.corrected && render.entity != nil {
		layout.PutPlace(render.pose, lastFrame.Inverse().Mul(p.before))
	}
	p.parentID, p.local = id, local
	s.update(r, at, now, decay)
	render.entity.SetPose(render.pose) // one that rests on its parent still holds the last frame's place in the world
	p.now = frame.Mul(render.entity.Place())
	render.entity.SetPlace(p.now)
	return true
}

// placeOnParent returns a span's place relative to the parent that an entity is drawn on. An earlier span may name a
// parent that is gone by now, and the present place then stands in.
func (s *Stage) placeOnParent(r *replica, at span, when frameTimes) geom.Pose {
	p := r.render.placement
	if place, ok := s.client.timelineOf(r, when).relativeTo(p.parentID, r.class.layout, at); ok {
		return place
	}
	return p.local
}

// timelineOf returns the world that an entity's rows were made in. For an interpolated one, that is the server's past.
// For a predicted one it is the simulation, where what is not predicted is as the server last sent it.
func (c *Client) timelineOf(child *replica, when frameTimes) timeline {
	return func(id EntityID) (*schema.Layout, span) {
		switch r := c.findReplica(id); {
		case r == nil:
		case child.predicted && r.predicted && r.entity.History().Len() > 0:
			return r.class.layout, c.spanOf(r, when)
		case r.confirmed.Len() == 0:
		case child.predicted:
			row := r.newestRow()
			return r.class.layout, span{row: row, from: row, to: row}
		default:
			return r.class.layout, c.confirmedSpan(r, when.shown).unlessTeleported()
		}
		return nil, span{}
	}
}

// poseOf returns where an entity of the stage is drawn.
func (s *Stage) poseOf(e *store.Entity) geom.Pose {
	if p := s.replicas.of(e).render.placement; p != nil {
		return p.now
	}
	return e.Place()
}
