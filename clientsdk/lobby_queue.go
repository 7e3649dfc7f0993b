package clientsdk

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/base/secret"

	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// seatReleaseTimeout is how long a new ticket waits for the result of the player's last match to reach the lobby.
const seatReleaseTimeout = 3 * time.Second

// QueueOptions says what match to look for. The zero value joins the queue "default".
type QueueOptions struct {
	Queue string
	// Attributes has a value for each attribute that the queue lists, such as a mode or a map.
	Attributes map[string]string
	// StartNow, in a queue of one team, takes its smaller size without the wait.
	StartNow bool
	// Roles are those that the player will play, in a queue that has roles. The default is what they have offered in
	// their party with [Lobby.OfferRoles], or else any. [Match.Role] says which they got.
	Roles []string
	// Room is for a queue of rooms, or for the code of a private match.
	Room RoomChoice

	// OnStatus is called, on the goroutine that waits, at each change of the ticket and every few seconds.
	// While the ticket is searching, its Wait says why.
	OnStatus func(*tickhallv1.Ticket)
	// Accept is asked, on a goroutine of its own, when a queue with an accept step proposes a match. Its context
	// ends when the proposal does. The default accepts.
	Accept func(context.Context, *tickhallv1.Proposal) bool
}

// Queue enters a queue, with the party if the player leads one, and waits for a seat.
// If ctx ends first it cancels the ticket, and its error says what the ticket was waiting for.
func (l *Lobby) Queue(ctx context.Context, options QueueOptions) (*tickhallv1.Assignment, error) {
	return l.createTicket(ctx, &tickhallv1.TicketSpec{}, options)
}

// CreatePrivateMatch starts a match in the shape of a queue that allows it, with any of that queue's
// private settings. The assignment's Code lets others in.
func (l *Lobby) CreatePrivateMatch(ctx context.Context, settings map[string]string, options QueueOptions) (*tickhallv1.Assignment, error) {
	private := &tickhallv1.TicketSpec_PrivateMatch{PrivateMatch: &tickhallv1.PrivateMatch{Settings: settings}}
	return l.createTicket(ctx, &tickhallv1.TicketSpec{Private: private}, options)
}

// JoinPrivateMatch takes a seat in the match with a code, which may be typed in either case.
// To offer roles or hear of the wait, give [Lobby.Queue] the code as [RoomChoice.Code].
func (l *Lobby) JoinPrivateMatch(ctx context.Context, code string) (*tickhallv1.Assignment, error) {
	return l.createTicket(ctx, &tickhallv1.TicketSpec{Private: &tickhallv1.TicketSpec_MatchCode{MatchCode: code}}, QueueOptions{})
}

func (l *Lobby) createTicket(ctx context.Context, spec *tickhallv1.TicketSpec, options QueueOptions) (_ *tickhallv1.Assignment, err error) {
	spec.Game, spec.Version = l.cfg.Game, l.cfg.Version
	spec.Queue, spec.Attributes, spec.StartNow = options.Queue, options.Attributes, options.StartNow
	spec.Roles = options.Roles
	options.Room.applyTo(spec)
	spec.PingsMs, err = l.Pings(ctx)
	if err != nil {
		return nil, err
	}
	request := &tickhallv1.CreateTicketRequest{Spec: spec, RequestId: secret.Text()}
	var created tickhallv1.CreateTicketResponse
	defer func() {
		// A ticket may exist even if its creation got no answer. It is then the player's latest, whose id is "".
		code := sessioncore.CodeOf(err)
		gaveUp := err != nil && ctx.Err() != nil && code != sessioncore.CodeAlreadyExists
		turnedAway := code == sessioncore.CodeResourceExhausted && created.Ticket != nil
		if gaveUp || turnedAway {
			l.abandon(ctx, created.Ticket.GetId())
		}
	}()
	for start := time.Now(); ; {
		err = l.call(ctx, "CreateTicket", request, &created)
		if err == nil {
			return l.FollowTicket(ctx, created.Ticket.GetId(), options)
		}
		if sessioncore.CodeOf(err) != sessioncore.CodeAlreadyExists || time.Since(start) > seatReleaseTimeout {
			return nil, err
		}
		if interrupted := sleepWithJitter(ctx, seatReleaseTimeout/10); interrupted != nil {
			return nil, err
		}
	}
}

// abandon cancels a ticket although ctx has ended.
func (l *Lobby) abandon(ctx context.Context, ticketID string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = l.cancel(ctx, ticketID) // failing that, the lobby has seen the watch end, and does not match it
}

// CancelTicket takes the player's latest ticket out of its queue. It fails with [sessioncore.CodeFailedPrecondition]
// if the match is made.
func (l *Lobby) CancelTicket(ctx context.Context) error { return l.cancel(ctx, "") }

func (l *Lobby) cancel(ctx context.Context, ticketID string) error {
	return l.call(ctx, "CancelTicket", &tickhallv1.CancelTicketRequest{TicketId: ticketID}, &tickhallv1.CancelTicketResponse{})
}

// FollowTicket waits for a seat on a ticket that exists: the party's, one that the backend made, or with an empty id
// the player's latest, as after a restart. It uses only the callbacks of options, and cancels nothing.
func (l *Lobby) FollowTicket(ctx context.Context, ticketID string, options QueueOptions) (*tickhallv1.Assignment, error) {
	var (
		response tickhallv1.WatchTicketResponse
		wait     string
		asked    string // the match that the player was last asked about
		answers  sync.WaitGroup
		withdraw = func() {}
	)
	err := l.watch(ctx, "WatchTicket", &tickhallv1.WatchTicketRequest{TicketId: ticketID}, &response, func() {
		ticket := response.Ticket
		if ticket.GetWait() != nil {
			wait = " (" + transport.CleanReason(ticket.Wait.Message) + ")"
		}
		if options.OnStatus != nil {
			options.OnStatus(ticket)
		}
		if ticket.GetMatchId() != asked {
			withdraw()
		}
		if proposal := ticket.GetProposal(); proposal != nil && !proposal.CallerAccepted && ticket.MatchId != asked {
			var asking context.Context
			asking, withdraw = context.WithCancel(ctx)
			asked = ticket.MatchId
			answers.Go(func() { l.answer(asking, ticket, options.Accept) })
		}
	})
	withdraw()
	answers.Wait()

	switch state := response.Ticket.GetState(); {
	case state == tickhallv1.TicketState_TICKET_STATE_ASSIGNED:
		return assigned(response.Ticket.Assignment)
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("no match yet%s: %w", wait, err)
	case err != nil:
		return nil, err
	case state == tickhallv1.TicketState_TICKET_STATE_EXPIRED:
		return nil, sessioncore.Refuse(sessioncore.CodeDeadlineExceeded, "no match was found in time%s; queue again", wait)
	case state == tickhallv1.TicketState_TICKET_STATE_DECLINED:
		return nil, sessioncore.Refuse(sessioncore.CodeAborted, "you or one of your party did not accept the match; queue again")
	case state == tickhallv1.TicketState_TICKET_STATE_CANCELLED && response.Ticket.EndCode != 0:
		return nil, &sessioncore.Refusal{Code: sessioncore.Code(response.Ticket.EndCode), Reason: transport.CleanReason(response.Ticket.EndReason)}
	case state == tickhallv1.TicketState_TICKET_STATE_CANCELLED:
		return nil, sessioncore.Refuse(sessioncore.CodeCanceled, "the ticket was cancelled; queue again")
	}
	return nil, sessioncore.Refuse(sessioncore.CodeNotFound, "the ticket's match is over; queue again")
}

func (l *Lobby) answer(ctx context.Context, ticket *tickhallv1.Ticket, accept func(context.Context, *tickhallv1.Proposal) bool) {
	request := &tickhallv1.AnswerMatchRequest{MatchId: ticket.MatchId, Accept: accept == nil || accept(ctx, ticket.Proposal)}
	if ctx.Err() == nil {
		_ = l.call(ctx, "AnswerMatch", request, &tickhallv1.AnswerMatchResponse{}) // the watch shows what came of it
	}
}
