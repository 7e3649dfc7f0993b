//go:build !unix

// Package cpu reads how much CPU time this process has used.
package cpu

import "time"

var started = time.Now()

// Used returns the time since the start, which stands in for CPU time here. Keep the machine idle.
func Used() time.Duration { return time.Since(started) }
