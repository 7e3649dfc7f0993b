package clientsdk

import (
	"context"

	"github.com/tickhall/tickhall/clientsdk/internal/seat"
	"github.com/tickhall/tickhall/internal/base/untyped"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

func init() {
	untyped.Rejoin = func(ctx context.Context, stage, route any, seatKey string, options any) (any, error) {
		hello := &tickhallv1.Hello{Proof: &tickhallv1.Hello_SeatKey{SeatKey: seatKey}}
		s, err := seat.Join(ctx, stage.(*sessioncore.Stage), route.(*tickhallv1.Route), hello, options.(JoinOptions).config())
		if err != nil {
			return nil, err
		}
		return seat.Bind(new(Match), s), nil
	}
}
