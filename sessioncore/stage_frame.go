package sessioncore

import (
	"slices"
	"time"
)

// renderTime is a time to show. Interpolated fields are taken at time, and the others at tick.
type renderTime struct {
	tick uint32
	time float64
}

// frameTimes are the two times that a frame shows side by side: that of predicted entities, and that of the others.
type frameTimes struct{ predicted, shown renderTime }

// present shows one frame. Every value is in place before the first callback, so each can read the whole stage.
func (s *Stage) present(elapsed time.Duration, now frameTimes) {
	c := &s.client
	s.now.Number, s.now.DeltaTime = now.shown.tick, elapsed.Seconds()
	s.updateValues(elapsed, now)
	s.reportGap()
	for _, r := range s.arriving {
		s.announce(&r.render)
	}
	s.fireEvents(now.shown.tick)
	for _, r := range s.leaving {
		s.despawn(r, r.despawnReason())
		if c.goneForGood(r, now) {
			c.release(r, r.despawnReason())
		}
	}
	s.draw()
	s.entities.Sweep()
	c.sim.entities.Sweep()
}

// updateValues gives each shown entity its values for this frame, and lists those that are arriving and leaving.
func (s *Stage) updateValues(elapsed time.Duration, now frameTimes) {
	c, decay := &s.client, smoothingDecay(elapsed)
	s.arriving, s.leaving = s.arriving[:0], s.leaving[:0]
	s.frames++
	for e := range c.sim.entities.All {
		r := c.replicas.of(e)
		switch {
		case !r.shownAt(now):
			s.leaving = append(s.leaving, r)
		case s.entities.HasParents():
			s.updateWithParents(r, now, decay)
		default:
			s.update(r, c.spanOf(r, now), now, decay)
		}
	}
	s.lastFrame = now
}

func (s *Stage) update(r *replica, at span, now frameTimes, decay float64) {
	if r.render.entity == nil {
		s.addShown(r)
	}
	s.interpolate(r, at, now, decay)
	if r.render.isNew || r.render.owner != ownerOf(r.render.entity) {
		s.arriving = append(s.arriving, r)
	}
}

// shownAt reports whether an entity is on stage in a frame.
func (r *replica) shownAt(now frameTimes) bool {
	if r.predicted {
		return r.entity.Alive()
	}
	begun := r.render.entity != nil || now.shown.tick >= r.firstTick
	return r.confirmed.Len() > 0 && begun && (r.removedTick == 0 || now.shown.tick < r.removedTick)
}

// goneForGood reports whether an entity that is not shown never will be again.
func (c *Client) goneForGood(r *replica, now frameTimes) bool {
	switch confirmed := c.inbox.ownTick; {
	case r.isPlaceholder():
		return !r.predicted || max(r.entity.Born()+c.sim.ticksIn(pairingWindow), r.entity.Died()) < confirmed
	case r.predicted:
		return r.removedTick != 0 && r.removedTick <= confirmed
	}
	return r.removedTick != 0 && now.shown.tick >= r.removedTick
}

func (r *replica) despawnReason() DespawnReason {
	switch {
	case r.removedTick != 0:
		return r.reason
	case r.spawnUndone, r.isPlaceholder() && !r.predicted:
		return Refused
	}
	return Destroyed
}

func (s *Stage) addShown(r *replica) {
	e := s.entities.Add(r.class.index, r.entity.ID(), 0)
	e.ShareCollections(r.entity)
	s.replicas.add(e, r)
	s.serials++
	n := r.class.layout.PoseLen
	r.render = renderState{
		entity: e, serial: s.serials, isNew: true, placement: r.render.placement,
		pose: slices.Grow(r.render.pose[:0], n)[:n], offset: slices.Grow(r.render.offset[:0], n)[:n],
	}
}

func (s *Stage) reportGap() {
	gap := s.gap
	s.gap = Gap{}
	if gap != (Gap{}) && s.OnGap != nil {
		s.OnGap(gap)
	}
}

// announce tells the game of a new entity, or of a new owner.
func (s *Stage) announce(r *renderState) {
	v, isNew, previous := &s.visuals[r.entity.Class()], r.isNew, r.owner
	r.isNew, r.owner = false, ownerOf(r.entity)
	if isNew && v.spawn != nil {
		v.spawn(r)
	} else if !isNew && v.authorityChanged != nil {
		v.authorityChanged(r, previous)
	}
}

func (s *Stage) despawn(r *replica, why DespawnReason) {
	if r.render.entity == nil {
		return
	}
	if despawn := s.visuals[r.class.index].despawn; despawn != nil {
		despawn(&r.render, why)
	}
	s.entities.Drop(r.render.entity)
	r.render.entity, r.render.sprite = nil, nil
}

func (s *Stage) draw() {
	for class := range s.visuals {
		visual := &s.visuals[class]
		for _, e := range s.entities.OfClass(class) {
			if visual.draw == nil {
				break
			}
			if e.Alive() {
				visual.draw(&s.replicas.of(e).render)
			}
		}
	}
}

// fireEvents presents the predicted events, and the server's up to a tick.
func (s *Stage) fireEvents(tick uint32) {
	queue := &s.client.events
	for queue.predicted.Len() > 0 {
		s.fire(queue.predicted.Pop())
	}
	for queue.confirmed.Len() > 0 && queue.confirmed.At(0).tick <= tick {
		s.fire(queue.confirmed.Pop())
	}
}

func (s *Stage) fire(e *queuedEvent) {
	value := s.scratch.eventValues[e.kind.index]
	e.kind.layout.Store(value, e.row)
	for _, handle := range s.handlers[e.kind.index] {
		handle(e.source, value)
	}
	s.client.events.pool.Put(e)
}
