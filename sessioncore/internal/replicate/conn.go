package replicate

import (
	"errors"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
)

// Link carries what a connection sends. No method may block.
type Link interface {
	// Budget returns how many bytes the next snapshot may take. Zero skips it.
	Budget(interval time.Duration) int
	// SendDatagram sends a copy of p. An error counts as a loss.
	SendDatagram(p []byte) error
	// SendBaseline delivers p reliably.
	SendBaseline(p []byte)
}

// How long a connection may go without acknowledging anything.
const (
	baselineGrace   = time.Second      // after a baseline: then snapshots wait for it to arrive
	baselineTimeout = 15 * time.Second // after a baseline: then it must be closed
	pauseTimeout    = 3 * time.Second  // in play: then it is paused
	silenceTimeout  = time.Minute      // paused: then it must be closed
)

// overloadTimeout is how long one of a player's own entities may be left out of their snapshots. A burst of spawns
// gets through well within it.
const overloadTimeout = 10 * time.Second

// ErrSilent is the error of a connection that has acknowledged nothing for too long.
var ErrSilent = errors.New("the client acknowledges nothing that the server sends")

// connState goes round in the order of its values, and from paused back to needsBaseline. closing is the end.
type connState uint8

const (
	needsBaseline connState = iota // it has no views
	baselineSent                   // it gets snapshots, in the hope that the baseline arrives first
	live                           // it has acknowledged the baseline
	paused                         // it fell silent: it has no views and costs nothing until its next upload
	closing                        // its viewer is gone: it has no views, and gets only the events that were waiting
)

// Conn is what a server knows of one client's copy of the world.
type Conn struct {
	replicator *Replicator
	viewer     *Viewer
	link       Link
	interval   uint32 // the ticks between its snapshots
	protocol   uint32
	state      connState
	generation uint32 // counts baselines

	acks          ackWindow
	lastAckTick   uint32  // when the client last acknowledged something new
	ackGap        float64 // a fading peak of the ticks between such acknowledgements
	echo          uint32  // the serial of the newest upload, or 0
	lateInputTick uint32  // the last tick whose input was missing, or 0

	// Each open view is in one of these, in no order, by its class's Class.dynamic.
	staticViews, dynamicViews []*view

	lanes      [2][]*view // the views with something to send, by id
	woken      []*view    // those that have yet to be merged into the lanes
	viewPool   fifo.Pool[view]
	cachedView *view // see viewOf

	arriving       []*view // the open views whose entity the client is not known to have
	arrivingSorted bool    // by id

	perspective        perspective // as of the last snapshot
	perspectiveChanged bool        // so every entity must be checked again

	priority    priorityState
	eventCursor eventCursor
	streams     streams
	chain       chain
	survey      survey
}

// Connect gives a viewer who has no connection a new one, with a snapshot on every interval-th tick. It gets nothing
// until [Conn.Maintain] sends its baseline.
func (r *Replicator) Connect(v *Viewer, link Link, protocol, interval uint32) *Conn {
	v.conn = &Conn{replicator: r, viewer: v, link: link, protocol: protocol, interval: interval}
	r.conns = append(r.conns, v.conn)
	return v.conn
}

// Close forgets the connection. The link is the caller's to close.
func (c *Conn) Close() {
	r := c.replicator
	c.dropViews()
	c.viewer.conn = nil
	i := slices.Index(r.conns, c)
	r.conns = slices.Delete(r.conns, i, i+1)
}

// BeginClose has the connection send its viewer's last events and nothing else, if there are any that it could send.
func (c *Conn) BeginClose() (begun bool) {
	if !c.hasViews() || !c.HasEvents() {
		return false
	}
	c.dropViews()
	c.state = closing
	return true
}

// HasEvents reports whether the client has yet to acknowledge an event.
func (c *Conn) HasEvents() bool { return c.viewer.outbox.Len() > 0 }

// Protocol returns the version that the connection speaks.
func (c *Conn) Protocol() uint32 { return c.protocol }

// Live reports whether the client has the world and is acknowledging snapshots.
func (c *Conn) Live() bool { return c.state == live }

// RTT returns the smoothed round trip in ticks, or 0 until that is measured.
func (c *Conn) RTT() float64 { return c.acks.rtt }

// FrameWait returns by how many ticks the client's recent acknowledgements were farther apart than its snapshots. A
// client answers once a frame, so for a slow one that is about the length of a frame.
func (c *Conn) FrameWait() float64 { return max(0, c.ackGap-float64(c.interval)) }

// ReportLateInput has the next snapshots tell the client that its input for this tick was missing.
func (c *Conn) ReportLateInput() { c.lateInputTick = c.replicator.tick }

// Maintain ends a tick for the connection. It sends a baseline if one is needed and the player is ready for it, and
// pauses a client that has fallen silent. After an error the connection must be closed: that is [ErrSilent], or says
// that the baseline is too large.
func (c *Conn) Maintain(ready bool) error {
	switch {
	case c.state == needsBaseline && ready:
		return c.sendBaseline()
	case c.state == live && (c.silentFor(pauseTimeout) || c.tooManyRemovals()):
		c.dropViews()
		c.state = paused
	case c.state == baselineSent && c.silentFor(baselineTimeout), c.state == paused && c.silentFor(silenceTimeout):
		return ErrSilent
	}
	return nil
}

// Overloaded reports whether the own lane keeps needing more datagrams than a snapshot has. Such a client gets no
// confirmed tick and nothing of the rest of the world, so it would stand still for ever and not know why.
func (c *Conn) Overloaded() bool {
	now, limit := c.replicator.tick, c.replicator.ticksIn(overloadTimeout)
	starved := func(v *view) bool { return now-v.waitingSince > limit }
	return c.state == live && slices.ContainsFunc(c.lanes[ownLane], starved)
}

// InView returns the ids of the entities that the client is being sent, in ascending order.
func (c *Conn) InView() []uint32 {
	var ids []uint32
	for _, v := range slices.Concat(c.staticViews, c.dynamicViews) {
		ids = append(ids, uint32(v.id))
	}
	slices.Sort(ids)
	return ids
}

func (c *Conn) hasViews() bool { return c.state == baselineSent || c.state == live }

// snapshotDue reports whether the connection gets a snapshot on this tick.
func (c *Conn) snapshotDue() bool {
	if c.replicator.tick%c.interval != 0 {
		return false
	}
	return c.state == live || c.state == closing || c.state == baselineSent && !c.silentFor(baselineGrace)
}

func (c *Conn) silentFor(d time.Duration) bool {
	r := c.replicator
	return r.tick-c.lastAckTick > r.ticksIn(d)+2*r.terms.SendInterval
}

// tooManyRemovals reports whether unacknowledged removals have piled up far beyond the size of the world.
func (c *Conn) tooManyRemovals() bool {
	return len(c.lanes[ownLane])+len(c.lanes[restLane]) > 4*c.replicator.entities.Len()+4096
}
