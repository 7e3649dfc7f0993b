// Package bvh is a bounding volume hierarchy over triangles that never move.
package bvh

import (
	"math"

	"github.com/tickhall/tickhall/physics/internal/collide"
)

// Tree is read-only once it is built. The zero Tree is empty.
type Tree struct {
	nodes     []node // the root, and then pairs of siblings
	triangles []collide.Triangle
}

// node is half a cache line.
type node struct {
	box
	first int32 // child, or triangle of a leaf
	count int32 // of triangles, and 0 unless it is a leaf
}

type box struct{ lo, hi [3]float32 }

const (
	leafSize = 2
	bins     = 12
	// Below freeDepth, nodes are halved by count. So no input makes a tree deeper than maxDepth.
	freeDepth = 32
	maxDepth  = 64
)

type item struct {
	box
	triangle int32
}

// New builds a tree by the surface area heuristic.
func New(triangles []collide.Triangle) Tree {
	if len(triangles) == 0 {
		return Tree{}
	}
	items := make([]item, len(triangles))
	for i := range triangles {
		items[i] = item{outward(triangles[i].Bounds()), int32(i)}
	}
	t := Tree{nodes: make([]node, 1, 2*len(items)), triangles: make([]collide.Triangle, len(items))}
	t.build(0, items, 0, 0)
	for i, it := range items {
		t.triangles[i] = triangles[it.triangle]
	}
	return t
}

// outward returns a box that holds b whatever the rounding.
func outward(b collide.Bounds) box {
	down := func(x float64) float32 { return float32(x - float64(math.Abs(x)*2e-7) - 1e-5) }
	return box{
		[3]float32{down(b.Lo.X), down(b.Lo.Y), down(b.Lo.Z)},
		[3]float32{-down(-b.Hi.X), -down(-b.Hi.Y), -down(-b.Hi.Z)},
	}
}

func (t *Tree) build(at int, items []item, first, depth int) {
	all := empty
	for i := range items {
		all.add(&items[i].box)
	}
	if len(items) <= leafSize {
		t.nodes[at] = node{all, int32(first), int32(len(items))}
		return
	}
	middle := 0
	if depth < freeDepth {
		middle = partition(items)
	}
	if middle == 0 {
		middle = len(items) / 2
	}
	children := len(t.nodes)
	t.nodes = append(t.nodes, node{}, node{})
	t.nodes[at] = node{box: all, first: int32(children)}
	t.build(children, items[:middle], first, depth+1)
	t.build(children+1, items[middle:], first+middle, depth+1)
}

// partition reorders the items about their best split, and returns its index, or 0 if they all have one center.
func partition(items []item) int {
	var best binning
	bestBin, bestCost := 0, math.Inf(1)
	for axis := range 3 {
		b, ok := newBinning(items, axis)
		if !ok {
			continue
		}
		if bin, cost := b.cheapest(items); cost < bestCost {
			best, bestBin, bestCost = b, bin, cost
		}
	}
	middle := 0
	for i := range items {
		if bestBin > 0 && best.of(&items[i]) < bestBin {
			items[i], items[middle] = items[middle], items[i]
			middle++
		}
	}
	return middle
}

// binning sorts items into slices along one axis.
type binning struct {
	axis        int
	least, size float64
}

func newBinning(items []item, axis int) (binning, bool) {
	least, most := math.Inf(1), math.Inf(-1)
	for i := range items {
		center := items[i].center(axis)
		least, most = min(least, center), max(most, center)
	}
	return binning{axis, least, (most - least) / bins}, most > least && !math.IsInf(most-least, 0)
}

func (b *binning) of(it *item) int { return min(int((it.center(b.axis)-b.least)/b.size), bins-1) }

// cheapest returns the first bin of the second part.
func (b *binning) cheapest(items []item) (bin int, cost float64) {
	var counts [bins]int
	var boxes [bins]box
	for i := range boxes {
		boxes[i] = empty
	}
	for i := range items {
		at := b.of(&items[i])
		counts[at]++
		boxes[at].add(&items[i].box)
	}
	var costFrom [bins]float64
	part, count := empty, 0
	for i := bins - 1; i > 0; i-- {
		part.add(&boxes[i])
		count += counts[i]
		costFrom[i] = float64(part.area() * float64(count))
	}
	part, count, cost = empty, 0, math.Inf(1)
	for i := 1; i < bins; i++ {
		part.add(&boxes[i-1])
		count += counts[i-1]
		if total := float64(part.area()*float64(count)) + costFrom[i]; total < cost {
			bin, cost = i, total
		}
	}
	return bin, cost
}

const huge = math.MaxFloat32

var empty = box{[3]float32{huge, huge, huge}, [3]float32{-huge, -huge, -huge}}

func (b *box) add(o *box) {
	for i := range 3 {
		if o.lo[i] < b.lo[i] {
			b.lo[i] = o.lo[i]
		}
		if o.hi[i] > b.hi[i] {
			b.hi[i] = o.hi[i]
		}
	}
}

// center is doubled, which changes no order.
func (b *box) center(axis int) float64 { return float64(b.lo[axis]) + float64(b.hi[axis]) }

// area is halved, which changes no order.
func (b *box) area() float64 {
	x, y, z := float64(b.hi[0]-b.lo[0]), float64(b.hi[1]-b.lo[1]), float64(b.hi[2]-b.lo[2])
	return float64(x*y) + float64(y*z) + float64(z*x)
}
