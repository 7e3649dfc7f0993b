package simtest

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Link is a network path. Each fault applies in each direction. The zero Link is perfect.
type Link struct {
	RTT time.Duration
	// Jitter moves each datagram's delay by up to this much either way, so it also reorders.
	Jitter time.Duration
	// Loss is the share of datagrams that are lost, in runs whose mean length is Burst if that is over 1.
	Loss, Burst float64
	// Duplicate is the share that arrive twice.
	Duplicate float64
	// Reorder is the share that are held back by up to 100 ms more.
	Reorder float64
	// BytesPerSecond caps the payload. What waits for over 200 ms is dropped.
	BytesPerSecond int
	// Protocol is the version that a new connection speaks. The default is the newest.
	Protocol uint32
}

const (
	maxQueueDelay = 200 * time.Millisecond
	maxUnread     = 128 // as in QUIC, which drops the newest
	minBudget     = 400
)

type packet struct {
	at       time.Duration
	data     []byte
	baseline bool
}

// pipe is one direction of a connection.
type pipe struct {
	link    *Link
	rand    *rand.Rand
	packets []packet // by arrival
	losing  bool
	freeAt  time.Duration // when the capped wire has sent all that it has
}

func (p *pipe) send(now time.Duration, data []byte) {
	l := p.link
	p.freeAt = max(p.freeAt, now)
	if l.BytesPerSecond > 0 {
		if p.freeAt-now > maxQueueDelay {
			return
		}
		p.freeAt += time.Duration(len(data)) * time.Second / time.Duration(l.BytesPerSecond)
	}
	if p.lose() || len(p.packets) >= maxUnread && p.packets[maxUnread-1].at <= now {
		return
	}
	data = slices.Clone(data)
	p.deliver(packet{at: p.freeAt + p.delay(), data: data})
	if p.rand.Float64() < l.Duplicate {
		p.deliver(packet{at: p.freeAt + p.delay(), data: data})
	}
}

// lose is Gilbert's model: a path that is either losing everything or nothing.
func (p *pipe) lose() bool {
	l, chance := p.link, p.link.Loss
	switch {
	case l.Loss == 0 || l.Loss >= 1 || l.Burst <= 1:
	case p.losing:
		chance = 1 - 1/l.Burst
	default:
		chance = l.Loss / (1 - l.Loss) / l.Burst
	}
	p.losing = p.rand.Float64() < chance
	return p.losing
}

func (p *pipe) delay() time.Duration {
	delay := p.link.RTT/2 + time.Duration((2*p.rand.Float64()-1)*float64(p.link.Jitter))
	if p.rand.Float64() < p.link.Reorder {
		delay += time.Duration(p.rand.Int64N(int64(100 * time.Millisecond)))
	}
	return max(delay, 0)
}

// sendReliably delivers data whatever the loss, a round trip later for each try that fails.
func (p *pipe) sendReliably(now time.Duration, data []byte) {
	at := now + p.delay()
	for try := 0; try < 10 && p.lose(); try++ {
		at += p.link.RTT + 10*time.Millisecond
	}
	p.deliver(packet{at: at, data: data, baseline: true})
}

func (p *pipe) deliver(next packet) {
	i := len(p.packets)
	for i > 0 && p.packets[i-1].at > next.at {
		i--
	}
	p.packets = slices.Insert(p.packets, i, next)
}

func (p *pipe) receive(now time.Duration) (packet, bool) {
	if len(p.packets) == 0 || p.packets[0].at > now {
		return packet{}, false
	}
	next := p.packets[0]
	p.packets = p.packets[1:]
	return next, true
}

// budget is what the real transport does: it skips a turn while the path is busy.
func (p *pipe) budget(now, interval time.Duration) int {
	switch {
	case p.link.BytesPerSecond == 0:
		return math.MaxInt
	case p.freeAt > now:
		return 0
	}
	return max(minBudget, int(0.9*float64(p.link.BytesPerSecond)*interval.Seconds()))
}
