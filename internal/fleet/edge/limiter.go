package edge

import (
	"cmp"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// burstTime times the rate is how many calls a caller may make at once.
const burstTime = 10 * time.Second

// ExpiringMap is a map that forgets what has gone unused for between one and two periods, so that its size follows
// recent callers alone. The zero value is empty.
type ExpiringMap[V any] struct {
	// Keep is the period. The default is burstTime.
	Keep time.Duration

	mu                sync.Mutex
	current, previous map[string]*V
	generationEnds    time.Time
}

// LoadOrStore returns the value under a key. If there is none it stores fresh, unless that is nil too.
func (r *ExpiringMap[V]) LoadOrStore(key string, fresh *V, now time.Time) *V {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire(now)
	value := cmp.Or(r.current[key], r.previous[key], fresh)
	if value != nil {
		r.current[key] = value
	}
	return value
}

// Store replaces the value under a key.
func (r *ExpiringMap[V]) Store(key string, value *V, now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire(now)
	r.current[key] = value
}

func (r *ExpiringMap[V]) expire(now time.Time) {
	period := cmp.Or(r.Keep, burstTime)
	if now.After(r.generationEnds.Add(period)) {
		r.current = nil // nothing has been used for a whole period
	}
	if now.After(r.generationEnds) {
		r.current, r.previous, r.generationEnds = map[string]*V{}, r.current, now.Add(period)
	}
}

// Limiter limits each caller's rate, and how much it has open. A token bucket that expires has refilled,
// so forgetting it changes nothing.
type Limiter struct {
	perSecond, maxOpen float64
	buckets            ExpiringMap[rate.Limiter]

	mu   sync.Mutex
	open map[string]int
}

// NewLimiter allows a burst of ten seconds' worth.
func NewLimiter(perSecond, maxOpen float64) *Limiter {
	return &Limiter{perSecond: perSecond, maxOpen: maxOpen, open: map[string]int{}}
}

// Allow counts one call, and reports whether that is within the rate.
func (l *Limiter) Allow(caller string, now time.Time) bool {
	full := rate.NewLimiter(rate.Limit(l.perSecond), int(min(max(l.perSecond*burstTime.Seconds(), 1), math.MaxInt32)))
	return l.buckets.LoadOrStore(caller, full, now).AllowN(now, 1)
}

// Acquire counts one more open call or connection, and reports whether that is within the limit. Release it either way.
func (l *Limiter) Acquire(caller string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open[caller]++
	return float64(l.open[caller]) <= l.maxOpen
}

// Release undoes [Limiter.Acquire].
func (l *Limiter) Release(caller string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open[caller]--
	if l.open[caller] == 0 {
		delete(l.open, caller)
	}
}
