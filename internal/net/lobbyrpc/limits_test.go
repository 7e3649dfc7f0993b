package lobbyrpc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"net"
	"strings"
	"testing"
	"unicode"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
	"github.com/tickhall/tickhall/sessioncore"
)

func webFrame(flags byte, body string) string {
	return string(binary.BigEndian.AppendUint32([]byte{flags}, uint32(len(body)))) + body
}

func TestLimitOfAResponse(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer(grpc.ForceServerCodec(encodedMessages{}), grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		var extra []byte
		_, _ = stream.RecvMsg(&extra), stream.SendMsg(make([]byte, maxResponseBytes+len(extra)))
		return status.Error(codes.NotFound, "\x1b[2Jgone"+strings.Repeat("!", 1000))
	}))
	go server.Serve(listener) //nolint:errcheck // it ends with Stop
	defer server.Stop()
	client, _ := New(nil)
	defer client.Close()

	for extra, want := range []sessioncore.Code{sessioncore.CodeNotFound, sessioncore.CodeResourceExhausted} {
		received := 0
		count := func([]byte) error { received++; return nil }
		err := client.Call(t.Context(), Call{Origin: "http://" + listener.Addr().String(), Method: "/s/m", Request: make([]byte, extra)}, count)
		if sessioncore.CodeOf(err) != want || len(err.Error()) > 512 || strings.Contains(err.Error(), "\x1b") {
			t.Errorf("with %d bytes too many, gRPC gave %q", extra, err)
		}
		body := webFrame(0, strings.Repeat("x", maxResponseBytes+extra)) + webFrame(trailerFlag, "grpc-status: 0")
		if err := readWebFrames(strings.NewReader(body), count); errors.Is(err, transport.ErrTooLarge) != (extra > 0) || received != 2-2*extra {
			t.Errorf("with %d bytes too many, %d messages came, and gRPC-Web gave %v", extra, received, err)
		}
	}
}

func FuzzWebResponse(f *testing.F) {
	f.Add([]byte(webFrame(0, "message") + webFrame(trailerFlag, "grpc-status: 0\r\n")))
	f.Add([]byte(webFrame(trailerFlag, "Grpc-Status: 5\r\ngrpc-message: no%20such%1b\r\n")))
	f.Add([]byte("<html>"))
	f.Fuzz(func(t *testing.T, body []byte) {
		var err error
		testmem.Within(t, 1<<20+400*len(body), func() {
			err = readWebFrames(bytes.NewReader(body), func([]byte) error { return nil })
		})
		if err == nil && !bytes.Contains(bytes.ToLower(body), []byte("grpc-")) {
			t.Error("a response without a status counts as a success")
		}
		if err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("the error is %q", err)
		}
	})
}
