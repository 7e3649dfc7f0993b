// Package clock counts time in ticks, and keeps a client's time at a steady distance from the server's.
package clock

import (
	"math"
	"time"
)

const (
	buckets = 6
	// maxSlew is the most by which a clock runs fast or slow. Small errors are mended far more gently.
	maxSlew = 0.35
)

// TicksIn returns how many ticks cover d.
func TicksIn(d time.Duration, tickRate uint32) uint32 {
	return uint32((min(d, 1000*time.Hour)*time.Duration(tickRate) + time.Second - 1) / time.Second)
}

// Peak is the highest of the samples within a sliding span of time. The zero Peak has no samples.
type Peak struct {
	highest [buckets]float64
	period  [buckets]int64 // one more than the number of the period that each bucket is for
	newest  int64
}

// Add takes a sample. Samples are forgotten a span after they were taken, once later ones have come.
func (p *Peak) Add(now, span, sample float64) {
	p.newest = int64(now/span*buckets) + 1
	i := p.newest % buckets
	if p.period[i] != p.newest || sample > p.highest[i] {
		p.period[i], p.highest[i] = p.newest, sample
	}
}

// Value returns the peak, if there is a sample.
func (p *Peak) Value() (peak float64, ok bool) {
	peak = math.Inf(-1)
	for i, period := range p.period {
		if period != 0 && period > p.newest-buckets {
			peak, ok = max(peak, p.highest[i]), true
		}
	}
	return peak, ok
}

// Steer returns a clock's time after elapsed has passed, stretched a little towards target.
func Steer(now, elapsed, target float64) float64 {
	now += elapsed
	behind := target - now
	rate := min(maxSlew, 0.01*math.Abs(behind)*(1+math.Abs(behind)))
	return now + math.Copysign(min(rate*elapsed, math.Abs(behind)), behind)
}
