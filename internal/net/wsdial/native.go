//go:build !js

package wsdial

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	neturl "net/url"

	"github.com/coder/websocket"

	"github.com/tickhall/tickhall/internal/net/origin"
)

// Dial offers the subprotocols at an http or https URL. It trusts the certificates in ca, which is PEM, or else the
// system's, and honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY. ctx bounds the call alone.
func Dial(ctx context.Context, url string, protocols []string, ca []byte) (io.ReadWriteCloser, error) {
	trust, err := origin.Trust(ca)
	if err != nil {
		return nil, err
	}
	client := &http.Client{
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: trust, DisableKeepAlives: true},
		// The subprotocols hold a credential, which must not follow a redirect.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	ws, response, err := websocket.Dial(ctx, socketURL(url), &websocket.DialOptions{HTTPClient: client, Subprotocols: protocols}) //nolint:bodyclose // Dial does
	switch failed, ok := errors.AsType[*neturl.Error](err); {
	case err == nil:
		return socket{websocket.NetConn(context.Background(), ws, websocket.MessageBinary), ws}, nil
	case ok:
		return nil, failed.Err
	case response != nil && response.StatusCode != http.StatusSwitchingProtocols:
		return nil, errors.New("it answers " + response.Status + "; check that any proxy before it passes WebSockets on")
	}
	return nil, err
}

type socket struct {
	net.Conn
	ws *websocket.Conn
}

// Close does not wait for the peer, which may be gone.
func (s socket) Close() error { return s.ws.CloseNow() }
