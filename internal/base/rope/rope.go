// Package rope holds the items of a large list or map in a balanced tree that never changes. An edit makes a new tree,
// which shares all but one path with the old.
//
// So a pointer is a snapshot: history, rollback and checkpoints copy nothing, and [Kind.Diff] passes over what two trees
// share. The nil tree is empty.
package rope

import (
	"iter"
	"unsafe"
)

// leafItems is the most items in a leaf. An edit copies one leaf, and each leaf costs two nodes.
const leafItems = 32

// Node is a tree.
type Node struct {
	left, right *Node
	items       Items // of a leaf, which has the height 0
	count       int32
	height      int32

	// kind has rounded all the items below, and summed them. It is nil where an edit has been since.
	kind *Kind
	sum  checksum
}

// Len returns the number of items.
func (n *Node) Len() int {
	if n == nil {
		return 0
	}
	return int(n.count)
}

// At returns an item, for reading. The index must be within the tree.
func (n *Node) At(i int) unsafe.Pointer {
	for n.height > 0 {
		if i < n.left.Len() {
			n = n.left
		} else {
			n, i = n.right, i-n.left.Len()
		}
	}
	return n.items.At(i)
}

// Range yields the items from one index up to another, for reading.
func (n *Node) Range(from, to int) iter.Seq[unsafe.Pointer] {
	return func(yield func(unsafe.Pointer) bool) { n.visit(from, to, yield) }
}

func (n *Node) visit(from, to int, yield func(unsafe.Pointer) bool) bool {
	from, to = max(from, 0), min(to, n.Len())
	switch {
	case from >= to:
		return true
	case n.height > 0:
		return n.left.visit(from, to, yield) && n.right.visit(from-n.left.Len(), to-n.left.Len(), yield)
	}
	for i := from; i < to; i++ {
		if !yield(n.items.At(i)) {
			return false
		}
	}
	return true
}

// Splice returns a tree in which the items from one index up to another are replaced by a copy of some others, which
// may be nil. The range must be within the tree.
func (n *Node) Splice(from, to int, items Items) *Node {
	switch {
	case items == nil && from == to:
		return n
	case items == nil && to-from == n.Len():
		return nil
	case n == nil:
		return build(items.Concat())
	case n.height == 0:
		return build(n.items.Slice(0, from).Concat(items, n.items.Slice(to, n.Len())))
	}
	switch middle := n.left.Len(); {
	case from >= middle:
		return join(n.left, n.right.Splice(from-middle, to-middle, items))
	case to <= middle:
		return join(n.left.Splice(from, to, items), n.right)
	default:
		return join(n.left.Splice(from, middle, items), n.right.Splice(0, to-middle, nil))
	}
}

// build returns a tree that owns the items.
func build(items Items) *Node {
	switch count := items.Len(); {
	case count == 0:
		return nil
	case count <= leafItems:
		return &Node{items: items, count: int32(count)}
	default:
		return join(build(items.Slice(0, count/2)), build(items.Slice(count/2, count)))
	}
}

func pair(left, right *Node) *Node {
	return &Node{left: left, right: right, count: left.count + right.count, height: max(left.height, right.height) + 1}
}

// join puts two trees end to end. As in an AVL tree, the heights of two siblings differ by one at most.
func join(left, right *Node) *Node {
	switch {
	case left == nil:
		return right
	case right == nil:
		return left
	case left.height > right.height+1:
		return balance(left.left, join(left.right, right))
	case right.height > left.height+1:
		return balance(join(left, right.left), right.right)
	case left.height+right.height == 0 && left.count+right.count <= leafItems/2:
		return build(left.items.Concat(right.items))
	}
	return pair(left, right)
}

// balance pairs two trees whose heights differ by two at most.
func balance(left, right *Node) *Node {
	switch {
	case left.height > right.height+1 && left.left.height >= left.right.height:
		return pair(left.left, pair(left.right, right))
	case left.height > right.height+1:
		return pair(pair(left.left, left.right.left), pair(left.right.right, right))
	case right.height > left.height+1 && right.right.height >= right.left.height:
		return pair(pair(left, right.left), right.right)
	case right.height > left.height+1:
		return pair(pair(left, right.left.left), pair(right.left.right, right.right))
	}
	return pair(left, right)
}
