package clientsdk

import (
	"context"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// RoomChoice says which of a queue's rooms to join. The zero value is any with the same attributes, or else a new one.
type RoomChoice struct {
	// ID or Code names one room, and wakes it if it is a persistent world that sleeps. Neither needs a queue.
	// Code may also be that of a private match.
	ID, Code string
	// Create opens a new room, with any of the queue's private Settings. [Match.Code] lets others in. An Unlisted one is
	// found in no other way.
	Create, Unlisted bool
	Settings         map[string]string
	// Friends are accounts whose rooms come first. Those of the player's party always do.
	Friends []string
}

func (c RoomChoice) applyTo(spec *tickhallv1.TicketSpec) {
	if c.Code != "" {
		spec.Private = &tickhallv1.TicketSpec_MatchCode{MatchCode: c.Code}
	}
	if c.ID != "" || c.Create || c.Unlisted || len(c.Settings) > 0 || len(c.Friends) > 0 {
		spec.Room = &tickhallv1.RoomChoice{Id: c.ID, Create: c.Create, Unlisted: c.Unlisted, Settings: c.Settings, Friends: c.Friends}
	}
}

// RoomsOptions choose a page of a queue's rooms. The zero value is the first ten of the queue "default".
type RoomsOptions struct {
	Queue string
	// Attributes and Properties keep only the rooms that have each of them.
	Attributes, Properties map[string]string
	// Joinable keeps only those that one more player can join.
	Joinable bool
	// PageSize is at most 100, and PageToken is the NextPageToken of the page before.
	PageSize  int
	PageToken string
}

// Rooms lists the rooms that are awake. For a queue of matches, it lists those that can be watched.
func (l *Lobby) Rooms(ctx context.Context, options RoomsOptions) (*tickhallv1.RoomPage, error) {
	var response tickhallv1.ListRoomsResponse
	err := l.call(ctx, "RoomService/ListRooms", &tickhallv1.ListRoomsRequest{
		Game: l.cfg.Game, Version: l.cfg.Version, Queue: options.Queue, Attributes: options.Attributes, Properties: options.Properties,
		Joinable: options.Joinable, PageSize: uint32(options.PageSize), PageToken: options.PageToken,
	}, &response)
	return response.Page, err
}

// SpectateOptions say what to watch. Set one of the fields.
type SpectateOptions struct {
	// ID is a room's or a match's, and Code a room's or a private match's.
	ID, Code string
	// Account is a player's, wherever they are.
	Account string
}

// Spectate joins a match as a spectator, where its queue allows them. The stage's Self is then no player. In a match with
// a delay, it waits until that has passed for the match's first tick.
func (l *Lobby) Spectate(ctx context.Context, stage *sessioncore.Stage, target SpectateOptions, options JoinOptions) (*Match, error) {
	assignment, err := l.admitSpectator(ctx, target)
	if err != nil {
		return nil, err
	}
	options.Find = func(ctx context.Context) (*tickhallv1.Assignment, error) {
		return nilIfNotFound(l.admitSpectator(ctx, SpectateOptions{ID: assignment.MatchId}))
	}
	return l.joinThrough(ctx, stage, assignment, options)
}

func (l *Lobby) admitSpectator(ctx context.Context, target SpectateOptions) (*tickhallv1.Assignment, error) {
	request := &tickhallv1.SpectateRequest{Game: l.cfg.Game, Version: l.cfg.Version}
	switch target {
	case SpectateOptions{}:
	case SpectateOptions{ID: target.ID}:
		request.Target = &tickhallv1.SpectateRequest_Id{Id: target.ID}
	case SpectateOptions{Code: target.Code}:
		request.Target = &tickhallv1.SpectateRequest_Code{Code: target.Code}
	case SpectateOptions{Account: target.Account}:
		request.Target = &tickhallv1.SpectateRequest_Account{Account: target.Account}
	}
	if request.Target == nil {
		return nil, sessioncore.Refuse(sessioncore.CodeInvalidArgument, "say what to watch by one of an id, a code and an account")
	}
	var response tickhallv1.SpectateResponse
	if err := l.call(ctx, "RoomService/Spectate", request, &response); err != nil {
		return nil, err
	}
	return assigned(response.Assignment)
}
