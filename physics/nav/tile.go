package nav

// floor is a place in a column where the agent could stand, if it were one cell wide.
type floor struct {
	height, ceiling float32
	next            [4]int32 // the floor that is walked onto through each side, or 0
	x, z            uint8    // within the tile and its border
}

// tile turns the triangles of one square into polygons. Its memory serves each square in turn.
type tile struct {
	grid
	raster
	floors     []floor // the first is none
	firstFloor []int32 // of each column, and one for the end
	open       []bool  // of each floor: it is part of the mesh, and not yet of a polygon
	scratch    []bool
	cover
}

func newTile(g grid) *tile { return &tile{grid: g} }

func (t *tile) build(polygons []polygon, s square, triangles []triangle) []polygon {
	area := s.grown(t.border)
	if s.plain {
		area = box{s.lo, [2]int32{s.lo[0] + 1, s.lo[1] + 1}}
	}
	t.reset(area)
	for _, i := range s.triangles {
		t.add(&triangles[i])
		if t.samples > maxSamples {
			return polygons
		}
	}
	t.findFloors()
	if s.plain {
		for _, f := range t.floors[1:] {
			polygons = append(polygons, polygon{box: s.box, heights: [4]float32{f.height, f.height, f.height, f.height}})
		}
		return polygons
	}
	t.connect()
	t.cutSteepSteps()
	t.erode()
	return t.coverFloors(polygons)
}

func (t *tile) findFloors() {
	t.floors, t.firstFloor = append(t.floors[:0], floor{}), t.firstFloor[:0]
	var x, z uint8
	for _, at := range t.columns {
		t.firstFloor = append(t.firstFloor, int32(len(t.floors)))
		t.addFloors(at, x, z)
		x++
		if int32(x) == t.width {
			x, z = 0, z+1
		}
	}
	t.firstFloor = append(t.firstFloor, int32(len(t.floors)))
}

// addFloors adds those of one column, from its lowest span.
func (t *tile) addFloors(at int32, x, z uint8) {
	walkable, entered := noHeight, 0
	for ; at != 0; at = t.spans[at].next {
		s := &t.spans[at]
		ceiling := -noHeight
		if s.next != 0 {
			ceiling = t.spans[s.next].lo
		}
		// What is too steep can still be stepped onto, if it is low enough: a kerb, or the foot of a wall.
		walkable = max(walkable, s.walkable)
		entered = max(entered+s.enters(), 0)
		slips := s.top&slippery != 0 && s.hi-walkable > touching
		if slips || s.hi-walkable > t.step || ceiling-s.hi < t.height {
			continue
		}
		// Levels have open meshes and faces that are wound backwards, so it takes both sides to tell an inside.
		if insideSolid := (entered > 0 || s.top&facesDown != 0) && t.leavesSolid(s.next); !insideSolid {
			t.floors = append(t.floors, floor{height: s.hi, ceiling: ceiling, x: x, z: z})
		}
	}
}

// enters is 1 if a way up through the span leads into a solid, and -1 if it leads out of one.
func (s *span) enters() (n int) {
	if s.bottom&facesDown != 0 {
		n++
	}
	if s.top&facesUp != 0 {
		n--
	}
	return n
}

// leavesSolid reports whether the way up from a span leads out of a solid that it did not enter.
func (t *tile) leavesSolid(at int32) bool {
	depth := 0
	for ; at != 0 && depth >= 0; at = t.spans[at].next {
		depth += t.spans[at].enters()
		t.samples++
	}
	return depth < 0
}

func (t *tile) connect() {
	for i := 1; i < len(t.floors); i++ {
		f := &t.floors[i]
		column := int32(f.z)*t.width + int32(f.x)
		if f.x > 0 {
			t.connectTo(int32(i), column-1, lowX)
		}
		if f.z > 0 {
			t.connectTo(int32(i), column-t.width, lowZ)
		}
	}
}

func (t *tile) connectTo(i, column int32, side int) {
	f := &t.floors[i]
	for j := t.firstFloor[column]; j < t.firstFloor[column+1]; j++ {
		g := &t.floors[j]
		rise := g.height - f.height
		if rise <= t.step && -rise <= t.step && f.ceiling-g.height >= t.height && g.ceiling-f.height >= t.height {
			f.next[side], g.next[side^1] = j, i
			return
		}
	}
}

// cutSteepSteps parts floors where steps follow each other too closely. A character is wider than a cell, so it meets
// them as one.
func (t *tile) cutSteepSteps() {
	type cut struct{ floor, side int32 }
	var cuts []cut
	for i := range t.floors {
		f := &t.floors[i]
		for side, next := range f.next {
			if next == 0 || t.floors[next].height <= f.height {
				continue
			}
			allowed := f.height + t.step
			for range t.margin {
				next = t.floors[next].next[side]
				allowed += t.rise
				if next != 0 && t.floors[next].height > allowed {
					cuts = append(cuts, cut{int32(i), int32(side)})
					break
				}
			}
		}
	}
	for _, c := range cuts {
		f := &t.floors[c.floor]
		t.floors[f.next[c.side]].next[c.side^1] = 0
		f.next[c.side] = 0
	}
}

// erode opens the floors of the tile itself that have margin floors on every side.
func (t *tile) erode() {
	t.open = append(t.open[:0], make([]bool, len(t.floors))...)
	t.scratch = append(t.scratch[:0], t.open...)
	for i := 1; i < len(t.open); i++ {
		t.open[i] = true
	}
	for pass := range 2 * t.margin {
		side := pass % 2 * 2
		before, after := t.open, t.scratch
		for i := range t.floors {
			next := &t.floors[i].next
			after[i] = before[i] && before[next[side]] && before[next[side+1]]
		}
		t.open, t.scratch = after, before
	}
	border := uint8(t.border)
	for i := range t.floors {
		f := &t.floors[i]
		if min(f.x, f.z) < border || max(f.x, f.z) >= border+tileSize {
			t.open[i] = false
		}
	}
}
