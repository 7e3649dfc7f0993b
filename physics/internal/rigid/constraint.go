package rigid

import (
	"math"

	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

const (
	// slop is the gap or depth within which two surfaces count as just touching. It is over what rounding can add, so
	// rounding sets nothing moving.
	slop = 0.002
	// recovery is the share of a depth that a substep undoes, and maxRecovery the fastest that it does so.
	recovery    = 0.2
	maxRecovery = 3
	// bounceSpeed is the slowest impact that bounces.
	bounceSpeed = 1
	// rolling is the arm of the torque that resists rolling, as a share of the radius.
	rolling = 0.05
	// patch is the radius over which a corner touches, as a share of the body's. On a true point it would spin for ever.
	patch = 0.04
)

type motion struct{ velocity, spin vec }

// mover is a body as the solver has it.
type mover struct {
	motion
	moved, turned           vec // since the step began
	inverseMass             float64
	inertia, inverseInertia matrix
	fall                    float64 // the speed that it gains in a substep
	rollingDrag             float64 // the spin that a unit of contact impulse takes
	constraints             int     // how many it is the first body of
	toppling                bool
	supported               bool
	stacked                 bool   // it is on another body, or under one
	load                    motion // what gravity and the bodies above would add in a substep
}

// row is one direction in which a contact can push.
type row struct {
	armA, armB   vec // the torque of a unit impulse
	turnA, turnB vec // the spin that it gives
	mass         float64
	massAlone    float64 // if the second body were fixed
	impulse      float64 // in one substep
	saved        float64
}

type point struct {
	row
	at            vec // relative to the first body's center
	gap, startGap float64
	approach      float64 // the speed at which it began to close
	lever         float64 // its distance from the center of friction
	pressed       bool
}

// constraint is a contact as the solver has it. Friction acts at one center, sideways and against twisting.
type constraint struct {
	a, b             *mover
	normal           vec
	tangents         [2]vec
	offset           vec // from the second body's center to the first's
	friction, bounce float64
	count            int
	points           [collide.MaxPoints]point
	sideways         [2]row
	twist            row
	bears            bool // it carries some of the weight of a
}

func (k *constraint) set(c *contact, a, b *Body, first, second *mover) {
	k.a, k.b, k.normal, k.count = first, second, c.Normal, c.Count
	k.friction, k.bounce = math.Sqrt(a.Friction*b.Friction), max(a.Bounce, b.Bounce)
	k.tangents[0] = collide.Perpendicular(k.normal)
	if a.Planar {
		k.normal = vec{X: k.normal.X, Y: k.normal.Y}.Normalize()
		k.tangents[0] = vec{Z: 1}
	}
	k.tangents[1] = k.normal.Cross(k.tangents[0])
	k.offset = a.Shape.Center.Sub(b.Shape.Center)
	center, leastLever := frictionCenter(c), geom.Mul(patch, a.Shape.InnerRadius())
	setRow := func(r *row, at, direction vec) {
		k.setRow(r, at.Sub(a.Shape.Center).Cross(direction), at.Sub(b.Shape.Center).Cross(direction), 1)
	}
	closing := first.velocity.Sub(second.velocity).Dot(k.normal)
	for i, touch := range c.Points[:c.Count] {
		p := &k.points[i]
		setRow(&p.row, touch.Point, k.normal)
		p.at, p.startGap = touch.Point.Sub(a.Shape.Center), withSlop(touch.Gap)
		p.gap, p.pressed, p.lever = p.startGap, false, max(touch.Point.Sub(center).Len(), leastLever)
		p.approach = -(closing + p.armA.Dot(first.spin) - p.armB.Dot(second.spin))
	}
	setRow(&k.sideways[0], center, k.tangents[0])
	setRow(&k.sideways[1], center, k.tangents[1])
	k.setRow(&k.twist, k.normal, k.normal, 0)
}

// setRow takes as linear 1 for a push, and 0 for a twist.
func (k *constraint) setRow(r *row, armA, armB vec, linear float64) {
	r.armA, r.armB, r.impulse = armA, armB, 0
	r.turnA, r.turnB = k.a.inverseInertia.apply(armA), k.b.inverseInertia.apply(armB)
	own := float64(linear*k.a.inverseMass) + armA.Dot(r.turnA)
	r.mass, r.massAlone = inverse(own+float64(linear*k.b.inverseMass)+armB.Dot(r.turnB)), inverse(own)
}

func inverse(x float64) float64 {
	if x < 1e-30 {
		return 0
	}
	return 1 / x
}

// withSlop aims what is outside the slop at well within it, so that rounding cannot put it outside again.
func withSlop(gap float64) float64 {
	switch {
	case gap > slop:
		return gap
	case gap < -slop:
		return gap + slop/2
	}
	return 0
}

// frictionCenter is the middle of the points that touch first.
func frictionCenter(c *contact) vec {
	var sum vec
	count, limit := 0.0, max(c.Gap(), 0)+touchGap
	for _, p := range c.Points[:c.Count] {
		if p.Gap <= limit {
			sum = sum.Add(p.Point)
			count++
		}
	}
	return sum.Scale(1 / count)
}

// totals returns the impulse that the constraint gives its first body, and the spin that it gives to each.
func (k *constraint) totals() (impulse, turnA, turnB vec) {
	var pressure float64
	for i := range k.count {
		p := &k.points[i]
		pressure += p.impulse
		turnA, turnB = turnA.Add(p.turnA.Scale(p.impulse)), turnB.Add(p.turnB.Scale(p.impulse))
	}
	u, v, twist := &k.sideways[0], &k.sideways[1], &k.twist
	impulse = k.normal.Scale(pressure).Add(k.tangents[0].Scale(u.impulse)).Add(k.tangents[1].Scale(v.impulse))
	turnA = turnA.Add(u.turnA.Scale(u.impulse)).Add(v.turnA.Scale(v.impulse)).Add(twist.turnA.Scale(twist.impulse))
	turnB = turnB.Add(u.turnB.Scale(u.impulse)).Add(v.turnB.Scale(v.impulse)).Add(twist.turnB.Scale(twist.impulse))
	return impulse, turnA, turnB
}

// repeat applies the impulses of the last substep.
func (k *constraint) repeat() {
	impulse, turnA, turnB := k.totals()
	a, b := k.a, k.b
	a.velocity, a.spin = a.velocity.Add(impulse.Scale(a.inverseMass)), a.spin.Add(turnA)
	b.velocity, b.spin = b.velocity.Sub(impulse.Scale(b.inverseMass)), b.spin.Sub(turnB)
}

// press keeps the points from closing by more than their gaps. rate is substeps a second. outward is the share of a
// depth to undo in one, at no more than maxSpeed.
func (k *constraint) press(rate, outward, maxSpeed float64) {
	a, b := k.a, k.b
	spinA, spinB := a.spin, b.spin
	parting, inverseMass := a.velocity.Sub(b.velocity).Dot(k.normal), a.inverseMass+b.inverseMass
	var total float64
	for i := range k.count {
		p := &k.points[i]
		speed := parting + p.armA.Dot(spinA) - p.armB.Dot(spinB) + p.allowed(rate, outward, maxSpeed)
		change := p.push(float64(p.mass * speed))
		spinA, spinB = spinA.Add(p.turnA.Scale(change)), spinB.Sub(p.turnB.Scale(change))
		parting += float64(change * inverseMass)
		total += change
	}
	a.velocity, a.spin = a.velocity.Add(k.normal.Scale(total*a.inverseMass)), spinA
	b.velocity, b.spin = b.velocity.Sub(k.normal.Scale(total*b.inverseMass)), spinB
}

// allowed returns how fast the point may close, which is negative if it must part.
func (p *point) allowed(rate, outward, maxSpeed float64) float64 {
	speed := float64(p.gap * rate)
	if speed >= 0 {
		return speed
	}
	return -min(-float64(speed*outward), maxSpeed)
}

// push changes the impulse so as to cancel a momentum, but never pulls. It returns the change.
func (r *row) push(momentum float64) float64 {
	change := -momentum
	if change < -r.impulse {
		change = -r.impulse
	}
	r.impulse += change
	return change
}

// grip returns the most impulse that friction has, sideways and against twisting.
func (k *constraint) grip() (sideways, twist float64) {
	for i := range k.count {
		p := &k.points[i]
		sideways += p.impulse
		twist += float64(p.impulse * p.lever)
	}
	return float64(sideways * k.friction), float64(twist * k.friction)
}

// rub applies friction.
func (k *constraint) rub() {
	a, b := k.a, k.b
	u, v, twist := &k.sideways[0], &k.sideways[1], &k.twist
	limit, twistLimit := k.grip()
	sliding := a.velocity.Sub(b.velocity)
	changeU, changeV := k.hold(
		float64(u.mass*(sliding.Dot(k.tangents[0])+u.armA.Dot(a.spin)-u.armB.Dot(b.spin))),
		float64(v.mass*(sliding.Dot(k.tangents[1])+v.armA.Dot(a.spin)-v.armB.Dot(b.spin))), limit)
	impulse := k.tangents[0].Scale(changeU).Add(k.tangents[1].Scale(changeV))
	spinA := a.spin.Add(u.turnA.Scale(changeU)).Add(v.turnA.Scale(changeV))
	spinB := b.spin.Sub(u.turnB.Scale(changeU)).Sub(v.turnB.Scale(changeV))
	change := twist.resist(float64(twist.mass*spinA.Sub(spinB).Dot(k.normal)), twistLimit)
	a.velocity, a.spin = a.velocity.Add(impulse.Scale(a.inverseMass)), spinA.Add(twist.turnA.Scale(change))
	b.velocity, b.spin = b.velocity.Sub(impulse.Scale(b.inverseMass)), spinB.Sub(twist.turnB.Scale(change))
}

// hold changes the sideways impulses so as to cancel a momentum, up to a limit. It returns the changes.
func (k *constraint) hold(momentumU, momentumV, limit float64) (changeU, changeV float64) {
	u, v := &k.sideways[0], &k.sideways[1]
	newU, newV := u.impulse-momentumU, v.impulse-momentumV
	if squared := float64(newU*newU) + float64(newV*newV); squared > float64(limit*limit) {
		share := limit / math.Sqrt(squared)
		newU, newV = float64(newU*share), float64(newV*share)
	}
	changeU, changeV = newU-u.impulse, newV-v.impulse
	u.impulse, v.impulse = newU, newV
	return changeU, changeV
}

// resist is [constraint.hold] for one row.
func (r *row) resist(momentum, limit float64) float64 {
	before := r.impulse
	r.impulse = geom.Clamp(before-momentum, -limit, limit)
	return r.impulse - before
}

// follow brings the gaps up to date with a substep's move, and slows what has rolled.
func (k *constraint) follow() {
	a, b := k.a, k.b
	apart := a.moved.Sub(b.moved).Dot(k.normal)
	var pressure float64
	for i := range k.count {
		p := &k.points[i]
		p.gap = p.startGap + apart + p.armA.Dot(a.turned) - p.armB.Dot(b.turned)
		p.pressed = p.pressed || p.impulse > 0
		pressure += p.impulse
	}
	a.resistRolling(pressure)
	b.resistRolling(pressure)
}

func (m *mover) resistRolling(pressure float64) {
	if m.rollingDrag > 0 {
		m.spin = m.spin.Sub(m.spin.ClampLen(float64(m.rollingDrag * pressure)))
	}
}

// rebound sets each point that was struck parting at a share of the speed at which it closed.
func (k *constraint) rebound() {
	const passes = 4 // the points of a face must agree
	struck := false
	for i := range k.count {
		p := &k.points[i]
		p.gap = math.MaxFloat32
		if p.impulse > 0 {
			p.gap = 0
		}
		if p.pressed && p.approach > bounceSpeed {
			p.gap, struck = -float64(k.bounce*p.approach), true
		}
	}
	for pass := 0; struck && pass < passes; pass++ {
		k.press(1, 1, math.Inf(1)) // for which a gap is a speed
	}
}
