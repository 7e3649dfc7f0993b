package rigid

// guessLoads starts the solver from the impulses that would hold the bodies still.
//
// A solver passes a weight down a stack a little at a time, and needs hundreds of rounds for ten boxes. So this goes from
// the top down once. It balances each body on what is under it as if that were fixed, and adds the reaction to that one's
// load. For a stack at rest the result is exact. Elsewhere the solver takes back what is too much.
func (w *World) guessLoads() {
	for i := range w.movers {
		w.movers[i].load = vec{Y: -w.movers[i].fall}
	}
	for i := range w.constraints {
		k := &w.constraints[i]
		k.bears = k.b.supported && k.touches() && (k.normal.Y > 0.1 || k.b.inverseMass == 0)
		k.a.supported = k.a.supported || k.bears && k.normal.Y > 0.1
	}
	for end := len(w.constraints); end > 0; {
		start := end - 1
		for start > 0 && w.constraints[start-1].a == w.constraints[start].a {
			start--
		}
		balance(w.constraints[start:end])
		end = start
	}
}

func (k *constraint) touches() bool {
	for i := range k.count {
		if k.points[i].gap <= 0 {
			return true
		}
	}
	return false
}

// balance solves one body's constraints against its load, and passes the reactions on.
func balance(constraints []constraint) {
	const rounds = 5
	for range rounds {
		for i := range constraints {
			if constraints[i].bears {
				constraints[i].bear()
			}
		}
	}
	for i := range constraints {
		if k := &constraints[i]; k.bears && k.b.inverseMass > 0 {
			impulse, _, turn := k.totals()
			k.b.load, k.b.torque = k.b.load.Sub(impulse.Scale(k.b.inverseMass)), k.b.torque.Sub(turn)
		}
	}
}

// bear is one round of the solver for the first body's load alone.
func (k *constraint) bear() {
	a := k.a
	for i := range k.count {
		if p := &k.points[i]; p.gap <= 0 {
			p.bear(a, k.normal, 0, maxImpulse)
		}
	}
	limit, twistLimit := k.grip()
	k.sideways[0].bear(a, k.tangents[0], -limit, limit)
	k.sideways[1].bear(a, k.tangents[1], -limit, limit)
	k.twist.bear(a, vec{}, -twistLimit, twistLimit)
}

const maxImpulse = 1e30

func (r *row) bear(a *mover, direction vec, least, most float64) {
	mass := inverse(float64(a.inverseMass*direction.Dot(direction)) + r.armA.Dot(r.turnA))
	impulse := r.impulse - float64(mass*(a.load.Dot(direction)+r.armA.Dot(a.torque)))
	if impulse < least {
		impulse = least
	}
	if impulse > most {
		impulse = most
	}
	change := impulse - r.impulse
	r.impulse = impulse
	a.load, a.torque = a.load.Add(direction.Scale(change*a.inverseMass)), a.torque.Add(r.turnA.Scale(change))
}
