package sessioncore

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

const (
	// smoothingTime is how long a correction takes to fade to about a third.
	smoothingTime = 80 * time.Millisecond
	// fallBackTime takes its place when prediction is switched off, in units of the time between the two timelines. Below
	// 1, and a margin for the clocks' steering, an entity that still moves would be drawn going back.
	fallBackTime = 1.5
	// maxExtrapolation is how long an entity flies on when snapshots stop. Then it drifts back as fast.
	maxExtrapolation = 100 * time.Millisecond
)

// renderState is how an entity is being shown on a stage.
type renderState struct {
	entity   *store.Entity // in the stage's world; nil while it is not shown
	sprite   any
	serial   uint64
	isNew    bool
	owner    PlayerID // as the game last heard
	restTick uint32   // the tick of the one row that it is shown from, if it is standing still

	// When the rows that it is shown from are corrected, the difference becomes an offset that decays.
	pose, offset  schema.Pose
	offsetWeight  float64
	teleports     int32
	corrected     bool // since the last frame
	extrapolating bool // it is shown beyond what the server has confirmed
	fallingBack   bool // the offset leads from the predicted timeline to the shown one

	hold      hold
	placement *placement // nil in a game without parents
}

// invalidate says that the entity will be shown from other rows altogether.
func (r *renderState) invalidate() { r.corrected, r.restTick = true, 0 }

// smoothingDecay returns how much of a correction is left after a frame.
func smoothingDecay(elapsed time.Duration) float64 {
	return math.Exp(-float64(elapsed) / float64(smoothingTime))
}

// spanOf finds a frame's time among an entity's predicted or confirmed rows.
func (c *Client) spanOf(r *replica, now frameTimes) span {
	var s span
	if r.predicted {
		rows, m := r.entity.History(), now.predicted
		_, s.row = rows.Newest()
		_, s.from = rows.Entry(max(0, rows.Search(uint32(m.time))))
		_, s.to = rows.Entry(max(0, rows.Search(uint32(m.time)+1)))
		s.fraction = m.time - math.Floor(m.time)
	} else {
		s = c.confirmedSpan(r, now.shown)
	}
	return s.unlessTeleported()
}

func (c *Client) confirmedSpan(r *replica, m renderTime) span {
	rows := &r.confirmed
	i := rows.Search(uint32(m.time))
	_, row := rows.Entry(max(0, rows.Search(m.tick)))
	tick, from := rows.Entry(max(0, i))
	switch {
	case i >= 0 && i+1 < rows.Len():
		next, to := rows.Entry(i + 1)
		return span{row: row, from: from, to: to, fraction: (m.time - float64(tick)) / float64(next-tick)}
	case i > 0 && c.confirmedTick(r) == tick: // it was moving when the rows ran out
		earlier, before := rows.Entry(i - 1)
		reach := float64(c.sim.ticksIn(maxExtrapolation))
		beyond := max(0, reach-math.Abs(m.time-float64(tick)-reach))
		return span{row: row, from: before, to: from, fraction: 1 + beyond/float64(tick-earlier)}
	case i >= 0:
		return span{row: row, from: from, to: from, restTick: tick}
	}
	return span{row: row, from: from, to: from}
}

// interpolate gives a shown entity its values for this frame. decay is what is left of a correction after the frame.
func (s *Stage) interpolate(r *replica, at span, now frameTimes, decay float64) {
	c, render := &s.client, &r.render
	render.extrapolating = !r.predicted && now.shown.time > float64(c.confirmedTick(r))
	if at.restTick != 0 && at.restTick == render.restTick && render.offsetWeight == 0 {
		render.corrected = false
		return
	}
	if render.corrected && !render.isNew {
		s.absorbCorrection(r)
	}
	if render.fallingBack {
		decay = math.Pow(decay, min(1, float64(s.ticksIn(smoothingTime))/(fallBackTime*max(1, now.predicted.time-now.shown.time))))
	}
	teleports := store.TeleportsIn(at.row)
	render.offsetWeight *= decay
	if render.offsetWeight < 0.002 || s.NoSmoothing || teleports != render.teleports {
		render.offsetWeight, render.fallingBack = 0, false
	}
	render.corrected, render.restTick, render.teleports = false, at.restTick, teleports
	s.blend(r, render.pose, at, now)
	if render.offsetWeight > 0 {
		r.class.layout.Shift(render.pose, render.offset, render.offsetWeight)
	}
	row, held := s.holdReferences(r, at.row, now)
	if held {
		render.restTick = 0
	}
	render.entity.Set(row)
	render.entity.SetPose(render.pose)
}

// absorbCorrection sets the offset that leads from where the new rows put the last frame to where that frame was drawn.
func (s *Stage) absorbCorrection(r *replica) {
	render, before, pose := &r.render, s.client.spanOf(r, s.lastFrame), s.scratch.poses[r.class.index]
	s.blend(r, pose, before, s.lastFrame)
	r.class.layout.Offset(render.offset, pose, render.pose)
	render.offsetWeight = 1
	if store.TeleportsIn(before.row) != render.teleports { // that is no error to smooth, but a jump
		render.offsetWeight = 0
	}
}

// blend sets pose to a span's interpolated fields. A child's place is relative to the parent that it is drawn on.
func (s *Stage) blend(r *replica, pose schema.Pose, at span, when frameTimes) {
	layout := r.class.layout
	layout.Blend(pose, at.from, at.to, at.fraction)
	if layout.HasParent() {
		layout.PutPlace(pose, s.placeOnParent(r, at, when))
	}
}
