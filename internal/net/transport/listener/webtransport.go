package listener

import (
	"cmp"
	"context"
	"errors"
	"net"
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
	// the reason travels on a stream.
	lingerTime = time.Second
)

func (l *Listener) newWebServer() *webtransport.Server {
	return &webtransport.Server{
		H3: &http3.Server{Handler: http.HandlerFunc(l.handleUpgrade), MaxHeaderBytes: maxHeaderBytes},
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
	a.session <- session
}

// awaitWebTransport serves HTTP/3 on qc. It returns nil if no session is opened in time.
func (l *Listener) awaitWebTransport(ctx context.Context, qc *quic.Conn) transport.Conn {
	l.running.Go(func() { _ = l.web.ServeQUICConn(qc) }) // A failure leaves us without a session.
	select {
	case session := <-arrivalOf(qc.Context()).session:
		return quicconn.New(qc, web{session})
	case <-time.After(2 * handshakeTimeout):
	case <-qc.Context().Done():
	case <-ctx.Done():
	}
	return nil
}

func linger(qc *quic.Conn) {
	select {
	case <-qc.Context().Done():
	case <-time.After(lingerTime):
	}
}

// web is the quicconn.Carrier for WebTransport.
type web struct{ *webtransport.Session }

func (w web) Open(ctx context.Context) (transport.Stream, error) {
	return webStream(w.OpenStreamSync(ctx))
}

func (w web) Accept(ctx context.Context) (transport.Stream, error) {
	return webStream(w.AcceptStream(ctx))
}

func webStream(s *webtransport.Stream, err error) (transport.Stream, error) {
	if err != nil {
		return nil, err
	}
	return &quicconn.Stream{Duplex: s, StopReading: func() { s.CancelRead(0) }, Explain: explainWeb}, nil
}

func (w web) Close(code transport.Code, reason string) {
	_ = w.CloseWithError(webtransport.SessionErrorCode(code), reason) // Always nil.
}

func (w web) Cause() error {
	// The session's context has no cause, but a call on a closed session returns it.
	_, err := w.OpenStream()
	if closed, ok := errors.AsType[*webtransport.SessionError](err); ok {
		return explainWeb(closed)
	}
	return quicconn.Lost(cmp.Or(err, net.ErrClosed))
}

func explainWeb(err error) error {
	if closed, ok := errors.AsType[*webtransport.SessionError](err); ok {
		return &transport.CloseError{
			Code:   transport.Code(closed.ErrorCode),
			Reason: transport.CleanReason(closed.Message),
			Remote: closed.Remote,
		}
	}
	if errors.Is(err, net.ErrClosed) {
		return quicconn.Lost(err)
	}
	return err
}
