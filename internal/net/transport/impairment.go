package transport

import (
	"math/rand/v2"
	"time"
)

// Impairment is a bad network that is simulated above the socket, where package impair cannot reach underneath:
// in a browser, and on TCP. Its fields mean what those of impair.Link do.
type Impairment struct {
	RTT, Jitter time.Duration
	Loss        float64
}

// Delay draws the time that one packet takes in one direction.
func (i Impairment) Delay() time.Duration {
	return i.RTT/2 + time.Duration((2*rand.Float64()-1)*float64(i.Jitter))
}
