// Package clientsdk is what a game client embeds. It finds a match through a lobby or an invite, keeps the
// player connected to it through network faults, hand-offs and crashes, and runs the game's prediction.
//
// The game makes a [sessioncore.Stage], joins, and calls [Match.Update] once a frame. The callbacks for input,
// visuals, events and answers all run inside that call. Package hosting runs a match on a player's own machine.
package clientsdk

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk/internal/seat"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

var (
	// ErrOver is what [Match.Update] returns once [Match.Result] is there.
	ErrOver = seat.ErrOver
	// ErrClosed is what it returns after [Match.Close] or [Match.Disconnect].
	ErrClosed = seat.ErrClosed
)

// JoinOptions say how to reach a match. The zero value works.
type JoinOptions struct {
	// Find asks the lobby for the player's seat, and returns nil if they have none. It is the last resort when
	// neither the match's owner nor its standby answers, and the way to follow a move. [Lobby.Play] and [Lobby.Join] set it.
	Find func(context.Context) (*tickhallv1.Assignment, error)
	// Patience is how long to try to connect, or to connect again, before giving up. The default is 30 s.
	Patience time.Duration
	// UDPOnly sends requests on the game connection, and not as gRPC on TCP. They go there anyway to a host, from
	// a browser, and when TCP does not get through.
	UDPOnly bool
	// Network makes the connection worse, to see how the game feels then.
	Network Network
	// Transport forces one. The default is QUIC, and a gateway for as long as that does not work.
	Transport Transport
	// Gateways are addresses of the lobby, in the form of [LobbyConfig.Addresses], for a player who cannot use UDP.
	// They come after the gateway near the match, if the assignment names one. [Lobby.Play] and [Lobby.Join] set them.
	Gateways []string
}

// Transport is how a game connection travels.
type Transport string

const (
	// QUIC goes straight to the match, on UDP. In a browser it is WebTransport.
	QUIC Transport = "quic"
	// WebSocket goes through a gateway, on TCP. Only a match that a lobby has placed has one.
	WebSocket Transport = "websocket"
)

// Network is a bad network, simulated underneath QUIC. On a WebSocket, what is lost comes late, as on TCP.
type Network struct {
	// RTT is added to the round trip.
	RTT time.Duration
	// Jitter is the most by which a packet is early or late.
	Jitter time.Duration
	// Loss is the chance, from 0 to 1, that a packet is dropped. It applies in each direction.
	Loss float64
}

func (o JoinOptions) config() seat.Config {
	return seat.Config{
		Find: o.Find, Patience: o.Patience, UDPOnly: o.UDPOnly,
		Transport: seat.Transport(o.Transport), Gateways: o.Gateways, Network: transport.Impairment(o.Network),
	}
}

// Match is a player's seat in a match. When the game moves them to another, it becomes their seat there: see
// [Stats.Moves]. Call Update from one goroutine; the other methods are safe from any.
type Match struct{ seatRef }

type seatRef = seat.Ref

func (m *Match) seat() *seat.Seat { return seat.Of(&m.seatRef) }

// Join takes the seat that a lobby has assigned. ctx bounds the call alone. It does not touch the stage, so it
// can run on another goroutine while the game draws.
//
// When the server turns the player away, here or later, the error is a [*sessioncore.Refusal].
func Join(ctx context.Context, stage *sessioncore.Stage, assignment *tickhallv1.Assignment, options JoinOptions) (*Match, error) {
	return join(ctx, stage, assignment, options.config())
}

func join(ctx context.Context, stage *sessioncore.Stage, assignment *tickhallv1.Assignment, config seat.Config) (*Match, error) {
	if assignment.GetAddress() == "" {
		return nil, errors.New("the assignment has no address; wait until the ticket is assigned")
	}
	config.Place = seat.PlaceOf(assignment)
	s, err := seat.Join(ctx, stage, seat.RouteOf(assignment), seat.HelloOf(assignment), config)
	if err != nil {
		return nil, err
	}
	return seat.Bind(new(Match), s), nil
}

// Invitee is a player who has an invite.
type Invitee struct {
	// Invite is the string that the host gave out.
	Invite string
	// DisplayName is what other players see.
	DisplayName string
	// Spectator asks to watch instead of playing.
	Spectator bool
}

// JoinInvite is [Join] for a match that a player or a plain server hosts.
func JoinInvite(ctx context.Context, stage *sessioncore.Stage, invitee Invitee, options JoinOptions) (*Match, error) {
	s, err := seat.JoinInvite(ctx, stage, invitee.Invite, invitee.DisplayName, invitee.Spectator, options.config())
	if err != nil {
		return nil, err
	}
	return seat.Bind(new(Match), s), nil
}

// Transport is that of the present or the last connection. It is empty for the player who hosts.
func (m *Match) Transport() Transport { return Transport(m.seat().Transport()) }

// Update runs one frame: it applies what has arrived, runs zero or more predicted ticks, presents the world and
// delivers answers. It never waits for the network, and goes on predicting while the connection is being mended.
//
// An error is final: [ErrOver], [ErrClosed], or the reason why the player lost the seat.
func (m *Match) Update(elapsed time.Duration) error { return m.seat().Update(elapsed) }

// Result is nil until the match is over. Of the players' payloads it holds this player's alone.
func (m *Match) Result() *tickhallv1.Result { return m.seat().Result() }

// Role is the one that the lobby gave the player. It is empty in a queue without roles, and with no lobby.
func (m *Match) Role() string { return m.seat().Place().Role }

// Code lets others into a room or a private match. It is empty in any other.
func (m *Match) Code() string { return m.seat().Place().Code }

// RoomID is empty unless the match is a room.
func (m *Match) RoomID() string { return m.seat().Place().Room }

// Follow has a spectator from [Lobby.Spectate] ask for a player's view, or with 0 leaves the choice to the game.
// [Stats.Following] shows what the game has granted.
func (m *Match) Follow(player sessioncore.PlayerID) { m.seat().Follow(uint32(player)) }

// SeatKey is the bearer token with which another gRPC client, such as grpcurl, calls the game's methods as this
// player at [Stats.Address]. Whoever has it can take the seat.
func (m *Match) SeatKey() string { return m.seat().Key() }

// Close gives up the seat for good, so that the player can queue again, and frees all that the match holds.
// It waits for the server to hear of it: a round trip, and at most three seconds.
func (m *Match) Close() { m.seat().Close(true) }

// Disconnect is Close for a player who means to come back: the seat is kept for the match's grace period.
func (m *Match) Disconnect() { m.seat().Close(false) }

// Stats describes the seat and its connections. [sessioncore.Stage.Stats] has the netcode's figures.
type Stats struct {
	MatchID string
	Player  sessioncore.PlayerID
	// Address is the match's present owner. It is empty for the player who hosts.
	Address string
	// Epoch rises each time that the match changes owner.
	Epoch uint64
	// Connected is false while the SDK looks for the match. Show "reconnecting" then.
	Connected bool
	// How often the player came back to the same owner, followed a hand-off, and followed a crash recovery.
	Reconnects, Handoffs, Recoveries int
	// Requests that await an answer, that had one, be it a refusal, and that had none when the seat ended.
	Pending, Answered, Unanswered int
	// Moves rises in the Update that first shows another match, to which the game has sent the player. The stage then has
	// other settings, assets and entities, and another Self.
	Moves int
	// Following is the player whose view a spectator shares, or 0.
	Following sessioncore.PlayerID
}

// Stats returns the present figures.
func (m *Match) Stats() Stats { return Stats(m.seat().Stats()) }

// Request calls one of the game's methods on the server, without waiting. A later [Match.Update] calls answer,
// which may be nil, with the response or with the game's [*sessioncore.Refusal]. Any other error there means
// that the seat ended first, and that the request may or may not have run.
//
// Requests take effect once each and in order, also across a reconnect or a hand-off. Request itself fails, and
// answer is then not called, if the seat has ended, the message is over 16 KiB or 64 requests await answers.
func Request[Req, Resp proto.Message](m *Match, method *sessioncore.Method[Req, Resp], request Req, answer func(Resp, error)) error {
	body, err := proto.Marshal(request)
	if err != nil {
		return fmt.Errorf("encoding a request for %s: %w", method.Name(), err)
	}
	return m.RequestEncoded(method.Name(), body, func(body []byte, err error) {
		var response Resp
		if err == nil {
			response = response.ProtoReflect().Type().New().Interface().(Resp)
			err = proto.Unmarshal(body, response)
		}
		if answer != nil {
			answer(response, err)
		}
	})
}

// RequestEncoded is [Request] for encoded messages, as a binding to another language has them. It keeps body.
func (m *Match) RequestEncoded(method string, body []byte, answer func(body []byte, err error)) error {
	return m.seat().Request(method, body, answer)
}
