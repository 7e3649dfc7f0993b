package browser

import (
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// Network applies to all of a page's connections, from the moment that it is set. A page cannot reach underneath
// QUIC, so its streams pass unharmed.
var Network transport.Impairment

// lane is one direction of a connection. A late datagram holds up those behind it.
type lane struct{ last time.Time }

func (l *lane) schedule() (due time.Time, arrives bool) {
	due = time.Now().Add(Network.Delay())
	if due.After(l.last) {
		l.last = due
	}
	return l.last, rand.Float64() >= Network.Loss
}
