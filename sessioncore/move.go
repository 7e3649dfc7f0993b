package sessioncore

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tickhall/tickhall/internal/base/saved"
)

const (
	maxTravellers   = 50
	maxLuggageBytes = 2 << 10
)

// Move is a way for the game to send players to another room or match, each with what they carry. T travels as JSON.
//
// They keep their seats here until the other match has seated them, so through any one fault they end up in exactly one
// place. Their clients follow by themselves.
type Move[T any] struct{ key }

// NewMove returns the handle of a move.
func NewMove[T any](name string) *Move[T] { return &Move[T]{key{name}} }

// Name returns the name that the move was declared with.
func (m *Move[T]) Name() string { return m.name }

// Destination says where a move leads.
type Destination struct {
	// Queue is one of the queue file's. In a queue of rooms, the players join one with the same Attributes, which is
	// opened if need be. In any other, they are matched as a party.
	Queue      string
	Attributes map[string]string
	// Room is the id of a room, in place of those two.
	Room string
	// New starts a match or a room of the queue for these players alone, with Settings over the queue's own.
	New      bool
	Settings map[string]string
}

// MoveRules say what follows a move.
type MoveRules[T any] struct {
	// Done runs inside a tick, once for each move, also after the match has ended. If err is nil, the other match has the
	// players and what they carried, and they leave this one at the end of the tick. Otherwise they stay, and this is the
	// place to give it back. One who has quit or was kicked meanwhile keeps their seat until then. Once the match has
	// [Authority.Ended], no [Rules.Leave] follows, so save it for them.
	Done func(server *Authority, carried map[PlayerID]T, err error)
}

// trip is the request of a move.
type trip struct {
	To      Destination
	Carried map[PlayerID]json.RawMessage
}

func decodeTrip(encoded []byte) (t trip) {
	_ = json.Unmarshal(decodeSavedJob(encoded).Request, &t) // a damaged checkpoint gives a move of nobody
	return t
}

// With gives the move its rules, for [Rules.Parts].
func (m *Move[T]) With(rules MoveRules[T]) Part {
	return partFunc(func(g *Game) error {
		// Like a change, it waits for the players' earlier changes. So they find their saved data as they left it.
		g.jobs = append(g.jobs, &jobType{
			key: &m.key, index: len(g.jobs), timeout: changeTimeout, durable: true, purpose: moveJob, run: m.run,
			done: func(server *Authority, encoded, _ []byte, err error) {
				carried := map[PlayerID]T{}
				for player, luggage := range decodeTrip(encoded).Carried {
					var value T
					_ = json.Unmarshal(luggage, &value) // it was made from a T
					carried[player] = value
				}
				server.server.finishMove(slices.Sorted(maps.Keys(carried)), err == nil)
				if rules.Done != nil {
					rules.Done(server, carried, err)
				}
			},
		})
		return g.claim("job", m.name)
	})
}

func (m *Move[T]) declare(g *Game) error { return m.With(MoveRules[T]{}).declare(g) }

func (m *Move[T]) run(ctx context.Context, info JobInfo, encoded []byte) ([]byte, error) {
	mover, t := saved.MoverFrom(ctx), decodeTrip(encoded)
	if mover == nil {
		return nil, errors.New("this match has no lobby, so there is nowhere to move to")
	}
	move := &saved.Move{
		Key: info.Key, Queue: t.To.Queue, Attributes: t.To.Attributes, Room: t.To.Room, New: t.To.New, Settings: t.To.Settings,
		Luggage: map[uint32][]byte{},
	}
	for player, luggage := range t.Carried {
		move.Luggage[uint32(player)] = append(m.label(), luggage...)
	}
	return nil, mover.Move(ctx, move)
}

// label starts the luggage of this move, and of no other.
func (m *Move[T]) label() []byte { return []byte(m.name + " ") }

// Start sends one to fifty players away together. Take what they carry from them on the same tick: they play on until
// [MoveRules.Done]. It fails if one of them is moving already or carries over 2 KiB, and otherwise as [Job.Start] does.
func (m *Move[T]) Start(server *Authority, to Destination, carried map[PlayerID]T) error {
	t := trip{To: to, Carried: map[PlayerID]json.RawMessage{}}
	var err error
	for _, player := range slices.Sorted(maps.Keys(carried)) {
		if err == nil {
			t.Carried[player], err = json.Marshal(carried[player])
		}
	}
	if err == nil {
		err = server.server.startMove(lookup(server.game.jobs, &m.key), t)
	}
	if err != nil {
		return fmt.Errorf("move %s: %w", m.name, err)
	}
	return nil
}

// Carried returns what a player has brought, if they came by this move. It is there for as long as their seat, so
// [Rules.Leave] can still save it for a player who never joins.
func (m *Move[T]) Carried(server *Authority, player PlayerID) (carried T, ok bool) {
	seat, _ := server.Seat(player)
	luggage, ok := bytes.CutPrefix(seat.Carried, m.label())
	return carried, ok && json.Unmarshal(luggage, &carried) == nil
}

// InTransit reports whether a player's move is under way, or is why they are leaving.
func (a *Authority) InTransit(player PlayerID) bool {
	seat := a.server.seat(player)
	return seat != nil && seat.transit != staying
}

func (d Destination) check() error {
	const maxBytes = 4 << 10
	encoded, _ := json.Marshal(d) // strings cannot fail
	switch {
	case (d.Queue == "") == (d.Room == ""), d.Room != "" && (d.New || d.Attributes != nil):
		return errors.New("its destination needs either a Queue, or a Room and nothing else")
	case d.Settings != nil && !d.New:
		return errors.New("its destination has Settings, which only a New match can be given")
	case len(encoded) > maxBytes:
		return fmt.Errorf("its destination takes %d bytes, over the limit of %d: give fewer settings", len(encoded), maxBytes)
	}
	return nil
}
