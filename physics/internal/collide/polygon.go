package collide

import "math"

// polygon is convex. With two corners it is a segment.
type polygon struct {
	count   int
	corners [2 * MaxPoints]Vec
}

// setFace makes p the face of a triangle or box that looks most along a direction, and returns the face's normal.
// The corners run counter-clockwise around that.
func (p *polygon) setFace(o Obstacle, direction Vec) (normal Vec) {
	if t := o.Triangle; t != nil {
		p.count = copy(p.corners[:], t.Corners[:])
		if t.Normal.Dot(direction) >= 0 {
			return t.Normal
		}
		p.corners[0], p.corners[1] = p.corners[1], p.corners[0]
		return neg(t.Normal)
	}
	box := o.Convex
	local, i := box.toLocal(direction), 0
	for j := range local {
		if math.Abs(local[j]) > math.Abs(local[i]) {
			i = j
		}
	}
	j, k := (i+1)%3, (i+2)%3
	normal = box.Axes[i]
	if local[i] < 0 {
		normal, j, k = neg(normal), k, j
	}
	center, u, v := box.Center.Add(normal.Scale(box.Half[i])), box.Axes[j].Scale(box.Half[j]), box.Axes[k].Scale(box.Half[k])
	p.corners[0], p.corners[1] = center.Add(u).Add(v), center.Sub(u).Add(v)
	p.corners[2], p.corners[3] = center.Sub(u).Sub(v), center.Add(u).Sub(v)
	p.count = 4
	return normal
}

// edge returns a triangle's edge, or that one of a box's four along an axis which lies farthest in a direction.
func (o Obstacle) edge(i uint8, direction Vec) (a, b Vec) {
	if t := o.Triangle; t != nil {
		return t.Corners[i], t.Corners[(i+1)%3]
	}
	box := o.Convex
	corner := box.toLocal(direction)
	for j, half := range box.Half {
		corner[j] = math.Copysign(half, corner[j])
	}
	a = box.Center.Add(box.fromLocal(corner))
	corner[i] = -corner[i]
	return a, box.Center.Add(box.fromLocal(corner))
}

// clipTo cuts off what is not over or under a face.
func (p *polygon) clipTo(face *polygon, normal Vec) {
	from := face.corners[face.count-1]
	for _, to := range face.corners[:face.count] {
		p.cut(from, normal.Cross(to.Sub(from)))
		from = to
	}
}

// cut keeps the side of a plane that inward points to.
func (p *polygon) cut(origin, inward Vec) {
	const onPlane = 1e-9
	var heights [len(p.corners)]float64
	whole := true
	for i := range p.count {
		heights[i] = p.corners[i].Sub(origin).Dot(inward) + onPlane
		whole = whole && heights[i] >= 0
	}
	if whole {
		return
	}
	old := *p
	p.count = 0
	previous := old.count - 1
	for i := range old.count {
		closesSegment := old.count == 2 && i == 0 // its one edge must not count twice
		if (heights[previous] < 0) != (heights[i] < 0) && !closesSegment {
			a, share := old.corners[previous], heights[previous]/(heights[previous]-heights[i])
			p.add(a.Add(old.corners[i].Sub(a).Scale(share)))
		}
		if heights[i] >= 0 {
			p.add(old.corners[i])
		}
		previous = i
	}
}

func (p *polygon) add(corner Vec) {
	if p.count < len(p.corners) { // only rounding can make more
		p.corners[p.count] = corner
		p.count++
	}
}
