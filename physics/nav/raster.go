package nav

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// touching is how near, in metres, two faces must be to count as at one height.
const touching = 0.01

var noHeight = float32(math.Inf(-1))

// span is a solid stretch of a column.
type span struct {
	lo, hi      float32
	walkable    float32 // the top of its highest face that is not too steep
	next        int32   // the span above, or 0
	top, bottom uint8   // what sort of faces are at its ends
}

// raster finds the spans of each column in a box. What it finds in a column does not depend on the box, so tiles
// agree where they meet.
type raster struct {
	box
	width    int32
	columns  []int32 // the lowest span of each, or 0
	spans    []span
	los, his []float32 // of one triangle in one row
	samples  int64
}

func (r *raster) reset(b box) {
	r.box, r.width = b, b.size(axisX)
	r.columns = append(r.columns[:0], make([]int32, r.width*b.size(axisZ))...)
	r.spans = append(r.spans[:0], span{})
	r.los = append(r.los[:0], make([]float32, r.width)...)
	r.his = append(r.his[:0], make([]float32, r.width)...)
}

// vertex is a corner of the part of a triangle that is in one row.
type vertex struct{ x, y float64 }

func (r *raster) add(t *triangle) {
	for z := max(t.lo[1], r.lo[1]); z < min(t.hi[1], r.hi[1]); z++ {
		var room [6]vertex
		if outline := t.inRow(room[:0], float64(z)); len(outline) > 0 {
			r.addRow(t, outline, z)
		}
	}
}

// inRow cuts the triangle to the strip from z to z+1.
func (t *triangle) inRow(outline []vertex, z float64) []vertex {
	for i, j := 2, 0; j < 3; i, j = j, j+1 {
		a, b := t.corners[i], t.corners[j]
		if a[1] < z && b[1] < z || a[1] > z+1 && b[1] > z+1 {
			continue
		}
		cut := func(line float64) vertex {
			f := (line - a[1]) / (b[1] - a[1])
			return vertex{a[0] + geom.Mul(b[0]-a[0], f), t.heights[i] + geom.Mul(t.heights[j]-t.heights[i], f)}
		}
		switch { // If a is in the strip, the edge before gives it.
		case a[1] < z:
			outline = append(outline, cut(z))
		case a[1] > z+1:
			outline = append(outline, cut(z+1))
		}
		switch {
		case b[1] < z:
			outline = append(outline, cut(z))
		case b[1] > z+1:
			outline = append(outline, cut(z+1))
		default:
			outline = append(outline, vertex{b[0], t.heights[j]})
		}
	}
	return outline
}

// addRow adds a span to each column under an outline. A plane's lowest and highest points in a column are on the
// outline, at a corner or where it crosses into the next column.
func (r *raster) addRow(t *triangle, outline []vertex, z int32) {
	left, right := int32(math.MaxInt32), int32(math.MinInt32)
	var cells [6]int32
	for i, v := range outline {
		cells[i] = int32(math.Floor(v.x)) - r.lo[0]
		left, right = min(left, cells[i]), max(right, cells[i])
	}
	left, right = max(left, 0), min(right, r.width-1)
	los, his := r.los, r.his
	for x := left; x <= right; x++ {
		los[x], his[x] = -noHeight, noHeight
	}
	note := func(x int32, y float32) {
		if x < left || x > right {
			return
		}
		if y < los[x] {
			los[x] = y
		}
		if y > his[x] {
			his[x] = y
		}
	}
	for i, j := len(outline)-1, 0; j < len(outline); i, j = j, j+1 {
		a, b := outline[i], outline[j]
		note(cells[i], float32(a.y))
		if cells[i] == cells[j] {
			continue
		}
		slope := (b.y - a.y) / (b.x - a.x)
		for x := max(min(cells[i], cells[j])+1, left); x <= min(max(cells[i], cells[j]), right+1); x++ {
			y := float32(a.y + geom.Mul(float64(x+r.lo[0])-a.x, slope))
			note(x-1, y)
			note(x, y)
		}
	}
	row := (z - r.lo[1]) * r.width
	for x := left; x <= right; x++ {
		s := span{lo: los[x], hi: his[x], walkable: noHeight, top: t.facing, bottom: t.facing}
		if t.walkable {
			s.walkable = s.hi
		}
		r.insert(row+x, s)
	}
}

// insert merges a span with those that it touches.
func (r *raster) insert(column int32, s span) {
	r.samples++
	below, at := int32(0), r.columns[column]
	for at != 0 && r.spans[at].hi+touching < s.lo {
		below, at = at, r.spans[at].next
		r.samples++
	}
	if at != 0 && r.spans[at].lo-touching <= s.hi {
		merged := &r.spans[at]
		merged.absorb(&s)
		for merged.next != 0 && r.spans[merged.next].lo-touching <= merged.hi {
			above := &r.spans[merged.next]
			merged.absorb(above)
			merged.next = above.next
		}
		return
	}
	s.next = at
	r.spans = append(r.spans, s)
	if below == 0 {
		r.columns[column] = int32(len(r.spans) - 1)
	} else {
		r.spans[below].next = int32(len(r.spans) - 1)
	}
}

func (s *span) absorb(other *span) {
	switch {
	case other.hi > s.hi+touching:
		s.top = other.top
	case other.hi >= s.hi-touching:
		s.top |= other.top
	}
	switch {
	case other.lo < s.lo-touching:
		s.bottom = other.bottom
	case other.lo <= s.lo+touching:
		s.bottom |= other.bottom
	}
	s.lo, s.hi, s.walkable = min(s.lo, other.lo), max(s.hi, other.hi), max(s.walkable, other.walkable)
}
