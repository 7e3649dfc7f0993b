package listener

import (
	"net"
	"net/netip"
	"sync"
)

// quota counts something that clients hold, in all and by source.
type quota struct {
	limit, limitPerSource int

	mu       sync.Mutex
	total    int
	bySource map[netip.Prefix]int
}

func newQuota(limit, limitPerSource int) *quota {
	return &quota{limit: limit, limitPerSource: limitPerSource, bySource: map[netip.Prefix]int{}}
}

// sourceOf returns the addresses that one subscriber controls: one in IPv4, and
// a /64 in IPv6.
func sourceOf(address net.Addr) netip.Prefix {
	ip := address.(interface{ AddrPort() netip.AddrPort }).AddrPort().Addr().Unmap() // UDP or TCP
	return netip.PrefixFrom(ip, min(ip.BitLen(), 64)).Masked()
}

// take claims one unit if there is room. Calling release again has no effect.
func (q *quota) take(source netip.Prefix) (release func(), ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.total >= q.limit || q.bySource[source] >= q.limitPerSource {
		return nil, false
	}
	q.total++
	q.bySource[source]++
	return sync.OnceFunc(func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.total--
		q.bySource[source]--
		if q.bySource[source] == 0 {
			delete(q.bySource, source)
		}
	}), true
}

func (q *quota) held() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.total
}
