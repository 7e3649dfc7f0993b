package lobby

import (
	"context"
	"errors"

	"google.golang.org/grpc"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func (s lobbyAPI) CreateParty(ctx context.Context, r *tickhallv1.CreatePartyRequest) (*tickhallv1.CreatePartyResponse, error) {
	if err := checkPings(r.PingsMs); err != nil {
		return nil, err
	}
	if err := s.view.CreateParty(ctx, &record.Entrant{Player: caller(ctx), PingsMs: r.PingsMs}); err != nil {
		return nil, err
	}
	party, err := s.callersParty(ctx)
	return &tickhallv1.CreatePartyResponse{Party: party}, err
}

func (s lobbyAPI) JoinParty(ctx context.Context, r *tickhallv1.JoinPartyRequest) (*tickhallv1.JoinPartyResponse, error) {
	if err := checkPings(r.PingsMs); err != nil {
		return nil, err
	}
	if err := s.view.JoinParty(ctx, r.Code, &record.Entrant{Player: caller(ctx), PingsMs: r.PingsMs}); err != nil {
		return nil, err
	}
	party, err := s.callersParty(ctx)
	return &tickhallv1.JoinPartyResponse{Party: party}, err
}

func (s lobbyAPI) WatchParty(_ *tickhallv1.WatchPartyRequest, stream grpc.ServerStreamingServer[tickhallv1.WatchPartyResponse]) error {
	ctx := stream.Context()
	if err := s.view.Sync(ctx); err != nil {
		return err
	}
	first, err := s.callersParty(ctx)
	if err != nil {
		return err
	}
	return s.follow(ctx, first.Code, slowestRepeat, func(bool) (bool, error) {
		party, err := s.callersParty(ctx)
		switch {
		case errors.Is(err, registry.ErrNoParty):
			return false, nil
		case err != nil || party.Code != first.Code:
			return false, err
		}
		return true, stream.Send(&tickhallv1.WatchPartyResponse{Party: party})
	})
}

func (s lobbyAPI) LeaveParty(ctx context.Context, _ *tickhallv1.LeavePartyRequest) (*tickhallv1.LeavePartyResponse, error) {
	return &tickhallv1.LeavePartyResponse{}, s.view.LeaveParty(ctx, caller(ctx).Account)
}

func (s *Server) callersParty(ctx context.Context) (out *tickhallv1.Party, err error) {
	err = s.view.Find(ctx, func(state *registry.State) error {
		party := state.PartyOf(caller(ctx).Account)
		if party == nil {
			return registry.ErrNoParty
		}
		out = &tickhallv1.Party{Code: party.Code}
		for _, member := range party.Members {
			out.Members = append(out.Members, &tickhallv1.PartyMember{Account: member.Player.Account, DisplayName: member.Player.DisplayName})
		}
		// Somebody who joined during a match is not on its ticket.
		if ticket, err := state.OwnTicket(caller(ctx).Account, party.Ticket); err == nil && party.Ticket != "" && state.Open(ticket) {
			out.TicketId = ticket.Id
		}
		return nil
	})
	return out, err
}
