package rigid

import (
	"github.com/tickhall/tickhall/physics/internal/bvh"
	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// World is the bodies of one step, and memory that the next can use again. What a body does depends on the order of
// those that it touches, and on no others. So a client that has only some gets the same result for them.
type World struct {
	Level *bvh.Tree
	// LevelLayer is the bit by which a body ignores the level.
	LevelLayer uint32
	Bodies     []Body

	dt          float64
	order       []keyed
	pairs       []pair
	contacts    []contact
	movers      []mover
	constraints []constraint
}

const (
	// stillSpeed is how fast a body's surface may move while it counts as still, and restTime how long it must be so.
	stillSpeed = 0.05
	restTime   = 0.5
	// trembleSpeed is the most that rounding gives a body that is wedged between several things.
	trembleSpeed = 0.25
)

// Step advances the bodies by dt seconds. With inspect, it also wakes those that have lost something that they touched.
func (w *World) Step(dt float64, inspect bool) {
	w.dt = dt
	for i := range w.Bodies {
		w.Bodies[i].prepare(int32(i), dt)
	}
	w.findPairs()
	if inspect {
		w.wakeUnsupported()
	}
	w.findContacts()
	w.solve()
	for i := range w.Bodies {
		if b := &w.Bodies[i]; b.mover != 0 && b.Kind == Dynamic {
			w.advance(b, &w.movers[b.mover])
		}
	}
	w.sleep()
}

// advance gives a body the result of the solver.
func (w *World) advance(b *Body, m *mover) {
	b.jolt = b.surfaceSpeed(m.velocity.Sub(b.Velocity), m.spin.Sub(b.Spin))
	b.Velocity, b.Spin = m.velocity, m.spin
	if b.Planar {
		m.moved.Z = 0
	}
	move := w.stopShort(b, collide.Snap(m.moved))
	b.Shape.Center = b.Shape.Center.Add(move)
	if angle := m.turned.Len(); angle > 0 {
		b.Rotation = geom.AxisAngle(m.turned, angle).Mul(b.Rotation).Normalize()
	}
	b.round()
}

// stopShort keeps a body's center from passing through the level. Contacts see to that, unless the body was struck
// during the step, or is crushed.
func (w *World) stopShort(b *Body, move vec) vec {
	length := move.Len()
	if length == 0 || b.Ignores&w.LevelLayer != 0 {
		return move
	}
	core := collide.Convex{Center: b.Shape.Center, Axes: collide.Upright, Radius: geom.Mul(b.Shape.InnerRadius(), 0.5)}
	direction := move.Scale(1 / length)
	hit, ok := w.Level.Sweep(&core, direction, length)
	if !ok {
		return move
	}
	b.Velocity = b.Velocity.Sub(hit.Normal.Scale(geom.Mul(1+b.Bounce, min(b.Velocity.Dot(hit.Normal), 0))))
	return collide.Snap(direction.Scale(hit.Distance))
}

// sleep stops each island whose bodies have all been still for long enough.
func (w *World) sleep() {
	restSteps := uint8(min(restTime/w.dt, 255))
	for i := range w.contacts {
		if c := &w.contacts[i]; c.b != level && w.Bodies[c.b].Kind == Dynamic {
			w.Bodies[w.root(c.a)].island = w.root(c.b)
		}
	}
	for i := range w.Bodies {
		b := &w.Bodies[i]
		if !b.Changed {
			continue
		}
		b.countRest(restSteps)
		if b.Rest < restSteps {
			w.Bodies[w.root(int32(i))].restless = true
		}
	}
	for i := range w.Bodies {
		if b := &w.Bodies[i]; b.Changed && !w.Bodies[w.root(int32(i))].restless {
			b.State = State{Asleep: true, Rest: b.Rest, Touching: b.touching}
		}
	}
}

// countRest counts a step in which the body was still, or only trembled. Unlike a slow slide or roll, a tremble changes by
// much of its own speed in most steps.
func (b *Body) countRest(enough uint8) {
	switch speed := b.surfaceSpeed(b.Velocity, b.Spin); {
	case b.carried || speed > trembleSpeed:
		b.Rest = 0
	case speed > stillSpeed && (b.touching == 0 || b.jolt < speed/2):
		b.Rest -= min(b.Rest, 2)
	case b.Rest < enough:
		b.Rest++
	}
}

func (b *Body) surfaceSpeed(velocity, spin vec) float64 {
	return max(velocity.Len(), geom.Mul(spin.Len(), b.Shape.OuterRadius()))
}

func (w *World) root(i int32) int32 {
	for w.Bodies[i].island != i {
		grandparent := w.Bodies[w.Bodies[i].island].island
		w.Bodies[i].island, i = grandparent, grandparent
	}
	return i
}

// wakeUnsupported wakes the sleepers that touch fewer things than they did. Nothing else tells them that a neighbour was
// destroyed or taken away. It counts from farther off than [World.findContacts], so rounding wakes nobody.
func (w *World) wakeUnsupported() {
	const near = 2 * touchGap
	sleeps := func(b *Body) bool { return b.Kind == Dynamic && !b.active }
	for _, p := range w.pairs {
		a, b := &w.Bodies[p.a], &w.Bodies[p.b]
		if (sleeps(a) || sleeps(b)) && collide.Overlaps(&a.Shape, collide.Obstacle{Convex: &b.Shape}, near) {
			a.touch()
			b.touch()
		}
	}
	for i := range w.Bodies {
		b := &w.Bodies[i]
		if sleeps(b) && b.touching < b.Touching {
			w.Level.Within(b.bounds, func(t *collide.Triangle) bool {
				touches := collide.Overlaps(&b.Shape, collide.Obstacle{Triangle: t}, near)
				if touches {
					b.touch()
				}
				return !touches
			})
		}
		if sleeps(b) && b.touching < b.Touching {
			b.wake()
			b.Rest = 0
		}
		b.touching = 0
	}
}

func (b *Body) touch() { b.touching = min(b.touching, 254) + 1 }

// wake leaves the count of still steps, so that a body which is not disturbed sleeps again with its neighbours.
func (b *Body) wake() { b.Asleep, b.active, b.Changed = false, true, true }
