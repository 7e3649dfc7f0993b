package physics

import (
	"cmp"

	"github.com/tickhall/tickhall/physics/internal/bvh"
	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// SightRules adjust [Sight]. Their zero value suits people who run.
type SightRules struct {
	// Eye is how far above the viewpoint a player looks from. The default is 1.6 m.
	Eye float64
	// Margin is how far the viewer, and the entity too, may move before a client hears of it: their speed times the round
	// trip and 0.1 s. For a camera behind the player, add its distance. The default is 2 m.
	Margin float64
}

// Sight returns a rule for [sessioncore.Behavior.Visible] that does not send a player what the level hides. An entity is
// sent if it would be in sight after either of the two had moved by the margin, to the side or up. Walls stop such a move,
// so what stands close behind one stays hidden.
//
// Entities hide nothing, as a door may open at any moment. A player without a viewpoint is sent only their own.
func Sight[G any](space *Space, rules SightRules) func(*sessioncore.World, sessioncore.PlayerID, sessioncore.EntityID, G) bool {
	eye, margin := geom.Vec3{Y: setting("Eye", rules.Eye, 1.6)}, setting("Margin", rules.Margin, 2)
	return func(w *sessioncore.World, viewer sessioncore.PlayerID, id sessioncore.EntityID, _ G) bool {
		viewpoint, sees := w.Viewpoint(viewer)
		if !sees {
			return false
		}
		scene := space.In(w)
		center, extent := scene.outline(id)
		return inSight(scene.level(), viewpoint.Add(eye), center, extent, margin)
	}
}

// outline returns the box around an entity's colliders, which is a point if it has none.
func (s *Scene) outline(id sessioncore.EntityID) (center, extent geom.Vec3) {
	pose, _ := s.poseOf(id)
	bounds := collide.Bounds{Lo: pose.Position, Hi: pose.Position}
	for _, class := range s.space.classes {
		if c, ok := class.find(*s, id); ok {
			bounds = bounds.Union(c.shape.Bounds())
		}
	}
	center, extent = bounds.Center(), bounds.Hi.Sub(bounds.Lo).Scale(0.5)
	if extent.Y == 0 { // it may lie in the floor
		center.Y += clearance
	}
	return center, extent
}

// clearance is how far from a wall a point of view stays.
const clearance = 0.05

func inSight(level *bvh.Tree, eye, center, extent geom.Vec3, margin float64) bool {
	look := looker{level: level}
	if look.clear(eye, center) {
		return true
	}
	side := collide.Perpendicular(center.Sub(eye))
	eyes := spread(level, eye, side.Scale(margin), margin)
	spots := spread(level, center, side.Scale(margin+extent.XZ().Len()), margin+extent.Y)
	for i, from := range eyes {
		for j, to := range spots {
			if i+j > 0 && look.clear(from, to) {
				return true
			}
		}
	}
	return false
}

// spread returns a point, and where it can get to on each side and above.
func spread(level *bvh.Tree, from, side geom.Vec3, up float64) [4]geom.Vec3 {
	return [...]geom.Vec3{from, drift(level, from, side), drift(level, from, side.Scale(-1)), drift(level, from, geom.Vec3{Y: up})}
}

// drift moves a point until it meets a wall, and then goes the rest of the way along that, as a runner would.
func drift(level *bvh.Tree, from, move geom.Vec3) geom.Vec3 {
	direction, left := move.Normalize(), move.Len()
	for range 2 {
		hit, blocked := level.Ray(from, direction, left+clearance)
		if !blocked {
			return from.Add(direction.Scale(left))
		}
		gone := max(hit.Distance-clearance, 0)
		from, left = from.Add(direction.Scale(gone)), left-gone
		along := direction.Sub(hit.Normal.Scale(direction.Dot(hit.Normal)))
		if along.Len() < 0.1 { // head on
			break
		}
		direction = along.Normalize()
	}
	return from
}

// looker tries first the triangle that blocked its last look, which usually blocks the next one too.
type looker struct {
	level   *bvh.Tree
	blocker *collide.Triangle
}

func (l *looker) clear(from, to geom.Vec3) bool {
	direction, length, ok := heading(from, to)
	if !ok {
		return true
	}
	if l.blocker != nil {
		if _, blocks := l.blocker.Ray(from, direction, length); blocks {
			return false
		}
	}
	blocker := l.level.Blocker(from, direction, length)
	l.blocker = cmp.Or(blocker, l.blocker)
	return blocker == nil
}
