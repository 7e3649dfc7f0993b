package bvh

import (
	"math"

	"github.com/tickhall/tickhall/physics/internal/collide"
)

// Within visits the triangles that may reach into bounds, until visit returns false.
func (t *Tree) Within(bounds collide.Bounds, visit func(*collide.Triangle) bool) {
	if len(t.nodes) == 0 {
		return
	}
	b := outward(bounds)
	var stack [maxDepth + 1]int32
	for top := 1; top > 0; {
		top--
		n := &t.nodes[stack[top]]
		switch {
		case !n.overlaps(&b):
		case n.count == 0:
			stack[top], stack[top+1] = n.first+1, n.first
			top += 2
		default:
			for i := n.first; i < n.first+n.count; i++ {
				if !visit(&t.triangles[i]) {
					return
				}
			}
		}
	}
}

func (b *box) overlaps(o *box) bool {
	return b.lo[0] <= o.hi[0] && o.lo[0] <= b.hi[0] && b.lo[2] <= o.hi[2] && o.lo[2] <= b.hi[2] && b.lo[1] <= o.hi[1] && o.lo[1] <= b.hi[1]
}

// Ray returns where a ray first meets a triangle, within limit along a unit direction.
func (t *Tree) Ray(from, direction collide.Vec, limit float64) (collide.Hit, bool) {
	var first *collide.Triangle
	t.along(from, collide.Vec{}, direction, limit, func(triangle *collide.Triangle) float64 {
		if distance, ok := triangle.Ray(from, direction, limit); ok {
			first, limit = triangle, distance
		}
		return limit
	})
	if first == nil {
		return collide.Hit{}, false
	}
	return collide.Ray(from, direction, limit, collide.Obstacle{Triangle: first})
}

// Blocker returns any triangle that a ray meets, or nil.
func (t *Tree) Blocker(from, direction collide.Vec, limit float64) (blocker *collide.Triangle) {
	t.along(from, collide.Vec{}, direction, limit, func(triangle *collide.Triangle) float64 {
		if _, ok := triangle.Ray(from, direction, limit); ok {
			blocker, limit = triangle, -1
		}
		return limit
	})
	return blocker
}

// Sweep returns where a shape first meets a triangle, within limit along a unit direction.
func (t *Tree) Sweep(shape *collide.Convex, direction collide.Vec, limit float64) (first collide.Hit, found bool) {
	t.along(shape.Center, shape.Extent(), direction, limit, func(triangle *collide.Triangle) float64 {
		if hit, ok := collide.Sweep(shape, direction, limit, collide.Obstacle{Triangle: triangle}); ok {
			first, found, limit = hit, true, hit.Distance
		}
		return limit
	})
	return first, found
}

// along visits the triangles that a moving box may meet, the nearer ones first. visit returns the new limit.
func (t *Tree) along(center, extent, direction collide.Vec, limit float64, visit func(*collide.Triangle) float64) {
	if len(t.nodes) == 0 {
		return
	}
	path := path{
		newSlab(center.X, extent.X, direction.X), newSlab(center.Y, extent.Y, direction.Y), newSlab(center.Z, extent.Z, direction.Z),
	}
	var stack [maxDepth]struct {
		node  int32
		enter float32 // rounded down
	}
	for top := 1; top > 0 && limit >= 0; {
		top--
		n := &t.nodes[stack[top].node]
		reached := float64(stack[top].enter) <= limit
		for reached && n.count == 0 {
			near, far := n.first, n.first+1
			nearEnter, farEnter := path.enter(&t.nodes[near].box, limit), path.enter(&t.nodes[far].box, limit)
			if farEnter < nearEnter {
				near, far, nearEnter, farEnter = far, near, farEnter, nearEnter
			}
			if farEnter != never {
				stack[top].node, stack[top].enter = far, float32(farEnter*(1-2e-7))
				top++
			}
			n, reached = &t.nodes[near], nearEnter != never
		}
		for i := n.first; reached && i < n.first+n.count; i++ {
			limit = visit(&t.triangles[i])
		}
	}
}

const never = math.MaxFloat64

// path is a moving box.
type path struct{ x, y, z slab }

// slab is a moving box as seen along one axis.
type slab struct{ top, bottom, perUnit float64 }

func newSlab(center, extent, direction float64) slab {
	if math.Abs(direction) < 1e-30 { // an infinity would give NaN on a box's side
		direction = 1e-30
	}
	return slab{center + extent, center - extent, 1 / direction}
}

// narrow cuts a range of distances down to those at which the slab overlaps that from lo to hi.
func (s *slab) narrow(lo, hi float32, enter, exit float64) (float64, float64) {
	a, b := (float64(lo)-s.top)*s.perUnit, (float64(hi)-s.bottom)*s.perUnit
	if s.perUnit < 0 {
		a, b = b, a
	}
	if a > enter {
		enter = a
	}
	if b < exit {
		exit = b
	}
	return enter, exit
}

// enter returns the distance at which the path reaches a box, or never.
func (p *path) enter(b *box, limit float64) float64 {
	enter, exit := p.x.narrow(b.lo[0], b.hi[0], 0, limit)
	enter, exit = p.y.narrow(b.lo[1], b.hi[1], enter, exit)
	enter, exit = p.z.narrow(b.lo[2], b.hi[2], enter, exit)
	if enter > exit {
		return never
	}
	return enter
}
