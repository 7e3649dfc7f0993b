// Package fifo holds the two containers that keep a steady tick free of allocations.
package fifo

// Queue is a first-in, first-out queue that reuses its memory. The zero Queue is empty and ready.
type Queue[T any] struct {
	ring         []T // its length is a power of two
	first, count int
}

// Len returns the number of items.
func (q *Queue[T]) Len() int { return q.count }

// At returns the ith item, from the oldest.
func (q *Queue[T]) At(i int) T { return q.ring[(q.first+i)&(len(q.ring)-1)] }

// Push adds the newest item.
func (q *Queue[T]) Push(item T) {
	if q.count == len(q.ring) {
		grown := make([]T, max(8, 2*q.count))
		for i := range q.count {
			grown[i] = q.At(i)
		}
		q.ring, q.first = grown, 0
	}
	q.ring[(q.first+q.count)&(len(q.ring)-1)] = item
	q.count++
}

// Pop removes the oldest item and returns it.
func (q *Queue[T]) Pop() T {
	item := q.ring[q.first]
	q.first, q.count = (q.first+1)&(len(q.ring)-1), q.count-1
	return item
}

// Pool keeps objects for reuse. The zero Pool is empty and ready.
// New objects come in slabs, so those of one pool lie together in memory.
type Pool[T any] struct {
	spare []*T
	slab  []T
	made  int
}

// Get returns an object as it was put, or else a zero one.
func (p *Pool[T]) Get() *T {
	if len(p.spare) == 0 {
		if len(p.slab) == 0 {
			p.slab = make([]T, min(p.made/2+1, 64))
		}
		item := &p.slab[0]
		p.slab, p.made = p.slab[1:], p.made+1
		return item
	}
	item := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	return item
}

// Put keeps an object that nothing refers to any more.
func (p *Pool[T]) Put(item *T) { p.spare = append(p.spare, item) }
