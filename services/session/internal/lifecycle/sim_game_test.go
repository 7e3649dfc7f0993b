//go:build !race

package lifecycle_test

import (
	"encoding/binary"
	"slices"
	"time"

	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

const (
	tickTime = 50 * ms
	// lastCall stands in a world's history for the game's last call, which starts a durable job.
	lastCall = 1 << 15
	// luggage, plus a player's number, stands there for what they have brought from another match.
	luggage = 1 << 14
)

// world is the state of a game, as a value. Its history is the requests that it has served, in order. Each one's
// answer is its place there, and each third one starts a durable job whose key is that place.
type world struct {
	tick    uint32
	history []uint16
	// unanswered holds the keys of durable jobs.
	unanswered []int
	outcome    pb.Outcome
	// lastPlayer is the last who has arrived in a move.
	lastPlayer uint32
}

func startsJob(request uint16) bool { return request%3 == 0 || request == lastCall }

func (w *world) serve(request uint16) (place int) {
	place = slices.Index(w.history, request)
	if place >= 0 {
		return place
	}
	place, w.history = len(w.history), append(slices.Clip(w.history), request)
	if startsJob(request) {
		w.unanswered = append(slices.Clip(w.unanswered), place)
	}
	return place
}

// game is a running match, which withholds its outputs as package hall does.
type game struct {
	*story
	world
	room   *room
	epoch  uint64
	report func(lifecycle.Event)

	frozen, ordered, saved bool
	firstTick, endTick     uint32
	inbox                  []func()
	started                map[int]bool
	withheld               []output
	released               uint32
	progress               lifecycle.Progress
	directions             lifecycle.Announce
	// roster is the last player whom the record seats.
	roster uint32
}

type output struct {
	tick    uint32
	release func()
}

func (s *story) play(r *room, from world, epoch uint64, report func(lifecycle.Event)) *game {
	g := &game{story: s, world: from, room: r, epoch: epoch, report: report, firstTick: from.tick, started: map[int]bool{}}
	every(r.process.after, tickTime, func() bool {
		if !r.dropped && !g.frozen && g.released >= g.endTick {
			g.step()
		}
		return !r.dropped
	})
	return g
}

func (g *game) step() {
	if g.tick+1 == g.fatalTick {
		g.felled++
		g.room.process.die(true)
		return
	}
	g.tick++
	for _, work := range g.inbox {
		work()
	}
	g.inbox = nil
	for g.outcome == 0 && g.lastPlayer < g.roster {
		g.lastPlayer++
		g.serve(luggage + uint16(g.lastPlayer))
	}
	if g.outcome == 0 && (g.ordered || g.tick >= g.lastTick) {
		g.outcome = map[bool]pb.Outcome{false: pb.Outcome_OUTCOME_FINISHED, true: pb.Outcome_OUTCOME_ENDED}[g.ordered]
		g.serve(lastCall)
	}
	for _, key := range g.unanswered {
		if !g.started[key] {
			g.started[key] = true
			g.writeAhead(func() { g.runJob(key) })
		}
	}
	if g.outcome != 0 && g.endTick == 0 {
		g.endTick = g.tick
		g.writeAhead(func() { g.saved = true })
		history, _ := binary.Append(nil, binary.BigEndian, g.history)
		g.progress.Result = &pb.Result{Outcome: g.outcome, Payload: history}
	}
	g.progress.Played = time.Duration(g.tick-g.firstTick) * tickTime
	for g.progress.LastPlayer < g.lastPlayer {
		g.progress.LastPlayer++
		g.progress.Seated = append(slices.Clip(g.progress.Seated), g.progress.LastPlayer)
	}
	g.progress.Final = g.saved && g.tick > g.endTick+10 && len(g.unanswered) == 0
	g.report(g.progress)
}

func (g *game) request(request uint16, answer func(place int)) {
	g.inbox = append(g.inbox, func() {
		if g.outcome == 0 {
			place := g.serve(request)
			g.withhold(func() { answer(place) })
		}
	})
}

func (g *game) runJob(key int) {
	g.see(key, g.history[key], "a durable job")
	g.jobsRun[key] = true
	g.room.process.after(g.upTo(300*ms), func() {
		g.inbox = append(g.inbox, func() {
			g.unanswered = slices.DeleteFunc(slices.Clone(g.unanswered), func(k int) bool { return k == key })
		})
	})
}

func (g *game) withhold(release func()) {
	g.withheld, g.progress.Withheld = append(g.withheld, output{g.tick, release}), g.tick
}

// release takes a nil game, as for a match that ended before it had loaded.
func (g *game) release(tick uint32) {
	if g == nil {
		return
	}
	g.released = tick
	for len(g.withheld) > 0 && g.withheld[0].tick <= tick {
		g.withheld[0].release()
		g.withheld = g.withheld[1:]
	}
}
