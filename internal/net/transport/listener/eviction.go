package listener

import (
	"net/netip"
	"slices"
	"sync"
)

// evictingLimit bounds connections that anybody can open. If it refused the newest, whoever filled it would shut
// everybody else out. So it takes each one, and evicts the oldest of the source that has most.
type evictingLimit struct {
	limit int

	mu       sync.Mutex
	total    int
	arrivals uint64
	bySource map[netip.Prefix][]*member // oldest first
}

type member struct {
	arrival uint64
	evict   func()
}

func newEvictingLimit(limit int) *evictingLimit {
	return &evictingLimit{limit: limit, bySource: map[netip.Prefix][]*member{}}
}

// join adds a connection until it is evicted, or leave is called. Calling that again has no effect.
func (c *evictingLimit) join(source netip.Prefix, evict func()) (leave func()) {
	c.mu.Lock()
	c.total, c.arrivals = c.total+1, c.arrivals+1
	m := &member{c.arrivals, evict}
	c.bySource[source] = append(c.bySource[source], m)
	var evicted *member
	if c.total > c.limit {
		largest := c.largest()
		evicted = c.bySource[largest][0]
		c.remove(largest, evicted)
	}
	c.mu.Unlock()
	if evicted != nil {
		evicted.evict()
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.remove(source, m)
	}
}

// largest returns the source with most members, and of several the one with the oldest.
func (c *evictingLimit) largest() (largest netip.Prefix) {
	var most []*member
	for source, members := range c.bySource {
		if len(members) > len(most) || len(members) == len(most) && members[0].arrival < most[0].arrival {
			largest, most = source, members
		}
	}
	return largest
}

func (c *evictingLimit) remove(source netip.Prefix, m *member) {
	members := c.bySource[source]
	i := slices.Index(members, m)
	if i < 0 {
		return
	}
	c.total--
	c.bySource[source] = slices.Delete(members, i, i+1)
	if len(members) == 1 {
		delete(c.bySource, source)
	}
}
