// Package reload is how "dev --watch" passes matches from one build's session processes to the next build's. It is no part
// of package session's API.
package reload

import (
	"context"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Suspend takes a *session.Server, and that package sets it as it is initialised. It stops each match between two ticks,
// and returns the checkpoints of those that it could. One that has ended has until ctx ends to record its result.
var Suspend func(ctx context.Context, process any) []*tickhallv1.Checkpoint

// Inheritance is asked about each match that is offered. If it returns a checkpoint of this game's, the match goes on
// from that, and an error ends it.
type Inheritance func(match string) (*tickhallv1.Checkpoint, error)

type inheritanceKey struct{}

// With gives an inheritance to the session processes that start under a context.
func With(ctx context.Context, inheritance Inheritance) context.Context {
	return context.WithValue(ctx, inheritanceKey{}, inheritance)
}

// From returns the inheritance that [With] gave, or nil.
func From(ctx context.Context) Inheritance {
	inheritance, _ := ctx.Value(inheritanceKey{}).(Inheritance)
	return inheritance
}
