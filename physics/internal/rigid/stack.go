package rigid

import "math"

// A solver passes a weight down a stack a little at a time, and needs hundreds of rounds for ten boxes. The two passes
// here take one each, because they treat what is under a body as fixed.

// findSupports marks the constraints through which a body's weight reaches something fixed.
func (w *World) findSupports() {
	for i := range w.movers {
		m := &w.movers[i]
		m.supported, m.stacked = m.inverseMass == 0, false
	}
	for i := range w.constraints {
		k := &w.constraints[i]
		under := k.normal.Y > 0.5
		k.bears = k.b.supported && !k.a.toppling && (under || k.b.inverseMass == 0) && k.touches()
		k.a.supported = k.a.supported || k.bears && under
		if k.bears && k.b.inverseMass > 0 {
			k.a.stacked, k.b.stacked = true, true
		}
	}
}

func (k *constraint) touches() bool {
	for i := range k.count {
		if p := &k.points[i]; p.gap <= slop || p.impulse > 0 {
			return true
		}
	}
	return false
}

// guessLoads starts the solver from the impulses that would hold the bodies still. From the top down, it balances each
// body on what is under it, and adds the reaction to that one's load. For a stack at rest the result is exact. Elsewhere
// the solver takes back what is too much.
func (w *World) guessLoads() {
	const rounds = 4
	w.findSupports()
	for i := range w.movers {
		w.movers[i].load = motion{velocity: vec{Y: -w.movers[i].fall}}
	}
	for end := len(w.constraints); end > 0; {
		own := w.constraints[end-w.constraints[end-1].a.constraints : end]
		end -= len(own)
		for range rounds {
			for i := range own {
				if k := &own[i]; k.bears {
					k.lean(&k.a.load, &motion{}, 1/w.dt, 0)
				}
			}
		}
		passOn(own)
	}
}

// passOn adds the reactions of one body's supports to their loads.
func passOn(own []constraint) {
	if k := soleSupport(own); k != nil {
		// The rounds were not exact, and here it matters: steadying would hold up a stack that is just past its balance.
		impulse, torque := k.needed(motion{k.a.load.velocity.Scale(-1), k.a.load.spin.Scale(-1)})
		k.a.toppling = !k.surrounds(k.centerOfPressure(impulse, torque))
		if !k.a.toppling {
			k.b.burden(impulse, k.b.inverseInertia.apply(torque.Add(k.offset.Cross(impulse))))
			return
		}
	}
	for i := range own {
		if k := &own[i]; k.bears {
			impulse, _, turn := k.totals()
			k.b.burden(impulse, turn)
		}
	}
}

func (m *mover) burden(impulse, turn vec) {
	m.load = motion{m.load.velocity.Sub(impulse.Scale(m.inverseMass)), m.load.spin.Sub(turn)}
}

// soleSupport returns the constraint of a stacked body that lies flat on one thing alone, or nil.
func soleSupport(own []constraint) (sole *constraint) {
	for i := range own {
		if own[i].bears && sole != nil {
			return nil
		}
		if own[i].bears {
			sole = &own[i]
		}
	}
	if sole == nil || !sole.a.stacked || sole.count < 3 {
		return nil
	}
	for i := range sole.count {
		if sole.points[i].gap != 0 {
			return nil
		}
	}
	return sole
}

// steady takes from each stacked body, from the bottom up, the motion into its support that the solver has left. This is
// known as shock propagation. The supports feel none of it, so its impulses are not kept.
func (w *World) steady(rate, outward float64) {
	w.findSupports()
	for rest := w.constraints; len(rest) > 0; rest = rest[rest[0].a.constraints:] {
		own := rest[:rest[0].a.constraints]
		if !own[0].a.stacked {
			continue
		}
		for i := range own {
			own[i].saveImpulses()
		}
		settle(own, rate, outward)
		for i := range own {
			own[i].restoreImpulses()
		}
	}
}

// settle solves one body's constraints against supports that do not give way.
func settle(own []constraint, rate, outward float64) {
	const maxRounds = 3
	for round := range maxRounds + 1 {
		// What a round leaves is small, but the height of a stack is its lever. So what sticks is given the exact answer.
		for i := range own {
			if k := &own[i]; k.bears && k.stick() {
				return
			}
		}
		for i := range own {
			if k := &own[i]; k.bears && round < maxRounds {
				k.lean(&k.a.motion, &k.b.motion, rate, outward)
			}
		}
	}
}

// stick has the first body move as one with the second, if the constraint can do that without sliding or pulling.
func (k *constraint) stick() bool {
	if k.count < 3 {
		return false
	}
	a := k.a
	stuck := motion{k.b.velocity.Add(k.b.spin.Cross(k.offset)), k.b.spin}
	impulse, torque := k.needed(motion{stuck.velocity.Sub(a.velocity), stuck.spin.Sub(a.spin)})
	pressure := impulse.Dot(k.normal)
	if !(pressure > 0) || impulse.Sub(k.normal.Scale(pressure)).Len() > float64(k.friction*pressure) {
		return false
	}
	center := k.centerOfPressure(impulse, torque)
	twist := torque.Sub(center.Cross(impulse)).Dot(k.normal)
	if math.Abs(twist) > float64(k.friction*pressure*k.points[0].lever) || !k.surrounds(center) {
		return false
	}
	a.motion = stuck
	return true
}

// needed returns all that the constraint would be giving its first body, if it were to change that one's motion too.
func (k *constraint) needed(change motion) (impulse, torque vec) {
	impulse, turn, _ := k.totals()
	return impulse.Add(change.velocity.Scale(1 / k.a.inverseMass)), k.a.inertia.apply(turn.Add(change.spin))
}

// centerOfPressure returns where one push gives the same torque, but for a twist.
func (k *constraint) centerOfPressure(impulse, torque vec) vec {
	return k.normal.Cross(torque).Add(impulse.Scale(k.points[0].at.Dot(k.normal))).Scale(1 / impulse.Dot(k.normal))
}

// surrounds reports whether a place, relative to the first body's center, is within a triangle of points that touch.
func (k *constraint) surrounds(place vec) bool {
	var to [len(k.points)]vec
	count := 0
	for i := range k.count {
		switch p := &k.points[i]; {
		case p.gap < -slop/4: // it has yet to be pushed out
			return false
		case p.gap < slop/4:
			to[count] = p.at.Sub(place)
			count++
		}
	}
	for _, t := range [...][3]int{{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}} {
		if t[2] >= count {
			break
		}
		p, q, r := to[t[0]], to[t[1]], to[t[2]]
		u, v, w := p.Cross(q).Dot(k.normal), q.Cross(r).Dot(k.normal), r.Cross(p).Dot(k.normal)
		if area := math.Abs(u + v + w); area > 1e-6 && math.Abs(u)+math.Abs(v)+math.Abs(w) < area+1e-9 {
			return true
		}
	}
	return false
}

func (k *constraint) saveImpulses() {
	for i := range k.count {
		k.points[i].saved = k.points[i].impulse
	}
	k.sideways[0].saved, k.sideways[1].saved, k.twist.saved = k.sideways[0].impulse, k.sideways[1].impulse, k.twist.impulse
}

func (k *constraint) restoreImpulses() {
	for i := range k.count {
		k.points[i].impulse = k.points[i].saved
	}
	k.sideways[0].impulse, k.sideways[1].impulse, k.twist.impulse = k.sideways[0].saved, k.sideways[1].saved, k.twist.saved
}

// lean is [constraint.press] and [constraint.rub] with a second body that does not give way.
func (k *constraint) lean(a, b *motion, rate, outward float64) {
	inverseMass, spin := k.a.inverseMass, a.spin
	relative := a.velocity.Sub(b.velocity)
	parting := relative.Dot(k.normal)
	var total float64
	for i := range k.count {
		p := &k.points[i]
		speed := parting + p.armA.Dot(spin) - p.armB.Dot(b.spin) + p.allowed(rate, outward, maxRecovery)
		change := p.push(float64(p.massAlone * speed))
		spin = spin.Add(p.turnA.Scale(change))
		parting += float64(change * inverseMass)
		total += change
	}
	u, v, twist := &k.sideways[0], &k.sideways[1], &k.twist
	limit, twistLimit := k.grip()
	changeU, changeV := k.hold(
		float64(u.massAlone*(relative.Dot(k.tangents[0])+u.armA.Dot(spin)-u.armB.Dot(b.spin))),
		float64(v.massAlone*(relative.Dot(k.tangents[1])+v.armA.Dot(spin)-v.armB.Dot(b.spin))), limit)
	spin = spin.Add(u.turnA.Scale(changeU)).Add(v.turnA.Scale(changeV))
	change := twist.resist(float64(twist.massAlone*spin.Sub(b.spin).Dot(k.normal)), twistLimit)
	impulse := k.normal.Scale(total).Add(k.tangents[0].Scale(changeU)).Add(k.tangents[1].Scale(changeV))
	a.velocity, a.spin = a.velocity.Add(impulse.Scale(inverseMass)), spin.Add(twist.turnA.Scale(change))
}
