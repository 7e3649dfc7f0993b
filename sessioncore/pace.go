package sessioncore

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore/internal/clock"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/wire"
)

const (
	// paceMemory is how long the worst delay seen goes on setting the margins.
	paceMemory = 1500 * time.Millisecond
	// inputMargin, in ticks, lets an input survive the loss of its first datagram.
	inputMargin = 1.5
	// shownMargin, in ticks, is kept between the shown time and the snapshot that runs out first.
	shownMargin = 0.5
	// maxCoveredGap is the most snapshots in a row whose loss the interpolation delay grows to cover.
	maxCoveredGap = 8
)

// pace measures the path, and keeps the client's two clocks where they should be: prediction just far enough ahead,
// and presentation just far enough behind. Its times are in ticks.
type pace struct {
	now, lastSent float64
	shown         float64
	memory, drift float64
	stall         float64
	interval      uint32

	serial   uint32
	uploads  [256]upload // by serial
	inputAck uint32      // the server has the inputs up to this tick
	rtt      float64

	lead    clock.Peak // of the tick that an upload was in time for, less when it was due to leave
	haste   clock.Peak // of when an upload left, less the tick that it was in time for
	staling clock.Peak // of now, less the newest snapshot's tick
	newest  uint32     // the tick of the last snapshot that was measured
	echo    uint32
	repeats int // snapshots with that echo
	unset   bool
}

type upload struct {
	due, sent float64
	inputTick uint32
}

// restart forgets the measurements, as a baseline may come over a new path. Only a new timeline sets the clock.
func (p *pace) restart(newTimeline bool, tick uint32, terms *corev1.Terms) {
	p.lead, p.haste, p.staling, p.inputAck, p.echo = clock.Peak{}, clock.Peak{}, clock.Peak{}, 0, 0
	p.newest, p.interval = tick, terms.SendInterval
	p.memory = max(float64(ticksIn(paceMemory, terms.TickRate)), 6*float64(p.interval))
	p.drift, p.stall = float64(ticksIn(maxDrift, terms.TickRate)+2*p.interval), float64(ticksIn(limit.CatchUp, terms.TickRate)+1)
	if newTimeline || math.Abs(p.shown-float64(tick)) > 2*p.drift {
		p.shown, p.unset = float64(tick)-float64(p.interval), true
	}
}

// sending returns the serial for an upload. It is never 0 on the wire, which is the echo of none.
func (p *pace) sending(due float64, inputTick uint32) uint32 {
	if p.serial++; p.serial%(1<<wire.SerialBits) == 0 {
		p.serial++
	}
	p.lastSent, p.uploads[p.serial%uint32(len(p.uploads))] = p.now, upload{due, p.now, inputTick}
	return p.serial
}

func (p *pace) advance(elapsed float64, in *inbox) {
	p.now += elapsed
	if elapsed > p.stall { // what has arrived lay in a queue, and says nothing of the path
		p.staling, p.newest = clock.Peak{}, in.tick
	}
	if in.tick > p.newest {
		p.measureEcho(in)
		covered := max(float64(p.newest), float64(in.tick)-maxCoveredGap*float64(p.interval))
		if _, measured := p.staling.Value(); !measured {
			covered = float64(in.tick) - float64(p.interval)
		}
		p.staling.Add(p.now, p.memory, p.now-covered)
		p.newest = in.tick
	}
	staling, measured := p.staling.Value()
	switch target := p.now - staling - shownMargin; {
	case !measured:
		p.shown += elapsed
	case p.unset || math.Abs(target-p.shown-elapsed) > p.drift:
		p.shown, p.unset = target, false
	default:
		p.shown = clock.Steer(p.shown, elapsed, target)
	}
}

// measureEcho learns from the newest upload that the server had when it took a snapshot. Latency, jitter and loss
// all make that an older one, so the one measure covers them all.
func (p *pace) measureEcho(in *inbox) {
	behind := (p.serial - in.echo) % (1 << wire.SerialBits)
	if in.echo == 0 || behind >= uint32(len(p.uploads)) || behind >= p.serial {
		return
	}
	u := p.uploads[(p.serial-behind)%uint32(len(p.uploads))]
	if p.repeats++; in.echo != p.echo {
		p.echo, p.repeats, p.inputAck = in.echo, 0, u.inputTick
		if p.rtt == 0 {
			p.rtt = p.now - u.sent
		}
		p.rtt += (p.now - u.sent - p.rtt) / 8
	}
	// A long silence is an outage, which no margin would cover. So is an upload that left long after it was due.
	if p.repeats <= 2 && p.now-u.sent < 4*p.drift {
		p.lead.Add(p.now, p.memory, float64(in.tick)-u.due)
		p.haste.Add(p.now, p.memory, u.sent-float64(in.tick))
	}
}

// passed returns a tick that the server will have simulated before an upload that leaves now can reach it. An echo
// shows an arrival up to a snapshot late, so that much is taken off.
func (p *pace) passed() uint32 {
	haste, known := p.haste.Value()
	if !known {
		return 0
	}
	return uint32(max(0, p.now-haste-float64(p.interval)))
}

// target returns where the predicted time should be, once that is known.
func (p *pace) target() (float64, bool) {
	lead, known := p.lead.Value()
	return p.now + lead + inputMargin, known
}
