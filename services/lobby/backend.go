package lobby

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func (s backendAPI) MintToken(_ context.Context, r *tickhallv1.MintTokenRequest) (*tickhallv1.MintTokenResponse, error) {
	access, err := s.mint(r.Player)
	return &tickhallv1.MintTokenResponse{Access: access}, err
}

func (s backendAPI) QueuePlayers(ctx context.Context, r *tickhallv1.QueuePlayersRequest) (*tickhallv1.QueuePlayersResponse, error) {
	if len(r.Players) == 0 || len(r.Players) > registry.MaxPartySize {
		return nil, invalid("the request has %d players; give 1 to %d", len(r.Players), registry.MaxPartySize)
	}
	var entrants []*record.Entrant
	listed := map[string]bool{}
	for _, p := range r.Players {
		if err := checkPlayer(p); err != nil {
			return nil, err
		}
		if listed[p.Account] {
			return nil, invalid("account %q is listed twice; list each player once", p.Account)
		}
		listed[p.Account] = true
		p.ProtoReflect().SetUnknown(nil) // no limit covers them
		e := &record.Entrant{Player: p, Data: r.SeatData[p.Account], PingsMs: r.Spec.GetPingsMs(), Roles: r.Spec.GetRoles()}
		if offer, given := r.Offers[p.Account]; given {
			e.Roles = offer.GetRoles()
		}
		entrants = append(entrants, e)
	}
	for account, offer := range r.Offers {
		if !listed[account] {
			return nil, invalid("an offer is given for %.80q, who is not among the players; check the account", account)
		}
		if err := checkOffer(offer.GetRoles()); err != nil {
			return nil, err
		}
	}
	for account, data := range r.SeatData {
		if !listed[account] {
			return nil, invalid("seat_data is given for %.80q, who is not among the players; check the account", account)
		}
		if len(data) > maxSeatDataBytes {
			return nil, invalid("the seat data of %q has %d bytes; keep it to %d", account, len(data), maxSeatDataBytes)
		}
	}
	o, err := s.newOrder(ctx, r.Spec, r.RequestId, r.Players[0].Account)
	if err == nil {
		err = s.createTicket(ctx, o, func(*registry.State) ([]*record.Entrant, *record.Party, error) { return entrants, nil, nil })
	}
	if err != nil {
		return nil, err
	}
	ticket, err := s.describe(ctx, r.Players[0].Account, o.id)
	return &tickhallv1.QueuePlayersResponse{Ticket: ticket}, err
}

func (s backendAPI) WatchResults(r *tickhallv1.WatchResultsRequest, stream grpc.ServerStreamingServer[tickhallv1.WatchResultsResponse]) error {
	if r.Cursor < 0 {
		return invalid("cursor %d is negative; give that of the last result that you processed, or 0", r.Cursor)
	}
	results := make(chan *tickhallv1.WatchResultsResponse)
	group, ctx := errgroup.WithContext(stream.Context())
	group.Go(func() error {
		return s.view.FollowResults(ctx, r.Cursor, func(cursor int64, result *tickhallv1.Result) error {
			select {
			case results <- &tickhallv1.WatchResultsResponse{Result: result, Cursor: cursor}:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	group.Go(func() error { return sendResults(ctx, r, results, stream) })
	return group.Wait()
}

// sendResults adds heartbeats only for a backend that asks, since any other takes each response for a result.
// HTTP/2's pings do not do instead: a proxy answers those itself, and goes on counting the stream as idle.
func sendResults(ctx context.Context, r *tickhallv1.WatchResultsRequest, results <-chan *tickhallv1.WatchResultsResponse,
	stream grpc.ServerStreamingServer[tickhallv1.WatchResultsResponse],
) error {
	var due <-chan time.Time
	next := &tickhallv1.WatchResultsResponse{Cursor: r.Cursor}
	for {
		if r.Heartbeats {
			due = time.After(slowestRepeat)
		}
		if r.Heartbeats || next.Result != nil {
			if err := stream.Send(next); err != nil {
				return err
			}
		}
		select {
		case next = <-results:
		case <-due:
			next = &tickhallv1.WatchResultsResponse{Cursor: next.Cursor}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
