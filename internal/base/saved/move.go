package saved

import "context"

// CodeMovedOn closes the connection of a player whom the game has sent to another match. It is gRPC's OUT_OF_RANGE.
const CodeMovedOn = 11

// Mover seats a match's players elsewhere.
type Mover interface {
	// Move returns nil once they have arrived. Unless ctx has ended, an error means that they never will.
	Move(ctx context.Context, move *Move) error
}

type moverKey struct{}

// WithMover lends a mover to the jobs that run under a context.
func WithMover(ctx context.Context, mover Mover) context.Context {
	return context.WithValue(ctx, moverKey{}, mover)
}

// MoverFrom returns the mover that [WithMover] lent, or nil.
func MoverFrom(ctx context.Context) Mover {
	mover, _ := ctx.Value(moverKey{}).(Mover)
	return mover
}

// HasMoves takes a *sessioncore.Game. That package sets it as it is initialised.
var HasMoves func(game any) bool
