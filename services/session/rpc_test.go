package session

import (
	"context"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"
	"google.golang.org/protobuf/types/known/emptypb"
)

func TestLimitTheLifeOfAGRPCConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := newRPCServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
			<-stream.Context().Done()
			return nil
		}))
		listener := bufconn.Listen(4096)
		go server.Serve(listener) //nolint:errcheck // it runs until Stop
		defer server.Stop()
		conn, _ := grpc.NewClient("passthrough:session", grpc.WithTransportCredentials(insecure.NewCredentials()),
			grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }))
		defer conn.Close()
		lasts := func(what string, least, most time.Duration, awaitEnd func()) {
			began := time.Now()
			awaitEnd()
			if time.Since(began) < least || time.Since(began) > most {
				t.Errorf("%s lasted %v; want from %v to %v", what, time.Since(began), least, most)
			}
		}

		lasts("a handshake", 10*time.Second, 10*time.Second, func() {
			silent, _ := listener.Dial()
			_, _ = io.ReadAll(silent)
		})
		lasts("an idle connection", 30*time.Second, 30*time.Second, func() {
			conn.Connect()
			synctest.Wait()
			conn.WaitForStateChange(t.Context(), connectivity.Ready)
		})
		// gRPC varies the age by a tenth, and gives a client a second to hang up.
		lasts("a call that stalls", 5*time.Minute, 6*time.Minute+time.Second, func() {
			_ = conn.Invoke(t.Context(), "/a.B/C", &emptypb.Empty{}, &emptypb.Empty{})
		})
	})
}
