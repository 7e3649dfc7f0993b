package lobby

import (
	"context"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// A player who has crashed or given up may never cancel their ticket, so the end of their watch marks it as absent, and it
// is not matched. Whoever still watches it or asks for it, on any replica, takes the mark off.

// noteDeparture is called when a player's watch of a ticket has ended early.
func (s *Server) noteDeparture(account, id string) {
	var err error
	s.view.Read(func(state *registry.State) { _, err = state.OwnTicket(account, id) })
	if err == nil && s.life.Err() == nil { // the players of a replica that stops are moving to another
		s.departed.Store(id, nil)
	}
}

// markDepartures writes the marks in few transactions, and keeps them for the next time if etcd does not answer.
func (s *Server) markDepartures(ctx context.Context) error {
	var ids []string
	for id := range s.departed.Range {
		ids = append(ids, id.(string))
		s.departed.Delete(id)
	}
	if len(ids) == 0 {
		return nil
	}
	err := s.view.MarkAbsent(ctx, ids)
	if err != nil {
		for _, id := range ids {
			s.departed.Store(id, nil)
		}
	}
	return err
}

// attend describes one of the caller's tickets, for which they evidently still wait.
func (s *Server) attend(ctx context.Context, id string) (*tickhallv1.Ticket, error) {
	ticket, err := s.describe(ctx, caller(ctx).Account, id)
	if ticket.GetState() != tickhallv1.TicketState_TICKET_STATE_SEARCHING || ctx.Err() != nil {
		return ticket, err
	}
	s.departed.Delete(ticket.Id)
	return ticket, s.view.MarkPresent(ctx, ticket.Id)
}
