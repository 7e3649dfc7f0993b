package lobby

import (
	"cmp"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// burstTime is how much of its rate a caller may use at once.
	burstTime = 10 * time.Second
	// maxWatches limits the streams that one player has open on a replica.
	maxWatches = 8
)

// recent is a map that forgets what has gone unused for between one and two burstTimes, so that its size follows
// recent callers alone. The zero value is empty.
type recent[V any] struct {
	mu             sync.Mutex
	young, old     map[string]*V
	generationEnds time.Time
}

// keep returns the value under a key. If there is none it stores fresh, unless that is nil too.
func (r *recent[V]) keep(key string, fresh *V, now time.Time) *V {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.After(r.generationEnds) {
		r.young, r.old, r.generationEnds = map[string]*V{}, r.young, now.Add(burstTime)
	}
	value := cmp.Or(r.young[key], r.old[key], fresh)
	if value != nil {
		r.young[key] = value
	}
	return value
}

// limiter keeps a token bucket for each caller. One that is forgotten was full, and so as good as new.
type limiter struct {
	perSecond float64
	buckets   recent[rate.Limiter]

	mu      sync.Mutex
	watches map[string]int
}

func newLimiter(perSecond float64) *limiter {
	return &limiter{perSecond: perSecond, watches: map[string]int{}}
}

func (l *limiter) allow(caller string, now time.Time) bool {
	full := rate.NewLimiter(rate.Limit(l.perSecond), max(int(l.perSecond*burstTime.Seconds()), 1))
	return l.buckets.keep(caller, full, now).AllowN(now, 1)
}

// countWatch adds 1 or -1 to a caller's open watches, and reports whether they are within the limit.
func (l *limiter) countWatch(caller string, change int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.watches[caller] += change; l.watches[caller] == 0 {
		delete(l.watches, caller)
	}
	return l.watches[caller] <= maxWatches
}
