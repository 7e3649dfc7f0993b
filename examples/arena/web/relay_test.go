//go:build browser

package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
)

// relay is a real listener between a page and its match. It closes the page's connection with any code, also one
// that a server sends only to a broken or a much older client.
type relay struct {
	listener *listener.Listener
	pins     []transport.Pin

	mu      sync.Mutex
	refusal *transport.CloseError
	pages   []transport.Conn
}

func newRelay(t *testing.T) *relay {
	tcp, udp, err := listener.Bind("127.0.0.1:0")
	must(t, err)
	tcp.Close()
	id, err := identity.New()
	must(t, err)
	r := &relay{pins: id.Pins()}
	r.listener, err = listener.Listen(udp, id, listener.Config{})
	must(t, err)
	t.Cleanup(r.listener.Close)
	return r
}

// divert has a page dial the relay in place of its match's process. The page lists in `closes` what it is told of each end.
func (r *relay) divert(d driven) {
	pin, err := json.Marshal(r.pins[0])
	must(d.t, err)
	d.run(fmt.Sprintf(`
		globalThis.closes = [];
		const owner = dialled.address;
		globalThis.WebTransport = class extends WebTransport {
			constructor(url, options) {
				if (new URL(url).host !== owner) {
					super(url, options); // to the standby
					return;
				}
				super("https://%s/play", {...options, serverCertificateHashes: [{algorithm: "sha-256", value: new Uint8Array(%s)}]});
				this.closed.then(({closeCode, reason}) => closes.push(closeCode + " " + reason), (error) => closes.push(String(error)));
			}
		}`, r.listener.Addr(), pin))
}

// endpoint is how a session process is reached.
type endpoint struct {
	Address string
	Pin     transport.Pin
}

// dialled returns where the page first connected.
func (d driven) dialled() (e endpoint) {
	must(d.t, json.Unmarshal([]byte(d.run(`return JSON.stringify(dialled)`)), &e))
	return e
}

// serve passes each connection on to a session process, until the listener closes.
func (r *relay) serve(ctx context.Context, to endpoint) {
	for {
		page, err := r.listener.Accept(ctx)
		if err != nil {
			return
		}
		r.mu.Lock()
		r.pages = append(r.pages, page)
		refusal := r.refusal
		r.mu.Unlock()
		if refusal != nil {
			page.Close(refusal.Code, refusal.Reason)
			continue
		}
		server, err := quicconn.Dial(ctx, to.Address, []transport.Pin{to.Pin}, quicconn.DialOptions{})
		if err != nil {
			page.Close(transport.CodeShutdown, err.Error())
			continue
		}
		go join(ctx, page, server)
	}
}

func join(ctx context.Context, page, server transport.Conn) {
	defer page.Close(transport.CodeNormal, "")
	defer server.Close(transport.CodeNormal, "")
	near, err := page.AcceptStream(ctx)
	if err != nil {
		return
	}
	far, err := server.OpenStream(ctx)
	if err != nil {
		return
	}
	go passDatagrams(ctx, page, server)
	go passDatagrams(ctx, server, page)
	// A copy fails only when a connection ends.
	go func() { _, _ = io.Copy(near, far) }()
	go func() { _, _ = io.Copy(far, near) }()
	select {
	case <-page.Done():
	case <-server.Done():
	}
}

func passDatagrams(ctx context.Context, from, to transport.Conn) {
	for {
		datagram, err := from.ReceiveDatagram(ctx)
		if err != nil {
			return
		}
		_ = to.SendDatagram(datagram) // a failure is a loss
	}
}

// cut closes all of the page's connections.
func (r *relay) cut(code transport.Code, reason string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, page := range r.pages {
		page.Close(code, reason)
	}
	r.pages = nil
}

// refuse has each new connection closed as soon as it opens, or with nil let through again.
func (r *relay) refuse(refusal *transport.CloseError) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.refusal = refusal
}
