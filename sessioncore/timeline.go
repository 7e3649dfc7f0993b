package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// span is where a time lies among an entity's rows.
type span struct {
	row      schema.Row // for the fields that are not interpolated
	from, to schema.Row
	fraction float64
	restTick uint32 // the tick of from, if the entity stands still there
}

// unlessTeleported returns the span, or only its row if there is a jump between its ends.
func (s span) unlessTeleported() span {
	if store.TeleportsIn(s.from) != store.TeleportsIn(s.to) {
		s.from, s.to = s.row, s.row
	}
	return s
}

// parents returns the parents that the span's two ends name.
func (s span) parents(layout *schema.Layout) (from, to EntityID) {
	return EntityID(layout.ParentIn(s.from)), EntityID(layout.ParentIn(s.to))
}

// timeline finds one moment among the rows of any entity. It returns a nil layout for an entity that it lacks. A stage
// and a rewind both place children through one, so that they agree.
type timeline func(id EntityID) (*schema.Layout, span)

// frame returns where in the world an entity is, or the world's own frame for 0. depth counts the children that have
// led here.
func (find timeline) frame(id EntityID, depth int) (pose geom.Pose, ok bool) {
	if id == 0 {
		return geom.At(geom.Vec3{}), true
	}
	layout, at := find(id)
	if layout == nil || depth > store.MaxDepth {
		return pose, false
	}
	return find.inWorld(layout, at, depth)
}

// inWorld returns where in the world a span is. One that changes parents goes straight from one end to the other.
func (find timeline) inWorld(layout *schema.Layout, at span, depth int) (pose geom.Pose, ok bool) {
	from, to := at.parents(layout)
	start, ok := find.frame(from, depth+1)
	if from == to || !ok {
		return start.Mul(layout.PlaceBetween(at.row, at.from, at.to, at.fraction)), ok
	}
	end, ok := find.frame(to, depth+1)
	a, b := start.Mul(layout.PlaceIn(at.from)), end.Mul(layout.PlaceIn(at.to))
	return geom.Pose{Position: a.Position.Lerp(b.Position, at.fraction), Rotation: a.Rotation.Slerp(b.Rotation, at.fraction)}, ok
}

// relativeTo returns a span's place in the frame of an entity, which need not be its parent.
func (find timeline) relativeTo(id EntityID, layout *schema.Layout, at span) (geom.Pose, bool) {
	if from, to := at.parents(layout); from == id && to == id {
		return layout.PlaceBetween(at.row, at.from, at.to, at.fraction), true
	}
	pose, placed := find.inWorld(layout, at, 0)
	frame, found := find.frame(id, 0)
	return frame.Inverse().Mul(pose), placed && found
}
