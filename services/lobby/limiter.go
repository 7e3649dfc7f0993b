package lobby

import (
	"cmp"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// burstTime is how much of its rate a caller may use at once.
const burstTime = 10 * time.Second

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

// limiter limits each caller's rate, and how much it has open. A bucket that is forgotten was full, and so as good as new.
type limiter struct {
	perSecond, maxOpen float64
	buckets            recent[rate.Limiter]

	mu   sync.Mutex
	open map[string]int
}

func newLimiter(perSecond, maxOpen float64) *limiter {
	return &limiter{perSecond: perSecond, maxOpen: maxOpen, open: map[string]int{}}
}

func (l *limiter) allow(caller string, now time.Time) bool {
	full := rate.NewLimiter(rate.Limit(l.perSecond), int(min(max(l.perSecond*burstTime.Seconds(), 1), math.MaxInt32)))
	return l.buckets.keep(caller, full, now).AllowN(now, 1)
}

// hold counts one more open thing, and reports whether that is within the limit. Release it either way.
func (l *limiter) hold(caller string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open[caller]++
	return float64(l.open[caller]) <= l.maxOpen
}

func (l *limiter) release(caller string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open[caller]--
	if l.open[caller] == 0 {
		delete(l.open, caller)
	}
}
