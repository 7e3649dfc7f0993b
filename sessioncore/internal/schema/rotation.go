package schema

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// A rotation's cells are its "smallest three": which of W, X, Y and Z is largest, and then the other three
// in that order, with the signs that make the largest positive.

// others lists the components that are kept when each is omitted.
var others = [4][3]uint8{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}}

func (f *field) flattenRotation(q geom.Quat, cells Row) {
	norm := geom.Mul(q.W, q.W) + geom.Mul(q.X, q.X) + geom.Mul(q.Y, q.Y) + geom.Mul(q.Z, q.Z)
	if !(math.Abs(norm-1)*f.perUnit < 0.1) { // far enough from length 1 to matter
		q = q.Normalize()
		if !(norm > 1e-200 && norm < 1e200) {
			q = geom.Quat{W: 1}
		}
	}
	parts := [4]float64{q.W, q.X, q.Y, q.Z}
	largest, first, second := 0, uint64(0), uint64(0)
	for i := range parts {
		// The bits of floats without a sign order as the floats do, and compare without a branch.
		size := math.Float64bits(parts[i]) &^ (1 << 63)
		if size > first {
			largest = i
		}
		first, second = max(first, size), max(second, min(first, size))
	}
	// Near a tie, rounding can leave the omitted component smaller than a kept one. Rounding such a rotation
	// again must not move it, so a rotation that some row gives exactly takes the first such row.
	if geom.Mul(math.Float64frombits(first)-math.Float64frombits(second), f.perUnit) > 6 {
		f.omit(largest, &parts, cells)
	} else if !f.exactly(q, cells) {
		f.omit(largest, &parts, cells)
		f.exactly(f.rotation(cells), cells)
	}
}

func (f *field) omit(largest int, parts *[4]float64, cells Row) {
	sign := math.Copysign(1, parts[largest])
	cells[0] = int32(largest)
	for i, kept := range &others[largest] {
		cells[1+i] = f.steps(sign * parts[kept&3])
	}
}

// exactly sets cells to the first row that gives q to the bit, if there is one.
func (f *field) exactly(q geom.Quat, cells Row) bool {
	parts := [4]float64{q.W, q.X, q.Y, q.Z}
	for largest, part := range parts {
		if part < 0.4 {
			continue
		}
		var row [4]int32
		f.omit(largest, &parts, row[:])
		if f.rotation(row[:]) == q {
			copy(cells, row[:])
			return true
		}
	}
	return false
}

func (f *field) rotation(cells Row) geom.Quat {
	step := 1 / f.perUnit
	a, b, c := geom.Mul(float64(cells[1]), step), geom.Mul(float64(cells[2]), step), geom.Mul(float64(cells[3]), step)
	largest := math.Sqrt(max(0, 1-geom.Mul(a, a)-geom.Mul(b, b)-geom.Mul(c, c)))
	switch cells[0] {
	case 0:
		return geom.Quat{W: largest, X: a, Y: b, Z: c}
	case 1:
		return geom.Quat{W: a, X: largest, Y: b, Z: c}
	case 2:
		return geom.Quat{W: a, X: b, Y: largest, Z: c}
	}
	return geom.Quat{W: a, X: b, Y: c, Z: largest}
}

// Reorient rewrites a rotation's four cells so that they omit the given component, and returns to within a
// step the same rotation. limit is the Max of its Smooth cells, which the result may pass.
func Reorient(cells Row, omitted, limit int32) {
	var parts [4]int64
	rest := 2 * int64(limit) * int64(limit)
	for i, kept := range others[cells[0]] {
		parts[kept] = int64(cells[1+i])
		rest -= parts[kept] * parts[kept]
	}
	parts[cells[0]] = int64(math.Round(math.Sqrt(float64(max(rest, 0)))))
	cells[0] = omitted
	for i, kept := range others[omitted] {
		cells[1+i] = int32(parts[kept])
		if parts[omitted] < 0 {
			cells[1+i] *= -1
		}
	}
}
