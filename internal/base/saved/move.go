package saved

import "context"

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
