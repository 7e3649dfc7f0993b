package matchmaker

import (
	"math"
	"slices"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// roleSearch finds a ticket's match in a queue with roles. There are too many kinds of ticket to keep a list of each,
// so it walks one list outwards from the ticket, and passes over those of a kind that it has enough of.
type roleSearch struct {
	x      *index
	packer rolePacker

	// The search under way.
	t           int
	self        entry
	region      *regionIndex
	shape       rules.Shape
	need        tally
	left, right walk
	// The run is the ticket, all that the left walk has taken, and the first so many that the right one has.
	supply  tally
	sizes   counts
	parties int
	run     []entry
	best    []entry
	reach   [2][]float64 // for supplies, reused
	// steps is how many tickets the walks have looked at.
	steps int
}

// walk goes one way from a ticket.
type walk struct {
	list     *list
	at, step int
	taken    []entry
	ofKind   []int
	// wanted holds the roles that it still looks for. Once it has a solo player for every seat of some roles, nobody
	// farther is needed in those: one of these could take their place.
	wanted rules.RoleSet
	// passed counts the tickets that it has had no use for in this list.
	passed int
}

func (s *roleSearch) start(w *walk, step int) {
	ks := s.x.kinds
	if w.ofKind == nil {
		w.ofKind = make([]int, len(ks.all))
	}
	for _, e := range w.taken {
		w.ofKind[ks.of[e.ticket].id] = 0
	}
	w.step, w.taken, w.wanted = step, w.taken[:0], s.x.q.Roles.All()
	s.seek(w, s.self)
}

// seek goes on beyond an entry, in the list of those who offer a wanted role.
func (s *roleSearch) seek(w *walk, from entry) {
	w.list, w.passed = s.x.offering(s.region, w.wanted), 0
	at, there := slices.BinarySearchFunc(w.list.entries, from, entry.compare)
	if there || w.step < 0 {
		at += w.step
	}
	w.at = at
}

// advance takes the next ticket within a distance that a match could need, and reports whether there was one.
func (s *roleSearch) advance(w *walk, within float64) bool {
	for {
		w.at = w.list.next(w.at, w.step, s.x.removed)
		if w.at < 0 || w.at >= len(w.list.entries) {
			return false
		}
		e := w.list.entries[w.at]
		if math.Abs(e.key-s.self.key) > within {
			return false
		}
		w.at += w.step
		s.steps++
		k := s.x.kinds.of[e.ticket]
		most := s.shape.Teams * k.perTeam
		if k.offers&w.wanted == 0 || k.players > s.shape.TeamSize || w.ofKind[k.id] == most {
			w.passed++
			if w.passed == longWalk {
				s.seek(w, e)
			}
			continue
		}
		w.ofKind[k.id]++
		if k.players == 1 && w.ofKind[k.id] == most {
			w.wanted &^= k.offers
		}
		w.taken = append(w.taken, e)
		s.count(e, 1)
		return true
	}
}

// count adds an entry to the run's figures, or with -1 takes it out.
func (s *roleSearch) count(e entry, n int) {
	s.supply.addTimes(s.x.kinds.of[e.ticket].supply, n)
	s.sizes[e.players] += n
	if e.players > 1 {
		s.parties += n
	}
}

// fills reports whether the run fills the shape. The counts decide for solo players, and rule out most runs with parties.
func (s *roleSearch) fills(right int) bool {
	if !s.supply.covers(s.need) {
		return false
	}
	s.run = append(append(s.run[:0], s.left.taken...), s.right.taken[:right]...)
	if s.parties == 0 && s.self.players == 1 {
		return true
	}
	if s.x.packer.pack(s.shape, int(s.self.players), &s.sizes) == nil {
		return false
	}
	return s.packer.pack(s.t, s.run, s.shape, s.supply)
}

func (s *roleSearch) spread(right int) float64 {
	low, high := s.self.key, s.self.key
	if n := len(s.left.taken); n > 0 {
		low = s.left.taken[n-1].key
	}
	if right > 0 {
		high = s.right.taken[right-1].key
	}
	return high - low
}

// sweep reports whether ticket t has a match within a window, and leaves the run of least spread in best.
// It first reaches as far to the right as it must. Then each step to the left may let it give up some of that.
func (s *roleSearch) sweep(t int, ri *regionIndex, shape rules.Shape, window float64) (found bool) {
	ks := s.x.kinds
	s.t, s.self, s.region, s.shape, s.need = t, s.x.entry(t), ri, shape, ks.need(shape)
	s.parties, s.steps = 0, 0
	s.supply = append(s.supply[:0], ks.of[t].supply...)
	clear(s.sizes[:shape.TeamSize+1])
	s.start(&s.left, -1)
	s.start(&s.right, 1)

	fills := s.fills(0)
	for !fills {
		more := s.advance(&s.right, window)
		if !more {
			break
		}
		fills = s.fills(len(s.right.taken))
	}
	for right := len(s.right.taken); ; {
		if fills {
			// From here on only a smaller spread will do.
			found, window = true, math.Nextafter(s.spread(right), -1)
			s.best = append(s.best[:0], s.run...)
		}
		if !fills || right == 0 {
			more := s.advance(&s.left, window)
			if !more {
				return found
			}
		}
		for ; right > 0 && s.spread(right) > window; right-- {
			s.count(s.right.taken[right-1], -1)
		}
		fills = s.spread(right) <= window && s.fills(right)
	}
}

// find is [index.find] for a queue with roles.
func (s *roleSearch) find(t int, ri *regionIndex, shape rules.Shape, window float64) [][]int {
	k := s.x.kinds.of[t]
	if k.players > shape.TeamSize || k.perTeam == 0 || s.ruledOut(t, ri, shape, window) {
		return nil
	}
	found := s.sweep(t, ri, shape, window)
	if !found {
		s.learn(t, ri, shape, window)
		return nil
	}
	copy(s.supply, k.supply)
	for _, e := range s.best {
		s.supply.addTimes(s.x.kinds.of[e.ticket].supply, 1)
	}
	packed := s.packer.pack(t, s.best, shape, s.supply)
	if !packed {
		return nil
	}
	return s.packer.teams()
}
