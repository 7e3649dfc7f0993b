package sessioncore

import (
	"iter"
	"math"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// SeenBy yields the entities as a player saw them when they gave this tick's input: blended between the same two
// snapshots, at the same fraction. That is lag compensation. Some may have been destroyed since. What the player
// predicts is yielded as it is now. A child's position and rotation are in the world, as on a stage.
//
// The rewind is at most what the player's measured latency explains, and at most [ServerConfig.MaxRewind].
// For a player without a seat, such as the server, there is none.
func (c *Class[G, I]) SeenBy(server *Authority, player PlayerID) iter.Seq2[EntityID, G] {
	return func(yield func(EntityID, G) bool) { c.seenBy(server.server, player, yield) }
}

func (c *Class[G, I]) seenBy(s *Server, player PlayerID, yield func(EntityID, G) bool) {
	class, view := c.compiled(s.World), s.rewind(player)
	value, pose := s.scratch.values[class.index], s.scratch.poses[class.index]
	for _, e := range s.entities.OfClass(class.index) {
		var state G
		switch at, rewound := view.spanOf(e); {
		case rewound && at.row != nil:
			class.layout.Blend(pose, at.from, at.to, at.fraction)
			state = globalIn[G](s.World, e, at.row, pose)
		case !rewound && e.Alive():
			state = *global[G](e)
		default:
			continue
		}
		if class.layout.HasParent() {
			// The layout knows the fields by their offsets in a whole value.
			whole := (*G)(unsafe.Add(value, class.layout.Offsets[rootGlobal]))
			*whole = state
			class.layout.SetPlace(value, view.poseOf(e, 0))
			state = *whole
		}
		if !yield(idOf(e), state) {
			return
		}
	}
}

// PoseSeenBy returns where in the world a player saw an entity, by the rules of [Class.SeenBy]. A shot from a moving
// platform starts at the shooter's pose as they saw it themselves. It returns false if the entity did not exist then, or
// has no position.
func (a *Authority) PoseSeenBy(player PlayerID, id EntityID) (geom.Pose, bool) {
	e, view := a.find(id), a.server.rewind(player)
	if e == nil || !e.Layout().HasPosition() {
		return geom.Pose{}, false
	}
	if at, rewound := view.spanOf(e); rewound && at.row == nil || !rewound && !e.Alive() {
		return geom.Pose{}, false
	}
	return view.poseOf(e, 0), true
}

// rewind is the moment that a player was looking at: a fraction of the way between two snapshots.
type rewind struct {
	server   *Server
	seat     *seat // nil if there is no rewind
	from, to uint32
	fraction float64
}

func (s *Server) rewind(player PlayerID) rewind {
	r := rewind{server: s}
	if seat := s.seat(player); seat != nil && s.now.Number > 1 {
		r.seat = seat
		r.from, r.to, r.fraction = s.shownSpan(seat)
	}
	return r
}

// spanOf returns an entity's rows at that moment, which are nil if it did not exist. It returns false for an entity
// that is not rewound.
func (r *rewind) spanOf(e *store.Entity) (at span, rewound bool) {
	if r.seat == nil || r.server.predicts(r.seat, e) {
		return at, false
	}
	return r.between(e, e.RowAt(r.from)), true
}

func (r *rewind) between(e *store.Entity, from schema.Row) span {
	if from == nil {
		return span{}
	}
	return span{row: from, from: from, to: e.History().At(r.to), fraction: r.fraction}.unlessTeleported()
}

// find makes the moment a timeline. It has a parent that was spawned between the two snapshots, too.
func (r *rewind) find(id EntityID) (*schema.Layout, span) {
	e := r.server.find(id)
	if e == nil {
		return nil, span{}
	}
	_, from := e.History().Entry(max(0, e.History().Search(r.from)))
	if e.Born() > r.from {
		return e.Layout(), span{row: from, from: from, to: from}
	}
	return e.Layout(), r.between(e, from)
}

// poseOf places an entity as a stage does: on its parent as that is shown, whichever of the two is predicted.
func (r *rewind) poseOf(e *store.Entity, depth int) geom.Pose {
	parent, place := EntityID(e.ParentID()), e.Place()
	if at, rewound := r.spanOf(e); rewound && at.row != nil {
		_, parent = at.parents(e.Layout())
		if !r.shows(parent) {
			parent = 0
		}
		place, _ = timeline(r.find).relativeTo(parent, e.Layout(), at)
	}
	if parent == 0 || depth == store.MaxDepth || r.server.find(parent) == nil {
		return place
	}
	return r.poseOf(r.server.find(parent), depth+1).Mul(place)
}

func (r *rewind) shows(id EntityID) bool {
	e := r.server.find(id)
	if e == nil {
		return false
	}
	at, rewound := r.spanOf(e)
	return at.row != nil || !rewound && e.Alive()
}

// shownSpan returns the ticks of the two snapshots that a player's presentation was between.
func (s *Server) shownSpan(seat *seat) (from, to uint32, fraction float64) {
	committed, interval := s.now.Number-1, s.terms.SendInterval
	shown := float64(s.now.Number) - float64(*lag(seat.input.row))/lagUnits
	shown = min(max(shown, 1), float64(committed))
	from = max(1, uint32(math.Floor(shown))/interval*interval)
	to = min(from/interval*interval+interval, committed)
	if to > from {
		fraction = (shown - float64(from)) / float64(to-from)
	}
	return from, to, fraction
}
