package browser

import (
	"math/rand/v2"
	"time"
)

// Link is a bad network, with the meanings of impair.Link.
type Link struct {
	RTT, Jitter time.Duration
	Loss        float64
}

// Network applies to the datagrams of all of a page's connections, from the moment that it is set. A page cannot
// reach underneath QUIC, so streams pass unharmed.
var Network Link

// lane is one direction of a connection. A late datagram holds up those behind it.
type lane struct{ last time.Time }

func (l *lane) schedule() (due time.Time, arrives bool) {
	due = time.Now().Add(Network.RTT/2 + time.Duration((2*rand.Float64()-1)*float64(Network.Jitter)))
	if due.After(l.last) {
		l.last = due
	}
	return l.last, rand.Float64() >= Network.Loss
}
