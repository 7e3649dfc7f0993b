package sessioncore

import (
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/delta"
	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/wire"
)

// Client is the engine behind a [Stage]: it reads snapshots, predicts, and uploads inputs. One goroutine must own
// both. A game does not use it directly, as the client SDK does.
//
// It keeps three versions of each entity: the rows that the server confirmed, the simulation's, which for a
// predicted entity runs ahead of those, and the stage's, which is blended from one or the other.
type Client struct {
	stage *Stage
	sim   *World
	send  func([]byte)
	host  *localLink

	timeline uint64
	inbox    inbox
	pace     pace
	cues     cues
	prediction
	unsure bool                 // something has arrived that the prediction was not checked against
	spare  []fifo.Pool[replica] // one a class

	coder delta.Coder
	out   bitio.Writer
	bytes []byte
	tally tally
}

// NewClient returns the client behind a stage, and has it send its datagrams through send, which must copy them.
// A stage that has had a client keeps its world, and the next baseline merges into that.
func NewClient(stage *Stage, send func(datagram []byte)) *Client {
	c := &stage.client
	c.send, c.host = send, nil
	c.sim.now.Mode, stage.now.Mode = ModeClient, ModeClient
	return c
}

func (c *Client) init(stage *Stage) {
	g := stage.game
	*c = Client{stage: stage, sim: newWorld(g), spare: make([]fifo.Pool[replica], len(g.classes)), tally: newTally(g)}
	c.sim.now.client = c
}

// Update runs one frame: it checks the prediction against what has arrived, runs the ticks that are due with new
// inputs, uploads those, and presents. It does nothing before the first baseline.
func (c *Client) Update(elapsed time.Duration) {
	elapsed = max(elapsed, 0)
	switch {
	case c.host != nil:
		c.host.update(elapsed)
	case c.sim.terms != nil:
		ticks := elapsed.Seconds() * float64(c.sim.terms.TickRate)
		c.pace.advance(ticks, &c.inbox)
		c.reconcile()
		c.predict(ticks)
		c.tally.advance(elapsed)
		c.stage.present(elapsed, c.moments())
	}
}

// shownTime returns the time at which the entities that are not predicted are shown.
func (c *Client) shownTime() float64 {
	if c.stage.NoInterpolation {
		return float64(c.inbox.tick)
	}
	return max(c.pace.shown, 0)
}

func (c *Client) moments() moments {
	shown := c.shownTime()
	return moments{predicted: moment{c.tick, max(c.time-1, 0)}, shown: moment{uint32(shown), shown}}
}

// upload acknowledges what has arrived, and sends the new inputs, from the tick first on. Earlier ones go again while
// the server may lack them and they can still arrive in time. due is when the first should have left.
func (c *Client) upload(first uint32, due float64) {
	u := wire.Upload{
		Generation: c.inbox.generation, Ack: c.inbox.sequence, AckMask: c.inbox.mask, NextEvent: c.inbox.nextEvent, InputTick: c.tick,
	}
	layout := c.control.layout
	if known := max(c.firstInput-1, c.pace.inputAck, c.inbox.tick, min(c.pace.passed(), first-1)); c.running && c.tick > known {
		u.Inputs = min(c.tick-known, wire.MaxInputs)
	}
	u.Serial = c.pace.sending(due, u.InputTick*min(u.Inputs, 1))
	for {
		c.out.Reset()
		u.Write(&c.out)
		bases := *noBase(layout)
		for i := range u.Inputs {
			row := c.sentInputs.At(c.tick - i)
			c.coder.Encode(&c.out, layout.Cells, row, &bases)
			bases = *lastTick(row)
		}
		if c.out.Len() <= wire.MaxBytes*8 {
			break
		}
		u.Inputs /= 2
	}
	c.bytes = c.out.AppendTo(c.bytes[:0])
	c.tally.bytesUp += uint64(len(c.bytes))
	c.send(c.bytes)
}
