//go:build !js

package wsdial

import (
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
)

// net/http reads the variables once, so this must stay the package's first test.
func TestItGoesThroughTheProxyOfTheEnvironment(t *testing.T) {
	gateway := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, err := websocket.Accept(w, r, nil)
		if err == nil {
			_ = ws.Write(r.Context(), websocket.MessageBinary, []byte(r.Host))
			_ = ws.Close(websocket.StatusNormalClosure, "")
		}
	}))
	defer gateway.Close()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		far, err := net.Dial("tcp", gateway.Listener.Addr().String())
		if err != nil || r.Method != http.MethodConnect {
			t.Errorf("%s: %v", r.Method, err)
			return
		}
		defer far.Close()
		near, _, _ := http.NewResponseController(w).Hijack()
		defer near.Close()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(far, near) }()
		_, _ = io.Copy(near, far)
	}))
	defer proxy.Close()
	t.Setenv("HTTPS_PROXY", proxy.URL)
	t.Setenv("NO_PROXY", "")
	t.Setenv("no_proxy", "")

	// The test's certificate is for this name, which only the proxy can reach. Go uses no proxy for loopback.
	const host = "example.com:8443"
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: gateway.Certificate().Raw})
	socket, err := Dial(t.Context(), "https://"+host, nil, ca)
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	if heard, err := io.ReadAll(socket); string(heard) != host {
		t.Errorf("heard %q: %v", heard, err)
	}
}
