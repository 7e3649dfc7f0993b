package sessioncore

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore/internal/clock"
	"github.com/tickhall/tickhall/sessioncore/internal/history"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

const (
	// maxLeadTime is how far a client predicts beyond the last confirmed tick before it waits.
	maxLeadTime = 2 * time.Second
	// maxDrift is how far off a clock can be and still be mended by stretching ticks. Beyond that it jumps.
	maxDrift = 500 * time.Millisecond
)

// prediction is a client's simulation, which runs ahead so that its inputs reach the server in time.
type prediction struct {
	running bool    // the clock is set, and inputs are collected
	tick    uint32  // the last that was simulated
	time    float64 // from tick to tick+1
	off     bool    // what was last seen of Stage.NoPrediction

	control       control
	sentInputs    history.Rows // as they are uploaded
	appliedInputs history.Rows // as the server will apply them
	firstInput    uint32       // since the clock was set

	omens     []omen
	lastLocal EntityID // counts placeholders
}

func (c *Client) maxLead() uint32 { return c.sim.ticksIn(maxLeadTime) }

// predict advances the clock by elapsed ticks, and simulates those that are due.
func (c *Client) predict(elapsed float64) {
	w, farthest := c.sim, float64(c.inbox.ownTick+c.maxLead())
	target, known := c.pace.target()
	if !known {
		target = c.time + elapsed
	}
	time := min(clock.Steer(c.time, elapsed, min(target, farthest)), farthest)
	stalled := time-c.time > float64(w.ticksIn(limit.CatchUp)+1)
	if !c.running || stalled || math.Abs(min(target, farthest)-time) > float64(w.ticksIn(maxDrift)+1) {
		if c.running = known && target <= farthest; c.running {
			time = max(target, float64(c.inbox.ownTick+1))
			c.jumpTo(uint32(time) - 1)
		}
	}
	if c.running {
		c.time = time
	}
	first := c.tick + 1
	for c.running && float64(c.tick+1) <= c.time {
		c.tick++
		c.collectInput()
		c.simulate(c.tick, false)
	}
	if c.tick >= first {
		c.upload(first, c.pace.now-(c.time-float64(first)))
	} else if c.pace.now-c.pace.lastSent >= 2 {
		c.upload(first, c.pace.now)
	}
}

// jumpTo sets the clock. The ticks that it skips have no input, here as on the server.
func (c *Client) jumpTo(tick uint32) {
	for c.tick < tick {
		c.tick++
		c.control.advance(nil, c.sim.terms.TickRate)
		c.appliedInputs.Put(c.tick, c.control.row, c.sim.now.memory())
	}
	c.tick, c.firstInput, c.pace.inputAck = tick, tick+1, 0
	c.rollBack()
}

// collectInput asks the game for the input of c.tick, and notes the time that the player was looking at.
func (c *Client) collectInput() {
	in := &c.control
	c.stage.collect(in.value)
	in.layout.Flatten(in.value, in.row)
	*lag(in.row) = int32(min(max(math.Round((float64(c.tick)-c.shownTime())*lagUnits), 0), math.MaxUint16))
	c.sentInputs.Put(c.tick, in.row, c.sim.now.memory())
	in.advance(in.row, c.sim.terms.TickRate)
	c.appliedInputs.Put(c.tick, in.row, c.sim.now.memory())
}

func (c *Client) simulate(tick uint32, again bool) {
	t := &c.sim.now
	t.Number, t.Resimulating = tick, again
	t.runEntities()
	t.settle()
}

// predicts reports whether this client simulates an entity of a class with that owner.
func (c *Client) predicts(class *class, owner PlayerID) bool {
	return !c.off && class.predictedBy(c.sim.self, owner)
}

// reconcile compares the prediction with the newest tick that the server has confirmed, and rolls back only if
// they differ.
func (c *Client) reconcile() {
	me, _ := c.sim.Player(c.sim.self)
	off := c.stage.NoPrediction || c.host != nil || me.Status == StatusFinished
	if !c.unsure && off == c.off {
		return
	}
	c.unsure, c.off = false, off
	confirmed, redo, wrong := c.inbox.ownTick, false, false
	if confirmed > c.tick {
		c.tick, c.time, c.running = confirmed, float64(confirmed), false
	}
	var cause Misprediction
	for e := range c.sim.each {
		r := e.replica
		if c.assign(r) {
			redo = true
		} else if r.predicted && c.running && !cause.OthersInput {
			if miss, differs := c.mispredicted(r, confirmed); differs && (!wrong || miss.OthersInput) {
				cause, wrong = miss, true
			}
		}
	}
	if wrong {
		c.tally.corrections++
		c.tally.mispredicted(cause)
	}
	if redo || wrong || !c.running {
		c.rollBack()
	}
	c.forgetOmens()
}

// assign starts or stops predicting an entity, as its owner and class require, and reports whether it started.
func (c *Client) assign(r *replica) bool {
	e, owner := r.entity, r.entity.owner()
	if r.rows.Len() > 0 {
		_, row := r.rows.Newest()
		owner = PlayerID(row[cellOwner])
	}
	switch wanted := c.predicts(e.class, owner); {
	case wanted && !r.predicted && r.confirmedAt(c.inbox.ownTick) != nil:
		r.predicted = true
		return true
	case !wanted && r.predicted:
		r.predicted, r.figure.jolted, r.figure.rest = false, true, 0
		r.follow()
	}
	return false
}

func (c *Client) mispredicted(r *replica, tick uint32) (miss Misprediction, differs bool) {
	e := r.entity
	predicted, confirmed := e.rowAt(tick), r.confirmedAt(tick)
	miss = Misprediction{Tick: tick, Entity: e.id, Class: e.class.name, InputLate: c.inbox.late}
	switch layout := e.class.layout; {
	case predicted == nil && confirmed == nil:
		return miss, false
	case predicted == nil || confirmed == nil:
		miss.Field, miss.Predicted, miss.Confirmed = "entity.Exists", predicted != nil, confirmed != nil
	default:
		cell := schema.FirstDifference(predicted, confirmed[:layout.Ends[audienceOf(r.owned)]])
		if cell < 0 {
			return miss, false
		}
		// Another player's input is a guess. Where that was wrong, all else follows from it.
		if e.class.prediction == ByEveryone && !r.owned {
			if input := layout.DifferenceFrom(rootInput, predicted, confirmed[:layout.Ends[schema.Everyone]]); input >= 0 {
				cell, miss.OthersInput = input, true
			}
		}
		miss.Field, miss.Predicted, miss.Confirmed = layout.FieldAt(cell), layout.ValueAt(predicted, cell), layout.ValueAt(confirmed, cell)
	}
	return miss, true
}

// rollBack restores all that is predicted to the confirmed tick, and simulates up to the present again.
func (c *Client) rollBack() {
	confirmed := c.inbox.ownTick
	for e := range c.sim.each {
		r := e.replica
		if !r.predicted {
			continue
		}
		e.rows.Cut(0)
		row := r.confirmedAt(confirmed)
		if r.figure.jolted, r.unclaimed = true, row == nil && r.gone == 0; row == nil {
			e.kill(confirmed)
			continue
		}
		e.born, e.died = min(r.born, confirmed), 0
		e.rows.Put(confirmed, row, 0)
		e.set(row)
	}
	for i := range c.omens {
		c.omens[i].unclaimed = true
	}
	for tick := confirmed + 1; tick <= c.tick; tick++ {
		if row := c.appliedInputs.At(tick); row != nil {
			c.control.set(row)
		}
		c.simulate(tick, true)
	}
}
