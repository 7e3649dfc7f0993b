package quicconn

import (
	"context"
	"errors"
	"fmt"
	"net"

	"github.com/quic-go/quic-go"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// Raw returns the game connection that runs directly on qc.
func Raw(qc *quic.Conn) transport.Conn { return New(qc, raw{qc}) }

type raw struct{ *quic.Conn }

func (r raw) Open(ctx context.Context) (transport.Stream, error) {
	return rawStream(r.OpenStreamSync(ctx))
}

func (r raw) Accept(ctx context.Context) (transport.Stream, error) {
	return rawStream(r.AcceptStream(ctx))
}

func rawStream(s *quic.Stream, err error) (transport.Stream, error) {
	if err != nil {
		return nil, err
	}
	// WebTransport needs a listener on which credit is released by hand. Without
	// this, the peer could open no more streams than its limit, ever.
	s.ReleaseStreamCredit()
	return &Stream{Duplex: s, StopReading: func() { s.CancelRead(0) }, Explain: explainRaw}, nil
}

func (r raw) Close(code transport.Code, reason string) {
	_ = r.CloseWithError(quic.ApplicationErrorCode(code), reason) // Always nil.
}

func (r raw) Cause() error { return explainRaw(context.Cause(r.Context())) }

// explainRaw puts an error that means the end of the connection in the terms of
// package transport, and returns any other as it is.
func explainRaw(err error) error {
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok {
		return &transport.CloseError{
			Code:   transport.Code(closed.ErrorCode),
			Reason: transport.CleanReason(closed.ErrorMessage),
			Remote: closed.Remote,
		}
	}
	if errors.Is(err, net.ErrClosed) {
		return Lost(err)
	}
	return err
}

// Lost wraps [transport.ErrLost] with a cause, which may quote the peer.
func Lost(cause error) error {
	return fmt.Errorf("%w: %s", transport.ErrLost, transport.CleanReason(cause.Error()))
}
