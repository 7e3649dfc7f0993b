package nav

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// search is the memory of one query. Nothing in it bears on the next.
type search struct {
	*Mesh
	nodes    []node
	stamp    uint64
	queue    queue
	visited  []int32 // polygons, in the order of their cost
	corridor []int32 // links, from the start on
	gates    []gate
	corners  []place
}

// node is the best way into a polygon so far.
type node struct {
	stamp    uint64 // of the search that reached it
	entry    point
	length   float64 // of the way to entry
	estimate float64 // of the whole way through entry
	from     int32   // the polygon before
	by       int32   // the link from that
	closed   bool
}

func newSearch(m *Mesh) *search { return &search{Mesh: m, nodes: make([]node, len(m.polygons))} }

// nowhere is the goal of a search that spreads evenly.
var nowhere = place{polygon: -1}

// run is A*. It reports whether it came to the goal within a number of polygons.
func (s *search) run(start, goal place, limit int) bool {
	s.stamp++
	s.nodes[start.polygon] = node{stamp: s.stamp, entry: start.point, from: -1}
	s.queue, s.visited = append(s.queue[:0], queued{0, start.polygon}), s.visited[:0]
	for len(s.queue) > 0 && len(s.visited) < limit {
		current := s.queue.pop()
		n := &s.nodes[current]
		if n.closed {
			continue
		}
		if current == goal.polygon {
			return true
		}
		n.closed = true
		s.visited = append(s.visited, current)
		p := &s.polygons[current]
		for i := p.first; i < p.last; i++ {
			l := &s.links[i]
			next := &s.nodes[l.to]
			reached := next.stamp == s.stamp
			if reached && next.closed {
				continue
			}
			entry, left := l.crossing(n.entry, goal)
			length := n.length + n.entry.dist(entry)
			if estimate := length + left; !reached || estimate < next.estimate {
				*next = node{stamp: s.stamp, entry: entry, length: length, estimate: estimate, from: current, by: i}
				s.queue.push(queued{estimate, l.to})
			}
		}
	}
	return false
}

// crossing returns where the shortest way from a point through the link to the goal crosses it, and what is then left.
func (l *link) crossing(from point, goal place) (entry point, left float64) {
	axis := l.side / 2
	along := from[1-axis]
	if goal.polygon != nowhere.polygon {
		near, far := math.Abs(from[axis]-float64(l.line)), math.Abs(goal.point[axis]-float64(l.line))
		if near > 0 {
			along += geom.Mul(goal.point[1-axis]-along, near/(near+far))
		}
	}
	entry = l.at(geom.Clamp(along, float64(l.from)+0.5, float64(l.up)-0.5), 0)
	if goal.polygon == nowhere.polygon {
		return entry, 0
	}
	return entry, entry.dist(goal.point)
}

// trace makes the corridor that the search found to a polygon.
func (s *search) trace(to int32) {
	s.corridor = s.corridor[:0]
	for n := &s.nodes[to]; n.from >= 0; n = &s.nodes[n.from] {
		s.corridor = append(s.corridor, n.by)
	}
	slices.Reverse(s.corridor)
}

// queue is a binary heap of polygons by their estimates. container/heap would allocate for each.
type queue []queued

type queued struct {
	estimate float64
	polygon  int32
}

func (q *queue) push(item queued) {
	*q = append(*q, item)
	heap, i := *q, len(*q)-1
	for i > 0 && heap[(i-1)/2].estimate >= item.estimate { // of equals the latest wins, which is the nearest to the goal
		heap[i], i = heap[(i-1)/2], (i-1)/2
	}
	heap[i] = item
}

func (q *queue) pop() int32 {
	heap := *q
	top, last := heap[0], heap[len(heap)-1]
	*q = heap[:len(heap)-1]
	i := 0
	for child := 1; child < len(*q); child = 2*i + 1 {
		if child+1 < len(*q) && heap[child+1].estimate < heap[child].estimate {
			child++
		}
		if heap[child].estimate >= last.estimate {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i] = last
	return top.polygon
}
