// Package history keeps the recent rows of one entity.
package history

import "iter"

// Rows is a ring of rows of one width, in the order of their ticks. A row holds until the next, so only
// changes need to be put. The zero Rows is empty and ready.
type Rows struct {
	cells        []int32
	ticks        []uint32 // its length is a power of two
	first, count int
	width        int
}

// Len returns the number of rows.
func (h *Rows) Len() int { return h.count }

// Entry returns the ith row, from the oldest, and its tick. The row is valid until the next Put.
func (h *Rows) Entry(i int) (uint32, []int32) {
	slot := h.slot(i)
	return h.ticks[slot], h.cells[slot*h.width : (slot+1)*h.width]
}

// Newest returns the last row and its tick. There must be one.
func (h *Rows) Newest() (uint32, []int32) { return h.Entry(h.count - 1) }

// Put copies row in as that of tick, in place of any from tick on. It forgets the rows that no tick within
// window of this one needs.
func (h *Rows) Put(tick uint32, row []int32, window uint32) {
	h.Cut(tick)
	for h.count > 1 && h.tick(1)+window <= tick {
		h.first, h.count = h.slot(1), h.count-1
	}
	if h.count == len(h.ticks) {
		h.grow(len(row))
	}
	slot := h.slot(h.count)
	h.count++
	h.ticks[slot] = tick
	copy(h.cells[slot*h.width:], row)
}

// Cut forgets the rows from tick on.
func (h *Rows) Cut(tick uint32) {
	for h.count > 0 && h.tick(h.count-1) >= tick {
		h.count--
	}
}

// Search returns the index of the row that holds at tick, or -1 if all are later.
func (h *Rows) Search(tick uint32) int {
	last := h.count - 1
	if last < 0 || h.tick(last) <= tick {
		return last
	}
	lo := max(-1, last-int(h.tick(last)-tick)) // a tick has one row at most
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
	// What moves has a row for every tick, which is found without a search.
	if last := h.count - 1; last >= 0 {
		i := last - int(h.tick(last)-tick)
		if slot := h.slot(i); uint(i) <= uint(last) && h.ticks[slot] == tick {
			return h.cells[slot*h.width:][:h.width]
		}
	}
	i := h.Search(tick)
	if i < 0 {
		return nil
	}
	_, row := h.Entry(i)
	return row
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
func (h *Rows) tick(i int) uint32 { return h.ticks[h.slot(i)] }

func (h *Rows) grow(width int) {
	size := max(2, 2*len(h.ticks))
	grown := Rows{cells: make([]int32, size*width), ticks: make([]uint32, size), count: h.count, width: width}
	for i := range h.count {
		tick, row := h.Entry(i)
		grown.ticks[i] = tick
		copy(grown.cells[i*width:], row)
	}
	*h = grown
}
