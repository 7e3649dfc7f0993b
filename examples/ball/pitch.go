package ball

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The pitch's measures, from its centre.
const (
	HalfLength   = 36
	HalfWidth    = 22
	HalfGoalSize = 8
	// cornerCut is how much of each corner is walled off, so that the ball cannot stick there.
	cornerCut = 8
)

// GoalOf returns the middle of the goal that a team defends.
func GoalOf(team uint8) geom.Vec2 {
	if team == 0 {
		return geom.Vec2{X: -HalfLength}
	}
	return geom.Vec2{X: HalfLength}
}

// confine bounces a round body off the walls. The goals are painted on the end walls.
func confine(position, velocity *geom.Vec2, radius, bounce float64) {
	x, y := math.Copysign(1, position.X), math.Copysign(1, position.Y)
	for _, wall := range [...]struct {
		outward  geom.Vec2
		distance float64
	}{
		{geom.Vec2{X: x, Y: y}.Scale(1 / math.Sqrt2), (HalfLength + HalfWidth - cornerCut) / math.Sqrt2},
		{geom.Vec2{X: x}, HalfLength},
		{geom.Vec2{Y: y}, HalfWidth},
	} {
		if depth := position.Dot(wall.outward) + radius - wall.distance; depth > 0 {
			*position = position.Sub(wall.outward.Scale(depth))
			*velocity = velocity.Sub(wall.outward.Scale(max(0, velocity.Dot(wall.outward)) * (1 + bounce)))
		}
	}
}

// contact returns the direction from a to b, and by how much they are nearer than reach.
func contact(a, b geom.Vec2, reach float64) (normal geom.Vec2, overlap float64) {
	if a == b {
		return geom.Vec2{X: 1}, reach
	}
	return b.Sub(a).Normalize(), reach - a.Dist(b)
}
