//go:build bullet

package main

// #cgo pkg-config: bullet
// #cgo CXXFLAGS: -O2 -std=c++17
// #include "bullet.h"
import "C"

import (
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// bullet is a level and its boxes in Bullet.
type bullet struct{ scene *C.scene }

type floats []C.float

func (f floats) with(points ...geom.Vec3) floats {
	for _, p := range points {
		f = append(f, C.float(p.X), C.float(p.Y), C.float(p.Z))
	}
	return f
}

func newBullet(l *level.Level) bullet {
	var corners floats
	for _, t := range l.Triangles {
		corners = corners.with(l.Vertices[t[0]], l.Vertices[t[1]], l.Vertices[t[2]])
	}
	return bullet{C.new_scene(&corners[0], C.int(len(l.Triangles)))}
}

func (b bullet) free() { C.free_scene(b.scene) }

func (b bullet) rays(paths, shares floats) {
	C.cast_rays(b.scene, &paths[0], C.int(len(shares)), &shares[0])
}

func (b bullet) sweeps(paths, shares floats) {
	C.sweep_capsules(b.scene, radius, height, &paths[0], C.int(len(shares)), &shares[0])
}

func (b bullet) addBox(pose geom.Pose) {
	q := pose.Rotation
	numbers := append(floats{}.with(pose.Position, geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}), C.float(q.W))
	C.add_box(b.scene, &numbers[0])
}

func (b bullet) step(ticks int) { C.step(b.scene, C.int(ticks)) }

func (b bullet) highest() float64 { return float64(C.highest_box(b.scene)) }
