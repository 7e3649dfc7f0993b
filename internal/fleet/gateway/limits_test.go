package gateway

import (
	"context"
	"fmt"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/grpc/test/bufconn"

	"github.com/tickhall/tickhall/internal/net/transport"
)

func (r *rig) isFull(from, reason string) {
	r.Helper()
	if code := r.refuses(r.pass(), from, reason); code != transport.CodeFull {
		r.Errorf("the code is %d", code)
	}
}

func TestLimitsOnTunnels(t *testing.T) {
	onRig(t, Config{Proxies: loopback}, func(r *rig) {
		var last ends
		for network := range 4 {
			for host := range 125 {
				last = r.open(fmt.Sprintf("2001:db8:%d::%d", network, host))
			}
			r.isFull(fmt.Sprintf("2001:db8:%d::ffff", network), "from your address")
		}
		r.isFull("198.51.100.1", "is full")
		last.raw.Close()
		synctest.Wait()
		r.open("198.51.100.1")
	})
}

func TestLimitOnNewTunnelsFromAnAddress(t *testing.T) {
	onRig(t, Config{Proxies: loopback}, func(r *rig) {
		for _, allowed := range []int{200, 20} {
			for range allowed {
				r.refuses("one", "198.51.100.1", "forged or damaged") // which counts, and holds nothing
			}
			r.isFull("198.51.100.1", "from your address")
			r.open("198.51.100.2")
			time.Sleep(time.Second)
		}
	})
}

func TestLimitsOnWhatAPlayerSends(t *testing.T) {
	for _, c := range []struct{ messageBytes, perSecond int }{{4000, 256 << 10}, {1, 1024}} {
		onRig(t, Config{}, func(r *rig) {
			e, message := r.open(""), make([]byte, c.messageBytes)
			// Each message waits for the one before, so that it takes a read of its own.
			send := func(seconds int) time.Duration {
				began := time.Now()
				for range seconds * c.perSecond / c.messageBytes {
					must(0, e.ws.Write(r.Context(), websocket.MessageBinary, message))
					must(io.ReadFull(e.session, message))
				}
				return time.Since(began)
			}
			if burst, rest := send(1), send(10); burst > 100*time.Millisecond || rest < 9900*time.Millisecond || rest > 11*time.Second {
				r.Errorf("in messages of %d bytes, the first second's worth took %v, and the next ten %v", c.messageBytes, burst, rest)
			}
		})
	}
}

func TestLimitOnADialOfASessionProcess(t *testing.T) {
	onRig(t, Config{}, func(r *rig) {
		connect := r.connect
		r.connect = func(ctx context.Context, network, address string) (net.Conn, error) {
			time.Sleep(2*time.Second - time.Millisecond)
			return connect(ctx, network, address)
		}
		r.open("")

		frozen := bufconn.Listen(socketBytes)
		go frozen.Accept() //nolint:errcheck // the connection is left unanswered
		r.connect = func(ctx context.Context, _, _ string) (net.Conn, error) { return frozen.DialContext(ctx) }
		began := time.Now()
		r.refuses(r.pass(), "", "does not answer")
		if took := time.Since(began); took != 2*time.Second {
			r.Errorf("it gave up after %v", took)
		}
	})
}
