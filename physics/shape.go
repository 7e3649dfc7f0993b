package physics

import (
	"fmt"

	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Shape is a sphere, a capsule or a box, centered on its origin unless it is moved. The zero Shape touches nothing.
type Shape struct {
	half   [3]float64
	radius float64
	offset geom.Vec3
}

// The least and the most that a shape can measure.
const (
	minSize = 0.001
	maxSize = 100_000
)

// Sphere returns a ball. Like the other shapes, it panics at a size that is not from 1 mm to 100 km.
func Sphere(radius float64) Shape { return Shape{radius: checkSize("a sphere's radius", radius)} }

// Capsule returns an upright cylinder with round ends. The height includes those.
func Capsule(radius, height float64) Shape {
	radius, height = checkSize("a capsule's radius", radius), checkSize("a capsule's height", height)
	if height < radius+radius {
		panic(fmt.Sprintf("physics: a capsule's height is %v, and must be at least twice its radius of %v, as it includes the ends", height, radius))
	}
	return Shape{half: [3]float64{1: geom.Mul(height, 0.5) - radius}, radius: radius}
}

// Box returns a box that measures so much along X, Y and Z.
func Box(x, y, z float64) Shape {
	half := func(size float64) float64 { return geom.Mul(checkSize("a box's side", size), 0.5) }
	return Shape{half: [3]float64{half(x), half(y), half(z)}}
}

func checkSize(what string, size float64) float64 {
	if !(size >= minSize && size <= maxSize) {
		panic(fmt.Sprintf("physics: %s is %v, and must be from %v to %v m", what, size, minSize, maxSize))
	}
	return size
}

// Moved returns the shape away from its origin, as a head is from the feet.
func (s Shape) Moved(by geom.Vec3) Shape {
	s.offset = s.offset.Add(by)
	return s
}

func (s *Shape) empty() bool { return s.radius == 0 && s.half[0] == 0 }

// reach returns how far the shape extends from its origin.
func (s *Shape) reach() float64 {
	return s.offset.Len() + geom.Vec3{X: s.half[0], Y: s.half[1], Z: s.half[2]}.Len() + s.radius
}

func (s *Shape) at(pose geom.Pose) collide.Convex {
	center := pose.Position
	if s.offset != (geom.Vec3{}) {
		center = pose.Apply(s.offset)
	}
	return collide.Convex{Center: center, Axes: collide.AxesOf(pose.Rotation), Half: s.half, Radius: s.radius}
}

// Layers is a set of up to 32 sorts of collider.
type Layers uint32

// The layers that colliders have unless they are given another.
const (
	LevelLayer Layers = 1 << iota
	SolidLayer
	CharacterLayer
	BodyLayer
	HitboxLayer
	TriggerLayer
	// GameLayer is the first of a game's own, which go on as GameLayer << iota.
	GameLayer Layers = 1 << 8
)
