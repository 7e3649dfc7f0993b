package sessioncore

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore/internal/clock"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

const (
	// peakWindow is how long the worst delay seen goes on setting the margins.
	peakWindow = 1500 * time.Millisecond
	// inputMargin, in ticks, lets an input survive the loss of its first datagram.
	inputMargin = 1.5
	// shownMargin, in ticks, keeps the shown time behind the newest snapshot even after the longest recent wait.
	shownMargin = 0.5
	// maxCoveredGap is the most snapshots in a row whose loss the interpolation delay grows to cover.
	maxCoveredGap = 8
)

// clockSync measures the path, and keeps the client's two clocks where they should be: prediction just far enough
// ahead, and presentation just far enough behind. Its times are in ticks.
type clockSync struct {
	now      float64 // the client's own time, which is never steered
	lastSent float64
	frame    float64 // the length of the last frame
	shown    float64 // the server's time that is on screen
	snap     bool    // shown jumps to its target once there is one
	stalled  bool    // the last frame was a break in play, and not one of a run of slow frames

	// These follow from the match's rates.
	peakWindow, maxDrift, stallTime float64
	interval                        uint32

	serial   uint32
	uploads  [256]sentUpload // by serial
	inputAck uint32          // the server has the inputs up to this tick
	rtt      float64

	// Each is a recent peak of the difference between a time of the server's and one of the client's.
	inputLead     clock.Peak // the tick that an upload was in time for, less when it was due to leave: the slowest way up
	fastestUpload clock.Peak // when an upload left, less the tick that it was in time for: the fastest way up
	snapshotAge   clock.Peak // now, less the newest snapshot's tick: the longest wait for a snapshot

	measuredTick uint32 // of the last snapshot that was measured
	echo         uint32
	echoRepeats  int // snapshots with that echo
}

type sentUpload struct {
	due, sent float64
	inputTick uint32
}

// restart forgets the measurements, as a baseline may come over a new path. Only a new timeline sets the clock.
func (c *clockSync) restart(newTimeline bool, tick uint32, terms *corev1.Terms) {
	c.inputLead, c.fastestUpload, c.snapshotAge = clock.Peak{}, clock.Peak{}, clock.Peak{}
	c.inputAck, c.echo = 0, 0
	c.measuredTick, c.interval = tick, terms.SendInterval
	c.peakWindow = max(float64(clock.TicksIn(peakWindow, terms.TickRate)), 6*float64(c.interval))
	c.maxDrift = float64(clock.TicksIn(maxDrift, terms.TickRate) + 2*c.interval)
	c.stallTime = float64(clock.TicksIn(limit.CatchUp, terms.TickRate) + 1)
	if newTimeline || math.Abs(c.shown-float64(tick)) > 2*c.maxDrift {
		c.shown, c.snap = float64(tick)-float64(c.interval), true
	}
}

// noteUpload records an upload and returns its serial. That is never 0 on the wire, which is the echo of none.
func (c *clockSync) noteUpload(due float64, inputTick uint32) uint32 {
	c.serial++
	if c.serial%(1<<codec1.SerialBits) == 0 {
		c.serial++
	}
	c.lastSent = c.now
	c.uploads[c.serial%uint32(len(c.uploads))] = sentUpload{due, c.now, inputTick}
	return c.serial
}

func (c *clockSync) advance(elapsed float64, in *inbox) {
	c.now += elapsed
	c.stalled = elapsed > max(c.stallTime, 2*c.frame)
	c.frame = elapsed
	if in.tick > c.measuredTick {
		c.measureEcho(in)
		c.measureSnapshotAge(in)
		c.measuredTick = in.tick
	}
	if c.stalled { // what has arrived lay in a queue that may have overflowed, so its age says nothing of the path
		c.snapshotAge = clock.Peak{}
	}
	snapshotAge, measured := c.snapshotAge.Value()
	switch target := c.now - snapshotAge - shownMargin; {
	case !measured:
		c.shown += elapsed
	case c.snap || math.Abs(target-c.shown-elapsed) > c.maxDrift:
		c.shown, c.snap = target, false
	default:
		c.shown = clock.Steer(c.shown, elapsed, target)
	}
}

// frameWait returns how much of the last frame snapshots spent waiting to be read. That is no delay of the path's.
func (c *clockSync) frameWait() float64 { return max(0, c.frame-float64(c.interval)) }

// measureSnapshotAge notes how old the newest snapshot had become when its successor arrived.
func (c *clockSync) measureSnapshotAge(in *inbox) {
	interval := float64(c.interval)
	previous := float64(in.tick) - interval
	if _, measured := c.snapshotAge.Value(); measured {
		previous = min(previous, max(float64(c.measuredTick)+c.frameWait(), float64(in.tick)-maxCoveredGap*interval))
	}
	c.snapshotAge.Add(c.now, c.peakWindow, c.now-previous)
}

// measureEcho learns from the newest upload that the server had when it took a snapshot. Latency, jitter and loss
// all make that an older one, so the one measure covers them all.
func (c *clockSync) measureEcho(in *inbox) {
	behind := (c.serial - in.echo) % (1 << codec1.SerialBits)
	if in.echo == 0 || behind >= uint32(len(c.uploads)) || behind >= c.serial {
		return
	}
	u := c.uploads[(c.serial-behind)%uint32(len(c.uploads))]
	c.echoRepeats++
	if in.echo != c.echo {
		c.echo, c.echoRepeats, c.inputAck = in.echo, 0, u.inputTick
		if c.rtt == 0 {
			c.rtt = c.now - u.sent
		}
		c.rtt += (c.now - u.sent - c.rtt) / 8
	}
	// A long silence is an outage, which no margin would cover. So is an upload that left long after it was due.
	if c.echoRepeats <= 2 && c.now-u.sent < 4*c.maxDrift {
		inTimeFor := max(float64(in.echoTick), float64(in.tick)-c.frameWait())
		c.inputLead.Add(c.now, c.peakWindow, inTimeFor-u.due)
		c.fastestUpload.Add(c.now, c.peakWindow, u.sent-inTimeFor)
	}
}

// tooLate returns a tick that the server will have simulated before an upload that leaves now can reach it. An echo
// shows an arrival up to a snapshot late, so that much is taken off.
func (c *clockSync) tooLate() uint32 {
	fastestUpload, known := c.fastestUpload.Value()
	if !known {
		return 0
	}
	return uint32(max(0, c.now-fastestUpload-float64(c.interval)))
}

// target returns where the predicted time should be, once that is known.
func (c *clockSync) target() (float64, bool) {
	lead, known := c.inputLead.Value()
	return c.now + lead + inputMargin, known
}
