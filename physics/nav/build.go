package nav

import (
	"errors"
	"fmt"
	"math"

	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// tileSize is the side, in cells, of the squares that are built one at a time.
const tileSize = 64

// Build returns the mesh of a level for an agent. A level with no room for the agent gives a mesh without polygons.
//
// It samples the level in columns a fraction of the agent's radius wide, keeps the floors that have headroom and are
// a radius from any wall or drop, and covers those with rectangles.
func Build(l *level.Level, agent Agent) (*Mesh, error) {
	agent, err := agent.withDefaults()
	if err != nil {
		return nil, err
	}
	g := newGrid(agent)
	triangles, bounds, err := g.project(l)
	if err != nil {
		return nil, err
	}
	squares := quadtree{grid: g, triangles: triangles}
	if !squares.cover(bounds) {
		return nil, errTooLarge(l, agent)
	}
	m := &Mesh{agent: agent, cell: g.cell}
	t := newTile(g)
	for _, s := range squares.leaves {
		m.polygons = t.build(m.polygons, s, triangles)
		if len(m.polygons) > maxPolygons || t.samples > maxSamples {
			return nil, errTooLarge(l, agent)
		}
	}
	m.link()
	m.simplify()
	m.findIslands()
	m.index()
	m.searches.New = func() any { return newSearch(m) }
	m.findHubs()
	return m, nil
}

func errTooLarge(l *level.Level, agent Agent) error {
	lo, hi := l.Bounds()
	return fmt.Errorf("a level of %.0f by %.0f m with this much detail is too large for a navigation mesh at a radius of %v m; "+
		"check that it is in metres, or split it", hi.X-lo.X, hi.Z-lo.Z, agent.Radius)
}

// grid is an agent's limits in terms of cells.
type grid struct {
	cell     float64
	margin   int     // cells between the mesh and an obstacle's cell
	border   int32   // cells around a tile that bear on it
	height   float32 // the headroom that a floor needs
	step     float32 // the most that a floor may be above the next
	rise     float32 // of the steepest slope, in one cell
	cosSlope float64
}

func newGrid(a Agent) grid {
	sin, cos := geom.SinCos(a.MaxSlope)
	slope := sin / cos
	// The middle of a cell at the mesh's edge is margin+½ cells from an obstacle, which must be the radius and a
	// little more. A slope must not look like a step, so an agent that is wide for its steps gets finer cells.
	clearance := geom.Mul(a.Radius, 1.025)
	margin := geom.Clamp(math.Ceil(geom.Mul(clearance, slope)/a.StepHeight-0.5), 2, 6)
	cell := clearance / (margin + 0.5)
	rise := geom.Mul(cell, slope)
	return grid{
		cell: cell, margin: int(margin), border: 2*int32(margin) + 1,
		height: float32(a.Height), rise: float32(rise),
		step: float32(min(max(a.StepHeight, rise)+0.001, geom.Mul(a.Height, 0.46))),
		// A ramp that was drawn at just the greatest slope is within it.
		cosSlope: cos - 1e-4,
	}
}

// What sort of faces are at a height.
const (
	facesUp = 1 << iota
	facesDown
	// slippery is a slope that is too steep, and too high to be a bevel. Unlike a wall's, even its foot is no step.
	slippery
)

// triangle is one of the level's, seen from above.
type triangle struct {
	box      // the cells that it may touch
	corners  [3]point
	heights  [3]float64
	facing   uint8
	walkable bool
}

func (g grid) project(l *level.Level) (triangles []triangle, bounds box, err error) {
	for _, v := range l.Vertices {
		if !(max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) <= 1e6) {
			return nil, bounds, fmt.Errorf("the level has a vertex at %v, and a mesh reaches 1,000 km from the origin", v)
		}
	}
	triangles = make([]triangle, 0, len(l.Triangles))
	for _, indices := range l.Triangles {
		var t triangle
		var v [3]geom.Vec3
		for i, index := range indices {
			if index < 0 || int(index) >= len(l.Vertices) {
				return nil, bounds, errors.New("a triangle of the level has a vertex that does not exist")
			}
			v[i] = l.Vertices[index]
			t.corners[i], t.heights[i] = point{v[i].X / g.cell, v[i].Z / g.cell}, v[i].Y
		}
		normal := v[1].Sub(v[0]).Cross(v[2].Sub(v[0])).Normalize()
		switch {
		case normal == geom.Vec3{}:
			continue
		case normal.Y > 0.01:
			t.facing = facesUp
		case normal.Y < -0.01:
			t.facing = facesDown
		}
		t.walkable = math.Abs(normal.Y) >= g.cosSlope // collision has two sides, so a face that is wound backwards is a floor too
		rise := max(v[0].Y, v[1].Y, v[2].Y) - min(v[0].Y, v[1].Y, v[2].Y)
		if !t.walkable && math.Abs(normal.Y) > 0.25 && rise > geom.Mul(float64(g.step), 0.75) {
			t.facing |= slippery
		}
		for axis := range 2 {
			t.lo[axis] = int32(math.Floor(min(t.corners[0][axis], t.corners[1][axis], t.corners[2][axis])))
			t.hi[axis] = int32(math.Floor(max(t.corners[0][axis], t.corners[1][axis], t.corners[2][axis]))) + 1
		}
		if len(triangles) == 0 {
			bounds = t.box
		}
		bounds = bounds.union(t.box)
		triangles = append(triangles, t)
	}
	return triangles, bounds, nil
}

func (b box) union(c box) box {
	return box{[2]int32{min(b.lo[0], c.lo[0]), min(b.lo[1], c.lo[1])}, [2]int32{max(b.hi[0], c.hi[0]), max(b.hi[1], c.hi[1])}}
}

func (b box) grown(cells int32) box {
	return box{[2]int32{b.lo[0] - cells, b.lo[1] - cells}, [2]int32{b.hi[0] + cells, b.hi[1] + cells}}
}
