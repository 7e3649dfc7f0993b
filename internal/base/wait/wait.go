// Package wait has the two idioms with which goroutines here wait for and wake each other.
package wait

import (
	"context"
	"time"
)

// Sleep reports whether ctx is still live after the wait.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// Signal wakes the reader of a channel with room for one, unless it is already due to wake.
func Signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
