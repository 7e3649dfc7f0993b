package sessioncore

import (
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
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
	// host is a *localLink. Through an interface, a client that never hosts links no server: that saves a page 100 kB.
	host interface{ update(time.Duration) }

	timeline uint64
	inbox    inbox
	clock    clockSync
	events   eventQueue
	prediction
	needsReconcile   bool // something has arrived that the prediction was not checked against
	staleCollections bool // the prediction has used a collection that has arrived since

	replicas     replicaIndex         // of sim's entities
	replicaPools []fifo.Pool[replica] // one a class

	coder    codec1.Coder
	uploads  codec1.UploadWriter
	counters clientCounters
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
	*c = Client{stage: stage, sim: newWorld(g, false), replicaPools: make([]fifo.Pool[replica], len(g.classes)), counters: newClientCounters(g)}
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
		c.clock.advance(ticks, &c.inbox)
		c.reconcile()
		c.predict(ticks)
		c.counters.advance(elapsed)
		c.stage.present(elapsed, c.frameTimes())
	}
}

func (c *Client) frameTimes() frameTimes {
	shown := max(c.clock.shown, 0)
	if c.stage.NoInterpolation {
		shown = float64(c.inbox.tick)
	}
	return frameTimes{predicted: renderTime{c.tick, max(c.time-1, 0)}, shown: renderTime{uint32(shown), shown}}
}
