package bridge

import (
	"context"

	"github.com/tickhall/tickhall/clientsdk"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// RoomChoice is clientsdk.RoomChoice.
type RoomChoice struct {
	ID       string            `json:"id" doc:"Joins this room, and wakes it if it is a persistent world that sleeps."`
	Code     string            `json:"code" doc:"Does the same by the room's code."`
	Create   bool              `json:"create" doc:"Opens a new room. Its code lets others in."`
	Unlisted bool              `json:"unlisted" doc:"With create: the room is found only by its code or its id."`
	Settings map[string]string `json:"settings" doc:"With create: any of the queue's private settings."`
	Friends  []string          `json:"friends" doc:"Accounts whose rooms come first. Those of the player's party always do."`
}

func (c RoomChoice) choice() clientsdk.RoomChoice {
	return clientsdk.RoomChoice{ID: c.ID, Code: c.Code, Create: c.Create, Unlisted: c.Unlisted, Settings: c.Settings, Friends: c.Friends}
}

// RoomsOptions chooses a page of a queue's rooms.
type RoomsOptions struct {
	Queue      string            `json:"queue" doc:"Empty means the queue default."`
	Attributes map[string]string `json:"attributes" doc:"Keeps only the rooms that have each of these."`
	Properties map[string]string `json:"properties" doc:"Keeps only the rooms whose game has published each of these."`
	Joinable   bool              `json:"joinable" doc:"Keeps only the rooms that one more player can join."`
	PageSize   int               `json:"pageSize" doc:"The default is 10, and the most 100."`
	PageToken  string            `json:"pageToken" doc:"The nextPageToken of the page before."`
}

func rooms(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args RoomsOptions) (*tickhallv1.RoomPage, error) {
	return lobby.Rooms(ctx, clientsdk.RoomsOptions{
		Queue: args.Queue, Attributes: args.Attributes, Properties: args.Properties, Joinable: args.Joinable,
		PageSize: args.PageSize, PageToken: args.PageToken,
	})
}

// SpectateOptions names what to watch, by one of its first three fields.
type SpectateOptions struct {
	ID         string     `json:"id" doc:"A room's or a match's."`
	Code       string     `json:"code" doc:"A room's or a private match's."`
	Account    string     `json:"account" doc:"A player's, wherever they are."`
	Connection Connection `json:"connection" doc:"How to reach the match."`
}

func (c *Client) spectate(_ *task, args SpectateOptions) (joinFunc, error) {
	lobby, err := c.lobby()
	return func(ctx context.Context, v *visit) (*seat, error) {
		match, err := lobby.Spectate(ctx, v.stage, clientsdk.SpectateOptions{ID: args.ID, Code: args.Code, Account: args.Account}, args.Connection.options())
		if err != nil {
			return nil, err
		}
		return &seat{Match: match, way: way{Watched: match.Stats().MatchID, Connection: args.Connection}}, nil
	}, err
}

// FollowOptions names a player.
type FollowOptions struct {
	Player uint32 `json:"player" doc:"0 leaves the choice to the game."`
}

func (c *Client) follow(args FollowOptions) (None, error) {
	s, _, err := c.seated()
	if err == nil {
		s.Follow(sessioncore.PlayerID(args.Player))
	}
	return None{}, err
}
