package clientsdk

import (
	"context"

	"google.golang.org/protobuf/proto"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// CreateParty starts a party that the player leads, or returns the one that they are in.
func (l *Lobby) CreateParty(ctx context.Context) (*tickhallv1.Party, error) {
	var response tickhallv1.CreatePartyResponse
	pings, err := l.Pings(ctx)
	if err == nil {
		err = l.call(ctx, "CreateParty", &tickhallv1.CreatePartyRequest{PingsMs: pings, Game: l.cfg.Game, Version: l.cfg.Version}, &response)
	}
	return response.Party, err
}

// JoinParty joins the party with a code, which may be typed in either case.
func (l *Lobby) JoinParty(ctx context.Context, code string) (*tickhallv1.Party, error) {
	var response tickhallv1.JoinPartyResponse
	pings, err := l.Pings(ctx)
	if err == nil {
		err = l.call(ctx, "JoinParty", &tickhallv1.JoinPartyRequest{Code: code, PingsMs: pings, Game: l.cfg.Game, Version: l.cfg.Version}, &response)
	}
	return response.Party, err
}

// OfferRoles tells the player's party which roles they will play in its tickets from now on. None means any.
// It fails with [sessioncore.CodeFailedPrecondition] while the party is queued.
func (l *Lobby) OfferRoles(ctx context.Context, roles []string) (*tickhallv1.Party, error) {
	var response tickhallv1.JoinPartyResponse
	err := l.call(ctx, "JoinParty", &tickhallv1.JoinPartyRequest{Offer: &tickhallv1.RoleOffer{Roles: roles}}, &response)
	return response.Party, err
}

// WatchParty calls changed with the player's party at once and at each change, until they leave it or ctx ends.
// When the leader queues, the party gets a TicketId, which each other member passes to [Lobby.FollowTicket].
func (l *Lobby) WatchParty(ctx context.Context, changed func(*tickhallv1.Party)) error {
	var response tickhallv1.WatchPartyResponse
	var last *tickhallv1.Party
	err := l.watch(ctx, "WatchParty", &tickhallv1.WatchPartyRequest{Game: l.cfg.Game, Version: l.cfg.Version}, &response, func() {
		if !proto.Equal(response.Party, last) {
			last = response.Party
			changed(last)
		}
	})
	if last != nil && sessioncore.CodeOf(err) == sessioncore.CodeNotFound {
		return nil // the player left while the watch was moving to another replica
	}
	return err
}

// LeaveParty leaves the player's party, and cancels its ticket if that is not yet matched.
func (l *Lobby) LeaveParty(ctx context.Context) error {
	return l.call(ctx, "LeaveParty", &tickhallv1.LeavePartyRequest{}, &tickhallv1.LeavePartyResponse{})
}
