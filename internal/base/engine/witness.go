package engine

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
}

// Payload has one of the two.
type Payload struct {
	Baseline []byte `json:"baseline,omitempty"`
	Datagram []byte `json:"datagram,omitempty"`
}
