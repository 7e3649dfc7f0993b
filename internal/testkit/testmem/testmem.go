// Package testmem lets a test hold a parser to memory in proportion to its input.
package testmem

import (
	"runtime/metrics"
	"testing"
)

// Within fails the test if the process allocates over limit bytes while f runs. It counts every goroutine, so
// it is for fuzz targets and for tests that are not parallel. Small objects are counted a span at a time, so
// leave a mebibyte of slack.
func Within(t testing.TB, limit int, f func()) {
	t.Helper()
	before := allocated()
	f()
	if got := allocated() - before; got > limit {
		t.Errorf("allocated %d bytes, and the limit is %d", got, limit)
	}
}

func allocated() int {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}
