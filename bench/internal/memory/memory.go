// Package memory reads how much memory this process needs.
package memory

import (
	"math"
	"runtime"
)

// Live returns the bytes of live heap and of stacks. It takes the least of a few readings, since each also counts
// what was allocated while it collected.
func Live() float64 {
	least := math.Inf(1)
	for range 3 {
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		least = min(least, float64(stats.HeapAlloc+stats.StackInuse))
	}
	return least
}
