package registry

import (
	"testing"
	"time"
)

func TestAMarkerIsCollectedOnlyOnceItIsAWeekOld(t *testing.T) {
	r := newView(t).r
	r.stopTracking()
	must(0, newHistory(r).mark(t.Context())) // that of a process that has crashed
	for i, age := range []time.Duration{markerLifetime - time.Hour, markerLifetime + time.Hour} {
		must(0, r.CollectMarkers(t.Context(), time.Now().Add(age)))
		if kept := len(must(r.list(t.Context(), markers)).changes); kept != 1-i {
			t.Errorf("after %v, %d are kept", age, kept)
		}
	}
}
