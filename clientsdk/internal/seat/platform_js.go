package seat

import (
	"context"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/browser"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func dial(ctx context.Context, address string, pins []transport.Pin, config Config) (transport.Conn, error) {
	if link := (browser.Link{RTT: config.RTT, Jitter: config.Jitter, Loss: config.Loss}); link != (browser.Link{}) {
		browser.Network = link
	}
	return browser.Dial(ctx, address, pins)
}

// grpcLine never answers in a browser, which cannot pin a certificate on TCP. Requests take the game connection.
type grpcLine struct{}

func (*grpcLine) call(context.Context, *link, [][]byte, *tickhallv1.Request) *tickhallv1.Response {
	return nil
}

func (*grpcLine) close() {}
