package history

const maxRings = 64 // in one block

// Slab interleaves rings of one size and width, so that their rows of one tick lie side by side. A tick then walks through
// memory in order, and not to a page of its own for each entity. The zero Slab is ready.
type Slab struct {
	block       []int32 // from the first free ring on
	stride      int
	free, taken int
}

// take returns a ring of size rows, which start stride cells apart.
func (s *Slab) take(size, width int) (cells []int32, stride int) {
	if s.free == 0 {
		s.free = min(s.taken/4+1, maxRings)
		s.stride = s.free * width
		s.block = make([]int32, size*s.stride)
	}
	cells, s.block = s.block, s.block[width:]
	s.free, s.taken = s.free-1, s.taken+1
	return cells, s.stride
}
