// Package testrace fits tests to the race detector, under which the product is about ten times slower.
package testrace

import (
	"flag"
	"strconv"
)

// Parallel is for TestMain in a package whose tests run servers in real time and mostly wait, so that n of them can
// share a few cores. Under the race detector each needs a good part of a core, and servers that are starved take
// each other for dead, so only two run at once. A flag on the command line still wins.
func Parallel(n int) {
	if enabled {
		n = 2
	}
	_ = flag.Set("test.parallel", strconv.Itoa(n)) // the testing package has defined it
}
