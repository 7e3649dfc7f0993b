package rope

import (
	"reflect"
	"unsafe"
)

// Items is a slice of the game's values, without its type.
type Items interface {
	Len() int
	At(i int) unsafe.Pointer
	Slice(from, to int) Items
	// Concat returns a copy that is followed by those of the others that are not nil.
	Concat(others ...Items) Items
}

// Slice is the [Items] of one type.
type Slice[T any] []T

// Len implements [Items].
func (s Slice[T]) Len() int { return len(s) }

// At implements [Items].
func (s Slice[T]) At(i int) unsafe.Pointer { return unsafe.Pointer(&s[i]) }

// Slice implements [Items].
func (s Slice[T]) Slice(from, to int) Items { return s[from:to] }

// Concat implements [Items].
func (s Slice[T]) Concat(others ...Items) Items {
	count := len(s)
	for _, other := range others {
		more, _ := other.(Slice[T])
		count += len(more)
	}
	all := append(make(Slice[T], 0, count), s...)
	for _, other := range others {
		more, _ := other.(Slice[T])
		all = append(all, more...)
	}
	return all
}

// Value is a collection as it lies in the game's struct.
type Value struct {
	Root *Node
	// Digest is the collection's cell in a row. It is 0 from an edit until the end of the tick.
	Digest int32
	// Pending says that Root only stands in for content that has yet to reach this client.
	Pending bool
	// Strayed says that an edit on this tick was out of range, and did nothing.
	Strayed bool
}

// Splice is [Node.Splice] for game code. A range that is out of bounds does nothing and does not panic, because on a
// client the items that it means may be pending.
func (v *Value) Splice(from, to int, items Items) {
	if from < 0 || from > to || to > v.Root.Len() {
		v.Strayed = true
		return
	}
	v.Root, v.Digest = v.Root.Splice(from, to, items), 0
}

// Of is a [Value] whose type tells that of its items. It is the one field of a list or a map.
type Of[T any] struct{ Value }

// Entry is the item of a map. A map is a list of them by ascending key.
type Entry[K, V any] struct {
	Key   K
	Value V
}

func (Entry[K, V]) keyed() bool { return true }

// Type describes a list or a map.
type Type struct {
	Item reflect.Type
	// Keyed says that Item is an [Entry].
	Keyed bool
	// Make returns some zero items.
	Make func(count int) Items
}

func (Of[T]) describe() Type {
	entry, isEntry := any(new(T)).(interface{ keyed() bool })
	return Type{Item: reflect.TypeFor[T](), Keyed: isEntry && entry.keyed(), Make: func(count int) Items { return make(Slice[T], count) }}
}

// TypeOf describes t, if that is a list or a map. A pointer to one is then a pointer to its [Value].
func TypeOf(t reflect.Type) (Type, bool) {
	if t.Kind() != reflect.Struct || t.NumField() != 1 {
		return Type{}, false
	}
	of, ok := reflect.Zero(t.Field(0).Type).Interface().(interface{ describe() Type })
	if !ok {
		return Type{}, false
	}
	return of.describe(), true
}
