// Package limit holds the limits that the engine shares with the code around it. They are not exported from
// sessioncore, so that a later release can raise them.
package limit

import "time"

const (
	// RequestBytes limits a request's message, and the answer's.
	RequestBytes = 16 << 10
	// CheckpointBytes limits a checkpoint before compression.
	CheckpointBytes = 64 << 20
	// WorldBytes limits the save of a persistent world before compression.
	WorldBytes = 64 << 20
	// Chosen limits the entities that the game has one player predict.
	Chosen = 64
	// CatchUp is the most of a stall whose ticks are made up, on a server or a client. The rest is skipped.
	CatchUp = 250 * time.Millisecond
)
