package nav

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// cover is the memory with which a tile's open floors are covered by rectangles.
type cover struct {
	order []int32
	cells [tileSize][tileSize]int32 // the floors of the rectangle in hand, by X and Z within the tile
}

// coverFloors grows a rectangle from the open floor that has the most room around it, until none is left. So a hall
// becomes one polygon, and small ones are only along slanted walls.
func (t *tile) coverFloors(polygons []polygon) []polygon {
	t.orderByRoom()
	for i := len(t.order) - 1; i >= 0; i-- {
		if seed := t.order[i]; t.open[seed] {
			polygons = t.fit(polygons, t.grow(seed))
		}
	}
	return polygons
}

// orderByRoom lists the open floors from their edge inwards.
func (t *tile) orderByRoom() {
	listed := t.scratch
	clear(listed)
	t.order = t.order[:0]
	for i := range t.floors {
		next := &t.floors[i].next
		if t.open[i] && (!t.open[next[0]] || !t.open[next[1]] || !t.open[next[2]] || !t.open[next[3]]) {
			t.order, listed[i] = append(t.order, int32(i)), true
		}
	}
	for i := 0; i < len(t.order); i++ {
		for _, next := range t.floors[t.order[i]].next {
			if t.open[next] && !listed[next] {
				t.order, listed[next] = append(t.order, next), true
			}
		}
	}
}

func (t *tile) grow(seed int32) box {
	x, z := int32(t.floors[seed].x)-t.border, int32(t.floors[seed].z)-t.border
	b := box{[2]int32{x, z}, [2]int32{x + 1, z + 1}}
	t.cells[x][z], t.open[seed] = seed, false
	growing := [4]bool{true, true, true, true}
	for growing != [4]bool{} {
		for side := range growing {
			growing[side] = growing[side] && t.extend(&b, side)
		}
	}
	return b
}

// extend moves a side of a rectangle out by one cell, if all of the floors there are open.
func (t *tile) extend(b *box, side int) bool {
	axis := side / 2
	along := 1 - axis
	var at [2]int32
	at[axis] = b.lo[axis]
	outwards := int32(-1)
	if side%2 == 1 {
		at[axis], outwards = b.hi[axis]-1, 1
	}
	var row [tileSize]int32
	for i := range b.size(along) {
		at[along] = b.lo[along] + i
		row[i] = t.floors[t.cells[at[0]][at[1]]].next[side]
		if !t.open[row[i]] || i > 0 && t.floors[row[i]].next[2*along] != row[i-1] {
			return false
		}
	}
	at[axis] += outwards
	for i := range b.size(along) {
		at[along] = b.lo[along] + i
		t.cells[at[0]][at[1]], t.open[row[i]] = row[i], false
	}
	b.lo[axis], b.hi[axis] = min(b.lo[axis], at[axis]), max(b.hi[axis], at[axis]+1)
	return true
}

func (t *tile) heightAt(at [2]int32) float64 { return float64(t.floors[t.cells[at[0]][at[1]]].height) }

// fit adds a rectangle as a polygon, or as several if its four corners cannot give its heights closely enough.
func (t *tile) fit(polygons []polygon, b box) []polygon {
	last := [2]int32{b.hi[0] - 1, b.hi[1] - 1}
	var corners [4]float64
	for i, at := range [4][2]int32{b.lo, {last[0], b.lo[1]}, {b.lo[0], last[1]}, last} {
		corners[i] = t.heightAt(at)
	}
	var under, over float64
	for x := b.lo[0]; x <= last[0]; x++ {
		u := float64(x-b.lo[0]) / float64(max(b.size(axisX)-1, 1))
		surface := geom.Lerp(corners[0], corners[1], u)
		slope := (geom.Lerp(corners[2], corners[3], u) - surface) / float64(max(b.size(axisZ)-1, 1))
		for z := b.lo[1]; z <= last[1]; z++ {
			switch off := t.heightAt([2]int32{x, z}) - surface; {
			case off > over:
				over = off
			case off < under:
				under = off
			}
			surface += slope
		}
	}
	if over-under > float64(t.height)/4 {
		first, second := t.split(b)
		return t.fit(t.fit(polygons, first), second)
	}
	p := polygon{box: b}
	for axis := range 2 {
		p.lo[axis] += t.lo[axis] + t.border
		p.hi[axis] += t.lo[axis] + t.border
	}
	for i, height := range corners {
		p.heights[i] = float32(height + over)
	}
	return append(polygons, p)
}

// split parts a rectangle where its ground bends most, as at the foot of a flight of stairs.
func (t *tile) split(b box) (first, second box) {
	worst := -1.0
	for axis := range 2 {
		var at [2]int32
		for at[1-axis] = b.lo[1-axis]; at[1-axis] < b.hi[1-axis]; at[1-axis]++ {
			start, end := at, at
			start[axis], end[axis] = b.lo[axis], b.hi[axis]-1
			for at[axis] = start[axis] + 1; at[axis] < end[axis]; at[axis]++ {
				straight := geom.Lerp(t.heightAt(start), t.heightAt(end), float64(at[axis]-start[axis])/float64(end[axis]-start[axis]))
				if off := math.Abs(t.heightAt(at) - straight); off > worst {
					worst, first, second = off, b, b
					first.hi[axis], second.lo[axis] = at[axis], at[axis]
				}
			}
		}
	}
	return first, second
}
