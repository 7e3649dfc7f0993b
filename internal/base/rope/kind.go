package rope

import (
	"iter"
	"math/bits"
	"unsafe"
)

// Kind is what one field's tag makes of a collection.
type Kind struct {
	Type
	// Longest is the most items.
	Longest int
	// Width is the number of cells in an item's row.
	Width int
	// Flatten rounds an item into a row, and Store sets an item from one.
	Flatten, Store func(item unsafe.Pointer, row []int32)
	// Admits reports whether an item can be kept. A map cannot round a key, as that might make it another's.
	Admits func(item unsafe.Pointer) bool
}

// Seal returns a tree whose items are rounded, summed and within the kind's length. It costs as much as there were
// edits since the last seal.
func (k *Kind) Seal(n *Node) *Node {
	n = k.seal(n)
	if n.Len() > k.Longest {
		n = k.seal(n.Splice(k.Longest, n.Len(), nil))
	}
	return n
}

// seal changes no node, since other matches may share one that a game keeps in a variable.
func (k *Kind) seal(n *Node) *Node {
	switch {
	case n == nil || n.kind == k:
		return n
	case n.height == 0:
		return k.sealLeaf(n.items.Concat())
	}
	left, right := k.seal(n.left), k.seal(n.right)
	if left.Len()+right.Len() < n.Len() {
		return k.seal(join(left, right))
	}
	sealed := pair(left, right)
	sealed.kind, sealed.sum = k, left.sum.then(right.sum)
	return sealed
}

func (k *Kind) sealLeaf(items Items) *Node {
	row, sum := make([]int32, k.Width), checksum{shift: 1}
	for i := 0; i < items.Len(); {
		item := items.At(i)
		if !k.Admits(item) {
			items = items.Slice(0, i).Concat(items.Slice(i+1, items.Len()))
			continue
		}
		k.Flatten(item, row)
		k.Store(item, row)
		for _, cell := range row {
			sum = sum.then(checksum{multiply(uint64(uint32(cell))+1, radix), radix})
		}
		i++
	}
	leaf := build(items)
	if leaf != nil {
		leaf.kind, leaf.sum = k, sum
	}
	return leaf
}

// Unsealed yields the items that a seal would round.
func (k *Kind) Unsealed(n *Node) iter.Seq[unsafe.Pointer] {
	return func(yield func(unsafe.Pointer) bool) { k.visitUnsealed(n, yield) }
}

func (k *Kind) visitUnsealed(n *Node, yield func(unsafe.Pointer) bool) bool {
	switch {
	case n == nil || n.kind == k:
		return true
	case n.height == 0:
		return n.visit(0, n.Len(), yield)
	}
	return k.visitUnsealed(n.left, yield) && k.visitUnsealed(n.right, yield)
}

// Equal reports whether two sealed trees have the same items.
func (k *Kind) Equal(a, b *Node) bool {
	return a == b || a.Digest() == b.Digest() && len(k.Diff(a, b)) == 0
}

// Digest stands for the items of a sealed tree, whatever its shape. Only that of the empty tree is 0.
// Checkpoints and hashes hold digests, so the function must never change: docs/contributors/protocol.md specifies it.
func (n *Node) Digest() int32 {
	if n == nil {
		return 0
	}
	return int32(max(uint32(n.sum.value), 1))
}

const (
	modulus = 1<<61 - 1
	radix   = 0x1e3779b97f4a7c15
)

// checksum is a run of cells as a polynomial in the radix, so that a node's follows from those of its children.
type checksum struct {
	value uint64
	shift uint64 // the radix to the power of the number of cells
}

func (c checksum) then(next checksum) checksum {
	return checksum{reduce(multiply(c.value, next.shift) + next.value), multiply(c.shift, next.shift)}
}

func multiply(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return reduce((high<<3 | low>>61) + low&modulus)
}

// reduce takes a number below twice the modulus.
func reduce(v uint64) uint64 {
	if v >= modulus {
		return v - modulus
	}
	return v
}
