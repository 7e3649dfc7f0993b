package walk

import "math"

// path is where a level move has got to, and what stood in its way.
type path struct {
	at    vec
	walls int
	wall  [4]wall
}

type wall struct {
	touch
	// facing is the level direction that a move along the ground must not oppose.
	facing vec
}

// slide makes a level move. It follows the ground uphill at the same level speed, and walls sideways.
func (w *Walker) slide(from, move vec) path {
	const maxSweeps = 8
	p, ground := path{at: from}, vec{Y: 1}
	for range maxSweeps {
		along := p.allow(move)
		along.Y = -along.Dot(ground) / ground.Y
		t, hit := w.sweep(p.at, along)
		p.at = t.at
		if !hit {
			break
		}
		move = move.Scale(1 - t.share)
		switch {
		case w.walkable(t.Normal):
			ground = t.Normal
		case p.walls == len(p.wall):
			return p
		default:
			p.wall[p.walls].touch = t
			p.walls++
		}
		for i := range p.walls {
			normal := p.wall[i].Normal
			p.wall[i].facing = flat(normal.Sub(ground.Scale(normal.Y / ground.Y))).Normalize()
		}
	}
	return p
}

// allow returns a level move turned along one wall so that it enters no other, or zero in a corner.
func (p *path) allow(move vec) vec {
	if p.admits(move) {
		return move
	}
	for i := range p.walls {
		if along := clip(move, p.wall[i].facing); p.admits(along) {
			return along
		}
	}
	return vec{}
}

func (p *path) admits(move vec) bool {
	for i := range p.walls {
		if move.Dot(p.wall[i].facing) < -1e-12 {
			return false
		}
	}
	return true
}

// step tries a move that was blocked again from higher up, and returns it if that gets farther and ends on ground.
func (w *Walker) step(from, move vec, blocked *path) (path, landing, bool) {
	low := 0
	for low < blocked.walls && w.tall(&blocked.wall[low]) {
		low++
	}
	if w.StepHeight == 0 || low == blocked.walls {
		return path{}, landing{}, false
	}
	stair := &blocked.wall[low]
	// A slow character must get far enough over the edge for that to be more than a graze.
	inward := stair.facing.Scale(-1)
	if depth := move.Dot(inward); depth > float64(0.2*move.Len()) {
		move = move.Add(inward.Scale(max(0, 2*graze-depth)))
	}
	// The lower tries are for a stair under a low ceiling.
	for _, share := range [...]float64{1, 0.5, 0.2} {
		raised, _ := w.sweep(from, vec{Y: float64(w.StepHeight*share) + sink})
		p := w.slide(raised.at, move)
		gains := func(to vec) bool { return to.Sub(blocked.at).Dot(move) > float64(0.01*move.Dot(move)) }
		if gains(p.at) {
			floor := min(w.footing(from), max(from.Y, stair.Point.Y))
			ground := w.descend(p.at, p.at.Y-from.Y+w.StepHeight, floor, move)
			if ground.holds && gains(ground.at) && ground.Point.Y <= floor+w.StepHeight+sink {
				return p, ground, true
			}
		}
		if p.walls == 0 || p.wall[0].Point.Y < from.Y+w.Height-w.Radius {
			break
		}
	}
	return path{}, landing{}, false
}

// footing returns the height of what carries the character. On the edge of a stair, the feet are lower than that.
func (w *Walker) footing(feet vec) float64 {
	if below, hit := w.sweep(feet.Add(vec{Y: sink}), vec{Y: -4 * sink}); hit {
		return max(feet.Y, below.Point.Y)
	}
	return feet.Y
}

// landing is the end of a descent, and the last thing that it touched.
type landing struct {
	touch
	holds bool
}

// descend goes down until something holds the character, and slides off what does not. floor is the height from which
// a step is measured, and heading is the way that the character is going.
func (w *Walker) descend(from vec, distance, floor float64, heading vec) landing {
	const maxSweeps = 5
	last := touch{at: from, entity: Level}
	move := vec{Y: -distance}
	for range maxSweeps {
		t, hit := w.sweep(last.at, move)
		if !hit {
			last.at = t.at
			return landing{last, false}
		}
		if w.walkable(t.Normal) || w.onLedge(&t, floor, heading) {
			return landing{t, true}
		}
		distance = float64(distance * (1 - t.share))
		move = clip(vec{Y: -distance}, t.Normal)
		if move.Dot(last.Normal) < -1e-9 && last.Normal.Dot(t.Normal) < 0.999 {
			crease := last.Normal.Cross(t.Normal).Normalize()
			if math.Abs(crease.Y) <= w.SlopeSin { // a gully between two steep sides
				return landing{t, true}
			}
			move = crease.Scale(-distance * crease.Y)
		}
		last = t
	}
	// What is wedged must be able to jump out.
	return landing{last, from.Y-last.at.Y < 1e-4}
}

// onLedge reports whether a touch that is too steep to stand on is the rim of ground that a step reaches. That is how a
// round foot meets a stair. A character who is leaving the rim is not held.
func (w *Walker) onLedge(t *touch, floor float64, heading vec) bool {
	outward := flat(t.Normal).Normalize()
	top := floor + w.StepHeight + sink
	if t.Normal.Y < 0.02 || t.Point.Y > top || heading.Dot(outward) > float64(0.3*heading.Len()) {
		return false
	}
	for _, share := range [...]float64{0.05, 0.35, 0.7} { // the farther ones are for a bevel
		probe := t.Point.Sub(outward.Scale(w.Radius * share))
		probe.Y = top
		if w.groundUnder(probe, top-t.Point.Y+4*sink) {
			return true
		}
	}
	return false
}

// ascend goes up, and slides along what is overhead. It returns the position and what is left of the velocity.
func (w *Walker) ascend(from vec, distance float64, velocity vec) (vec, vec) {
	const maxSweeps = 3
	move := vec{Y: distance}
	for range maxSweeps {
		t, hit := w.sweep(from, move)
		from = t.at
		if !hit {
			return from, velocity
		}
		if w.walkable(t.Normal.Scale(-1)) {
			break
		}
		move, velocity = clip(move.Scale(1-t.share), t.Normal), clip(velocity, t.Normal)
	}
	velocity.Y = min(velocity.Y, 0)
	return from, velocity
}

func (w *Walker) walkable(normal vec) bool { return normal.Y >= w.SlopeCos-1e-6 }
