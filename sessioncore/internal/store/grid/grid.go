// Package grid finds the things near a point.
package grid

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Node is a thing's place in a [Grid]. The zero Node is outside any.
type Node struct {
	cell, index int32 // cell counts from 1
}

// item holds a copy of all that a query needs, so that a query reads no memory but its cells'.
type item[T any] struct {
	at    geom.Vec3
	value T
	node  *Node
}

// Grid sorts things into square cells on the ground plane. It wraps around at its edges, so a world has no
// bounds, and it grows with the number of things.
type Grid[T any] struct {
	perUnit float64
	side    int // a power of two
	cells   [][]item[T]
	count   int
}

// New returns a grid whose cells have the given width.
func New[T any](width float64) *Grid[T] {
	return &Grid[T]{perUnit: 1 / width, side: 2, cells: make([][]item[T], 4)}
}

// Place adds a thing, or moves it.
func (g *Grid[T]) Place(n *Node, at geom.Vec3, value T) {
	if cell := g.cellOf(at); cell+1 == int(n.cell) {
		g.cells[cell][n.index].at = at
		return
	}
	g.Remove(n)
	g.count++
	if g.count > 8*len(g.cells) {
		g.grow()
	}
	g.insert(item[T]{at, value, n})
}

// Remove takes a thing out, if it is in.
func (g *Grid[T]) Remove(n *Node) {
	if n.cell == 0 {
		return
	}
	cell := g.cells[n.cell-1]
	last := cell[len(cell)-1]
	cell[n.index], last.node.index = last, n.index
	g.cells[n.cell-1], n.cell = cell[:len(cell)-1], 0
	g.count--
}

// Within calls visit with each thing within radius of center, and the square of its distance, in no particular order.
func (g *Grid[T]) Within(center geom.Vec3, radius float64, visit func(value T, squared float64)) {
	left, top := g.line(center.X-radius), g.line(center.Z-radius)
	columns, rows := min(g.line(center.X+radius)-left+1, g.side), min(g.line(center.Z+radius)-top+1, g.side)
	for column := range columns {
		for row := range rows {
			cell := g.cells[g.index(left+column, top+row)]
			for i := range cell {
				apart := cell[i].at.Sub(center)
				if squared := apart.Dot(apart); squared <= geom.Mul(radius, radius) {
					visit(cell[i].value, squared)
				}
			}
		}
	}
}

func (g *Grid[T]) line(coordinate float64) int {
	return int(math.Floor(geom.Clamp(coordinate*g.perUnit, -1<<29, 1<<29)))
}

func (g *Grid[T]) index(column, row int) int { return column&(g.side-1)*g.side + row&(g.side-1) }

func (g *Grid[T]) cellOf(at geom.Vec3) int { return g.index(g.line(at.X), g.line(at.Z)) }

func (g *Grid[T]) insert(added item[T]) {
	cell := g.cellOf(added.at)
	*added.node = Node{int32(cell + 1), int32(len(g.cells[cell]))}
	g.cells[cell] = append(g.cells[cell], added)
}

func (g *Grid[T]) grow() {
	old := g.cells
	g.side *= 2
	g.cells = make([][]item[T], g.side*g.side)
	for _, cell := range old {
		for _, moved := range cell {
			g.insert(moved)
		}
	}
}
