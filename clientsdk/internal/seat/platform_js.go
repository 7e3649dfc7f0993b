package seat

import (
	"context"
	"io"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/browser"
	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func dialQUIC(ctx context.Context, address string, pins []transport.Pin, network transport.Impairment) (transport.Conn, error) {
	impairPage(network)
	return browser.Dial(ctx, address, pins)
}

// impairTunnel wraps every tunnel, since a page can make its network worse at any time.
func impairTunnel(pipe io.ReadWriteCloser, network transport.Impairment) io.ReadWriteCloser {
	impairPage(network)
	return tunnel.Impair(pipe, &browser.Network)
}

func impairPage(network transport.Impairment) {
	if network != (transport.Impairment{}) {
		browser.Network = network
	}
}

// grpcLine never answers in a browser, which cannot pin a certificate on TCP. Requests take the game connection.
type grpcLine struct{}

func (*grpcLine) call(context.Context, *link, [][]byte, *tickhallv1.Request) *tickhallv1.Response {
	return nil
}

func (*grpcLine) close() {}
