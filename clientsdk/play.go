package clientsdk

import (
	"context"
	"errors"

	"github.com/tickhall/tickhall/clientsdk/internal/seat"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// Play queues and joins the match that comes of it. A player who is queued or seated already, as after a restart
// of the game, goes back to that ticket or seat. If ctx ends while the player is queued, it cancels the ticket.
// Keep the lobby open while the match lasts.
func (l *Lobby) Play(ctx context.Context, stage *sessioncore.Stage, queue QueueOptions, options JoinOptions) (*Match, error) {
	for {
		assignment, err := l.Queue(ctx, queue)
		returning := sessioncore.CodeOf(err) == sessioncore.CodeAlreadyExists
		if returning {
			assignment, err = l.FollowTicket(ctx, "", queue)
			if err != nil && ctx.Err() != nil {
				l.abandon(ctx, "")
			}
		}
		var match *Match
		if err == nil {
			match, err = l.Join(ctx, stage, assignment, options)
		}
		// While etcd is slow, a lobby goes on showing the seat of a match that has ended or that the player has left.
		code := sessioncore.CodeOf(err)
		stale := errors.Is(err, seat.ErrGone) || code == sessioncore.CodeNotFound || code == sessioncore.CodePermissionDenied
		if !returning || !stale {
			return match, err
		}
	}
}

// Join is the package's [Join] for a seat that this lobby has assigned, which it asks if the match goes missing.
func (l *Lobby) Join(ctx context.Context, stage *sessioncore.Stage, assignment *tickhallv1.Assignment, options JoinOptions) (*Match, error) {
	options.Find = func(ctx context.Context) (*tickhallv1.Assignment, error) {
		assignment, err := l.FindMatch(ctx)
		if sessioncore.CodeOf(err) == sessioncore.CodeNotFound {
			return nil, nil
		}
		return assignment, err
	}
	return Join(ctx, stage, assignment, options)
}
