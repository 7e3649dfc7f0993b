package untyped

import "iter"

// Package sessioncore sets these too. They are for tools that replay a match.
var (
	// ServerOf takes a *sessioncore.Server.
	ServerOf func(server any) Server
	// Relabel makes a checkpoint one of a *sessioncore.Game's own version, if the two have the same schema.
	Relabel func(game any, checkpoint []byte) ([]byte, error)
)

// Server is a sessioncore.Server of any game.
type Server interface {
	// OnEvent sets what hears of each event that the game raises.
	OnEvent(hear func(name string))
	// Places yields every entity that has a position.
	Places() iter.Seq[Place]
	// Witness takes a player's seat. With everything, it is sent what any player could be. No real client may be connected.
	Witness(player uint32, everything bool) Witness
}

// Place is where an entity is, seen from above.
type Place struct {
	ID    uint32  `json:"id"`
	Owner uint32  `json:"owner"`
	Class string  `json:"class"`
	X     float64 `json:"x"`
	Z     float64 `json:"z"`
}

// Witness is a client that is sent every tick, and loses nothing.
type Witness interface {
	// Look returns what the client is sent for the last tick: at first a baseline, and nothing while its player has no seat.
	Look() ([]Payload, error)
	// Stage returns the client's *sessioncore.Stage, which is nil while its player has no seat.
	Stage() any
	// InView returns the ids of the entities that it is being sent, in ascending order.
	InView() []uint32
}

// Payload has one of the two.
type Payload struct {
	Baseline []byte `json:"baseline,omitempty"`
	Datagram []byte `json:"datagram,omitempty"`
}
