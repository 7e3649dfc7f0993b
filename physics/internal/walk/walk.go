// Package walk moves an upright capsule through a level as a person would: along walls, up slopes and stairs, and
// down under gravity. It keeps nothing from one move to the next.
package walk

import (
	"math"

	"github.com/tickhall/tickhall/physics/internal/bvh"
	"github.com/tickhall/tickhall/physics/internal/collide"
)

type vec = collide.Vec

// Config is a character's build. Package physics documents the fields.
type Config struct {
	Radius, Height, StepHeight             float64
	Gravity, Acceleration, AirAcceleration float64
	Strength                               float64
	// SlopeSin and SlopeCos are of the steepest slope that can be stood on.
	SlopeSin, SlopeCos float64
	Planar             bool
}

// State is what a move changes. The position is that of the feet.
type State struct {
	Position, Velocity vec
	Grounded           bool
}

// Entity is an obstacle besides the level.
type Entity struct {
	Shape collide.Convex
	// InverseMass is 0 for what cannot be pushed. A push changes Velocity.
	InverseMass float64
	Velocity    vec
}

// Result tells of one move.
type Result struct {
	// Ground is the index of the entity that is stood on, or Level.
	Ground  int
	Blocked bool
	// Impact is the speed of a landing.
	Impact float64
}

// Level stands for the level, or for nothing, in place of an entity's index.
const Level = -1

const (
	// MaxSpeed is the most that a state's velocity can hold along an axis.
	MaxSpeed  = 128
	fallSpeed = 60
)

// Walker is the surroundings of a move, and memory that the next can use again.
type Walker struct {
	Config
	Level    *bvh.Tree
	Entities []Entity

	dt        float64
	covered   collide.Bounds // all triangles that reach into this are among those below
	triangles []nearTriangle
}

// Move advances a character by dt seconds. wish is the level velocity that it wants, and jump an upward speed or 0.
func (w *Walker) Move(s *State, wish vec, jump, dt float64) Result {
	w.dt = dt
	w.forget()
	velocity := w.accelerate(s, wish)
	if s.Grounded && jump > 0 {
		velocity.Y = jump
	}
	w.cover(w.bounds(s.Position).Swept(flat(velocity).Scale(dt)))
	next := State{Position: w.separate(s.Position), Velocity: velocity}
	result := Result{Ground: Level}
	if s.Grounded && velocity.Y <= 0 {
		w.run(&next, &result)
	} else {
		w.fly(&next, &result)
	}
	if w.Planar {
		next.Position.Z, next.Velocity.Z = s.Position.Z, 0
	}
	// It is the move that is rounded, so a position stays on the grid of whatever carries it.
	s.Position = s.Position.Add(collide.Snap(next.Position.Sub(s.Position)))
	s.Velocity, s.Grounded = collide.Snap(next.Velocity), next.Grounded
	return result
}

func (w *Walker) accelerate(s *State, wish vec) vec {
	rate := w.AirAcceleration
	if s.Grounded {
		rate = w.Acceleration
	}
	velocity := s.Velocity
	if w.Planar {
		wish.Z, velocity.Z = 0, 0
	}
	return velocity.Add(wish.Sub(flat(velocity)).ClampLen(float64(rate * w.dt)))
}

// run moves along the ground, and stays on it if there is any within a step below.
func (w *Walker) run(s *State, result *Result) {
	start, move := s.Position, flat(s.Velocity).Scale(w.dt)
	path := w.slide(start, move)
	if path.walls > 0 {
		if stepped, ground, ok := w.step(start, move, &path); ok {
			s.Position, s.Velocity, s.Grounded = ground.at, w.velocityAfter(&stepped, flat(s.Velocity)), true
			result.Ground, result.Blocked = ground.entity, stepped.walls > 0
			return
		}
	}
	s.Position, s.Velocity = path.at, w.velocityAfter(&path, flat(s.Velocity))
	result.Blocked = path.walls > 0
	// Starting a little higher undoes what rounding has sunk the feet by.
	downhill := move.Len() * w.SlopeSin / w.SlopeCos
	drop := sink + max(w.StepHeight, sink) + downhill + max(path.at.Y-start.Y, 0)
	if ground := w.descend(path.at.Add(vec{Y: sink}), drop, max(start.Y, path.at.Y), move); ground.holds {
		s.Position, s.Grounded, result.Ground = ground.at, true, ground.entity
	}
}

// fly moves sideways, and then up or down.
func (w *Walker) fly(s *State, result *Result) {
	move := flat(s.Velocity).Scale(w.dt)
	path := w.slide(s.Position, move)
	before := s.Velocity.Y
	after := max(before-float64(w.Gravity*w.dt), min(before, -fallSpeed))
	rise := float64((before + after) * w.dt * 0.5)
	s.Velocity = w.velocityAfter(&path, flat(s.Velocity))
	s.Velocity.Y = after
	result.Blocked = path.walls > 0
	if rise > 0 {
		s.Position, s.Velocity = w.ascend(path.at, rise, s.Velocity)
		return
	}
	ground := w.descend(path.at, max(-rise, 1e-4), path.at.Y, move)
	s.Position, s.Grounded = ground.at, ground.holds
	if ground.holds {
		s.Velocity.Y, result.Ground, result.Impact = 0, ground.entity, math.Abs(after)
	} else {
		// Running at a steep slope must not hold the character up.
		s.Velocity = clip(vec{Y: after}, ground.Normal).Add(clip(flat(s.Velocity), flat(ground.Normal).Normalize()))
	}
}

// velocityAfter returns what the walls of a path leave of a level velocity, and pushes those that give way.
func (w *Walker) velocityAfter(path *path, velocity vec) vec {
	kept := path.allow(velocity)
	for i := range path.walls {
		wall := &path.wall[i]
		if wall.entity == Level || w.Entities[wall.entity].InverseMass == 0 {
			continue
		}
		body, away := &w.Entities[wall.entity], wall.facing.Scale(-1)
		speed, bodySpeed := velocity.Dot(away), body.Velocity.Dot(away)
		gain := max(0, min(speed-bodySpeed, float64(w.Strength*w.dt*body.InverseMass)))
		body.Velocity = body.Velocity.Add(away.Scale(gain))
		if path.walls == 1 { // the character follows it
			kept = kept.Add(away.Scale(max(0, min(speed, bodySpeed+gain))))
		}
	}
	return kept
}

func flat(v vec) vec { return vec{X: v.X, Z: v.Z} }

// clip takes from v what goes into a plane.
func clip(v, normal vec) vec { return v.Sub(normal.Scale(min(v.Dot(normal), 0))) }
