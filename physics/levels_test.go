package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type vec = geom.Vec3

func v(x, y, z float64) vec { return vec{X: x, Y: y, Z: z} }

const dt = 1.0 / 60

// builder makes levels. No two faces share a vertex, as in a level that is pieced together.
type builder struct {
	vertices  []vec
	triangles [][3]int32
}

func (b *builder) triangle(p, q, r vec) *builder {
	n := int32(len(b.vertices))
	b.vertices, b.triangles = append(b.vertices, p, q, r), append(b.triangles, [3]int32{n, n + 1, n + 2})
	return b
}

// sheet adds a parallelogram, cut into so many strips each way.
func (b *builder) sheet(corner, along, across vec, strips int) *builder {
	at := func(i, j int) vec {
		return corner.Add(along.Scale(float64(i) / float64(strips))).Add(across.Scale(float64(j) / float64(strips)))
	}
	for i := range strips {
		for j := range strips {
			b.triangle(at(i, j), at(i+1, j), at(i+1, j+1)).triangle(at(i, j), at(i+1, j+1), at(i, j+1))
		}
	}
	return b
}

func (b *builder) block(lo, hi vec) *builder {
	size := hi.Sub(lo)
	x, y, z := vec{X: size.X}, vec{Y: size.Y}, vec{Z: size.Z}
	return b.sheet(lo, x, y, 1).sheet(lo, y, z, 1).sheet(lo, z, x, 1).sheet(lo.Add(z), x, y, 1).sheet(lo.Add(x), y, z, 1).sheet(lo.Add(y), z, x, 1)
}

// ramp rises along X from the origin.
func (b *builder) ramp(degrees float64) *builder {
	sin, cos := geom.SinCos(degrees * 3.141592653589793 / 180)
	return b.sheet(v(0, 0, -10), v(cos, sin, 0).Scale(20), v(0, 0, 20), 13)
}

func (b *builder) mesh() *physics.Mesh { return physics.NewMesh(b.vertices, b.triangles) }

func floor() *builder { return new(builder).sheet(v(-40, 0, -40), v(80, 0, 0), v(0, 0, 80), 1) }

// tiles is a floor of separate blocks, so that every seam has hidden walls under it.
func tiles() *builder {
	b := new(builder)
	for x := -20.0; x < 20; x++ {
		for z := -3.0; z < 3; z++ {
			b.block(v(x, -1, z), v(x+1, 0, z+1))
		}
	}
	return b
}

// junkyard is a closed room, 16 m wide and 8 high, with thin walls and a clutter of triangles and blocks.
func junkyard(random *rand.Rand) *builder {
	b := new(builder).block(v(-8, 0, -8), v(8, 8, 8))
	for range 25 {
		at := within(random, 7).Add(v(0, 1, 0))
		at.Y = geom.Mul(at.Y, 0.15) + 1
		b.triangle(at.Add(within(random, 2)), at.Add(within(random, 2)), at.Add(within(random, 2)))
		at = within(random, 7).XZ().AtHeight(0)
		b.block(at, at.Add(v(1, 0.6, 1)).Add(within(random, 0.5)))
	}
	return b
}

func inJunkyard(p vec) bool {
	return p.X > -8 && p.X < 8 && p.Z > -8 && p.Z < 8 && p.Y > -0.05 && p.Y < 8
}

func between(random *rand.Rand, lo, hi float64) float64 { return geom.Lerp(lo, hi, random.Float64()) }

func within(random *rand.Rand, reach float64) vec {
	return v(between(random, -reach, reach), between(random, -reach, reach), between(random, -reach, reach))
}

func anyRotation(random *rand.Rand) geom.Quat {
	return geom.AxisAngle(within(random, 1), between(random, 0, 6))
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(got >= want-tolerance && got <= want+tolerance) {
		t.Errorf("%s is %.4f, and should be within %v of %.4f", what, got, tolerance, want)
	}
}
