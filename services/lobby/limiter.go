package lobby

import (
	"cmp"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// burstTime times the rate is how many calls a caller may make at once.
const burstTime = 10 * time.Second

// expiringMap is a map that forgets what has gone unused for between one and two periods, so that its size follows
// recent callers alone. The zero value is empty.
type expiringMap[V any] struct {
	// keep is the period. The default is burstTime.
	keep time.Duration

	mu                sync.Mutex
	current, previous map[string]*V
	generationEnds    time.Time
}

// loadOrStore returns the value under a key. If there is none it stores fresh, unless that is nil too.
func (r *expiringMap[V]) loadOrStore(key string, fresh *V, now time.Time) *V {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire(now)
	value := cmp.Or(r.current[key], r.previous[key], fresh)
	if value != nil {
		r.current[key] = value
	}
	return value
}

func (r *expiringMap[V]) store(key string, value *V, now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire(now)
	r.current[key] = value
}

func (r *expiringMap[V]) expire(now time.Time) {
	period := cmp.Or(r.keep, burstTime)
	if now.After(r.generationEnds.Add(period)) {
		r.current = nil // nothing has been used for a whole period
	}
	if now.After(r.generationEnds) {
		r.current, r.previous, r.generationEnds = map[string]*V{}, r.current, now.Add(period)
	}
}

// limiter limits each caller's rate, and how much it has open. A token bucket that expires has refilled,
// so forgetting it changes nothing.
type limiter struct {
	perSecond, maxOpen float64
	buckets            expiringMap[rate.Limiter]

	mu   sync.Mutex
	open map[string]int
}

func newLimiter(perSecond, maxOpen float64) *limiter {
	return &limiter{perSecond: perSecond, maxOpen: maxOpen, open: map[string]int{}}
}

func (l *limiter) allow(caller string, now time.Time) bool {
	full := rate.NewLimiter(rate.Limit(l.perSecond), int(min(max(l.perSecond*burstTime.Seconds(), 1), math.MaxInt32)))
	return l.buckets.loadOrStore(caller, full, now).AllowN(now, 1)
}

// acquire counts one more open call or connection, and reports whether that is within the limit. Release it either way.
func (l *limiter) acquire(caller string) bool {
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
