package lobby

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/token"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// A crowded replica repeats its watches less often, so that a backlog does not use up the CPU that would clear it.
const (
	repeatsPerSecond = 500
	slowestRepeat    = 5 * time.Second
)

func (s lobbyAPI) GetTicket(ctx context.Context, r *tickhallv1.GetTicketRequest) (*tickhallv1.GetTicketResponse, error) {
	if err := s.view.Sync(ctx); err != nil {
		return nil, err
	}
	ticket, err := s.attend(ctx, r.TicketId)
	return &tickhallv1.GetTicketResponse{Ticket: ticket}, err
}

func (s lobbyAPI) WatchTicket(r *tickhallv1.WatchTicketRequest, stream grpc.ServerStreamingServer[tickhallv1.WatchTicketResponse]) error {
	ctx, id := stream.Context(), r.TicketId
	if id == "" {
		latest, err := s.GetTicket(ctx, &tickhallv1.GetTicketRequest{})
		if err != nil {
			return err
		}
		id = latest.Ticket.Id
	}
	err := s.followTicket(stream, id)
	if errors.Is(err, s.errFull) {
		// A ticket that needs no more waiting costs nothing, and its player must learn of the seat.
		ticket, unknown := s.describe(ctx, caller(ctx).Account, id)
		if unknown != nil {
			return unknown
		}
		if ticket.State >= tickhallv1.TicketState_TICKET_STATE_ASSIGNED {
			return stream.Send(&tickhallv1.WatchTicketResponse{Ticket: ticket})
		}
	}
	if err != nil && !isBackend(ctx) {
		s.noteDeparture(caller(ctx).Account, id)
	}
	return err
}

func (s *Server) followTicket(stream grpc.ServerStreamingServer[tickhallv1.WatchTicketResponse], id string) error {
	ctx := stream.Context()
	return s.follow(ctx, id, time.Second, func(changed bool) (bool, error) {
		ticket, err := s.attend(ctx, id)
		if err != nil {
			return false, err
		}
		if changed && ticket.State == tickhallv1.TicketState_TICKET_STATE_PLACING {
			return true, nil // it seldom lasts beyond a few milliseconds, so it can wait for the next repeat
		}
		return ticket.State < tickhallv1.TicketState_TICKET_STATE_ASSIGNED, stream.Send(&tickhallv1.WatchTicketResponse{Ticket: ticket})
	})
}

// follow calls send now, when a topic changes and at each interval, while it asks for more.
// The repeats keep proxies from cutting the stream, and let a client tell a dead replica from a quiet one.
func (s *Server) follow(ctx context.Context, topic string, interval time.Duration, send func(changed bool) (more bool, err error)) error {
	watches := s.watches.Add(1)
	defer s.watches.Add(-1)
	if watches > s.cfg.withMargin() {
		return s.errFull
	}
	changes, unsubscribe := s.view.Subscribe(topic)
	defer unsubscribe()
	repeat := time.NewTicker(min(max(interval, time.Duration(watches)*time.Second/repeatsPerSecond), slowestRepeat))
	defer repeat.Stop()
	for changed := false; s.contact.live(); {
		more, err := send(changed)
		if err != nil || !more {
			return err
		}
		select {
		case <-changes:
			changed = true
		case <-repeat.C:
			changed = false
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return errNoEtcd
}

func (s lobbyAPI) CancelTicket(ctx context.Context, r *tickhallv1.CancelTicketRequest) (*tickhallv1.CancelTicketResponse, error) {
	account := caller(ctx).Account
	// A player who leaves does not wait long for the answer.
	if err := s.view.CancelTicket(s.life, account, r.TicketId); err != nil {
		return nil, err
	}
	s.log.Info("ticket cancelled", "ticket", r.TicketId, "account", account)
	return &tickhallv1.CancelTicketResponse{}, nil
}

func (s lobbyAPI) AnswerMatch(ctx context.Context, r *tickhallv1.AnswerMatchRequest) (*tickhallv1.AnswerMatchResponse, error) {
	return &tickhallv1.AnswerMatchResponse{}, s.view.AnswerMatch(ctx, caller(ctx).Account, r.MatchId, r.Accept)
}

func (s lobbyAPI) FindMatch(ctx context.Context, _ *tickhallv1.FindMatchRequest) (*tickhallv1.FindMatchResponse, error) {
	latest, err := s.GetTicket(ctx, &tickhallv1.GetTicketRequest{})
	switch state := latest.GetTicket().GetState(); {
	case state == tickhallv1.TicketState_TICKET_STATE_ASSIGNED:
		return &tickhallv1.FindMatchResponse{Assignment: latest.Ticket.Assignment}, nil
	case state == tickhallv1.TicketState_TICKET_STATE_PLACING:
		return nil, refuse(codes.Unavailable, "your match has no session process at the moment; ask again shortly")
	case err == nil || errors.Is(err, registry.ErrNoTicket):
		return nil, refuse(codes.NotFound, "you have no seat in a match; queue for one")
	}
	return nil, err
}

// describe returns a ticket as one of its players sees it.
func (s *Server) describe(ctx context.Context, account, id string) (*tickhallv1.Ticket, error) {
	var (
		t     *record.Ticket
		m     *record.Match
		seat  *record.Seat
		owner *record.Process
	)
	err := s.view.Find(ctx, func(state *registry.State) (err error) {
		t, err = state.OwnTicket(account, id)
		if err == nil {
			m, seat = state.SeatOf(t, account)
			owner = state.Owners[m.GetOwner()]
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	out := &tickhallv1.Ticket{
		Id: t.Id, Queue: t.Spec.Queue, Accounts: t.Accounts(), MatchId: t.Match,
		CreateTime: timestamppb.New(time.UnixMilli(t.CreatedMs)), ExpireTime: timestamppb.New(time.UnixMilli(t.DeadlineMs)),
	}
	switch {
	case t.EndAccount != "" && t.EndAccount != account:
		out.State, out.EndCode, out.EndReason = t.End, uint32(codes.Canceled), "an operator removed one of your party from the queue; queue again"
	case t.End != 0:
		out.State, out.EndCode, out.EndReason = t.End, t.EndCode, t.EndReason
	case t.Waiting():
		out.State, out.Wait = tickhallv1.TicketState_TICKET_STATE_SEARCHING, s.explain(t)
	case t.Unconfirmed && (m == nil || t.Origin != nil):
		out.State = tickhallv1.TicketState_TICKET_STATE_PLACING
	case m == nil:
		out.State = tickhallv1.TicketState_TICKET_STATE_FINISHED
	case m.Phase == record.Phase_PHASE_PROPOSED:
		out.State, out.Proposal = tickhallv1.TicketState_TICKET_STATE_ACCEPTING, proposal(m, seat)
	case m.Phase != record.Phase_PHASE_RUNNING || owner == nil:
		out.State, out.Wait = tickhallv1.TicketState_TICKET_STATE_PLACING, s.explainUnplaced(m)
	default:
		out.State = tickhallv1.TicketState_TICKET_STATE_ASSIGNED
		out.Assignment = assignmentTo(m, owner)
		out.Assignment.Player, out.Assignment.Team, out.Assignment.Role = seat.Player, seat.Team, seat.Role
		out.Assignment.MovedFrom, out.Assignment.MatchCode = t.Origin.GetMatch(), m.Room.GetCode()
		if t.Origin == nil && m.Room == nil { // a match that a game has made for a group is for them alone
			out.Assignment.MatchCode = m.Code
		}
		out.Assignment.JoinToken, err = s.signer.Load().SignJoin(token.Join{Match: m.Id, Player: seat.Player, Account: account}, time.Now())
	}
	return out, err
}

// assignmentTo returns the part of an assignment that leads to a match.
func assignmentTo(m *record.Match, owner *record.Process) *tickhallv1.Assignment {
	route := owner.RouteTo(m.Id)
	return &tickhallv1.Assignment{
		MatchId: m.Id, Epoch: m.Epoch, Address: owner.Address, CertificatePins: owner.Pins, Region: owner.Region, RoomId: m.Room.GetId(),
		Gateway: route.Gateway, GatewayPass: route.GatewayPass,
	}
}

func proposal(m *record.Match, own *record.Seat) *tickhallv1.Proposal {
	p := &tickhallv1.Proposal{
		TimeLeft: durationpb.New(max(time.Until(time.UnixMilli(m.DeadlineMs)), 0)),
		Players:  uint32(len(m.Seats)), CallerAccepted: own.Accepted, Role: own.Role,
	}
	for _, seat := range m.Seats {
		if seat.Accepted {
			p.Accepted++
		}
	}
	return p
}

func (s lobbyAPI) ListRegions(ctx context.Context, r *tickhallv1.ListRegionsRequest) (*tickhallv1.ListRegionsResponse, error) {
	const maxPingAddresses = 3
	s.rememberBuild(ctx, r)
	var regions map[string][]string
	s.view.Read(func(state *registry.State) { regions = regionsOf(state, r.Game, r.Version) })
	response := &tickhallv1.ListRegionsResponse{}
	for _, name := range slices.Sorted(maps.Keys(regions)) {
		addresses := regions[name]
		response.Regions = append(response.Regions, &tickhallv1.Region{Name: name, PingAddresses: addresses[:min(len(addresses), maxPingAddresses)]})
	}
	return response, nil
}

// regionsOf returns the addresses of a build's processes, by region. Their order varies, which spreads the pings.
func regionsOf(state *registry.State, game, version string) map[string][]string {
	regions := map[string][]string{}
	for _, p := range state.Processes {
		if p.Game == game && p.Version == version {
			regions[p.Region] = append(regions[p.Region], p.Address)
		}
	}
	return regions
}
