// Package history keeps the recent rows of one entity.
package history

import "iter"

// Rows is a ring of rows of one width, in the order of their ticks. A row holds until the next, so only
// changes need to be put. The zero Rows is empty and ready.
type Rows struct {
	// Slab, if set, provides the ring's memory once the ring spans a whole window, which must then be the same for every Put.
	Slab *Slab

	cells         []int32
	ticks         []uint32 // its length is a power of two
	first, count  int
	width, stride int
	// The newest rows, run of them, are of consecutive ticks that end at last. That holds for all rows of an entity
	// that keeps moving, so finding one of those needs no load from ticks.
	last uint32
	run  int
}

// Len returns the number of rows.
func (h *Rows) Len() int { return h.count }

// Entry returns the ith row, from the oldest, and its tick. The row is valid until the next Put.
func (h *Rows) Entry(i int) (uint32, []int32) {
	return h.tick(i), h.row(i)
}

// Newest returns the last row and its tick. There must be one.
func (h *Rows) Newest() (uint32, []int32) { return h.last, h.row(h.count - 1) }

// Put copies row in as that of tick, in place of any from tick on. It forgets the rows that no tick within
// window of this one needs.
func (h *Rows) Put(tick uint32, row []int32, window uint32) {
	h.Cut(tick)
	for h.count > 1 && h.tick(1)+window <= tick {
		h.first, h.count = h.slot(1), h.count-1
	}
	if h.count == len(h.ticks) {
		h.grow(len(row), tick, window)
	} else if h.count == 0 {
		h.first = int(tick) // as grow would have it
	}
	if h.last+1 != tick {
		h.run = 0
	}
	h.ticks[h.slot(h.count)] = tick
	copy(h.row(h.count), row)
	h.last, h.run, h.count = tick, min(h.run, h.count)+1, h.count+1
}

// Cut forgets the rows from tick on.
func (h *Rows) Cut(tick uint32) {
	for h.count > 0 && h.last >= tick {
		h.count, h.run = h.count-1, max(h.run-1, 0)
		h.last = h.ticks[h.slot(h.count-1)]
	}
}

// Search returns the index of the row that holds at tick, or -1 if all are later.
func (h *Rows) Search(tick uint32) int {
	last := h.count - 1
	if last < 0 || h.last <= tick {
		return last
	}
	lo := max(-1, last-int(h.last-tick)) // a tick has one row at most
	for lo+1 < last {
		if middle := lo + (last-lo)/2; h.tick(middle) <= tick {
			lo = middle
		} else {
			last = middle
		}
	}
	return lo
}

// At returns the row that holds at tick, or nil if all are later.
func (h *Rows) At(tick uint32) []int32 {
	if back := h.last - tick; back < uint32(h.run) {
		return h.row(h.count - 1 - int(back))
	}
	if i := h.Search(tick); i >= 0 {
		return h.row(i)
	}
	return nil
}

// Prefetch brings the rows of some ticks into the CPU's cache, if the ring has a row for every tick. There must be
// at least one. The caller stores the result, so that the compiler keeps the loads.
func (h *Rows) Prefetch(ticks ...uint32) (sum int32) {
	for _, tick := range ticks {
		row := h.row(h.count - 1 - int(h.last-tick))
		sum += row[0] + row[len(row)-1]
	}
	return sum
}

// Since yields the rows that hold at tick or later, with their ticks.
func (h *Rows) Since(tick uint32) iter.Seq2[uint32, []int32] {
	return func(yield func(uint32, []int32) bool) {
		for i := max(0, h.Search(tick)); i < h.count; i++ {
			if !yield(h.Entry(i)) {
				return
			}
		}
	}
}

func (h *Rows) slot(i int) int    { return (h.first + i) & (len(h.ticks) - 1) }
func (h *Rows) row(i int) []int32 { return h.cells[h.slot(i)*h.stride:][:h.width] }

func (h *Rows) tick(i int) uint32 {
	if back := h.count - 1 - i; back < h.run {
		return h.last - uint32(back)
	}
	return h.ticks[h.slot(i)]
}

// grow doubles the ring, and turns it so that the next row's slot follows from its tick alone.
func (h *Rows) grow(width int, next, window uint32) {
	old, size := *h, max(2, 2*len(h.ticks))
	h.ticks, h.first, h.width = make([]uint32, size), int(next)-h.count, width
	if h.Slab != nil && size > int(window) {
		h.cells, h.stride = h.Slab.take(size, width)
	} else {
		h.cells, h.stride = make([]int32, size*width), width
	}
	for i := range h.count {
		h.ticks[h.slot(i)] = old.tick(i)
		copy(h.row(i), old.row(i))
	}
}
