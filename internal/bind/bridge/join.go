package bridge

import (
	"context"
	"encoding/json"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Connection is clientsdk.JoinOptions.
type Connection struct {
	PatienceMs float64             `json:"patienceMs" doc:"How long to try to connect, or to connect again. The default is 30 s."`
	UDPOnly    bool                `json:"udpOnly" doc:"Sends requests on the game connection, and not on TCP."`
	Transport  clientsdk.Transport `json:"transport" doc:"Uses this one alone. The default is QUIC, and a gateway for as long as that does not work."`
	Gateways   []string            `json:"gateways" doc:"The lobby's addresses, for a seat that is taken without one. The default is those that were configured."`
	RTTMs      float64             `json:"rttMs" doc:"For a simulated bad network: what is added to the round trip."`
	JitterMs   float64             `json:"jitterMs" doc:"For a simulated bad network: the most by which a packet is early or late."`
	Loss       float64             `json:"loss" doc:"For a simulated bad network: the chance, from 0 to 1, that a packet is dropped."`
}

func (c Connection) options() clientsdk.JoinOptions {
	return clientsdk.JoinOptions{
		Patience: milliseconds(c.PatienceMs), UDPOnly: c.UDPOnly, Transport: c.Transport, Gateways: c.Gateways,
		Network: clientsdk.Network{RTT: milliseconds(c.RTTMs), Jitter: milliseconds(c.JitterMs), Loss: c.Loss},
	}
}

// PlayOptions says what match to look for.
type PlayOptions struct {
	Queue       string            `json:"queue" doc:"The default is the queue named default."`
	Attributes  map[string]string `json:"attributes" doc:"A value for each attribute that the queue lists, such as a mode."`
	StartNow    bool              `json:"startNow" doc:"In a queue of one team, takes its smaller size without the wait."`
	Roles       []string          `json:"roles" doc:"Those that the player will play. The default is their offer to their party, or else any."`
	Room        RoomChoice        `json:"room" doc:"In a queue of rooms. The default is any with the same attributes, or else a new one."`
	AskToAccept bool              `json:"askToAccept" doc:"Sends the notice proposal at a queue's accept step. The default accepts."`
	Bots        bool              `json:"bots" doc:"In dev, has bots take the seats that nobody has come for within three seconds."`
	Connection  Connection        `json:"connection" doc:"How to reach the match."`
}

// CreatePrivateMatchOptions says what private match to start.
type CreatePrivateMatchOptions struct {
	Queue       string            `json:"queue" doc:"The one whose shape the match has. The default is the queue named default."`
	Attributes  map[string]string `json:"attributes" doc:"A value for each attribute that the queue lists, such as a mode."`
	Settings    map[string]string `json:"settings" doc:"Any of the queue's private settings."`
	StartNow    bool              `json:"startNow" doc:"In a queue of one team, takes its smaller size without the wait."`
	Roles       []string          `json:"roles" doc:"Those that the player will play. The default is their offer to their party, or else any."`
	AskToAccept bool              `json:"askToAccept" doc:"Sends the notice proposal at a queue's accept step. The default accepts."`
	Connection  Connection        `json:"connection" doc:"How to reach the match."`
}

// JoinPrivateMatchOptions names a private match.
type JoinPrivateMatchOptions struct {
	Code       string     `json:"code" doc:"Letter case does not matter."`
	Roles      []string   `json:"roles" doc:"Those that the player will play. The default is their offer to their party, or else any."`
	Connection Connection `json:"connection" doc:"How to reach the match."`
}

// FollowTicketOptions names a ticket.
type FollowTicketOptions struct {
	TicketID    string     `json:"ticketId" doc:"The default is the player's latest ticket."`
	AskToAccept bool       `json:"askToAccept" doc:"Sends the notice proposal at a queue's accept step. The default accepts."`
	Connection  Connection `json:"connection" doc:"How to reach the match."`
}

// RejoinOptions says how to go back to a seat.
type RejoinOptions struct {
	Connection Connection `json:"connection" doc:"How to reach the match."`
}

// JoinAssignmentOptions holds a seat.
type JoinAssignmentOptions struct {
	Assignment json.RawMessage `json:"assignment" doc:"A tickhall.v1.Assignment, in protobuf's JSON form."`
	Connection Connection      `json:"connection" doc:"How to reach the match."`
}

// JoinInviteOptions is a player who has an invite.
type JoinInviteOptions struct {
	Invite      string     `json:"invite" doc:"The text that the host gave out."`
	DisplayName string     `json:"displayName" doc:"What other players see."`
	Spectator   bool       `json:"spectator" doc:"Asks to watch instead of playing."`
	Connection  Connection `json:"connection" doc:"How to reach the match."`
}

func (i JoinInviteOptions) check() (clientsdk.Invitee, error) {
	if _, err := protocol.ParseInvite(i.Invite); err != nil {
		return clientsdk.Invitee{}, Fail(Invalid, "%v", err)
	}
	return clientsdk.Invitee{Invite: i.Invite, DisplayName: i.DisplayName, Spectator: i.Spectator}, nil
}

// Joined is a seat that the player has taken.
type Joined struct {
	MatchID string `json:"matchId" doc:"The match's id."`
	Player  uint32 `json:"player" doc:"This player's id in it."`
	Code    string `json:"code" doc:"What others need to join a room or a private match."`
	RoomID  string `json:"roomId" doc:"It is empty unless the match is a room."`
	SeatKey string `json:"seatKey" doc:"The bearer token with which a gRPC client calls the game as this player."`
	Role    string `json:"role" doc:"The one that the player was given. It is empty in a queue without roles."`
}

func (c *Client) play(t *task, args PlayOptions) (joinFunc, error) {
	lobby, err := c.lobby()
	return func(ctx context.Context, v *visit) (*seat, error) {
		match, err := lobby.Play(ctx, v.stage, c.queueOptions(v, t, args), args.Connection.options())
		return &seat{Match: match, way: way{Lobby: true, Connection: args.Connection}}, err
	}, err
}

// viaLobby joins the seat that find gets from the lobby.
func (c *Client) viaLobby(connection Connection, find func(context.Context, *clientsdk.Lobby, *visit) (*tickhallv1.Assignment, error)) (joinFunc, error) {
	lobby, err := c.lobby()
	return func(ctx context.Context, v *visit) (*seat, error) {
		assignment, err := find(ctx, lobby, v)
		if err != nil {
			return nil, err
		}
		match, err := lobby.Join(ctx, v.stage, assignment, connection.options())
		return &seat{Match: match, way: way{Lobby: true, Connection: connection}}, err
	}, err
}

func (c *Client) createPrivateMatch(t *task, args CreatePrivateMatchOptions) (joinFunc, error) {
	return c.viaLobby(args.Connection, func(ctx context.Context, lobby *clientsdk.Lobby, v *visit) (*tickhallv1.Assignment, error) {
		return lobby.CreatePrivateMatch(ctx, args.Settings, c.queueOptions(v, t, PlayOptions{
			Queue: args.Queue, Attributes: args.Attributes, StartNow: args.StartNow, Roles: args.Roles, AskToAccept: args.AskToAccept,
		}))
	})
}

func (c *Client) joinPrivateMatch(t *task, args JoinPrivateMatchOptions) (joinFunc, error) {
	if args.Code == "" { // it would enter the default queue
		return nil, Fail(Invalid, "the code is empty; give the one that the match's creator got")
	}
	return c.viaLobby(args.Connection, func(ctx context.Context, lobby *clientsdk.Lobby, v *visit) (*tickhallv1.Assignment, error) {
		return lobby.Queue(ctx, c.queueOptions(v, t, PlayOptions{Room: RoomChoice{Code: args.Code}, Roles: args.Roles}))
	})
}

func (c *Client) followTicket(t *task, args FollowTicketOptions) (joinFunc, error) {
	return c.viaLobby(args.Connection, func(ctx context.Context, lobby *clientsdk.Lobby, v *visit) (*tickhallv1.Assignment, error) {
		return lobby.FollowTicket(ctx, args.TicketID, c.queueOptions(v, t, PlayOptions{AskToAccept: args.AskToAccept}))
	})
}

func (c *Client) rejoin(_ *task, args RejoinOptions) (joinFunc, error) {
	return c.viaLobby(args.Connection, func(ctx context.Context, lobby *clientsdk.Lobby, _ *visit) (*tickhallv1.Assignment, error) {
		return lobby.FindMatch(ctx)
	})
}

func (c *Client) joinAssignment(_ *task, args JoinAssignmentOptions) (joinFunc, error) {
	assignment := new(tickhallv1.Assignment)
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(args.Assignment, assignment); err != nil {
		return nil, Fail(Invalid, "the assignment is not a tickhall.v1.Assignment: %v", err)
	}
	if assignment.Address == "" {
		return nil, Fail(Invalid, "the assignment has no address; wait until the ticket is assigned")
	}
	if c.account != nil {
		return c.viaLobby(args.Connection, func(context.Context, *clientsdk.Lobby, *visit) (*tickhallv1.Assignment, error) {
			return assignment, nil
		})
	}
	return func(ctx context.Context, v *visit) (*seat, error) {
		match, err := clientsdk.Join(ctx, v.stage, assignment, args.Connection.options())
		return &seat{Match: match, way: way{Assignment: args.Assignment, Connection: args.Connection}}, err
	}, nil
}

func (c *Client) joinInvite(_ *task, args JoinInviteOptions) (joinFunc, error) {
	invitee, err := args.check()
	return func(ctx context.Context, v *visit) (*seat, error) {
		match, err := clientsdk.JoinInvite(ctx, v.stage, invitee, args.Connection.options())
		return &seat{Match: match, way: way{Invite: args.Invite, Connection: args.Connection}}, err
	}, err
}

// proposal is a match that waits for the player's answer.
type proposal struct {
	matchID  string
	accepted chan bool
}

func (c *Client) queueOptions(v *visit, t *task, args PlayOptions) clientsdk.QueueOptions {
	options := clientsdk.QueueOptions{Queue: args.Queue, Attributes: args.Attributes, StartNow: args.StartNow, Roles: args.Roles, Room: args.Room.choice()}
	callBots := c.botCaller(t, args.Attributes)
	options.OnStatus = func(ticket *tickhallv1.Ticket) {
		v.ticket.Store(ticket)
		t.notify(ticketNotice, ticket)
		if args.Bots {
			callBots(ticket)
		}
	}
	if !args.AskToAccept {
		return options
	}
	options.Accept = func(ctx context.Context, _ *tickhallv1.Proposal) bool {
		ticket := v.ticket.Load()
		asked := &proposal{ticket.MatchId, make(chan bool, 1)}
		v.proposal.Store(asked)
		t.notify(proposalNotice, ticket)
		select {
		case accepted := <-asked.accepted:
			return accepted
		case <-ctx.Done():
			return false
		}
	}
	return options
}

// AcceptOptions is the answer to a proposal.
type AcceptOptions struct {
	MatchID string `json:"matchId" doc:"That of the proposal's ticket, so that a late answer cannot reach a later proposal."`
	Accept  bool   `json:"accept" doc:"False declines, which ends the ticket."`
}

func (c *Client) accept(args AcceptOptions) (None, error) {
	if c.visit == nil {
		return None{}, nil
	}
	asked := c.visit.proposal.Load()
	if asked != nil && asked.matchID == args.MatchID && c.visit.proposal.CompareAndSwap(asked, nil) {
		asked.accepted <- args.Accept
	}
	return None{}, nil
}

func cancelTicket(ctx context.Context, _ *task, lobby *clientsdk.Lobby, _ None) (None, error) {
	return None{}, lobby.CancelTicket(ctx)
}
