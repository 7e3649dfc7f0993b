package bridge

import (
	"context"

	"github.com/tickhall/tickhall/clientsdk"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// JoinPartyOptions names a party.
type JoinPartyOptions struct {
	Code string `json:"code" doc:"Letter case, spaces and dashes do not matter."`
}

// OfferRolesOptions is the roles that a party's member will play.
type OfferRolesOptions struct {
	Roles []string `json:"roles" doc:"In any order. None means any."`
}

func createParty(ctx context.Context, _ *task, lobby *clientsdk.Lobby, _ None) (*tickhallv1.Party, error) {
	return lobby.CreateParty(ctx)
}

func joinParty(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args JoinPartyOptions) (*tickhallv1.Party, error) {
	return lobby.JoinParty(ctx, args.Code)
}

func offerRoles(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args OfferRolesOptions) (*tickhallv1.Party, error) {
	return lobby.OfferRoles(ctx, args.Roles)
}

func watchParty(ctx context.Context, t *task, lobby *clientsdk.Lobby, _ None) (None, error) {
	return None{}, lobby.WatchParty(ctx, func(party *tickhallv1.Party) { t.notify(partyNotice, party) })
}

func leaveParty(ctx context.Context, _ *task, lobby *clientsdk.Lobby, _ None) (None, error) {
	return None{}, lobby.LeaveParty(ctx)
}
