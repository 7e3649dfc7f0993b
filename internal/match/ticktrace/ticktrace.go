// Package ticktrace lets the benchmarks hear of each tick of a session process, more exactly than its histogram
// tells, and with no mark on its API.
package ticktrace

import (
	"context"
	"time"
)

// Func hears how late a tick began. Matches call it concurrently, and it must not block.
type Func func(late time.Duration)

type key struct{}

// With returns a context with which to start the process.
func With(ctx context.Context, f Func) context.Context { return context.WithValue(ctx, key{}, f) }

// From returns what [With] was given, or nil.
func From(ctx context.Context) Func {
	f, _ := ctx.Value(key{}).(Func)
	return f
}
