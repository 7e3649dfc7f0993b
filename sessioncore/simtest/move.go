package simtest

import (
	"context"
	"errors"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/sessioncore"
)

// lentMover keeps the engine's protocol out of Match's methods.
type lentMover struct{ match *Match }

// Move gives a repeat, as after a hand-off, the first one's outcome.
func (l lentMover) Move(_ context.Context, move *saved.Move) error {
	m := l.match
	if err, settled := m.moves[move.Key]; settled {
		return err
	}
	var seats []sessioncore.Seat
	for _, seat := range m.Server.Seats() {
		if luggage, moves := move.Luggage[uint32(seat.Player)]; moves {
			seats = append(seats, sessioncore.Seat{Account: seat.Account, Name: seat.Name, Data: seat.Data, Carried: luggage})
		}
	}
	if len(seats) < len(move.Luggage) {
		return errors.New("one of the players has left")
	}
	to := sessioncore.Destination{Queue: move.Queue, Attributes: move.Attributes, Room: move.Room, New: move.New, Settings: move.Settings}
	m.moves[move.Key] = m.cfg.Moves(to, seats)
	return m.moves[move.Key]
}
