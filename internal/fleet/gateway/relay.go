package gateway

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"
)

const (
	// copyBytes is all that the gateway itself holds of a tunnel's data, in each direction.
	copyBytes = 4 << 10
	// stuckTimeout ends a tunnel that carries nothing in one direction. Both ends send something every second.
	stuckTimeout = 30 * time.Second

	// A player may send uploadRate bytes a second, and each read counts as at least minRead. Beyond that, TCP holds them back.
	uploadRate, minRead = 256 << 10, 256
)

// relay copies until either side ends, or the gateway closes.
func (g *Gateway) relay(ws *websocket.Conn, player, session net.Conn) {
	cut := func() {
		_ = ws.CloseNow() // it may be closed already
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
	// Unlike a cut, the closing handshake lets the last frame arrive.
	_ = ws.Close(websocket.StatusNormalClosure, "") // the player is gone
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

// throttled limits a player underneath the WebSocket, where its pings and empty frames count too.
type throttled struct{ http.ResponseWriter }

func (t throttled) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(t.ResponseWriter).Hijack()
	return &throttledConn{conn, rate.NewLimiter(uploadRate, uploadRate)}, buffers, err
}

type throttledConn struct {
	net.Conn
	allowance *rate.Limiter
}

func (c *throttledConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	time.Sleep(c.allowance.ReserveN(time.Now(), max(n, minRead)).Delay())
	return n, err
}
