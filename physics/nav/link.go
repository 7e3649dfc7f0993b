package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// edge is one side of a polygon, as a link to that polygon.
type edge = link

// link joins the polygons whose sides meet at about one height. That is enough: each floor of the mesh can be left
// on all sides, so any floor beside it is either the one that it leads to, or a whole agent's height away.
func (m *Mesh) link() {
	edges := make([]edge, 0, 4*len(m.polygons))
	for i, p := range m.polygons {
		for axis := range int32(2) {
			from, up := p.lo[1-axis], p.hi[1-axis]
			edges = append(edges, edge{int32(i), 2 * axis, p.lo[axis], from, up}, edge{int32(i), 2*axis + 1, p.hi[axis], from, up})
		}
	}
	slices.SortFunc(edges, func(a, b edge) int {
		return cmp.Or(cmp.Compare(a.side/2, b.side/2), cmp.Compare(a.line, b.line), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	links := make([][]link, len(m.polygons))
	var open []edge // those of this line that reach as far as the edge in hand
	for _, e := range edges {
		open = slices.DeleteFunc(open, func(o edge) bool { return o.side/2 != e.side/2 || o.line != e.line || o.up <= e.from })
		for _, o := range open {
			shared := link{to: o.to, side: e.side, line: e.line, from: e.from, up: min(e.up, o.up)}
			middle := shared.at(geom.Mul(float64(shared.from+shared.up), 0.5), 0)
			gap := math.Abs(m.polygons[e.to].height(middle) - m.polygons[o.to].height(middle))
			if o.side != e.side && gap < geom.Mul(m.agent.Height, 0.73) {
				links[e.to] = append(links[e.to], shared)
				shared.to, shared.side = e.to, o.side
				links[o.to] = append(links[o.to], shared)
			}
		}
		open = append(open, e)
	}
	m.links = m.links[:0]
	for i, own := range links {
		p := &m.polygons[i]
		p.first = int32(len(m.links))
		m.links = append(m.links, own...)
		p.last = int32(len(m.links))
	}
}

// at returns a point along a link, moved some cells into the polygon that the link leads to.
func (l *link) at(along, beyond float64) point {
	if l.side%2 == 0 {
		beyond = -beyond
	}
	if l.side/2 == axisX {
		return point{float64(l.line) + beyond, along}
	}
	return point{along, float64(l.line) + beyond}
}

// simplify drops the scraps along slanted walls that no way needs, which are most of the polygons there, and
// islands too small to walk on.
func (m *Mesh) simplify() {
	const scrap, islet = 4, 9 // in cells
	dropped := make([]bool, len(m.polygons))
	for i := len(m.polygons) - 1; i >= 0; i-- { // the smallest of each tile come last
		if m.polygons[i].area() > islet {
			continue
		}
		var neighbours []int32
		for _, l := range m.linksOf(int32(i)) {
			if !dropped[l.to] {
				neighbours = append(neighbours, l.to)
			}
		}
		switch {
		case len(neighbours) == 0:
			dropped[i] = true
		case m.polygons[i].area() > scrap:
		case len(neighbours) == 1:
			dropped[i] = true
		case len(neighbours) == 2:
			dropped[i] = slices.ContainsFunc(m.linksOf(neighbours[0]), func(l link) bool { return l.to == neighbours[1] })
		}
	}
	var kept []polygon
	for i, p := range m.polygons {
		if !dropped[i] {
			kept = append(kept, p)
		}
	}
	m.polygons = kept
	m.link()
}

func (m *Mesh) findIslands() {
	found := make([]bool, len(m.polygons))
	for first := range m.polygons {
		if found[first] {
			continue
		}
		found[first] = true
		is := island{members: []int32{int32(first)}}
		area := 0.0
		for i := 0; i < len(is.members); i++ {
			p := &m.polygons[is.members[i]]
			p.island, p.member = int32(len(m.islands)), int32(i)
			area += p.area()
			is.areas = append(is.areas, area)
			for _, l := range m.linksOf(is.members[i]) {
				if !found[l.to] {
					found[l.to] = true
					is.members = append(is.members, l.to)
				}
			}
		}
		m.islands = append(m.islands, is)
	}
}
