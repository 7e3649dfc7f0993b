//go:build !race

package lifecycle_test

import (
	"slices"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// moveIn sometimes seats a player whom another match sends, as a lobby does.
func (s *story) moveIn() bool {
	if r := s.etcd.matches[s.id]; r.GetPhase() == record.Phase_PHASE_RUNNING && s.etcd.outages == 0 && s.chance(0.3) {
		s.etcd.edit(r, func(r *record.Match) {
			r.Awaited = r.HighestPlayer() + 1
			r.Seats = append(r.Seats, &record.Seat{Player: r.Awaited})
		})
	}
	return s.recorded == nil
}

// checkArrivals holds the game to the record. The match that sent a player lets go of their luggage exactly if the
// record confirms their move, so any difference has lost it or doubled it.
func (s *story) checkArrivals(history []uint16) {
	var arrived uint32
	for _, entry := range history {
		if entry > luggage && entry < lastCall {
			arrived++
		}
	}
	if arrived != s.admitted {
		s.fail("%s: the game has the luggage of %d players, and the record confirms %d moves", s.id, arrived, s.admitted)
	}
	s.seen["a move"] += int(arrived)
}

// persistentWorld is a world's row in the store.
type persistentWorld struct {
	holder *story
	epoch  uint64
	tick   uint32
	// save is the holder's history as of tick.
	save []uint16
}

// holdWorld makes a match the only one that can save its world. A lobby does that only for the owner in its record.
func (s *story) holdWorld(owner string) {
	if w := s.persistent; w != nil && s.recorded == nil && s.etcd.matches[s.id].GetOwner() == owner {
		*w = persistentWorld{holder: s}
	}
}

// writeAhead withholds an output. In a persistent world, the store must first take a save of its tick.
func (g *game) writeAhead(release func()) {
	w, tick, history := g.persistent, g.tick, g.history
	if w == nil {
		g.withhold(release)
		return
	}
	g.withhold(func() {
		g.after(g.upTo(200*ms), func() {
			if w.holder != g.story || w.epoch > g.epoch {
				g.seen["a former owner's save"]++
				return
			}
			if w.epoch < g.epoch || w.tick < tick {
				if len(history) < len(w.save) || !slices.Equal(history[:len(w.save)], w.save) {
					g.fail("%s: the save %v undoes the save %v", g.id, history, w.save)
				}
				w.epoch, w.tick, w.save = g.epoch, tick, history
				g.lastSave = history
			}
			g.room.process.inside(release)
		})
	})
}

// wakeAgain starts a world's next match once it sleeps, for as long as there are faults.
func (s *story) wakeAgain() bool {
	if s.recorded == nil || s.now > faultTime {
		return s.recorded == nil
	}
	next := &story{sim: s.sim, id: s.id + "+", recovery: s.recovery, lastTick: s.lastTick, persistent: s.persistent}
	s.stories = append(s.stories, next)
	s.seen["a waking"]++
	next.begin()
	every(s.after, 100*ms, next.wakeAgain)
	return false
}

// checkSleep makes sure that a world which has ended by itself wakes with all that happened in it.
func (s *story) checkSleep(history []uint16) {
	if s.persistent != nil && s.recorded.Outcome == pb.Outcome_OUTCOME_FINISHED && !slices.Equal(s.lastSave, history) {
		s.fail("%s went to sleep with %v, and its save has %v", s.id, history, s.lastSave)
	}
}
