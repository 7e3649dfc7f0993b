package sessioncore

import "iter"

// PlayerID names a seat in a match, from 1. Zero is the server, or a studio's backend.
type PlayerID uint32

const maxPlayerID = 1<<20 - 1

// Player is what everybody in a match knows about a seat.
type Player struct {
	ID        PlayerID
	Name      string `net:"len=64"`
	Team      int    `net:"min=0,max=1023"`
	Status    Status `net:"max=7"`
	Spectator bool
	// Following is the player whose view a spectator shares, or 0.
	Following PlayerID
}

// Status is how far a player has come.
type Status uint8

const (
	// StatusExpected has a seat, and has not connected yet, or waits for their saved data.
	StatusExpected Status = iota
	// StatusJoining has connected, and is held by [Authority.HoldJoin].
	StatusJoining
	// StatusPlaying is connected.
	StatusPlaying
	// StatusAway has lost the connection, and may return.
	StatusAway
	// StatusFinished is everybody's once the match has ended.
	StatusFinished
)

func (s Status) String() string {
	return nameOf(s, "expected", "joining", "playing", "away", "finished")
}

// seatState is the server's own part of a player's state.
type seatState struct {
	Connected bool     `net:"server"`
	Deadline  uint32   `net:"server"` // the tick on which the seat is given up, or 0
	Viewpoint EntityID `net:"server"`
}

// players is a class like any other, so the roster needs no protocol of its own.
var players = NewClass[Player, seatState]("tickhall.player")

// Player returns a player who has a seat.
func (w *World) Player(id PlayerID) (Player, bool) {
	return players.Get(w, firstPlayerEntity+EntityID(id))
}

// Players yields all who have a seat, spectators too, by ascending id.
func (w *World) Players() iter.Seq[Player] {
	return func(yield func(Player) bool) {
		yieldLive(players.entitiesIn(w), func(_ EntityID, p Player) bool { return yield(p) })
	}
}
