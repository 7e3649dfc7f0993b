package gateway

import (
	"context"
	"io"
	"net"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

const (
	// copyBytes is all that the gateway itself holds of a tunnel's data, in each direction.
	copyBytes = 4 << 10
	// stuckTimeout ends a tunnel that carries nothing in one direction. Both ends send something every second.
	stuckTimeout = 30 * time.Second
)

// relay copies until either side ends, or the gateway closes.
func (g *Gateway) relay(player *socket, session net.Conn) {
	cut := func() {
		player.cut()
		session.Close()
	}
	defer context.AfterFunc(g.life, cut)()
	uploaded := make(chan struct{})
	go func() {
		defer close(uploaded)
		pump(session, player, g.metrics.up, cut)
		session.Close()
	}()
	pump(player, session, g.metrics.down, cut)
	player.finish()
	session.Close()
	<-uploaded
}

// pump copies one direction until it fails, and calls cut if it is stuck.
func pump(to io.Writer, from io.Reader, bytes prometheus.Counter, cut func()) {
	stuck := time.AfterFunc(stuckTimeout, cut)
	defer stuck.Stop()
	buffer := make([]byte, copyBytes)
	for {
		n, err := from.Read(buffer)
		if n > 0 {
			stuck.Reset(stuckTimeout)
			bytes.Add(float64(n))
			if _, err := to.Write(buffer[:n]); err != nil {
				return
			}
		}
		if err != nil {
			return
		}
	}
}
