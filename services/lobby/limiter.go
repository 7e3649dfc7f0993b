package lobby

import (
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

// limiter keeps a token bucket for each caller. A bucket that has been idle for burstTime is full, and so as good
// as new: two generations of that length hold every bucket that matters, and memory follows recent callers alone.
type limiter struct {
	perSecond float64

	mu             sync.Mutex
	young, old     map[string]*rate.Limiter
	generationEnds time.Time
	watches        map[string]int
}

func newLimiter(perSecond float64) *limiter {
	return &limiter{perSecond: perSecond, watches: map[string]int{}}
}

func (l *limiter) allow(caller string, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.After(l.generationEnds) {
		l.young, l.old, l.generationEnds = map[string]*rate.Limiter{}, l.young, now.Add(burstTime)
	}
	bucket := l.young[caller]
	if bucket == nil {
		if bucket = l.old[caller]; bucket == nil {
			bucket = rate.NewLimiter(rate.Limit(l.perSecond), max(int(l.perSecond*burstTime.Seconds()), 1))
		}
		l.young[caller] = bucket
	}
	return bucket.AllowN(now, 1)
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
