package rigid

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// substepRate is the fewest substeps in a second.
const substepRate = 240

// ground is the level as a body.
var ground = Body{Kind: Kinematic, Material: &Material{Friction: FixedFriction}}

// FixedFriction is that of the level and of what is kinematic. Two surfaces have the geometric mean of theirs.
const FixedFriction = 0.6

// solve runs the substeps. Each applies gravity and the impulses so far, corrects those, moves the bodies, and corrects
// again without undoing depth, so that being pushed out of something leaves no speed.
func (w *World) solve() {
	substeps := int(math.Ceil(geom.Mul(w.dt, substepRate) - 1e-6))
	h := w.dt / float64(substeps)
	w.makeMovers(h)
	w.makeConstraints()
	w.guessLoads()
	for range substeps {
		for i := range w.movers {
			w.movers[i].velocity.Y -= w.movers[i].fall
		}
		for i := range w.constraints {
			w.constraints[i].repeat()
		}
		for i := range w.constraints {
			w.constraints[i].press(1/h, recovery, maxRecovery)
			w.constraints[i].rub()
		}
		w.steady(1/h, recovery)
		for i := range w.movers {
			m := &w.movers[i]
			m.moved, m.turned = m.moved.Add(m.velocity.Scale(h)), m.turned.Add(m.spin.Scale(h))
		}
		for i := range w.constraints {
			w.constraints[i].follow()
			w.constraints[i].press(1/h, 0, 0)
			w.constraints[i].rub()
		}
	}
	w.steady(1/h, 0)
	for i := range w.constraints {
		if w.constraints[i].bounce > 0 {
			w.constraints[i].rebound()
		}
	}
}

// makeMovers gives one to each body that moves. The first is shared by all that stands still.
func (w *World) makeMovers(h float64) {
	w.movers = append(w.movers[:0], mover{})
	for i := range w.Bodies {
		b := &w.Bodies[i]
		if !b.active {
			continue
		}
		m := mover{motion: motion{b.Velocity, b.Spin}}
		if b.Kind == Dynamic {
			m.inverseMass, m.fall = b.InverseMass, geom.Mul(b.Gravity, h)
			m.inertia, m.inverseInertia = b.inertia()
		}
		if b.Kind == Dynamic && b.Shape.Round() {
			m.rollingDrag = rolling * b.Shape.Radius * b.InverseMass / momentsOf(&b.Shape)[1]
		}
		b.mover = int32(len(w.movers))
		w.movers = append(w.movers, m)
	}
}

// makeConstraints orders them from the lowest body up, and keeps each body's together.
func (w *World) makeConstraints() {
	w.order = w.order[:0]
	for i := range w.contacts {
		w.order = append(w.order, keyed{w.Bodies[w.contacts[i].a].Shape.Center.Y, int32(i)})
	}
	sortKeyed(w.order)
	w.constraints = slices.Grow(w.constraints[:0], len(w.order))[:len(w.order)]
	for i, item := range w.order {
		c := &w.contacts[item.index]
		a, b := &w.Bodies[c.a], &ground
		if c.b != level {
			b = &w.Bodies[c.b]
		}
		w.constraints[i].set(c, a, b, &w.movers[a.mover], &w.movers[b.mover])
		w.movers[a.mover].constraints++
	}
}
