package level

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// polygon adds a face of n vertices, convex or not, as n-2 triangles that keep its winding.
func (b *builder) polygon(corners []int32) {
	if len(corners) > maxCorners {
		b.fail("a polygon has %d corners, and the limit is %d; split it", len(corners), maxCorners)
	}
	if b.err != nil {
		return
	}
	if len(corners) > 3 {
		if flat := b.flatten(corners); !convex(flat) {
			corners = b.clipEars(slices.Clone(corners), flat)
		}
	}
	for i := 2; i < len(corners); i++ {
		b.triangle(corners[0], corners[i-1], corners[i])
	}
}

// flatten looks at a face along the axis that is nearest to its normal, so that it winds counter-clockwise.
func (b *builder) flatten(corners []int32) []geom.Vec2 {
	vertices := b.level.Vertices
	origin := vertices[corners[0]]
	var normal geom.Vec3
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(vertices[corners[i-1]].Sub(origin).Cross(vertices[corners[i]].Sub(origin)))
	}
	x, y, z := math.Abs(normal.X), math.Abs(normal.Y), math.Abs(normal.Z)
	flat := make([]geom.Vec2, len(corners))
	for i, corner := range corners {
		v := vertices[corner]
		var facing float64
		switch {
		case x >= y && x >= z:
			flat[i], facing = geom.Vec2{X: v.Y, Y: v.Z}, normal.X
		case y >= z:
			flat[i], facing = geom.Vec2{X: v.Z, Y: v.X}, normal.Y
		default:
			flat[i], facing = geom.Vec2{X: v.X, Y: v.Y}, normal.Z
		}
		if facing < 0 {
			flat[i].X = -flat[i].X
		}
	}
	return flat
}

// turn is positive if the way from a by b to c bends left.
func turn(a, b, c geom.Vec2) float64 { return b.Sub(a).Cross(c.Sub(b)) }

// convex is strict, since a corner that is given twice can hide a bend to the right.
func convex(flat []geom.Vec2) bool {
	n := len(flat)
	for i := range flat {
		if turn(flat[i], flat[(i+1)%n], flat[(i+2)%n]) <= 0 {
			return false
		}
	}
	return true
}

// clipEars cuts triangles off a polygon, and returns the corners that are left: three, unless the polygon crosses itself.
func (b *builder) clipEars(corners []int32, flat []geom.Vec2) []int32 {
	for i, misses := 0, 0; len(flat) > 3 && misses < len(flat) && b.err == nil; {
		n := len(flat)
		i %= n
		before, after := (i+n-1)%n, (i+1)%n
		b.earTests += n
		if b.earTests > maxEarTests {
			b.fail("its concave polygons have too many corners in all; triangulate them in the editor")
		}
		if !isEar(flat[before], flat[i], flat[after], flat) {
			i++
			misses++
			continue
		}
		b.triangle(corners[before], corners[i], corners[after])
		corners, flat = slices.Delete(corners, i, i+1), slices.Delete(flat, i, i+1)
		misses = 0
	}
	return corners
}

func isEar(a, b, c geom.Vec2, flat []geom.Vec2) bool {
	if bend := turn(a, b, c); bend <= 0 {
		return bend == 0 && b.Sub(a).Dot(c.Sub(b)) <= 0 // a spike or a repeated corner, which covers nothing
	}
	for _, p := range flat {
		if p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 {
			return false
		}
	}
	return true
}
