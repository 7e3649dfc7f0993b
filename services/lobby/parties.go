package lobby

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func (s lobbyAPI) CreateParty(ctx context.Context, r *tickhallv1.CreatePartyRequest) (*tickhallv1.CreatePartyResponse, error) {
	leader, err := s.newMember(ctx, r, r.PingsMs)
	if err != nil {
		return nil, err
	}
	if err := s.view.CreateParty(ctx, leader); err != nil {
		return nil, err
	}
	if err := s.renewBuild(ctx, r); err != nil {
		return nil, err
	}
	party, err := s.callersParty(ctx)
	return &tickhallv1.CreatePartyResponse{Party: party}, err
}

func (s lobbyAPI) JoinParty(ctx context.Context, r *tickhallv1.JoinPartyRequest) (*tickhallv1.JoinPartyResponse, error) {
	member, err := s.newMember(ctx, r, r.PingsMs)
	if err := cmp.Or(err, checkOffer(r.Offer.GetRoles())); err != nil {
		return nil, err
	}
	member.Roles = r.Offer.GetRoles()
	if r.Code != "" || r.Offer == nil {
		if err := s.view.JoinParty(ctx, r.Code, member); err != nil {
			return nil, err
		}
	}
	if r.Offer != nil {
		if err := s.offerRoles(ctx, member.Roles); err != nil {
			return nil, err
		}
	}
	party, err := s.callersParty(ctx)
	return &tickhallv1.JoinPartyResponse{Party: party}, err
}

func (s *Server) newMember(ctx context.Context, r buildRequest, pings map[string]uint32) (*record.Entrant, error) {
	build, err := s.callersBuild(ctx, r)
	return &record.Entrant{Player: caller(ctx), PingsMs: pings, Game: build.Game, Version: build.Version}, cmp.Or(err, checkPings(pings))
}

func (s *Server) offerRoles(ctx context.Context, roles []string) error {
	return s.view.EditMember(ctx, caller(ctx).Account, func(member *record.Entrant, queued bool) error {
		if queued && !slices.Equal(member.Roles, roles) {
			return refuse(codes.FailedPrecondition, "the party is in a queue with the roles that you offered before; cancel its ticket first")
		}
		member.Roles = roles
		return nil
	})
}

func (s lobbyAPI) WatchParty(r *tickhallv1.WatchPartyRequest, stream grpc.ServerStreamingServer[tickhallv1.WatchPartyResponse]) error {
	ctx := stream.Context()
	if err := s.view.Sync(ctx); err != nil {
		return err
	}
	if err := s.renewBuild(ctx, r); err != nil {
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
			out.Members = append(out.Members, &tickhallv1.PartyMember{
				Account: member.Player.Account, DisplayName: member.Player.DisplayName, Roles: member.Roles,
			})
		}
		// Somebody who joined during a match is not on its ticket.
		if ticket, err := state.OwnTicket(caller(ctx).Account, party.Ticket); err == nil && party.Ticket != "" && state.Open(ticket) {
			out.TicketId = ticket.Id
		}
		return nil
	})
	return out, err
}
