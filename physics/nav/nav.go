// Package nav finds ways through a level, with the same bits on every CPU.
//
// [Build] makes a [Mesh] for one size of character, outside the tick. The mesh never changes, so matches share it
// as part of an asset. In the tick, [Mesh.Steer] gives a character its direction, and keeps all that it must
// remember in a [Route] in the character's row:
//
//	direction := mesh.Steer(&enemy.Internal.Route, enemy.Global.Position, target)
//
// No call searches more than a fixed number of polygons, however large the level. docs/authors/levels.md is the manual.
package nav

import (
	"cmp"
	"fmt"
	"math"
	"sync"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// docs/limits.md lists these.
const (
	maxTiles    = 1 << 16 // squares of tileSize cells that are not plain floor
	maxSamples  = 1 << 30 // cells under all triangles
	maxPolygons = 1 << 18
	maxVisited  = 4096 // polygons in one search
	reach       = 4    // metres sideways from a point to the mesh
)

// Agent is the size of a character, and what it can climb. Its fields and their defaults are those of a
// physics.Character, so give both the same.
type Agent struct {
	Radius     float64 // 0.4 m
	Height     float64 // 1.8 m, from the feet to the top of the head
	StepHeight float64 // 0.4 m, or a quarter of a lower Height. Negative means none, and more than 0.45 of Height is not used.
	MaxSlope   float64 // 50°, in radians
}

func (a Agent) withDefaults() (Agent, error) {
	a.Height = cmp.Or(a.Height, 1.8)
	a.Radius = cmp.Or(a.Radius, min(0.4, a.Height/2))
	a.StepHeight = min(max(cmp.Or(a.StepHeight, min(0.4, a.Height/4)), 0), geom.Mul(a.Height, 0.45))
	a.MaxSlope = cmp.Or(a.MaxSlope, 50*math.Pi/180)
	switch {
	case !(a.Height >= 0.1 && a.Height <= 100):
		return a, fmt.Errorf("the agent's Height is %v, and must be from 0.1 to 100 m", a.Height)
	case !(a.Radius >= 0.05 && a.Radius <= 50):
		return a, fmt.Errorf("the agent's Radius is %v, and must be from 0.05 to 50 m", a.Radius)
	case math.IsNaN(a.StepHeight):
		return a, fmt.Errorf("the agent's StepHeight is %v", a.StepHeight)
	case !(a.MaxSlope > 0 && a.MaxSlope <= 1.5):
		return a, fmt.Errorf("the agent's MaxSlope is %v, and must be in radians, above 0 and up to 1.5", a.MaxSlope)
	}
	return a, nil
}

// Mesh is where an agent can stand, as rectangles that are linked along their sides. It is safe for concurrent use.
type Mesh struct {
	agent    Agent
	cell     float64 // in metres. Horizontal positions within this package are in cells, and heights in metres.
	polygons []polygon
	links    []link
	islands  []island
	boxes    []box // see index
	searches sync.Pool
}

// The axes and the sides of a rectangle. side/2 is the axis that a side is crossed along, and side^1 its opposite.
const (
	axisX, axisZ             = 0, 1
	lowX, highX, lowZ, highZ = 0, 1, 2, 3
)

// box is the cells from lo up to, but without, hi.
type box struct{ lo, hi [2]int32 }

type polygon struct {
	box
	// heights are those at the middles of its corner cells, X first. Between them, the surface is never under the
	// ground, and at most a quarter of the agent's height above it.
	heights        [4]float32
	first, last    int32 // its links
	island, member int32
	hub            int32 // of its island, if that has any
}

// link is the stretch of a side through which another polygon is entered.
type link struct {
	to       int32
	side     int32
	line     int32 // where the side lies on its axis
	from, up int32 // the stretch, along the other axis
}

// island is polygons that are connected.
type island struct {
	members []int32
	areas   []float64 // of the members up to each
	hubs    []hub
}

// point is a place seen from above, in cells.
type point [2]float64

func (p point) dist(q point) float64 {
	x, z := p[0]-q[0], p[1]-q[1]
	return math.Sqrt(geom.Mul(x, x) + geom.Mul(z, z))
}

// turn is positive if c is on the side of the line from a to b that Z is on for X.
func turn(a, b, c point) float64 {
	return geom.Mul(b[0]-a[0], c[1]-a[1]) - geom.Mul(b[1]-a[1], c[0]-a[0])
}

func (b box) size(axis int) int32 { return b.hi[axis] - b.lo[axis] }

func (b box) area() float64 { return geom.Mul(float64(b.size(axisX)), float64(b.size(axisZ))) }

func (b box) centre() point {
	return point{geom.Mul(float64(b.lo[0]+b.hi[0]), 0.5), geom.Mul(float64(b.lo[1]+b.hi[1]), 0.5)}
}

// clamp returns the nearest point that is at least margin inside the box.
func (b box) clamp(p point, margin float64) point {
	return point{
		geom.Clamp(p[0], float64(b.lo[0])+margin, float64(b.hi[0])-margin),
		geom.Clamp(p[1], float64(b.lo[1])+margin, float64(b.hi[1])-margin),
	}
}

func (p *polygon) height(at point) float64 {
	at = p.clamp(at, 0.5)
	u := (at[0] - 0.5 - float64(p.lo[0])) / float64(max(p.size(axisX)-1, 1))
	v := (at[1] - 0.5 - float64(p.lo[1])) / float64(max(p.size(axisZ)-1, 1))
	h := p.heights
	return geom.Lerp(geom.Lerp(float64(h[0]), float64(h[1]), u), geom.Lerp(float64(h[2]), float64(h[3]), u), v)
}

func (m *Mesh) linksOf(polygon int32) []link {
	p := &m.polygons[polygon]
	return m.links[p.first:p.last]
}

// place is a point on a polygon.
type place struct {
	point
	polygon int32
}

func (m *Mesh) position(p place) geom.Vec3 {
	return geom.Vec3{X: geom.Mul(p.point[0], m.cell), Y: m.polygons[p.polygon].height(p.point), Z: geom.Mul(p.point[1], m.cell)}
}

// Polygon is a convex part of a mesh.
type Polygon struct {
	// Corners are counter-clockwise from above.
	Corners []geom.Vec3
	// Island is the same for polygons that are connected. Islands count from 0.
	Island int
}

// Polygons returns a copy of the mesh, for drawing.
func (m *Mesh) Polygons() []Polygon {
	all := make([]Polygon, len(m.polygons))
	for i, p := range m.polygons {
		all[i].Island = int(p.island)
		for _, corner := range [4][2]int32{p.lo, {p.lo[0], p.hi[1]}, p.hi, {p.hi[0], p.lo[1]}} {
			all[i].Corners = append(all[i].Corners, m.position(place{point{float64(corner[0]), float64(corner[1])}, int32(i)}))
		}
	}
	return all
}
