package nav

import (
	"math"
	"math/rand/v2"
	"sort"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

const (
	leafSize  = 8 // polygons
	anyIsland = -1
)

// index makes boxes a binary heap, in which each is around its two children, and each leaf around a run of polygons.
// Those are in the quadtree's order, so a run lies together.
func (m *Mesh) index() {
	leaves := 1
	for leaves*leafSize < len(m.polygons) {
		leaves *= 2
	}
	m.boxes = make([]box, 2*leaves)
	for i := range m.boxes {
		m.boxes[i] = box{[2]int32{math.MaxInt32, math.MaxInt32}, [2]int32{math.MinInt32, math.MinInt32}}
	}
	for i, p := range m.polygons {
		m.boxes[leaves+i/leafSize] = m.boxes[leaves+i/leafSize].union(p.box)
	}
	for i := leaves - 1; i > 0; i-- {
		m.boxes[i] = m.boxes[2*i].union(m.boxes[2*i+1])
	}
}

// locator looks for the place that a position stands for.
type locator struct {
	*Mesh
	at     point
	y      float64
	island int32
	limit  float64 // how far aside a better place can be: in cells, as is cost
	cost   float64
	best   place
}

// locate finds the place for a position, on one island or on any.
func (m *Mesh) locate(position geom.Vec3, island int32) (place, bool) {
	l := locator{Mesh: m, at: point{position.X / m.cell, position.Z / m.cell}, y: position.Y, island: island, cost: math.Inf(1)}
	l.visit(1) // Most positions are on a polygon, which a limit of 0 finds at once.
	if l.cost > 0 {
		l.limit = min(max(reach, geom.Mul(m.agent.Radius, 4))/m.cell, l.cost)
		l.visit(1)
	}
	return l.best, !math.IsInf(l.cost, 1)
}

func (l *locator) near(b box) bool {
	return l.at[0] >= float64(b.lo[0])-l.limit && l.at[0] <= float64(b.hi[0])+l.limit &&
		l.at[1] >= float64(b.lo[1])-l.limit && l.at[1] <= float64(b.hi[1])+l.limit
}

func (l *locator) visit(node int) {
	if !l.near(l.boxes[node]) {
		return
	}
	leaves := len(l.boxes) / 2
	if node < leaves {
		l.visit(2 * node)
		l.visit(2*node + 1)
		return
	}
	first := (node - leaves) * leafSize
	for i := first; i < min(first+leafSize, len(l.polygons)); i++ {
		p := &l.polygons[i]
		if !l.near(p.box) || l.island != anyIsland && p.island != l.island {
			continue
		}
		on := p.clamp(l.at, 0)
		aside := on.dist(l.at)
		// The position may be a character's feet or its middle, and one in the air is more often over its floor than under it.
		above := l.y - p.height(on)
		off := max(0, geom.Mul(above-geom.Mul(l.agent.Height, 0.6), 0.75), geom.Mul(-above-geom.Mul(l.agent.Height, 0.3), 2))
		if cost := aside + off/l.cell; aside <= l.limit && cost < l.cost {
			l.cost, l.limit, l.best = cost, min(l.limit, cost), place{on, int32(i)}
		}
	}
}

// Nearest returns the point of the mesh that a position stands for: the nearest, with a liking for floors below it.
// It fails if the mesh is more than 4 m to the side. A point of the mesh is on the ground, or at most a quarter of the
// agent's height above it.
func (m *Mesh) Nearest(position geom.Vec3) (geom.Vec3, bool) {
	p, ok := m.locate(position, anyIsland)
	if !ok {
		return geom.Vec3{}, false
	}
	return m.position(p), true
}

// Connected reports whether there is a way between the points that are nearest to two positions. It does not search.
func (m *Mesh) Connected(a, b geom.Vec3) bool {
	from, ok := m.locate(a, anyIsland)
	if !ok {
		return false
	}
	to, ok := m.locate(b, anyIsland)
	return ok && m.polygons[from.polygon].island == m.polygons[to.polygon].island
}

// RandomPoint returns a point that can be reached from a position, with the same chance for each square metre.
// It fails as [Mesh.Nearest] does.
func (m *Mesh) RandomPoint(random *rand.Rand, from geom.Vec3) (geom.Vec3, bool) {
	start, ok := m.locate(from, anyIsland)
	if !ok {
		return geom.Vec3{}, false
	}
	is := &m.islands[m.polygons[start.polygon].island]
	chosen := is.members[sort.SearchFloat64s(is.areas, geom.Mul(random.Float64(), is.areas[len(is.areas)-1]))]
	p := &m.polygons[chosen]
	var at point
	for axis := range at {
		at[axis] = geom.Lerp(float64(p.lo[axis])+0.5, float64(p.hi[axis])-0.5, random.Float64())
	}
	return m.position(place{at, chosen}), true
}
