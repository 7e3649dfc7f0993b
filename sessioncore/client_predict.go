package sessioncore

import (
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/clock"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/store/history"
)

const (
	// maxLeadTime is how far a client predicts beyond the last confirmed tick before it waits.
	maxLeadTime = 2 * time.Second
	// maxDrift is how far off a clock can be and still be corrected by stretching ticks. Beyond that it jumps.
	maxDrift = 500 * time.Millisecond
	// maxFrameTime is the longest frame that has an input for each of its ticks. A longer one has only the last's.
	maxFrameTime = 600 * time.Millisecond
)

// prediction is a client's simulation, which runs ahead so that its inputs reach the server in time.
type prediction struct {
	running  bool    // the clock is set, and inputs are collected
	tick     uint32  // the last that was simulated
	time     float64 // from tick to tick+1
	disabled bool    // nothing is predicted, as of the last reconcile

	input         appliedInput
	sentInputs    history.Rows // as they are uploaded
	appliedInputs history.Rows // as the server will apply them
	firstInput    uint32       // since the clock was set
	acknowledged  uint32       // by the last upload
	holding       bool         // the last input has yet to be uploaded
	holdFrom      float64      // none is held before then, on the client's own clock

	predictedEvents []predictedEvent
	eventsHeardTo   uint32   // the server's events of earlier ticks have all arrived
	placeholders    EntityID // counts them
}

func (c *Client) maxLead() uint32 { return c.sim.ticksIn(maxLeadTime) }

// predict advances the clock by elapsed ticks, and simulates those that are due.
func (c *Client) predict(elapsed float64) {
	w, farthest := c.sim, float64(c.inbox.ownTick+c.maxLead())
	target, known := c.clock.target()
	if !known {
		target = c.time + elapsed
	}
	next := min(clock.Steer(c.time, elapsed, min(target, farthest)), farthest)
	stalled := c.clock.stalled || elapsed > float64(w.ticksIn(maxFrameTime))
	if !c.running || stalled || math.Abs(min(target, farthest)-next) > float64(w.ticksIn(maxDrift)+1) {
		c.running = known && target <= farthest
		if c.running {
			next = max(target, float64(c.inbox.ownTick+1))
			c.jumpTo(uint32(next) - 1)
		}
	}
	if c.running {
		c.time = next
	}
	first := c.tick + 1
	// Where the clock has just been set or still waits, the lead must already allow for slow frames. Without that, the
	// server would pass the prediction within each frame, and the clock would be set anew each time.
	frameStart := c.clock.now
	if !stalled {
		frameStart -= c.clock.frameWait()
	}
	due := min(frameStart, c.clock.now-(c.time-float64(first)))
	for c.running && float64(c.tick+1) <= c.time {
		if c.tick+1-first == codec1.MaxInputs {
			c.upload(first, due)
			first = c.tick + 1
		}
		c.tick++
		c.collectInput()
		c.simulate(c.tick, false)
	}
	switch {
	case c.mayHold(first, elapsed):
		c.holding = true
	case c.tick >= first:
		c.upload(first, due)
	case c.clock.now-c.clock.lastSent >= 2: // acknowledgements must flow even while prediction waits
		c.upload(first, frameStart)
	}
}

// jumpTo sets the clock. The ticks that it skips have no input, here as on the server.
func (c *Client) jumpTo(tick uint32) {
	for c.tick < tick {
		c.tick++
		c.input.advance(nil, c.sim.terms.TickRate)
		c.appliedInputs.Put(c.tick, c.input.row, c.sim.now.historyWindow())
	}
	c.tick, c.firstInput, c.clock.inputAck = tick, tick+1, 0
	c.rollBack()
}

func (c *Client) simulate(tick uint32, resimulating bool) {
	t := &c.sim.now
	t.Number, t.Resimulating = tick, resimulating
	t.runEntities()
	t.commit()
}

// predicts reports whether this client simulates an entity of a class with that owner.
func (c *Client) predicts(class *class, owner PlayerID) bool {
	return !c.disabled && class.predictedBy(c.sim.self, owner)
}

// chosen reports whether the game has this client predict an entity, as of the last tick at which all that it predicts
// is confirmed.
func (c *Client) chosen(r *replica) bool {
	if r.class.prediction != ByChosen {
		return false
	}
	holder := c.findReplica(firstChoiceEntity + EntityID(c.sim.self))
	if holder == nil || holder.class.key != &choices.key {
		return false
	}
	row := holder.confirmedAt(c.inbox.ownTick)
	return row != nil && slices.Contains(globalIn[choice](c.sim, holder.entity, row, nil).Entities, idOf(r.entity))
}
