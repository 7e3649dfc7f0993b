package nav

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Status says how far a path goes.
type Status uint8

const (
	// NoPath means that the start is off the mesh, or that nothing near the goal can be reached from it.
	NoPath Status = iota
	// Partial means that the goal is too far for one search. The path leads nearer: follow it, and ask again.
	Partial
	// Complete means that the path ends at the goal, or at the nearest point within 4 m of it that can be reached.
	Complete
)

// Path appends the corners of a way between two positions: not its start, but its end. It looks at no more than 4,096
// polygons, and allocates only to grow corners. The way is short, though not always the shortest.
func (m *Mesh) Path(corners []geom.Vec3, from, to geom.Vec3) ([]geom.Vec3, Status) {
	s := m.searches.Get().(*search)
	defer m.searches.Put(s)
	status := s.path(from, to)
	for _, corner := range s.corners {
		corners = append(corners, m.position(corner))
	}
	return corners, status
}

// path leaves its result in s.corners.
func (s *search) path(from, to geom.Vec3) Status {
	s.corners = s.corners[:0]
	start, ok := s.locate(from, anyIsland)
	if !ok {
		return NoPath
	}
	start.point = s.polygons[start.polygon].clamp(start.point, 0.5)
	goal, ok := s.locate(to, s.polygons[start.polygon].island)
	if !ok {
		return NoPath
	}
	status := Complete
	if s.run(start, goal, maxVisited) {
		s.trace(goal.polygon)
	} else {
		status, goal = Partial, s.headForHub(start.polygon, goal.polygon)
	}
	s.placeGates(start, goal)
	s.pull(start)
	s.cutCorners(start)
	return status
}

// gate is a stretch within a polygon that the path must cross.
type gate struct {
	left, right point
	polygon     int32
}

// placeGates puts one on each side of each link, through the middles of the cells. Those have the agent's clearance.
func (s *search) placeGates(start, goal place) {
	const inset = 0.49 // so that the two gates in a polygon one cell wide are apart
	s.gates = s.gates[:0]
	current := start.polygon
	for _, i := range s.corridor {
		l := &s.links[i]
		left, right := float64(l.from)+inset, float64(l.up)-inset
		if l.side == highX || l.side == lowZ {
			left, right = right, left
		}
		s.gates = append(s.gates,
			gate{l.at(left, -inset), l.at(right, -inset), current},
			gate{l.at(left, inset), l.at(right, inset), l.to})
		current = l.to
	}
	s.gates = append(s.gates, gate{goal.point, goal.point, goal.polygon})
}

// pull draws the path tight through the gates, by the funnel algorithm. Left is where turn is positive.
func (s *search) pull(start place) {
	apex := start.point
	left, right := 0, 0 // the gates whose ends bound the view from apex
	for i := 1; i < len(s.gates); i++ {
		g, l, r := &s.gates[i], &s.gates[left], &s.gates[right]
		var bend int
		switch {
		case turn(apex, l.left, g.right) > 0 && turn(apex, r.right, g.right) >= 0:
			bend, apex = left, l.left
		case turn(apex, r.right, g.left) < 0 && turn(apex, l.left, g.left) <= 0:
			bend, apex = right, r.right
		default:
			if turn(apex, l.left, g.left) <= 0 {
				left = i
			}
			if turn(apex, r.right, g.right) >= 0 {
				right = i
			}
			continue
		}
		s.corners = append(s.corners, place{apex, s.gates[bend].polygon})
		left, right, i = bend+1, bend+1, bend+1
	}
	end := s.gates[len(s.gates)-1]
	s.corners = append(s.corners, place{end.left, end.polygon})
}

// cutCorners drops the corners that are only there because the corridor went round a polygon that is as good.
func (s *search) cutCorners(start place) {
	steps := maxVisited
	kept := s.corners[:0]
	for i, corner := range s.corners {
		if i+1 == len(s.corners) || !s.sees(start, s.corners[i+1], &steps) {
			kept, start = append(kept, corner), corner
		}
	}
	s.corners = kept
}

// sees reports whether the straight line between two places stays on the mesh. It gives up when steps run out.
func (m *Mesh) sees(from, to place, steps *int) bool {
	for current := from.polygon; current != to.polygon; *steps-- {
		p := &m.polygons[current]
		exit, side := math.Inf(1), int32(0)
		for axis := range int32(2) {
			run := to.point[axis] - from.point[axis]
			line, towards := p.lo[axis], 2*axis
			if run > 0 {
				line, towards = p.hi[axis], 2*axis+1
			}
			if t := (float64(line) - from.point[axis]) / run; run != 0 && t < exit {
				exit, side = t, towards
			}
		}
		if exit > 1 || *steps <= 0 {
			return false
		}
		along := geom.Lerp(from.point[1-side/2], to.point[1-side/2], exit)
		links := m.linksOf(current)
		i := slices.IndexFunc(links, func(l link) bool { return l.side == side && float64(l.from) <= along && along <= float64(l.up) })
		if i < 0 {
			return false
		}
		current = links[i].to
	}
	return true
}
