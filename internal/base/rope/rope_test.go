package rope

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

// numbers rounds its items down to even numbers, refuses negative ones, and counts the items that it reads.
func numbers(longest int, read *int) *Kind {
	return &Kind{
		Longest: longest, Width: 1,
		Flatten: func(item unsafe.Pointer, row []int32) { row[0] = *(*int32)(item) / 2; *read++ },
		Store:   func(item unsafe.Pointer, row []int32) { *(*int32)(item) = row[0] * 2 },
		Admits:  func(item unsafe.Pointer) bool { return *(*int32)(item) >= 0 },
	}
}

func itemsOf(n *Node) (items []int32) {
	for item := range n.Range(0, n.Len()) {
		items = append(items, *(*int32)(item))
	}
	return items
}

func balanced(n *Node) bool {
	if n == nil || n.height == 0 {
		return n.Len() <= leafItems
	}
	l, r := n.left, n.right
	return n.height == max(l.height, r.height)+1 && n.height-min(l.height, r.height) <= 2 && balanced(l) && balanced(r)
}

func TestATreeActsAsASliceAndADiffLeadsFromAnyVersionToAnyOther(t *testing.T) {
	for seed := range uint64(12) {
		r, kind := rand.New(rand.NewPCG(seed, 0)), numbers(1500, new(int))
		values := []int32{3, 8, 100_000}[seed%3]
		trees, models := []*Node{nil}, [][]int32{nil}
		for range 150 {
			last := len(trees) - 1 - r.IntN(min(len(trees), 2))
			tree, model := trees[last], slices.Clone(models[last])
			for range r.IntN(4) {
				size := []int{2, 2, 2, 40, 600}[r.IntN(5)]
				from := r.IntN(len(model) + 1)
				to, items := min(from+r.IntN(size), len(model)), make(Slice[int32], r.IntN(size))
				for i := range items {
					items[i] = r.Int32N(values) - 1
				}
				tree, model = tree.Splice(from, to, items), slices.Replace(model, from, to, items...)
			}
			model = slices.DeleteFunc(model, func(v int32) bool { return v < 0 })
			model = model[:min(len(model), kind.Longest)]
			for i := range model {
				model[i] &^= 1
			}
			tree = kind.Seal(tree)
			rebuilt := kind.Seal((*Node)(nil).Splice(0, 0, Slice[int32](model)))
			if !slices.Equal(itemsOf(tree), model) || !balanced(tree) || tree.Digest() != rebuilt.Digest() || !kind.Equal(tree, rebuilt) {
				t.Fatalf("seed %d: the tree has %v, and should have %v", seed, itemsOf(tree), model)
			}
			trees, models = append(trees, tree), append(models, model)

			other := len(trees) - 1 - r.IntN(min(len(trees), 6))
			patched := itemsOf(trees[other])
			for _, edit := range slices.Backward(kind.Diff(trees[other], tree)) {
				for i := range edit.New {
					edit.New[i] *= 2
				}
				patched = slices.Replace(patched, edit.At, edit.At+len(edit.Old), edit.New...)
			}
			if !slices.Equal(patched, model) || !slices.Equal(itemsOf(trees[other]), models[other]) {
				t.Fatalf("seed %d: the diff makes %v, and should make %v", seed, patched, model)
			}
		}
	}
}

func TestSealingAndDiffingReadOnlyTheLeavesThatChanged(t *testing.T) {
	for _, size := range []int{1 << 10, 1 << 16} {
		read := 0
		kind, items := numbers(size, &read), make(Slice[int32], size)
		for i := range items {
			items[i] = int32(2 * i)
		}
		older := kind.Seal((*Node)(nil).Splice(0, 0, items))
		read = 0
		newer := older.Splice(size-5, size-4, nil).Splice(size/2, size/2+1, Slice[int32]{2}).Splice(9, 9, Slice[int32]{4})
		edits := kind.Diff(older, kind.Seal(newer))
		if len(edits) != 3 || read > 3*3*(leafItems+1) {
			t.Errorf("three edits of %d items became %d, after %d items were read", size, len(edits), read)
		}
	}
}
