package impair

import (
	"math"
	"testing"
	"testing/synctest"
	"time"
)

// cross sends count packets, one each interval, and returns the delays of those that arrive.
func cross(t *testing.T, link Link, count, size int, interval time.Duration) (delays []time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		l, stop, start := newDelayLine(), make(chan struct{}), time.Now()
		go func() {
			for i := range count {
				p := &packet{size: size}
				p.buffer[0], p.buffer[1] = byte(i), byte(i>>8)
				l.put(p, &link)
				time.Sleep(interval)
			}
			time.Sleep(time.Minute)
			close(stop)
		}()
		last := -1
		for p := l.take(stop); p != nil; p = l.take(stop) {
			i := int(p.buffer[0]) | int(p.buffer[1])<<8
			if i <= last {
				t.Errorf("packet %d arrived after %d", i, last)
			}
			last = i
			delays = append(delays, time.Since(start)-time.Duration(i)*interval)
		}
	})
	return delays
}

func TestALinkDelaysAndLosesAsDescribed(t *testing.T) {
	const ms = time.Millisecond
	delays := cross(t, Link{RTT: 100 * ms, Jitter: 10 * ms, Loss: 0.2}, 10_000, 100, 5*ms)
	if lost := 10_000 - len(delays); lost < 1700 || lost > 2300 {
		t.Errorf("lost %d of 10,000, want about 2,000", lost)
	}
	least, most := time.Hour, time.Duration(0)
	for _, d := range delays {
		least, most = min(least, d), max(most, d)
	}
	if least < 40*ms || least > 42*ms || most < 58*ms || most > 60*ms {
		t.Errorf("delays run from %v to %v, want 40 to 60 ms", least, most)
	}
}

func TestALinkLimitsBandwidthAndSize(t *testing.T) {
	if n := len(cross(t, Link{BytesPerSecond: 100_000}, 1000, 1000, time.Millisecond)); n < 100 || n > 112 {
		t.Errorf("%d kB crossed in a second, want 100 and a buffer's worth", n)
	}
	for size, want := range map[int]int{1232: 1, 1233: 0} {
		if n := len(cross(t, Link{MTU: 1280}, 1, size, 0)); n != want {
			t.Errorf("%d packets of %d bytes crossed, want %d", n, size, want)
		}
	}
}

func TestImpossibleLinksAreRefused(t *testing.T) {
	for _, link := range []Link{{Loss: 5}, {Loss: math.NaN()}, {RTT: -1}, {MTU: -1}} {
		if link.Validate() == nil {
			t.Errorf("%+v was accepted", link)
		}
	}
}
