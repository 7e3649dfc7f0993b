//go:build unix

// Package cpu reads how much CPU time this process has used.
package cpu

import (
	"syscall"
	"time"
)

// Used returns the user and system time of all threads so far.
func Used() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
