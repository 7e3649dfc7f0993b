package nav

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// In calls of Steer.
const (
	searchPause = 8  // after a search, before a goal that has moved or a push gets another
	stuckAfter  = 40 // without getting anywhere
)

// Route is what a character remembers of its way. Keep it in the character's row, tagged `net:"server"`, and leave
// its fields to [Mesh.Steer]. The zero Route has no way yet.
type Route struct {
	Goal    geom.Vec3     // that it was found for
	Corners [16]geom.Vec3 // the first is where it began
	Count   uint8         // of Corners, and 0 before the first search
	Next    uint8         // the corner that the character is heading for
	Status  Status        // of the way through Corners
	Age     uint8         // calls since the search, or since Mark
	Mark    geom.Vec3     // where the character was then
}

// Arrived reports whether the character has come to the goal, or as near to it as it can.
func (r *Route) Arrived() bool { return r.Status == Complete && r.Next >= r.Count }

// Steer returns the level direction, of length 1, in which a character should walk now. It is zero if the character
// has arrived, or if there is no way. Call it once a tick, with the character's feet or its middle.
//
// It searches at most once, as [Mesh.Path] does, and only when the route is used up, the goal has moved, or the
// character is stuck or was pushed off its way.
func (m *Mesh) Steer(r *Route, position, goal geom.Vec3) geom.Vec3 {
	r.Count = min(r.Count, uint8(len(r.Corners)))
	r.Next = max(r.Next, 1)
	r.Age++
	m.advance(r, position)
	if m.isStale(r, position, goal) {
		m.plan(r, position, goal)
		m.advance(r, position)
	}
	if r.Age >= stuckAfter+searchPause {
		r.Age, r.Mark = searchPause, position
	}
	if r.Next >= r.Count {
		return geom.Vec3{}
	}
	return r.Corners[r.Next].Sub(position).XZ().Normalize().AtHeight(0)
}

// advance leaves behind the corners that the character is at, or has just run past.
func (m *Mesh) advance(r *Route, position geom.Vec3) {
	for ; r.Next < r.Count; r.Next++ {
		corner := r.Corners[r.Next]
		offset := position.Sub(corner).XZ()
		distance := offset.Len()
		passed := offset.Dot(corner.Sub(r.Corners[r.Next-1]).XZ()) >= 0 && distance < geom.Mul(m.agent.Radius, 0.7)
		if !passed && distance > geom.Mul(m.cell, 0.5) || math.Abs(position.Y-corner.Y) > m.agent.Height {
			return
		}
	}
}

func (m *Mesh) isStale(r *Route, position, goal geom.Vec3) bool {
	switch {
	case r.Count == 0 || r.Next >= r.Count && r.Status == Partial && r.Age > 1:
		return true
	case r.Age < searchPause:
		return false
	case goal.Dist(r.Goal) > max(m.agent.Radius, geom.Mul(position.Dist(goal), 0.1)):
		return true
	case r.Arrived():
		off := position.Sub(r.Corners[r.Count-1])
		return off.XZ().Len() > geom.Mul(m.agent.Radius, 2) || math.Abs(off.Y) > m.agent.Height
	case r.Age >= stuckAfter+searchPause && (r.Status == NoPath || position.XZ().Dist(r.Mark.XZ()) < geom.Mul(m.agent.Radius, 0.5)):
		return true
	}
	return r.Next < r.Count && distanceFromLeg(position.XZ(), r.Corners[r.Next-1].XZ(), r.Corners[r.Next].XZ()) > geom.Mul(m.agent.Radius, 2)
}

func distanceFromLeg(p, a, b geom.Vec2) float64 {
	leg := b.Sub(a)
	return p.Dist(a.Lerp(b, geom.Clamp(p.Sub(a).Dot(leg)/leg.Dot(leg), 0, 1)))
}

func (m *Mesh) plan(r *Route, position, goal geom.Vec3) {
	s := m.searches.Get().(*search)
	defer m.searches.Put(s)
	*r = Route{Goal: goal, Mark: position, Count: 1, Next: 1, Status: s.path(position, goal)}
	r.Corners[0] = position
	for _, corner := range s.corners {
		if int(r.Count) == len(r.Corners) {
			r.Status = Partial
			break
		}
		r.Corners[r.Count] = m.position(corner)
		r.Count++
	}
}
