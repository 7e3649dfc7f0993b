package seat

import (
	"context"
	"errors"

	"github.com/tickhall/tickhall/internal/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func dial(context.Context, string, []transport.Pin, Config) (transport.Conn, error) {
	return nil, errors.New("a WebAssembly build has no game connection; build for a native target")
}

// grpcLine never answers in a browser, which cannot pin a certificate on TCP. Requests take the game connection.
type grpcLine struct{}

func (*grpcLine) call(context.Context, *link, [][]byte, *tickhallv1.Request) *tickhallv1.Response {
	return nil
}

func (*grpcLine) close() {}
