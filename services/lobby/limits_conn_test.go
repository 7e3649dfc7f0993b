package lobby

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"
)

// onVirtualTime runs a replica's HTTP server with no etcd behind it, over connections in memory.
func onVirtualTime(t *testing.T, test func(*testing.T, *bufconn.Listener)) {
	synctest.Test(t, func(t *testing.T) {
		s := unstarted(t, Config{Listen: "127.0.0.1:0"})
		s.life, s.log, s.health = t.Context(), slog.New(slog.DiscardHandler), health.NewServer()
		s.metrics = &metrics{calls: prometheus.NewCounterVec(prometheus.CounterOpts{}, []string{"method", "code"})}
		if err := s.listen(); err != nil {
			t.Fatal(err)
		}
		s.listener.Close()
		listener := bufconn.Listen(64 << 10)
		go s.http.Serve(listener) //nolint:errcheck // it runs until Close
		defer s.http.Close()
		test(t, listener)
	})
}

func TestLimitOnTheTimeToSendARequestOrToIdle(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, listener *bufconn.Listener) {
		request := func(length int) string {
			return fmt.Sprintf("POST /%s/SignIn HTTP/1.1\r\nHost: lobby\r\nContent-Length: %d\r\n\r\n{}", lobbyService, length)
		}
		for _, c := range []struct {
			sent, words string
			lasts       time.Duration
		}{
			{"", "", 10 * time.Second},
			{"POST / HTTP/1.1\r\nHost", "", 10 * time.Second},
			{request(3), "send all of it within 10s", 10 * time.Second},
			{request(2), "--guests", 2 * time.Minute},
		} {
			conn, _ := listener.Dial()
			began := time.Now()
			_, _ = io.WriteString(conn, c.sent)
			if answer, _ := io.ReadAll(conn); time.Since(began).Truncate(time.Second) != c.lasts || !strings.Contains(string(answer), c.words) {
				t.Errorf("%q got %q and lasted %v; want %q and %v", c.sent, answer, time.Since(began), c.words, c.lasts)
			}
		}
	})
}

func TestLimitOnTheCallsOfAConnection(t *testing.T) {
	onVirtualTime(t, func(t *testing.T, listener *bufconn.Listener) {
		conn, _ := grpc.NewClient("passthrough:lobby", grpc.WithTransportCredentials(insecure.NewCredentials()),
			grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }))
		defer conn.Close()
		watch := func(ctx context.Context) error {
			stream, err := grpc_health_v1.NewHealthClient(conn).Watch(ctx, &grpc_health_v1.HealthCheckRequest{})
			if err == nil {
				_, err = stream.Recv()
			}
			return err
		}
		for i := range 1000 {
			if err := watch(t.Context()); err != nil {
				t.Fatalf("call %d: %v", i+1, err)
			}
		}
		// So long a wait also shows that watches outlast the limits on sending and on idling.
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		if err := watch(ctx); status.Code(err) != codes.DeadlineExceeded {
			t.Errorf("one more gave %v; want it to wait", err)
		}
	})
}
