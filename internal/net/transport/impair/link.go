// Package impair puts a bad network underneath QUIC, for bots and for tests.
// [Wrap] impairs one socket; a [Relay] impairs clients that know nothing of it.
package impair

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"
)

// Link describes a network path. Every field applies to each direction on its
// own. The zero Link is perfect.
type Link struct {
	// RTT is added to the round trip, half in each direction.
	RTT time.Duration

	// Jitter is the most by which a packet is early or late. As in a router's
	// queue, a late packet holds up those behind it and is never overtaken.
	Jitter time.Duration

	// Loss is the chance, from 0 to 1, that a packet is dropped.
	Loss float64

	// BytesPerSecond limits UDP payload, behind a buffer of 100 ms. Zero is no limit.
	BytesPerSecond int

	// MTU drops larger packets, counted with IPv6 and UDP headers. Zero is no limit.
	MTU int
}

const (
	headerBytes    = 40 + 8
	maxPacketBytes = 1500
	maxBuffering   = 100 * time.Millisecond

	// maxInFlight bounds the packets on their way in one direction. More are dropped.
	maxInFlight = 1024
)

// Validate returns an error that names the field that is out of range, if any is.
func (l Link) Validate() error {
	switch {
	case l.RTT < 0 || l.Jitter < 0:
		return fmt.Errorf("RTT is %v and jitter %v, but neither can be negative", l.RTT, l.Jitter)
	case !(l.Loss >= 0 && l.Loss <= 1):
		return fmt.Errorf("loss is %v, but must be from 0 to 1: write 5%% as 0.05", l.Loss)
	case l.BytesPerSecond < 0 || l.MTU < 0:
		return fmt.Errorf("bandwidth is %d and MTU %d, but neither can be negative", l.BytesPerSecond, l.MTU)
	}
	return nil
}

type packet struct {
	buffer [maxPacketBytes]byte
	size   int
	peer   netip.AddrPort
	due    time.Time
}

var packets = sync.Pool{New: func() any { return new(packet) }}

// delayLine is one direction of a link. Packets keep their order, so a channel is all
// the scheduling that it needs. Any goroutine may put; one at a time may take.
type delayLine struct {
	inFlight chan *packet
	timer    *time.Timer

	mu        sync.Mutex
	busyUntil time.Time // When the bandwidth limit has let all earlier packets through.
}

func newDelayLine() *delayLine {
	return &delayLine{inFlight: make(chan *packet, maxInFlight), timer: time.NewTimer(0)}
}

// put sends p down the line, or drops it. Either way it takes ownership.
func (l *delayLine) put(p *packet, link *Link) {
	arrives := l.schedule(p, link)
	if arrives {
		select {
		case l.inFlight <- p:
			return
		default:
		}
	}
	packets.Put(p)
}

// schedule sets when p arrives, and reports whether it does.
func (l *delayLine) schedule(p *packet, link *Link) bool {
	if rand.Float64() < link.Loss || link.MTU > 0 && p.size+headerBytes > link.MTU {
		return false
	}
	leaves := time.Now()
	if link.BytesPerSecond > 0 {
		l.mu.Lock()
		defer l.mu.Unlock()
		wait := max(0, l.busyUntil.Sub(leaves))
		if wait > maxBuffering {
			return false
		}
		leaves = leaves.Add(wait + time.Duration(p.size)*time.Second/time.Duration(link.BytesPerSecond))
		l.busyUntil = leaves
	}
	p.due = leaves.Add(link.RTT/2 + time.Duration((2*rand.Float64()-1)*float64(link.Jitter)))
	return true
}

// take waits for the next packet to arrive. It returns nil once stop is closed.
func (l *delayLine) take(stop <-chan struct{}) *packet {
	select {
	case <-stop:
		return nil
	case p := <-l.inFlight:
		if wait := time.Until(p.due); wait > 0 {
			l.timer.Reset(wait)
			select {
			case <-stop: // Hurry it along, so that a closing socket's last words are sent.
			case <-l.timer.C:
			}
		}
		return p
	}
}
