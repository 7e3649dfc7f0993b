package nav

// maxListed bounds the memory of a quadtree, in which a long triangle is listed by many squares.
const maxListed = 1 << 25

// quadtree divides a level into squares that can be built alone. It leaves out empty space, and keeps whole a square
// that has only flat floors across all of it. So a ground plane of kilometres costs no more than its edges.
type quadtree struct {
	grid
	triangles []triangle
	leaves    []square
	tiles     int
	listed    int
}

type square struct {
	box
	triangles []int32
	plain     bool // every column is alike
}

// cover reports whether the level is within the limits.
func (q *quadtree) cover(bounds box) bool {
	size := int32(tileSize)
	for size < max(bounds.size(axisX), bounds.size(axisZ)) {
		size *= 2
	}
	all := make([]int32, len(q.triangles))
	for i := range all {
		all[i] = int32(i)
	}
	return q.divide(bounds.lo, size, all)
}

func (q *quadtree) divide(corner [2]int32, size int32, candidates []int32) bool {
	s := square{box: box{corner, [2]int32{corner[0] + size, corner[1] + size}}, plain: true}
	padded := s.grown(q.border)
	walkable := false
	for _, i := range candidates {
		t := &q.triangles[i]
		touches, covers := t.meets(padded)
		if touches {
			s.triangles = append(s.triangles, i)
			s.plain = s.plain && covers && t.heights[0] == t.heights[1] && t.heights[0] == t.heights[2]
			walkable = walkable || t.walkable
		}
	}
	q.listed += len(s.triangles)
	switch {
	case q.listed > maxListed:
		return false
	case !walkable:
		return true
	case s.plain || size == tileSize:
		q.leaves = append(q.leaves, s)
		if !s.plain {
			q.tiles++
		}
		return q.tiles <= maxTiles
	}
	half := size / 2
	for _, offset := range [4][2]int32{{0, 0}, {half, 0}, {0, half}, {half, half}} {
		if !q.divide([2]int32{corner[0] + offset[0], corner[1] + offset[1]}, half, s.triangles) {
			return false
		}
	}
	return true
}

// meets reports whether the triangle may touch a box, and whether it covers all of it.
func (t *triangle) meets(b box) (touches, covers bool) {
	if t.lo[0] >= b.hi[0] || t.hi[0] <= b.lo[0] || t.lo[1] >= b.hi[1] || t.hi[1] <= b.lo[1] {
		return false, false
	}
	if max(t.size(axisX), t.size(axisZ)) < tileSize {
		return true, false
	}
	corners := t.corners
	if turn(corners[0], corners[1], corners[2]) < 0 {
		corners[1], corners[2] = corners[2], corners[1]
	}
	b = b.grown(1) // against rounding
	covers = true
	for i, from := range corners {
		outside := 0
		for _, c := range [4][2]int32{b.lo, {b.lo[0], b.hi[1]}, b.hi, {b.hi[0], b.lo[1]}} {
			if turn(from, corners[(i+1)%3], point{float64(c[0]), float64(c[1])}) < 0 {
				outside++
			}
		}
		if outside == 4 {
			return false, false
		}
		covers = covers && outside == 0
	}
	return true, covers && turn(corners[0], corners[1], corners[2]) > 0
}
