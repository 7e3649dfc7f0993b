package replicate

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// Save adds to a checkpoint what outlives connections: the timeline, and each viewer's events and position. Each of
// the checkpoint's seats must have a viewer.
func (r *Replicator) Save(c *corev1.Checkpoint) {
	c.Timeline = r.timeline
	indexes := map[*sharedEvent]uint32{}
	for _, seat := range c.Seats {
		v := r.viewerOfSaved(seat)
		seat.OldestEvent, seat.TimelineEvent = v.outbox.oldest, v.outbox.timelineStart
		if v.hasPosition {
			seat.Eye = []float64{v.position.X, v.position.Y, v.position.Z}
		}
		for i := range v.outbox.Len() {
			e := v.outbox.At(i)
			if _, saved := indexes[e]; !saved {
				indexes[e] = uint32(len(c.Events))
				c.Events = append(c.Events, &corev1.Event{
					Kind: uint32(e.Kind), Tick: e.Tick, Source: uint32(e.Source), Predictor: uint32(e.Predictor), Cells: slices.Clone(e.Row),
				})
			}
			seat.Events = append(seat.Events, indexes[e])
		}
	}
}

// Restore reads what [Replicator.Save] wrote, once each of the checkpoint's seats has a viewer. It returns false if
// the checkpoint is damaged.
func (r *Replicator) Restore(c *corev1.Checkpoint) bool {
	r.tick, r.timeline = c.Tick, c.Timeline
	events := make([]*sharedEvent, len(c.Events))
	for i, e := range c.Events {
		if int(e.Kind) >= len(r.eventLayouts) || !schema.Valid(r.eventLayouts[e.Kind].Cells, e.Cells) {
			return false
		}
		events[i] = r.encodeEvent(Event{
			Kind: int(e.Kind), Tick: e.Tick, Source: store.ID(e.Source), Predictor: store.PlayerID(e.Predictor), Row: e.Cells,
		})
	}
	for _, seat := range c.Seats {
		if len(seat.Events) > maxOutbox {
			return false
		}
		v := r.viewerOfSaved(seat)
		v.outbox.oldest, v.outbox.timelineStart = seat.OldestEvent, seat.TimelineEvent
		if len(seat.Eye) == 3 {
			v.position, v.hasPosition = geom.Vec3{X: seat.Eye[0], Y: seat.Eye[1], Z: seat.Eye[2]}, true
		}
		for _, i := range seat.Events {
			if int(i) >= len(events) {
				return false
			}
			r.enqueue(&v.outbox, events[i])
		}
	}
	return true
}

// StartTimeline has baselines tell clients that time was turned back, so that they forget the ticks and events that
// they saw after the checkpoint. The epoch keeps two recoveries from one checkpoint apart.
func (r *Replicator) StartTimeline(epoch uint64) {
	r.timeline = max(r.timeline+1, epoch)
	for _, v := range r.viewers {
		v.outbox.timelineStart = v.outbox.next()
	}
}

func (r *Replicator) viewerOfSaved(seat *corev1.SeatState) *Viewer {
	return r.viewer(store.PlayerID(seat.GetSeat().GetPlayer()))
}
