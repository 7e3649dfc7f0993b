//go:build !js

package bridge

import (
	"context"

	"github.com/tickhall/tickhall/clientsdk/hosting"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

var hostingCalls = []Call{
	joining("host", "Hosts a new match, in which this player has a seat and no delay. It stands still between frames.", (*Client).host),
	joining("joinAsHeir", "Is joinInvite for a player who is willing to take over when the host leaves.", (*Client).joinAsHeir).repeatable(),
	instant("invite", "Returns the text with which others join, which is empty unless this player hosts.", (*Client).invite),
	instant("serve", "Starts a match that has no player of its own, and ticks by itself.", (*Client).serve),
	waiting[KickFromServerOptions, None]("kickFromServer", "Takes a player's seat away in the match that serve started.", (*Client).kickFromServer),
	waiting[None, *tickhallv1.Result]("awaitServer", "Waits for the end of the match that serve started.", (*Client).awaitServer),
	waiting[None, *tickhallv1.Result]("stopServer", "Ends the match that serve started.", (*Client).stopServer),
}

// hosted is a client's plain server.
type hosted struct{ server *hosting.Server }

// Address says where a player hosts.
type Address struct {
	Listen    string   `json:"listen" doc:"The UDP address. The default is a free port on every interface."`
	Advertise []string `json:"advertise" doc:"What invites say in place of this machine's own addresses. Each is host:port."`
}

// ServeOptions describes a match and where it is served.
type ServeOptions struct {
	Address
	Settings      map[string]string `json:"settings" doc:"The game's own, such as a map."`
	Players       int               `json:"players" doc:"How many can play at once. The default is 8."`
	Teams         int               `json:"teams" doc:"How many teams they are dealt into. The default is 1."`
	Spectators    int               `json:"spectators" doc:"How many can watch. The default is none."`
	KeepEmpty     bool              `json:"keepEmpty" doc:"Keeps the match running with nobody in it."`
	TickRate      int               `json:"tickRate" doc:"Ticks a second. The default is 60."`
	SendRate      int               `json:"sendRate" doc:"Snapshots a second. The default is 30."`
	JoinTimeoutMs float64           `json:"joinTimeoutMs" doc:"How long a seat waits for its player to connect."`
	GraceMs       float64           `json:"graceMs" doc:"How long a seat waits for a player who has lost the connection."`
}

func (o ServeOptions) config() hosting.Config {
	return hosting.Config{
		Listen: o.Listen, Advertise: o.Advertise, Settings: o.Settings, Players: o.Players, Teams: o.Teams, Spectators: o.Spectators,
		KeepEmpty: o.KeepEmpty, TickRate: o.TickRate, SendRate: o.SendRate, JoinTimeout: milliseconds(o.JoinTimeoutMs), Grace: milliseconds(o.GraceMs),
	}
}

// HostOptions describes a match and the player who hosts it.
type HostOptions struct {
	DisplayName string `json:"displayName" doc:"What other players see."`
	ServeOptions
}

// JoinAsHeirOptions is a player who has an invite, and could host.
type JoinAsHeirOptions struct {
	Invite      string `json:"invite" doc:"The text that the host gave out."`
	DisplayName string `json:"displayName" doc:"What other players see."`
	Spectator   bool   `json:"spectator" doc:"Asks to watch instead of playing."`
	Address
}

// Invite leads to a match.
type Invite struct {
	Text string `json:"text" doc:"For joinInvite."`
}

// KickFromServerOptions names a player.
type KickFromServerOptions struct {
	Player uint32 `json:"player" doc:"The player's id."`
	Reason string `json:"reason" doc:"What they are told."`
}

func (c *Client) host(_ *task, args HostOptions) (joinFunc, error) {
	return func(_ context.Context, v *visit) (*seat, error) {
		h, err := hosting.Start(v.stage, args.DisplayName, args.config())
		if err != nil {
			return nil, Fail(Invalid, "cannot host: %v", err)
		}
		return &seat{Match: h.Match, host: h}, nil
	}, nil
}

func (c *Client) joinAsHeir(_ *task, args JoinAsHeirOptions) (joinFunc, error) {
	invitee, err := JoinInviteOptions{Invite: args.Invite, DisplayName: args.DisplayName, Spectator: args.Spectator}.check()
	return func(ctx context.Context, v *visit) (*seat, error) {
		h, err := hosting.JoinInvite(ctx, v.stage, invitee, hosting.Config{Listen: args.Listen, Advertise: args.Advertise})
		if err != nil {
			return nil, err
		}
		return &seat{Match: h.Match, host: h, way: way{Invite: args.Invite}}, nil
	}, err
}

func (c *Client) invite(None) (Invite, error) {
	s, _, err := c.seated()
	if err != nil || s.host == nil {
		return Invite{}, err
	}
	return Invite{s.host.Invite()}, nil
}

func (c *Client) serve(args ServeOptions) (Invite, error) {
	if c.server != nil && c.server.Result() == nil {
		return Invite{}, Fail(WrongState, "the client serves a match already; stop that first")
	}
	server, err := hosting.Serve(c.game, args.config())
	if err != nil {
		return Invite{}, Fail(Invalid, "cannot serve: %v", err)
	}
	c.server = server
	c.running.Go(func() {
		select {
		case <-server.Done():
		case <-c.ctx.Done():
			server.Close()
		}
	})
	return Invite{server.Invite()}, nil
}

// onServer finishes a task on a goroutine of its own.
func (c *Client) onServer(t *task, run func(*hosting.Server) (any, error)) error {
	server := c.server
	if server == nil {
		return Fail(WrongState, "the client serves no match; call serve first")
	}
	c.running.Go(func() { t.finish(run(server)) })
	return nil
}

func (c *Client) kickFromServer(t *task, args KickFromServerOptions) error {
	return c.onServer(t, func(server *hosting.Server) (any, error) {
		return None{}, server.Kick(t.ctx, sessioncore.PlayerID(args.Player), args.Reason)
	})
}

func (c *Client) awaitServer(t *task, _ None) error {
	return c.onServer(t, func(server *hosting.Server) (any, error) {
		select {
		case <-server.Done():
			return server.Result(), nil
		case <-t.ctx.Done():
			return nil, t.ctx.Err()
		}
	})
}

func (c *Client) stopServer(t *task, _ None) error {
	return c.onServer(t, func(server *hosting.Server) (any, error) {
		server.Close()
		return server.Result(), nil
	})
}
