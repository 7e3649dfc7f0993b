package matchmaker

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// anywhere is the region of the index that ignores pings.
const anywhere = ""

var unlimited = math.Inf(1)

// index arranges the tickets of one pass. Inside it a ticket's number is its rank by age, the oldest being 0.
type index struct {
	q       *rules.Queue
	shapes  []rules.Shape
	tickets []Ticket
	input   []int // each ticket's place in the caller's slice
	pools   []*pool
	removed []bool // matched, or known to have no match
	byKey   map[Pool]*pool
	packer  packer
	near    []entry // nearest's result, reused
	lineup  lineup
	// These are nil in a queue without roles.
	kinds      *kinds
	roleSearch *roleSearch
}

// pool holds the tickets that may meet.
type pool struct {
	entries  []entry
	regions  []string
	room     map[string]int // shared by the pools of one build
	byRegion map[string]*regionIndex
}

// entry is a ticket in the sort order in which matches are sought. Its key is its skill, or 0 in a queue with
// no skill rule. Equal keys sort oldest first, so that where skill does not decide, age does.
type entry struct {
	key     float64
	ticket  int32
	players int32
}

func (a entry) compare(b entry) int {
	switch {
	case a.key < b.key:
		return -1
	case a.key > b.key:
		return 1
	}
	return int(a.ticket - b.ticket)
}

// regionIndex holds a pool's tickets that accept one region.
type regionIndex struct {
	// bySize is for a queue without roles. Tickets of one size are then interchangeable but for their key, so a search
	// needs only the few nearest of each list, however long it is.
	bySize []sizeList
	// byRoles is for a queue with roles. It is indexed by a set of them, and filled by [index.offering].
	byRoles   []*list
	shortages shortages
}

type sizeList struct {
	players int
	*list
}

// list holds sorted entries. Removed tickets stay in it, and are skipped.
type list struct {
	entries []entry
	// skip is, for each direction and position, how many further positions are known to be removed as well.
	skip [2][]int32
}

func newList(entries []entry) *list {
	return &list{entries, [2][]int32{make([]int32, len(entries)), make([]int32, len(entries))}}
}

func newIndex(q *rules.Queue, tickets []Ticket, room Room) *index {
	n := len(tickets)
	x := &index{
		q: q, shapes: shapesOf(q), tickets: make([]Ticket, n), input: make([]int, n), pools: make([]*pool, n),
		removed: make([]bool, n), byKey: map[Pool]*pool{}, packer: packer{known: map[string][][]int{}},
	}
	for i := range x.input {
		x.input[i] = i
	}
	slices.SortFunc(x.input, func(a, b int) int { return cmp.Or(cmp.Compare(tickets[b].Age, tickets[a].Age), a-b) })
	room = room.clone()
	for t, i := range x.input {
		x.tickets[t] = tickets[i]
		key := tickets[i].Pool
		p := x.byKey[key]
		if p == nil {
			p = &pool{room: room[key.Build], regions: slices.Sorted(maps.Keys(room[key.Build])), byRegion: map[string]*regionIndex{}}
			x.byKey[key] = p
		}
		x.pools[t], p.entries = p, append(p.entries, x.entry(t))
	}
	for _, p := range x.byKey {
		slices.SortFunc(p.entries, entry.compare)
	}
	if len(q.Roles) > 0 {
		x.kinds, x.roleSearch = newKinds(q.Roles, x.tickets), &roleSearch{x: x, packer: rolePacker{x: x}}
	}
	return x
}

func (x *index) entry(t int) entry {
	e := entry{ticket: int32(t), players: int32(x.tickets[t].Players)}
	if x.q.Skill != nil {
		e.key = x.tickets[t].Skill
	}
	return e
}

// ping is infinite for a region that the ticket left out, unless it left out all.
func (x *index) ping(t int, region string) float64 {
	pings := x.tickets[t].Pings
	if ping, ok := pings[region]; ok || len(pings) == 0 {
		return float64(ping)
	}
	return unlimited
}

func (x *index) suits(t int, region string) bool {
	return x.q.Ping == nil || region == anywhere || x.ping(t, region) <= x.q.Ping.At(x.tickets[t].Age)
}

// regionIndex builds a region's index when it is first needed.
func (x *index) regionIndex(p *pool, region string) *regionIndex {
	ri := p.byRegion[region]
	switch {
	case ri != nil:
		return ri
	case x.kinds == nil:
		ri = x.indexBySize(p, region)
	default:
		ri = x.indexByRoles(p, region)
	}
	p.byRegion[region] = ri
	return ri
}

func (x *index) indexByRoles(p *pool, region string) *regionIndex {
	ri := &regionIndex{byRoles: make([]*list, len(x.kinds.seats)), shortages: shortages{kinds: map[kindInShape]*kindRecord{}}}
	ri.byRoles[x.q.Roles.All()] = newList(slices.DeleteFunc(slices.Clone(p.entries), func(e entry) bool {
		return x.kinds.of[e.ticket].perTeam == 0 || !x.suits(int(e.ticket), region)
	}))
	return ri
}

func (x *index) indexBySize(p *pool, region string) *regionIndex {
	bySize := make([][]entry, x.q.TeamSize+1)
	for _, e := range p.entries {
		if int(e.players) <= x.q.TeamSize && x.suits(int(e.ticket), region) {
			bySize[e.players] = append(bySize[e.players], e)
		}
	}
	ri := &regionIndex{}
	for players, entries := range bySize {
		if len(entries) > 0 {
			ri.bySize = append(ri.bySize, sizeList{players, newList(entries)})
		}
	}
	return ri
}

// next returns the first position from i on, in steps of -1 or +1, whose ticket is not removed. It may be off
// either end. It compresses the path that it took, so that a pass takes nearly linear time.
func (r *list) next(i, step int, removed []bool) int {
	skip := r.skip[(step+1)/2]
	end := i
	for end >= 0 && end < len(r.entries) && removed[r.entries[end].ticket] {
		end += step * int(1+skip[end])
	}
	for i != end {
		following := i + step*int(1+skip[i])
		skip[i] = int32((end-i)*step - 1)
		i = following
	}
	return end
}

// nearest returns, unsorted, every ticket that the tightest match around an entry could need: on each side and
// of each size, as many of the nearest as fit in the shape. The result is valid until the next call.
func (x *index) nearest(ri *regionIndex, around entry, shape rules.Shape, window float64) []entry {
	near := x.near[:0]
	for i := range ri.bySize {
		r := &ri.bySize[i]
		at, _ := slices.BinarySearchFunc(r.entries, around, entry.compare)
		for _, step := range [...]int{-1, 1} {
			from := len(near)
			j := r.next(at+min(step, 0), step, x.removed)
			for left := shape.Teams * (shape.TeamSize / r.players); left > 0; {
				if j < 0 || j >= len(r.entries) || math.Abs(r.entries[j].key-around.key) > window {
					break
				}
				if r.entries[j].ticket != around.ticket {
					near = append(near, r.entries[j])
					left--
				}
				j = r.next(j+step, step, x.removed)
			}
			if step < 0 {
				slices.Reverse(near[from:]) // a single list is then in order already
			}
		}
	}
	x.near = near
	return near
}
