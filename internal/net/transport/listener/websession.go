package listener

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"net"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/quicvarint"
	"github.com/quic-go/webtransport-go"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
)

// web is the quicconn.Carrier for WebTransport.
type web struct {
	*webtransport.Session
	// request is the stream of the CONNECT request, on which the session is closed.
	request *quic.Stream
	// life ends with the session, or sooner with a *transport.CloseError once this end has closed.
	life context.Context
	end  context.CancelCauseFunc
}

func newWeb(session *webtransport.Session, request *quic.Stream) *web {
	w := &web{Session: session, request: request}
	w.life, w.end = context.WithCancelCause(session.Context())
	return w
}

func (w *web) Context() context.Context { return w.life }

func (w *web) Open(ctx context.Context) (transport.Stream, error) {
	return w.stream(w.OpenStreamSync(ctx))
}

func (w *web) Accept(ctx context.Context) (transport.Stream, error) {
	return w.stream(w.AcceptStream(ctx))
}

func (w *web) stream(s *webtransport.Stream, err error) (transport.Stream, error) {
	if err != nil {
		return nil, err
	}
	// A deadline stops reads and writes, and unlike a reset it sends nothing.
	context.AfterFunc(w.life, func() { _ = s.SetDeadline(time.Now()) }) // Always nil.
	return &quicconn.Stream{Duplex: s, StopReading: func() { s.CancelRead(0) }, Explain: w.explain}, nil
}

// Close sends the reason and nothing else. The session's own CloseWithError also sends STOP_SENDING and resets every
// stream, and a browser that sees those first reports a lost connection, with no code. The session is torn down
// when the browser has closed its side, or after lingerTime.
func (w *web) Close(code transport.Code, reason string) {
	closed := &transport.CloseError{Code: code, Reason: reason}
	w.end(closed)
	if !errors.Is(context.Cause(w.life), closed) {
		return // It had ended before.
	}
	// These fail only for a peer that has gone or does not read.
	_ = w.request.TryWriteAll(closeFrame(code, reason))
	_ = w.request.Close()
}

// closeFrame returns an HTTP/3 DATA frame that holds a WT_CLOSE_SESSION capsule. The framing is done here, because
// an http3.Stream is for one writer, and that is the session.
func closeFrame(code transport.Code, reason string) []byte {
	const dataFrame, closeSessionCapsule = 0, 0x2843
	wrap := func(kind uint64, content []byte) []byte {
		return append(quicvarint.Append(quicvarint.Append(nil, kind), uint64(len(content))), content...)
	}
	content := append(binary.BigEndian.AppendUint32(nil, uint32(code)), reason...)
	return wrap(dataFrame, wrap(closeSessionCapsule, content))
}

func (w *web) Cause() error {
	if closed, ok := errors.AsType[*transport.CloseError](context.Cause(w.life)); ok {
		return closed
	}
	// The session's context has no cause, but a call on a closed session returns it.
	_, err := w.OpenStream()
	if closed, ok := errors.AsType[*webtransport.SessionError](err); ok {
		return explainWeb(closed)
	}
	return quicconn.Lost(cmp.Or(err, net.ErrClosed))
}

func (w *web) explain(err error) error {
	if err != nil && w.life.Err() != nil {
		return w.Cause()
	}
	return explainWeb(err)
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
