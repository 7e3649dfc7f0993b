// Package testlevel makes levels of the kinds that games have, from a seed and with the same bits on every CPU.
package testlevel

import (
	"math"
	"math/rand/v2"

	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// V is short for a vector.
func V(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// Quad adds a face whose corners are counter-clockwise.
func Quad(l *level.Level, a, b, c, d geom.Vec3) {
	n := int32(len(l.Vertices))
	l.Vertices = append(l.Vertices, a, b, c, d)
	l.Triangles = append(l.Triangles, [3]int32{n, n + 1, n + 2}, [3]int32{n, n + 2, n + 3})
}

// Ground returns a level that is one face at height 0, from the origin to x and z.
func Ground(x, z float64) *level.Level {
	l := new(level.Level)
	Quad(l, V(0, 0, 0), V(0, 0, z), V(x, 0, z), V(x, 0, 0))
	return l
}

// Box adds a closed box.
func Box(l *level.Level, lo, hi geom.Vec3) { Wedge(l, geom.At(geom.Vec3{}), lo, hi, hi.Y) }

// Wedge adds a box, in a frame, whose top rises along X from the height start.
func Wedge(l *level.Level, frame geom.Pose, lo, hi geom.Vec3, start float64) {
	bottom := [4]geom.Vec3{lo, V(lo.X, lo.Y, hi.Z), V(hi.X, lo.Y, hi.Z), V(hi.X, lo.Y, lo.Z)}
	top := bottom
	for i, y := range [4]float64{start, start, hi.Y, hi.Y} {
		top[i].Y = y
		top[i], bottom[i] = frame.Apply(top[i]), frame.Apply(bottom[i])
	}
	Quad(l, top[0], top[1], top[2], top[3])
	Quad(l, bottom[3], bottom[2], bottom[1], bottom[0])
	for i := range 4 {
		j := (i + 1) % 4
		Quad(l, bottom[i], bottom[j], top[j], top[i])
	}
}

// Stairs adds a flight that rises along X from the origin of a frame, and is as wide as it is to the side of Z.
func Stairs(l *level.Level, frame geom.Pose, steps int, rise, tread, width float64) {
	for i := range steps {
		x, y := geom.Mul(float64(i), tread), geom.Mul(float64(i+1), rise)
		Wedge(l, frame, V(x, 0, 0), V(x+tread, y, width), y)
	}
}

// Moved scales a level, turns it about Y and then moves it.
func Moved(l *level.Level, scale, yaw float64, by geom.Vec3) *level.Level {
	moved := &level.Level{Triangles: l.Triangles}
	pose := geom.Pose{Position: by, Rotation: geom.FromYaw(yaw)}
	for _, v := range l.Vertices {
		moved.Vertices = append(moved.Vertices, pose.Apply(v.Scale(scale)))
	}
	return moved
}

func between(random *rand.Rand, lo, hi float64) float64 { return geom.Lerp(lo, hi, random.Float64()) }

// Maze has n by n rooms of a pitch, with one way between any two, and walls 0.2 m thick.
func Maze(seed uint64, n int, pitch float64) *level.Level {
	random := rand.New(rand.NewPCG(seed, 0))
	at := func(i int) float64 { return geom.Mul(float64(i), pitch) }
	l := Ground(at(n), at(n))
	visited, open := map[[2]int]bool{}, map[[2]int]bool{} // a wall is named by the sum of its rooms
	var dig func(x, z int)
	dig = func(x, z int) {
		visited[[2]int{x, z}] = true
		for _, i := range random.Perm(4) {
			nx, nz := x+[]int{1, -1, 0, 0}[i], z+[]int{0, 0, 1, -1}[i]
			if min(nx, nz) >= 0 && max(nx, nz) < n && !visited[[2]int{nx, nz}] {
				open[[2]int{x + nx, z + nz}] = true
				dig(nx, nz)
			}
		}
	}
	dig(0, 0)
	for x := range n {
		for z := range n {
			if !open[[2]int{2*x + 1, 2 * z}] {
				Box(l, V(at(x+1)-0.1, 0, at(z)-0.1), V(at(x+1)+0.1, 1.5, at(z+1)+0.1))
			}
			if !open[[2]int{2 * x, 2*z + 1}] {
				Box(l, V(at(x)-0.1, 0, at(z+1)-0.1), V(at(x+1)+0.1, 1.5, at(z+1)+0.1))
			}
		}
	}
	return l
}

// Hills is a terrain of n by n squares of a pitch. Its steepest slopes are about steepness, as rise over run.
func Hills(seed uint64, n int, pitch, steepness float64) *level.Level {
	random := rand.New(rand.NewPCG(seed, 0))
	type wave struct {
		direction     geom.Vec2
		length, phase float64
	}
	waves := make([]wave, 6)
	for i := range waves {
		waves[i] = wave{geom.FromAngle(between(random, 0, 7)), geom.Mul(between(random, 1, 6), pitch), between(random, 0, 7)}
	}
	l := new(level.Level)
	for x := range n + 1 {
		for z := range n + 1 {
			p := geom.Vec2{X: float64(x), Y: float64(z)}.Scale(pitch)
			y := 0.0
			for _, w := range waves {
				y += geom.Mul(geom.Sin(p.Dot(w.direction)/w.length+w.phase), geom.Mul(w.length, steepness/3))
			}
			l.Vertices = append(l.Vertices, p.AtHeight(y))
			if i, row := int32(len(l.Vertices)-1), int32(n+1); x > 0 && z > 0 {
				l.Triangles = append(l.Triangles, [3]int32{i - row - 1, i - row, i}, [3]int32{i - row - 1, i, i - 1})
			}
		}
	}
	return l
}

// Yard is a square of ground that is strewn with kerbs, crates, beams, ramps, stairs and rocks, at all angles and
// through each other.
func Yard(seed uint64, size float64, things int) *level.Level {
	random := rand.New(rand.NewPCG(seed, 0))
	l := Ground(size, size)
	for i := range things {
		frame := geom.Pose{Position: V(between(random, 0, size), 0, between(random, 0, size)), Rotation: geom.FromYaw(between(random, 0, 7))}
		length, width := between(random, 0.5, 6), between(random, 0.5, 4)
		switch i % 6 {
		case 0:
			height := between(random, 0.05, 0.6)
			Wedge(l, frame, V(0, 0, 0), V(length, height, width), height)
		case 1:
			height := between(random, 0.6, 4)
			Wedge(l, frame, V(0, 0, 0), V(length, height, width), height)
		case 2:
			under := between(random, 1.2, 2.6)
			Wedge(l, frame, V(0, under, 0), V(length, under+0.3, width), under+0.3)
		case 3:
			height := geom.Mul(length, between(random, 0.1, 1.3))
			Wedge(l, frame, V(0, 0, 0), V(length, height, width+1), 0)
			Wedge(l, frame, V(length, 0, 0), V(length+3, height, width+1), height)
		case 4:
			Stairs(l, frame, 3+random.IntN(8), between(random, 0.1, 0.4), between(random, 0.2, 0.6), width+1)
		case 5:
			frame.Rotation = geom.AxisAngle(V(between(random, -1, 1), 1, between(random, -1, 1)), between(random, 0, 7))
			Wedge(l, frame, V(-1, -1, -1), V(1, width/4, 1), width/4)
		}
	}
	return l
}

// Tower has storeys 3 m apart with no railings. They are joined by stairs and by ramps, on opposite sides.
func Tower(storeys int) *level.Level {
	l := new(level.Level)
	for i := range storeys {
		frame := geom.Pose{Position: V(0, geom.Mul(float64(i), 3), 0), Rotation: geom.FromYaw(geom.Mul(float64(i), math.Pi))}
		Wedge(l, frame, V(-6, -0.2, -4), V(6, 0, 4), 0)
		Wedge(l, frame, V(-1, 0, -1), V(1, 2.8, 1), 2.8)
		Wedge(l, frame, V(-6, -0.2, 4), V(-2.4, 0, 6), 0)
		Wedge(l, frame, V(-6, -0.2, -6), V(-2.4, 0, -4), 0)
		frame.Position = frame.Apply(V(-2.4, 0, 4))
		switch {
		case i == storeys-1:
		case i%2 == 0:
			Stairs(l, frame, 16, 3.0/16, 0.3, 2)
		default:
			Wedge(l, frame, V(0, 0, 0), V(4.8, 3, 2), 0)
		}
	}
	return l
}
