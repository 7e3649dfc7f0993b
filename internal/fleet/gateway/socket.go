package gateway

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
)

const (
	// closeTimeout bounds the closing handshake.
	closeTimeout = 5 * time.Second

	// A player may send uploadRate bytes a second, and each read counts as at least minRead. Beyond that, TCP holds them back.
	uploadRate, minRead = 256 << 10, 256
)

// socket is a player's WebSocket, as a stream of bytes.
type socket struct {
	net.Conn
	ws  *websocket.Conn
	raw net.Conn
}

// accept has answered the request if it fails.
func accept(w http.ResponseWriter, r *http.Request) (*socket, error) {
	hijacker := &throttled{ResponseWriter: w}
	// Any page may connect, since the proof is a pass and never a cookie.
	ws, err := websocket.Accept(hijacker, r, &websocket.AcceptOptions{Subprotocols: []string{tunnel.Protocol}, InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	return &socket{websocket.NetConn(context.Background(), ws, websocket.MessageBinary), ws, hijacker.raw}, nil
}

// cut hangs up, underneath the library. Once that has begun a closing handshake, as it does by itself for a text frame,
// it waits without end for the rest of a frame, and its CloseNow only waits for that.
func (s *socket) cut() {
	s.raw.Close()
	_ = s.ws.CloseNow() // it may be closed already
}

// finish lets the last frame arrive. A cut can reset the connection, and take that frame with it.
func (s *socket) finish() {
	defer time.AfterFunc(closeTimeout, s.cut).Stop()
	_ = s.ws.Close(websocket.StatusNormalClosure, "") // the player is gone
}

// throttled limits a player underneath the WebSocket, where its pings and empty frames count too.
type throttled struct {
	http.ResponseWriter
	raw net.Conn
}

func (t *throttled) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(t.ResponseWriter).Hijack()
	t.raw = conn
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
