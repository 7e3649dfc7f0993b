package rigid

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

const (
	// margin is the gap within which bodies at rest have a contact.
	margin = 0.02
	// touchGap is the gap within which a body counts as leaning on something.
	touchGap = 0.005
	// seamHeight is how far something may stick out of a surface and not stop what slides along that.
	seamHeight = 0.015
)

// level stands for the level in place of a body's index.
const level = -1

// pair is two bodies whose bounds overlap. The first is dynamic, and the higher one if both are.
type pair struct {
	a, b     int32
	collided bool
}

type contact struct {
	collide.Manifold
	a, b int32
}

// keyed is an index, sorted by its key and then by itself, so that there is one order whatever the algorithm.
type keyed struct {
	key   float64
	index int32
}

func sortKeyed(items []keyed) {
	slices.SortFunc(items, func(a, b keyed) int {
		switch {
		case a.key < b.key:
			return -1
		case a.key > b.key:
			return 1
		}
		return cmp.Compare(a.index, b.index)
	})
}

// findPairs sweeps along X. It sorts the pairs by their first body.
func (w *World) findPairs() {
	w.order, w.pairs = w.order[:0], w.pairs[:0]
	for i := range w.Bodies {
		w.order = append(w.order, keyed{w.Bodies[i].bounds.Lo.X, int32(i)})
	}
	sortKeyed(w.order)
	for at, first := range w.order {
		a := &w.Bodies[first.index]
		for _, second := range w.order[at+1:] {
			if second.key > a.bounds.Hi.X {
				break
			}
			if b := &w.Bodies[second.index]; a.bounds.Overlaps(&b.bounds) {
				w.addPair(min(first.index, second.index), max(first.index, second.index))
			}
		}
	}
	slices.SortFunc(w.pairs, func(p, q pair) int { return cmp.Or(int(p.a-q.a), int(p.b-q.b)) })
}

func (w *World) addPair(i, j int32) {
	a, b := &w.Bodies[i], &w.Bodies[j]
	switch {
	case a.Kind != Dynamic && b.Kind != Dynamic, a.Ignores&b.Layer != 0, b.Ignores&a.Layer != 0:
	case a.Kind != Dynamic || b.Kind == Dynamic && b.Shape.Center.Y > a.Shape.Center.Y:
		w.pairs = append(w.pairs, pair{a: j, b: i})
	default:
		w.pairs = append(w.pairs, pair{a: i, b: j})
	}
}

// findContacts wakes what moving bodies may touch, and then finds the contacts of all that are awake, body by body.
func (w *World) findContacts() {
	w.wakeNeighbours()
	w.contacts = w.contacts[:0]
	pairs := w.pairs
	for i := range w.Bodies {
		first := len(w.contacts)
		for ; len(pairs) > 0 && pairs[0].a == int32(i); pairs = pairs[1:] {
			if w.Bodies[i].active {
				w.collidePair(pairs[0])
			}
		}
		if w.Bodies[i].Changed {
			w.collideLevel(int32(i))
			w.contacts = w.contacts[:first+dropSeams(w.contacts[first:], &w.Bodies[i], w.Bodies)]
		}
	}
}

func (w *World) wakeNeighbours() {
	for spreading := true; spreading; {
		spreading = false
		for i := range w.pairs {
			p := &w.pairs[i]
			a, b := &w.Bodies[p.a], &w.Bodies[p.b]
			sleeper := a
			if a.active {
				sleeper = b
			}
			if p.collided || a.active == b.active || sleeper.Kind != Dynamic {
				continue
			}
			p.collided = true
			if collide.Overlaps(&a.Shape, collide.Obstacle{Convex: &b.Shape}, w.marginBetween(a, b)) {
				sleeper.wake()
				spreading = true
			}
		}
	}
}

// marginBetween is the widest gap that may close during the step.
func (w *World) marginBetween(a, b *Body) float64 {
	return margin + a.reach + b.reach + geom.Mul(a.Velocity.Sub(b.Velocity).Len(), w.dt)
}

// collide adds a contact, and returns it, if there is one.
func (w *World) collide(a, b int32, o collide.Obstacle, within float64) *contact {
	last := len(w.contacts)
	w.contacts = slices.Grow(w.contacts, 1)[:last+1]
	c := &w.contacts[last]
	c.a, c.b = a, b
	if !c.Collide(&w.Bodies[a].Shape, o, within) || w.passesBy(c, o) {
		w.contacts = w.contacts[:last]
		return nil
	}
	return c
}

// passesBy reports whether a fast body will miss an obstacle. A contact is a whole plane, and would stop it in mid-air.
func (w *World) passesBy(c *contact, o collide.Obstacle) bool {
	a := &w.Bodies[c.a]
	velocity, near := a.Velocity, margin+a.reach
	if c.b != level {
		velocity, near = velocity.Sub(w.Bodies[c.b].Velocity), near+w.Bodies[c.b].reach
	}
	if c.Gap() <= near {
		return false
	}
	_, hits := collide.Sweep(&a.Shape, velocity.Normalize(), geom.Mul(velocity.Len(), w.dt)+near, o)
	return !hits
}

func (w *World) collidePair(p pair) {
	a, b := &w.Bodies[p.a], &w.Bodies[p.b]
	c := w.collide(p.a, p.b, collide.Obstacle{Convex: &b.Shape}, w.marginBetween(a, b))
	switch {
	case c == nil:
	case b.Kind == Character && c.Normal.Y < -0.5:
		w.contacts = w.contacts[:len(w.contacts)-1]
	case c.Gap() <= touchGap:
		a.touch()
		b.touch()
		a.carried = a.carried || b.active && b.Kind != Dynamic
	}
}

func (w *World) collideLevel(i int32) {
	b := &w.Bodies[i]
	if b.Ignores&w.LevelLayer != 0 {
		return
	}
	first, touches := len(w.contacts), false
	within := margin + b.reach + geom.Mul(b.Velocity.Len(), w.dt)
	w.Level.Within(b.bounds.Grow(margin/2), func(t *collide.Triangle) bool {
		if c := w.collide(i, level, collide.Obstacle{Triangle: t}, within); c != nil {
			touches = touches || c.Gap() <= touchGap
			w.mergeLast(first)
		}
		return true
	})
	if touches {
		b.touch()
	}
}

// mergeLast joins the last contact to an earlier one with the same normal, so a floor is one however it is cut up.
func (w *World) mergeLast(first int) {
	last := len(w.contacts) - 1
	c := &w.contacts[last]
	for i := first; i < last; i++ {
		if other := &w.contacts[i]; other.Normal.Dot(c.Normal) > 1-1e-6 {
			other.Merge(&c.Manifold)
			other.Face = other.Face || c.Face
			w.contacts = w.contacts[:last]
			return
		}
	}
}

// dropSeams removes those of a body's contacts that lie in or under a fixed face which the body is held against. They
// are the edges of that face's neighbours, on which a sliding body would catch. It returns how many are left.
func dropSeams(contacts []contact, body *Body, bodies []Body) int {
	height := min(seamHeight, geom.Mul(body.Shape.InnerRadius(), 0.1))
	fixed := func(c *contact) bool { return c.b == level || bodies[c.b].Kind == Kinematic }
	for i := range contacts {
		for j := range contacts {
			if c, face := &contacts[i], &contacts[j]; face.Face && face.Count > 0 && fixed(face) && fixed(c) && c.liesUnder(face, height) {
				c.Count = 0
			}
		}
	}
	kept := 0
	for i := range contacts {
		if contacts[i].Count == 0 {
			continue
		}
		if kept != i {
			contacts[kept] = contacts[i]
		}
		kept++
	}
	return kept
}

func (c *contact) liesUnder(face *contact, height float64) bool {
	// The foot of a ramp lies in the floor too, but is no seam.
	if alike := c.Normal.Dot(face.Normal); alike > 1-1e-6 || c.Face && alike > 0.5 {
		return false
	}
	for _, p := range c.Points[:c.Count] {
		if p.Point.Sub(face.Points[0].Point).Dot(face.Normal) > height {
			return false
		}
	}
	return true
}
