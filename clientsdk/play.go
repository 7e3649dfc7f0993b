package clientsdk

import (
	"context"
	"errors"

	"github.com/tickhall/tickhall/clientsdk/internal/seat"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// Play queues and joins the match that comes of it. A player who is queued or seated already, as after a restart
// of the game, goes back to that ticket or seat, be they alone, a party's leader or its member. If ctx ends while
// the player is queued, it cancels the ticket. Keep the lobby open while the match lasts.
//
// If the match refuses the seat that the player goes back to, Play fails with [sessioncore.CodePermissionDenied].
func (l *Lobby) Play(ctx context.Context, stage *sessioncore.Stage, queue QueueOptions, options JoinOptions) (*Match, error) {
	for wasFree := false; ; {
		assignment, refusal := l.Queue(ctx, queue)
		if refusal == nil {
			return l.Join(ctx, stage, assignment, options)
		}
		if sessioncore.CodeOf(refusal) != sessioncore.CodeAlreadyExists {
			return nil, refusal
		}
		match, err := l.goBack(ctx, stage, queue, options)
		// A player can become free just after a refusal. If it comes again, it is about another member of their party.
		free := errors.Is(err, errNoOpenTicket)
		if free && wasFree {
			return nil, refusal
		}
		wasFree = free
		// While etcd is slow, a lobby goes on showing the seat of a match that has ended.
		code := sessioncore.CodeOf(err)
		ended := errors.Is(err, seat.ErrGone) || code == sessioncore.CodeNotFound || code == protocol.CodeMovedOn
		if !free && !ended {
			return match, err
		}
	}
}

var errNoOpenTicket = errors.New("the player is neither queued nor seated")

// goBack joins the match of the player's open ticket.
func (l *Lobby) goBack(ctx context.Context, stage *sessioncore.Stage, queue QueueOptions, options JoinOptions) (*Match, error) {
	var assignment *tickhallv1.Assignment
	id, err := l.openTicket(ctx)
	if err == nil {
		assignment, err = l.FollowTicket(ctx, id, queue)
	}
	if err != nil {
		if ctx.Err() != nil {
			l.abandon(ctx, id)
		}
		return nil, err
	}
	match, err := l.Join(ctx, stage, assignment, options)
	if sessioncore.CodeOf(err) == sessioncore.CodePermissionDenied {
		return nil, sessioncore.Refuse(sessioncore.CodePermissionDenied,
			"match %s has refused you the seat that the lobby still lists (%v); play again in a moment, once the lobby has freed it",
			transport.CleanReason(assignment.MatchId), err)
	}
	return match, err
}

func (l *Lobby) openTicket(ctx context.Context) (id string, err error) {
	var latest tickhallv1.GetTicketResponse
	err = l.call(ctx, "GetTicket", &tickhallv1.GetTicketRequest{}, &latest)
	state := latest.Ticket.GetState()
	over := state >= tickhallv1.TicketState_TICKET_STATE_FINISHED && state <= tickhallv1.TicketState_TICKET_STATE_DECLINED
	if over || sessioncore.CodeOf(err) == sessioncore.CodeNotFound {
		return "", errNoOpenTicket
	}
	return latest.Ticket.GetId(), err
}

// Join is the package's [Join] for a seat that this lobby has assigned, which it asks if the match goes missing,
// and whose port it plays through if UDP does not work.
func (l *Lobby) Join(ctx context.Context, stage *sessioncore.Stage, assignment *tickhallv1.Assignment, options JoinOptions) (*Match, error) {
	options.Find = func(ctx context.Context) (*tickhallv1.Assignment, error) {
		return nilIfNotFound(l.FindMatch(ctx))
	}
	return l.joinThrough(ctx, stage, assignment, options)
}

// joinThrough lends the lobby's port as a gateway.
func (l *Lobby) joinThrough(ctx context.Context, stage *sessioncore.Stage, assignment *tickhallv1.Assignment, options JoinOptions) (*Match, error) {
	if len(options.Gateways) == 0 {
		options.Gateways = l.replicas
	}
	config := options.config()
	config.CA = l.cfg.CA
	return join(ctx, stage, assignment, config)
}

func nilIfNotFound(assignment *tickhallv1.Assignment, err error) (*tickhallv1.Assignment, error) {
	if sessioncore.CodeOf(err) == sessioncore.CodeNotFound {
		return nil, nil
	}
	return assignment, err
}
