package listener

import (
	"context"
	"net/http"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
)

const (
	maxHeaderBytes = 16 << 10

	// lingerTime keeps QUIC up after its WebTransport session has closed, because
	// the reason travels on a stream: it may have to be sent again, and a busy browser
	// may be slow to read it. A listener that is closing waits only lastLingerTime.
	lingerTime, lastLingerTime = 4 * time.Second, time.Second
)

func (l *Listener) newWebServer() *webtransport.Server {
	return &webtransport.Server{
		H3: &http3.Server{Handler: http.HandlerFunc(l.handleUpgrade), MaxHeaderBytes: maxHeaderBytes},
		// Safari refuses a server that sends no flow-control settings. QUIC's own windows are what bounds the data.
		Config: &webtransport.Config{MaxIncomingStreams: maxStreams, MaxIncomingUniStreams: maxUniStreams, MaxIncomingData: 1 << 60},
		// Any page may connect, since a seat is claimed with a token and never with a cookie.
		CheckOrigin: func(*http.Request) bool { return true },
	}
}

func (l *Listener) handleUpgrade(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != transport.WebTransportPath {
		http.Error(w, "this port serves only WebTransport, at "+transport.WebTransportPath, http.StatusNotFound)
		return
	}
	a := arrivalOf(r.Context())
	if a.upgraded.Swap(true) {
		http.Error(w, "one session for each connection: turn allowPooling off", http.StatusTooManyRequests)
		return
	}
	session, err := l.web.Upgrade(w, r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	a.session <- newWeb(session, w.(http3.HTTPStreamer).HTTPStream().QUICStream())
}

// awaitWebTransport serves HTTP/3 on qc. It returns nil if no session is opened in time.
func (l *Listener) awaitWebTransport(ctx context.Context, qc *quic.Conn) transport.Conn {
	l.running.Go(func() { _ = l.web.ServeQUICConn(qc) }) // A failure leaves us without a session.
	select {
	case session := <-arrivalOf(qc.Context()).session:
		return quicconn.New(qc, session)
	case <-time.After(2 * handshakeTimeout):
	case <-qc.Context().Done():
	case <-ctx.Done():
	}
	return nil
}

func (l *Listener) linger(qc *quic.Conn) {
	select {
	case <-qc.Context().Done():
	case <-time.After(lingerTime - lastLingerTime):
	case <-l.closing.Done():
	}
	select {
	case <-qc.Context().Done():
	case <-time.After(lastLingerTime):
	}
}
