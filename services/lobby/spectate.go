package lobby

import (
	"cmp"
	"context"
	"slices"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/token"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func (s roomAPI) Spectate(ctx context.Context, r *tickhallv1.SpectateRequest) (*tickhallv1.SpectateResponse, error) {
	account := caller(ctx).Account
	var assignment *tickhallv1.Assignment
	// A seat that another replica has just given must be seen.
	err := s.view.Sync(ctx)
	if err != nil {
		return nil, err
	}
	s.view.Read(func(state *registry.State) {
		m := watched(state, r)
		err = checkSpectator(state, m, r, account)
		if err == nil {
			assignment = assignmentTo(m, state.Owners[m.Owner])
		}
	})
	if err != nil {
		return nil, err
	}
	assignment.JoinToken, err = s.signer.Load().SignJoin(token.Join{Match: assignment.MatchId, Account: account}, time.Now())
	return &tickhallv1.SpectateResponse{Assignment: assignment}, err
}

// watched returns the match that a request means, or nil.
func watched(state *registry.State, r *tickhallv1.SpectateRequest) *record.Match {
	switch target := r.Target.(type) {
	case *tickhallv1.SpectateRequest_Id:
		return cmp.Or(state.Rooms.ByID[target.Id], state.Matches[target.Id])
	case *tickhallv1.SpectateRequest_Code:
		return cmp.Or(state.Rooms.ByID[registry.RoomOf(target.Code).Id], state.PrivateMatch(target.Code))
	case *tickhallv1.SpectateRequest_Account:
		if m, _ := state.SeatOf(state.TicketOf(target.Account), target.Account); m != nil && !isSecret(m) {
			return m
		}
	}
	return nil
}

func checkSpectator(state *registry.State, m *record.Match, r *tickhallv1.SpectateRequest, account string) error {
	if m == nil || m.Game != r.Game || m.Result != nil {
		return refuse(codes.NotFound, "there is no such match to watch, or it is over; choose another")
	}
	party := state.PartyOf(account).Accounts()
	involved := func(seat *record.Seat) bool {
		return seat.Account == account || !seat.Released && slices.Contains(party, seat.Account)
	}
	switch {
	case m.Gallery == nil:
		return refuse(codes.PermissionDenied, `queue %s takes no spectators; choose one with "spectators: true"`, m.Queue)
	case m.Version != r.Version:
		return errOtherVersion(m, r.Version)
	case slices.ContainsFunc(m.Seats, involved):
		return refuse(codes.PermissionDenied, "you cannot watch a match in which you or one of your party plays, or which you have left")
	case m.Phase != record.Phase_PHASE_RUNNING || state.Owners[m.Owner] == nil:
		return refuse(codes.Unavailable, "the match has no session process at the moment; ask again shortly")
	}
	return nil
}
