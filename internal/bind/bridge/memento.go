package bridge

import (
	"context"
	"encoding/json"
	"errors"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// memento is what a client needs to carry on in another process. It never outlives the engine, so it has no version.
type memento struct {
	Lobby  *ConfigureOptions
	Token  *SetTokenOptions
	Tuning TuneOptions
	Visits uint32
	// Way and SeatKey are set while the player has a seat.
	Way     *way
	SeatKey string
}

// way is how a seat was reached. It is zero for the player who hosts.
type way struct {
	Lobby bool
	// Watched is the id of a spectator's match.
	Watched    string
	Invite     string
	Assignment json.RawMessage `json:",omitempty"`
	Connection Connection
}

// Memento returns what [Client.Restore] takes. It holds the player's secrets, and changes only with a call or a message.
func (c *Client) Memento() string {
	m := memento{Tuning: c.tuning, Visits: c.visits}
	if a := c.account; a != nil {
		m.Lobby, m.Token = &a.options, a.token.Load()
	}
	switch v := c.visit; {
	case v == nil || v.result != nil || v.failure != nil:
	case v.seat.Load().hosts():
		m.Way = &way{}
	case v.task == nil:
		m.Way, m.SeatKey = c.restored.Way, c.restored.SeatKey
	case v.seat.Load() != nil:
		s := v.seat.Load()
		m.Way, m.SeatKey = &s.way, s.SeatKey()
	}
	encoded, _ := json.Marshal(m) // all of it came from JSON
	return string(encoded)
}

// Restore makes a new client the same player as the one whose memento it is given, and takes their seat again.
// The state is [Reconnecting] until it has that, and [Lost] if it cannot.
func (c *Client) Restore(text string) error {
	m := &c.restored
	if err := json.Unmarshal([]byte(text), m); err != nil {
		return Fail(Invalid, "the memento is damaged: %v", err)
	}
	c.tuning, c.visits = m.Tuning, m.Visits
	if m.Lobby != nil {
		if _, err := c.configure(*m.Lobby); err != nil {
			return err
		}
		c.account.token.Store(m.Token)
	}
	if m.Way == nil {
		return nil
	}
	join, err := c.wayBack(*m.Way, m.SeatKey)
	if err != nil {
		return err
	}
	return c.begin(nil, join)
}

func (c *Client) wayBack(w way, seatKey string) (joinFunc, error) {
	if w.Watched != "" {
		return c.spectate(nil, SpectateOptions{ID: w.Watched, Connection: w.Connection})
	}
	if w.Lobby {
		return c.rejoin(nil, RejoinOptions{w.Connection})
	}
	if w.Invite != "" {
		w.Connection.Transport = clientsdk.QUIC // as for any invite
	}
	return func(ctx context.Context, v *visit) (*seat, error) {
		route, err := w.route()
		if err != nil {
			return nil, err
		}
		match, err := untyped.Rejoin(ctx, v.stage, route, seatKey, w.Connection.options())
		if err != nil {
			return nil, err
		}
		return &seat{Match: match.(*clientsdk.Match)}, nil
	}, nil
}

func (w way) route() (*tickhallv1.Route, error) {
	switch {
	case w.Invite != "":
		invite, err := protocol.ParseInvite(w.Invite)
		return invite.GetRoute(), err
	case w.Assignment != nil:
		var a tickhallv1.Assignment
		err := protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(w.Assignment, &a)
		return &tickhallv1.Route{Addresses: []string{a.Address}, CertificatePins: a.CertificatePins, Gateway: a.Gateway, GatewayPass: a.GatewayPass}, err
	}
	return nil, errors.New("the match was hosted by a helper process that has crashed; host a new one")
}
