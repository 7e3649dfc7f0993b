package sessioncore

import (
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

const (
	// smoothingTime is how long a correction takes to fade to about a third.
	smoothingTime = 80 * time.Millisecond
	// maxExtrapolation is how long an entity flies on when snapshots stop. Then it drifts back as fast.
	maxExtrapolation = 100 * time.Millisecond
)

// moment is a time to show. Interpolated fields are taken at time, and the others at tick.
type moment struct {
	tick uint32
	time float64
}

// moments are the two times that a frame shows side by side.
type moments struct{ predicted, shown moment }

// figure is an entity's presence on a stage.
type figure struct {
	entity *entity // nil while it is not shown
	sprite any
	serial uint64
	isNew  bool
	owner  PlayerID // as the game last heard
	rest   uint32   // the tick of the one row that it is shown from, if it is standing still

	// When the rows that it is shown from change under it, the difference becomes an offset that fades.
	pose, offset schema.Pose
	strength     float64
	teleports    int32
	jolted       bool
	starved      bool // it is shown beyond what the server has confirmed
}

// smoothing returns how much of a correction is left after a frame.
func smoothing(elapsed time.Duration) float64 {
	return math.Exp(-float64(elapsed) / float64(smoothingTime))
}

// showing reports whether an entity is on stage at a moment.
func (c *Client) showing(r *replica, now moments) bool {
	if r.predicted {
		return r.entity.alive()
	}
	begun := r.figure.entity != nil || now.shown.tick >= r.first
	return r.rows.Len() > 0 && begun && (r.gone == 0 || now.shown.tick < r.gone)
}

// finished reports whether an entity that is not shown never will be again.
func (c *Client) finished(r *replica, now moments) bool {
	switch confirmed := c.inbox.ownTick; {
	case r.placeholder():
		return !r.predicted || max(r.entity.born+c.sim.ticksIn(claimTime), r.entity.died) < confirmed
	case r.predicted:
		return r.gone != 0 && r.gone <= confirmed
	}
	return r.gone != 0 && now.shown.tick >= r.gone
}

func (r *replica) whyGone() DespawnReason {
	switch {
	case r.gone != 0:
		return r.reason
	case r.unclaimed, r.placeholder() && !r.predicted:
		return Refused
	}
	return Destroyed
}

// span is where a moment lies among an entity's rows.
type span struct {
	row      schema.Row // for the fields that are not interpolated
	from, to schema.Row
	fraction float64
	rest     uint32
}

// spanOf finds a moment among an entity's predicted or confirmed rows.
func (c *Client) spanOf(r *replica, now moments) span {
	var s span
	if r.predicted {
		rows, m := &r.entity.rows, now.predicted
		_, s.row = rows.Newest()
		_, s.from = rows.Entry(max(0, rows.Search(uint32(m.time))))
		_, s.to = rows.Entry(max(0, rows.Search(uint32(m.time)+1)))
		s.fraction = m.time - math.Floor(m.time)
	} else {
		s = c.confirmedSpan(r, now.shown)
	}
	if s.from[cellTeleports] != s.to[cellTeleports] {
		s.from, s.to = s.row, s.row
	}
	return s
}

func (c *Client) confirmedSpan(r *replica, m moment) span {
	rows := &r.rows
	i := rows.Search(uint32(m.time))
	_, row := rows.Entry(max(0, rows.Search(m.tick)))
	tick, from := rows.Entry(max(0, i))
	switch {
	case i >= 0 && i+1 < rows.Len():
		next, to := rows.Entry(i + 1)
		return span{row: row, from: from, to: to, fraction: (m.time - float64(tick)) / float64(next-tick)}
	case i > 0 && c.confirmedTick(r) == tick:
		earlier, before := rows.Entry(i - 1)
		reach := float64(c.sim.ticksIn(maxExtrapolation))
		beyond := max(0, reach-math.Abs(m.time-float64(tick)-reach))
		return span{row: row, from: before, to: from, fraction: 1 + beyond/float64(tick-earlier)}
	case i >= 0:
		return span{row: row, from: from, to: from, rest: tick}
	}
	return span{row: row, from: from, to: from}
}

// place gives an entity its values for this frame. fade is what is left of a correction after it.
func (s *Stage) place(r *replica, now moments, fade float64) {
	c, f := &s.client, &r.figure
	if f.entity == nil {
		s.enter(r)
	}
	layout, at := f.entity.class.layout, c.spanOf(r, now)
	f.starved = !r.predicted && now.shown.time > float64(c.confirmedTick(r))
	if at.rest != 0 && at.rest == f.rest && f.strength == 0 {
		f.jolted = false
		return
	}
	if f.jolted && !f.isNew {
		before, scratch := c.spanOf(r, s.last), f.entity.table.pose
		layout.Blend(scratch, before.from, before.to, before.fraction)
		layout.Offset(f.offset, scratch, f.pose)
		f.strength = 1
	}
	if f.strength *= fade; f.strength < 0.002 || s.NoSmoothing || at.row[cellTeleports] != f.teleports {
		f.strength = 0
	}
	f.jolted, f.rest, f.teleports = false, at.rest, at.row[cellTeleports]
	layout.Blend(f.pose, at.from, at.to, at.fraction)
	if f.strength > 0 {
		layout.Shift(f.pose, f.offset, f.strength)
	}
	f.entity.set(at.row)
	layout.StorePose(f.entity.value, f.pose)
}

func (s *Stage) enter(r *replica) {
	f, t := &r.figure, s.tables[r.entity.class.index]
	n := t.layout.PoseLen
	s.figures++
	*f = figure{entity: s.add(t, r.entity.id, 0), serial: s.figures, isNew: true, pose: slices.Grow(f.pose[:0], n)[:n], offset: slices.Grow(f.offset[:0], n)[:n]}
	f.entity.replica = r
}
