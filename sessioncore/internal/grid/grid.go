// Package grid finds the things near a point.
package grid

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Node is a thing's place in a [Grid]. It lives inside the thing, so that moving allocates nothing.
type Node[T any] struct {
	At    geom.Vec3
	Value T

	next *Node[T]
	link **Node[T] // the pointer that points here; nil outside a grid
	cell int
}

// Grid sorts nodes into square cells on the ground plane. It wraps around at its edges, so a world has no
// bounds, and it grows with the number of nodes.
type Grid[T any] struct {
	perUnit float64
	side    int // a power of two
	cells   []*Node[T]
	count   int
}

// New returns a grid whose cells have the given width.
func New[T any](width float64) *Grid[T] {
	return &Grid[T]{perUnit: 1 / width, side: 2, cells: make([]*Node[T], 4)}
}

// Place adds n, or moves it after a change to n.At.
func (g *Grid[T]) Place(n *Node[T]) {
	if n.link != nil && n.cell == g.cellOf(n) {
		return
	}
	g.Remove(n)
	if g.count++; g.count > 2*len(g.cells) {
		g.grow()
	}
	g.insert(n)
}

// Remove takes n out, if it is in.
func (g *Grid[T]) Remove(n *Node[T]) {
	if n.link == nil {
		return
	}
	if *n.link = n.next; n.next != nil {
		n.next.link = n.link
	}
	n.link, n.next = nil, nil
	g.count--
}

// Within appends to found the values of the nodes within radius of center, in no particular order.
func (g *Grid[T]) Within(found []T, center geom.Vec3, radius float64) []T {
	left, top := g.line(center.X-radius), g.line(center.Z-radius)
	columns, rows := min(g.line(center.X+radius)-left+1, g.side), min(g.line(center.Z+radius)-top+1, g.side)
	for column := range columns {
		for row := range rows {
			for n := g.cells[g.index(left+column, top+row)]; n != nil; n = n.next {
				if apart := n.At.Sub(center); apart.Dot(apart) <= geom.Mul(radius, radius) {
					found = append(found, n.Value)
				}
			}
		}
	}
	return found
}

func (g *Grid[T]) line(coordinate float64) int {
	return int(math.Floor(geom.Clamp(coordinate*g.perUnit, -1<<29, 1<<29)))
}

func (g *Grid[T]) index(column, row int) int { return column&(g.side-1)*g.side + row&(g.side-1) }

func (g *Grid[T]) cellOf(n *Node[T]) int { return g.index(g.line(n.At.X), g.line(n.At.Z)) }

func (g *Grid[T]) insert(n *Node[T]) {
	n.cell = g.cellOf(n)
	n.link = &g.cells[n.cell]
	if n.next = *n.link; n.next != nil {
		n.next.link = &n.next
	}
	*n.link = n
}

func (g *Grid[T]) grow() {
	old := g.cells
	g.side *= 2
	g.cells = make([]*Node[T], g.side*g.side)
	for _, n := range old {
		for n != nil {
			next := n.next
			g.insert(n)
			n = next
		}
	}
}
