package rope

import (
	"cmp"
	"slices"
	"unsafe"
)

// reach is how many items a diff looks ahead for the place where two runs agree again. Beyond it, items count as
// replaced. That keeps the time linear where a shortest diff would be quadratic.
const reach = 16

// Edit replaces some items of the older tree.
type Edit struct {
	// At is the index in the older tree.
	At int
	// Old and New are the rows of the items, end to end.
	Old, New []int32
}

// Diff returns the edits that lead from one sealed tree to another, by ascending index. It reads only the leaves that
// the two do not share.
func (k *Kind) Diff(older, newer *Node) []Edit {
	var edits []Edit
	var i, j int
	for _, run := range append(sharedRuns(older, newer), sharedRun{older.Len(), newer.Len(), 0}) {
		if run.inOlder < i { // out of order, so it counts as new
			continue
		}
		edits = compare(edits, i, k.rows(older, i, run.inOlder), k.rows(newer, j, run.inNewer))
		i, j = run.inOlder+run.count, run.inNewer+run.count
	}
	return edits
}

type sharedRun struct{ inOlder, inNewer, count int }

// subtree is a node, and the index of its first item.
type subtree struct {
	*Node
	start int
}

// sharedRuns returns the largest subtrees that both trees have, in the order of the newer. It opens both from the top,
// one height at a time, so a shared node is met on both sides at once.
func sharedRuns(older, newer *Node) []sharedRun {
	if older == nil || newer == nil {
		return nil
	}
	var runs []sharedRun
	a, b := []subtree{{older, 0}}, []subtree{{newer, 0}}
	starts, shared := map[*Node]int{}, map[*Node]bool{}
	for height := max(older.height, newer.height); height >= 0; height-- {
		clear(starts)
		clear(shared)
		for _, s := range a {
			starts[s.Node] = s.start
		}
		for _, s := range b {
			if start, found := starts[s.Node]; found {
				shared[s.Node] = true
				runs = append(runs, sharedRun{start, s.start, s.Len()})
			}
		}
		a, b = descend(a, height, shared), descend(b, height, shared)
	}
	slices.SortFunc(runs, func(x, y sharedRun) int { return cmp.Compare(x.inNewer, y.inNewer) })
	return runs
}

// descend drops the shared subtrees, and puts the children of those of one height in their place.
func descend(subtrees []subtree, height int32, shared map[*Node]bool) []subtree {
	next := make([]subtree, 0, 2*len(subtrees))
	for _, s := range subtrees {
		switch {
		case shared[s.Node]:
		case s.height < height:
			next = append(next, s)
		case height > 0:
			next = append(next, subtree{s.left, s.start}, subtree{s.right, s.start + s.left.Len()})
		}
	}
	return next
}

// rows is the rows of a run of items.
type rows struct {
	cells []int32
	width int
}

func (k *Kind) rows(n *Node, from, to int) rows {
	r := rows{make([]int32, (to-from)*k.Width), k.Width}
	rest := r.cells
	n.visit(from, to, func(item unsafe.Pointer) bool {
		k.Flatten(item, rest[:k.Width])
		rest = rest[k.Width:]
		return true
	})
	return r
}

func (r rows) span(from, to int) []int32 { return r.cells[from*r.width : to*r.width] }

// comparison is of the items of a and b below two ends.
type comparison struct {
	a, b       rows
	endA, endB int
}

func (c *comparison) same(i, j int) bool {
	if i >= c.endA || j >= c.endB {
		return i == c.endA && j == c.endB
	}
	return c.a.cells[i*c.a.width] == c.b.cells[j*c.b.width] && slices.Equal(c.a.span(i, i+1), c.b.span(j, j+1))
}

// compare appends the edits from a, whose first item has the index start, to b.
func compare(edits []Edit, start int, a, b rows) []Edit {
	c := comparison{a, b, len(a.cells) / a.width, len(b.cells) / b.width}
	for c.endA > 0 && c.endB > 0 && c.same(c.endA-1, c.endB-1) {
		c.endA--
		c.endB--
	}
	for i, j := 0, 0; i < c.endA || j < c.endB; {
		if c.same(i, j) {
			i++
			j++
			continue
		}
		fromA, fromB := i, j
		for !c.same(i, j) {
			i, j = c.skip(i, j, i-fromA)
		}
		edits = append(edits, Edit{At: start + fromA, Old: a.span(fromA, i), New: b.span(fromB, j)})
	}
	return edits
}

// skip passes over a difference: to the nearest place from which the runs agree, or else by one item of each. Once
// it has passed many, it looks ahead only now and then.
func (c *comparison) skip(i, j, passed int) (nextI, nextJ int) {
	if i == c.endA || j == c.endB {
		return c.endA, c.endB
	}
	// One item that agrees is often chance, where items have few values.
	agree := func(i, j int) bool { return c.same(i, j) && (i == c.endA || c.same(i+1, j+1)) }
	if c.same(i+1, j+1) || passed > reach && passed%reach != 0 {
		return i + 1, j + 1
	}
	for distance := 1; distance <= reach; distance++ {
		switch {
		case agree(i+distance, j+distance):
			return i + distance, j + distance
		case agree(i+distance, j):
			return i + distance, j
		case agree(i, j+distance):
			return i, j + distance
		case agree(i+distance+1, j+1):
			return i + distance + 1, j + 1
		case agree(i+1, j+distance+1):
			return i + 1, j + distance + 1
		}
	}
	return i + 1, j + 1
}
