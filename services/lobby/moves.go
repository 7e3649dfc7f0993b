package lobby

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/storagev1"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	// moveTimeout is how long a move waits for a room or a process. One into matchmaking has its queue's timeout.
	moveTimeout = 10 * time.Second
	// movePoll is how long one question waits for a move's outcome, well within the patience of the process that asks.
	movePoll = 3 * time.Second
)

// errStale means that the process which asks no longer owns the match, so that no answer can matter.
var errStale = errors.New("the match has another owner")

// askersMatch returns the record of the match that a question comes from.
func askersMatch(state *registry.State, q *storagev1.AttachResponse) (*record.Match, error) {
	if m := state.Matches[q.Match]; m != nil && m.Epoch == q.Epoch && m.Result == nil {
		return m, nil
	}
	return nil, errStale
}

// move makes the ticket for a match's move, unless it exists, and returns nil once its players have arrived. A
// [registry.Refusal] means that they never will. After any other error, the outcome is open.
func (s *Server) move(ctx context.Context, p *record.Process, q *storagev1.AttachResponse) error {
	id := digest("move", q.GetMove().Key)
	changed, unsubscribe := s.view.Subscribe(id)
	defer unsubscribe()
	ctx, cancel := context.WithTimeout(ctx, movePoll)
	defer cancel()
	// Another replica may have made the ticket, so no refusal of this one's counts before it has looked.
	if err := s.view.Sync(ctx); err != nil {
		return err
	}
	for {
		var ticket *record.Ticket
		s.view.Read(func(state *registry.State) { ticket = state.Tickets[id] })
		switch {
		case ticket == nil:
			if err := s.startMove(ctx, id, p, q); err != nil {
				return err
			}
			continue
		case ticket.End != 0:
			return whyNotMoved(ticket)
		case !ticket.Unconfirmed:
			return nil
		case ticket.Waiting() && q.GetMove().LastCall:
			why := &registry.Refusal{Code: codes.Aborted, Reason: "this match was over before queue " + ticket.Spec.Queue + " had a place for the players"}
			if err := s.view.RefuseTicket(ctx, ticket, why); err != nil {
				return err
			}
			continue
		}
		if err := s.view.ConfirmArrival(ctx, id); err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func whyNotMoved(t *record.Ticket) error {
	switch {
	case t.EndReason != "":
		return refuse(codes.Aborted, "%s", t.EndReason)
	case t.End == tickhallv1.TicketState_TICKET_STATE_EXPIRED:
		return refuse(codes.Aborted, "queue %s had no place for the players in time", t.Spec.Queue)
	}
	return refuse(codes.Aborted, "the match that was made for the players was called off")
}

// startMove stores a refusal as a ticket too. An earlier attempt that is still on its way then finds it, and cannot
// succeed after the game was told that the move had failed.
func (s *Server) startMove(ctx context.Context, id string, p *record.Process, q *storagev1.AttachResponse) error {
	move := q.GetMove()
	origin := &record.Origin{Match: q.Match, Players: slices.Sorted(maps.Keys(move.Luggage))}
	o := &order{id: id, origin: origin, spec: specOf(move, p, s.hasRooms(move.Queue))}
	err := s.prepare(ctx, o)
	if err == nil {
		err = s.createTicket(ctx, o, func(state *registry.State) ([]*record.Entrant, *record.Party, error) {
			entrants, err := travellers(state, q, origin.Players)
			return entrants, nil, err
		})
	}
	if why, refused := errors.AsType[*registry.Refusal](err); refused && why.Code != codes.Unavailable {
		return s.view.RefuseMove(ctx, id, why)
	}
	return err
}

func specOf(move *saved.Move, p *record.Process, rooms bool) *tickhallv1.TicketSpec {
	spec := &tickhallv1.TicketSpec{Game: p.Game, Version: p.Version, Queue: move.Queue, Attributes: move.Attributes}
	switch {
	case move.Room != "":
		spec.Room = &tickhallv1.RoomChoice{Id: move.Room}
	case move.New && rooms:
		spec.Room = &tickhallv1.RoomChoice{Create: true, Unlisted: true, Settings: move.Settings}
	case move.New:
		spec.Private = &tickhallv1.TicketSpec_PrivateMatch{PrivateMatch: &tickhallv1.PrivateMatch{Settings: move.Settings}}
	}
	return spec
}

// travellers returns a move's players as the tickets that seated them had them.
func travellers(state *registry.State, q *storagev1.AttachResponse, players []uint32) (entrants []*record.Entrant, err error) {
	from, err := askersMatch(state, q)
	if err != nil {
		return nil, err
	}
	for _, player := range players {
		if !from.Holds(player) {
			return nil, refuse(codes.Aborted, "player %d has left", player)
		}
		seat := from.Seat(player)
		e := &record.Entrant{Player: &tickhallv1.Player{Account: seat.Account, DisplayName: seat.DisplayName}}
		ticket := state.Tickets[seat.Ticket]
		if i := slices.Index(ticket.Accounts(), seat.Account); i >= 0 {
			e.Player, e.Roles, e.PingsMs = ticket.Entrants[i].Player, ticket.Entrants[i].Roles, ticket.Spec.PingsMs
		}
		e.Data, e.Luggage = seat.Data, q.GetMove().Luggage[player]
		entrants = append(entrants, e)
	}
	return entrants, nil
}
