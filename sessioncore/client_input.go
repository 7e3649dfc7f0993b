package sessioncore

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
)

const (
	// minHoldRate is the lowest tick rate at which inputs go in pairs.
	minHoldRate = 50
	// holdPause is how long they go singly after one has been late.
	holdPause = 10 * time.Second
)

// collectInput asks the game for the input of c.tick, and notes the time that the player was looking at. That is the
// last frame's: the clock has moved on to one that is not drawn yet.
func (c *Client) collectInput() {
	in, window := &c.input, c.sim.now.historyWindow()
	c.stage.collect(in.value)
	in.layout.Flatten(in.value, in.row)
	behind := math.Round((float64(c.tick) - c.stage.lastFrame.shown.time) * lagUnits)
	*lag(in.row) = int32(min(max(behind, 0), math.MaxUint16))
	c.sentInputs.Put(c.tick, in.row, window)
	in.advance(in.row, c.sim.terms.TickRate)
	c.appliedInputs.Put(c.tick, in.row, window)
}

// upload acknowledges what has arrived, and sends the new inputs, from the tick first on. Earlier ones go again while
// the server may lack them and they can still arrive in time. due is when the first should have left.
func (c *Client) upload(first uint32, due float64) {
	u := codec1.Upload{
		Generation: c.inbox.generation, Ack: c.inbox.sequence, AckMask: c.inbox.mask, NextEvent: c.inbox.nextEvent, InputTick: c.tick,
		Broken: c.inbox.seen > c.inbox.sequence || c.inbox.snapshots < c.inbox.lossyUntil,
	}
	if c.holding {
		first, c.holding = first-1, false
	}
	tooLate := min(c.clock.tooLate(), first-1)
	lastUnneeded := max(c.firstInput-1, c.clock.inputAck, c.inbox.tick, tooLate)
	var newestInput uint32
	if c.running && c.tick > lastUnneeded {
		u.Inputs = min(c.tick-lastUnneeded, codec1.MaxInputs)
		newestInput = c.tick
	}
	c.acknowledged = u.Ack
	u.Serial = c.clock.noteUpload(due, newestInput)
	datagram := c.uploads.Write(codec2.UploadFormat(c.inbox.protocol), u, c.input.layout, c.sentInputs.At)
	c.counters.bytesUp += uint64(len(datagram))
	c.send(datagram)
}

// mayHold reports whether the tick's input can wait for the next one's, which halves the packets that a server reads.
// The clock then runs ahead by up to that tick, so that the first of a pair is still in time.
func (c *Client) mayHold(first uint32, elapsed float64) bool {
	if c.inbox.late {
		c.holdFrom = c.clock.now + float64(c.sim.ticksIn(holdPause))
	}
	quickTicks := c.sim.terms.TickRate >= minHoldRate && elapsed < 1.25
	// An acknowledgement never waits, so the pairs fall into step with the snapshots.
	return c.inbox.linked && c.inbox.sequence == c.acknowledged && !c.holding && first == c.tick && quickTicks && c.clock.now >= c.holdFrom
}
