package admin

import (
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc/test/bufconn"
)

func TestLimitOfAConnectionsSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener := bufconn.Listen(4096)
		defer serve(listener, prometheus.NewRegistry(), false).Close()
		const headers = "GET /healthz HTTP/1.1\r\nHost: admin\r\n"
		for sent, want := range map[string]time.Duration{headers: 10 * time.Second, headers + "\r\n": 2 * time.Minute} {
			conn, _ := listener.Dial()
			began := time.Now()
			_, _ = io.WriteString(conn, sent)
			if _, err := io.ReadAll(conn); err != nil || time.Since(began) != want {
				t.Errorf("after %q it lasted %v and ended with %v; want %v", sent, time.Since(began), err, want)
			}
		}
	})
}
