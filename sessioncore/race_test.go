//go:build race

package sessioncore_test

// The race detector makes the engine fifteen times slower, and finds no more in another seed of a test that runs on
// one goroutine. The full number runs without it.
func init() { seedShare = 13 }
