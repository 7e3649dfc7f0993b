package registry

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// maxSharedBytes keeps a shared transaction under the 1.5 MiB that etcd takes in a request.
	maxSharedBytes = 1 << 20
	// headway is the least time between departures. Without it a quick disk would keep the convoy small, and
	// etcd busy with flushes.
	headway = 10 * time.Millisecond
)

// convoy merges the transactions that arrive while others are on their way. etcd's cost is mostly per transaction,
// so the busier a replica gets, the less each write costs; a lone write leaves at once.
type convoy struct {
	mu      sync.Mutex
	forming []*shared
	// moving is true while a goroutine is committing, which will then take what has formed.
	moving bool
}

// shared is several independent transactions as one: none touches a key that another does.
type shared struct {
	txn     *txn
	keys    map[string]bool
	bytes   int
	members int
	done    chan struct{}
	err     error
}

// commitShared is [View.commit], in company. If the company conflicts, each member tries again alone.
func (v *View) commitShared(ctx context.Context, t *txn) error {
	if t.err != nil || len(t.writes) == 0 {
		return t.err
	}
	c := &v.convoy
	c.mu.Lock()
	added := false
	if len(c.forming) > 0 {
		added = c.forming[len(c.forming)-1].admit(t)
	}
	if !added {
		c.forming = append(c.forming, &shared{txn: v.r.begin(), keys: map[string]bool{}, done: make(chan struct{})})
		c.forming[len(c.forming)-1].admit(t)
	}
	s := c.forming[len(c.forming)-1]
	if !c.moving {
		c.moving = true
		go v.moveConvoy()
	}
	c.mu.Unlock()

	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-s.done:
	}
	if errors.Is(s.err, ErrConflict) && s.members > 1 {
		return v.commit(ctx, t)
	}
	return s.err
}

func (v *View) moveConvoy() {
	for c := &v.convoy; ; {
		c.mu.Lock()
		leaving := c.forming
		c.forming, c.moving = nil, len(leaving) > 0
		c.mu.Unlock()
		if len(leaving) == 0 {
			return
		}
		next := time.Now().Add(headway)
		var commits sync.WaitGroup
		for _, s := range leaving {
			commits.Go(func() {
				s.err = v.commit(context.Background(), s.txn) // no one caller may cancel it, and it has its own timeouts
				close(s.done)
			})
		}
		commits.Wait()
		time.Sleep(time.Until(next))
	}
}

// admit adds a transaction if it is the first, or fits.
func (s *shared) admit(t *txn) bool {
	var keys []string
	bytes := s.bytes
	for _, compare := range t.compares {
		keys = append(keys, string(compare.KeyBytes()))
	}
	for _, write := range t.writes {
		keys, bytes = append(keys, string(write.KeyBytes())), bytes+len(write.ValueBytes())
	}
	fits := bytes <= maxSharedBytes && max(len(s.txn.compares)+len(t.compares), len(s.txn.writes)+len(t.writes)) <= maxOps
	for _, key := range keys {
		fits = fits && !s.keys[key]
	}
	if !fits && s.members > 0 {
		return false
	}
	for _, key := range keys {
		s.keys[key] = true
	}
	s.txn.compares, s.txn.writes = append(s.txn.compares, t.compares...), append(s.txn.writes, t.writes...)
	s.bytes, s.members = bytes, s.members+1
	return true
}
