package sessioncore

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"sort"

	"github.com/tickhall/tickhall/internal/base/rope"
)

// List is a field of an entity or a state that holds up to 64 KiB of items, such as an inventory or a terrain. Only what
// changes is sent. Its tag gives its longest length, as in net:"len=1000", and its other options go to the items.
//
// The zero List is empty. A List is a value: a copy costs nothing, and no later edit of either reaches the other.
// Reading or editing an item takes logarithmic time. Items are rounded at the end of the tick, and those beyond the
// longest length are dropped then. An edit whose index is out of range does nothing. simtest.Check reports both.
//
// It is predicted and rolled back as any field is. A client always has all the items of one tick, but that may be an
// earlier tick than its entity's: see [List.Pending].
type List[T any] struct{ items rope.Of[T] }

// ListOf returns a list of some items.
func ListOf[T any](items ...T) List[T] {
	var l List[T]
	l.Append(items...)
	return l
}

// Len returns the number of items.
func (l List[T]) Len() int { return l.items.Root.Len() }

// At returns an item, or the zero T if the index is out of range.
func (l List[T]) At(i int) (item T) {
	if i < 0 || i >= l.Len() {
		return item
	}
	return *(*T)(l.items.Root.At(i))
}

// All yields the items with their indexes, as they were when it was called.
func (l List[T]) All() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		i := 0
		for item := range l.items.Root.Range(0, l.Len()) {
			if !yield(i, *(*T)(item)) {
				return
			}
			i++
		}
	}
}

// Set replaces an item.
func (l *List[T]) Set(i int, item T) { l.items.Splice(i, i+1, rope.Slice[T]{item}) }

// Insert puts items before the one at an index, which may be the length.
func (l *List[T]) Insert(i int, items ...T) { l.items.Splice(i, i, rope.Slice[T](items)) }

// Append puts items at the end.
func (l *List[T]) Append(items ...T) { l.Insert(l.Len(), items...) }

// Delete removes the items from one index up to another, as [slices.Delete] does.
func (l *List[T]) Delete(from, to int) { l.items.Splice(from, to, nil) }

// Pending reports whether the items that belong with the entity's other fields are still on their way to this client.
// The list then has the last that arrived, or none. It is false on a server.
func (l List[T]) Pending() bool { return l.items.Pending }

// Same reports, at no cost, whether an earlier copy is sure to have the same items. Keep the one that was last drawn,
// to know when to draw again.
func (l List[T]) Same(earlier List[T]) bool { return l.items.Root == earlier.items.Root }

// MarshalJSON writes an array, so that a list can be in a job's request.
func (l List[T]) MarshalJSON() ([]byte, error) {
	items := make([]*T, 0, l.Len()) // as pointers, or bytes would become base64
	for item := range l.items.Root.Range(0, l.Len()) {
		items = append(items, (*T)(item))
	}
	return json.Marshal(items)
}

// UnmarshalJSON reads an array.
func (l *List[T]) UnmarshalJSON(text []byte) error {
	var items []T
	err := json.Unmarshal(text, &items)
	*l = ListOf(items...)
	return err
}

// MapKey is what the key of a [Map] can be.
type MapKey interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~string
}

// Map is a [List] whose items are found by a key, and ordered by it. Its tag's options go to the values. A string key
// needs a longest length, as in net:"len=1000,keylen=16". At the end of the tick, an entry with a longer key is dropped,
// and so are those with the highest keys if there are over len. simtest.Check reports both.
type Map[K MapKey, V any] struct{ entries rope.Of[rope.Entry[K, V]] }

// Len returns the number of entries.
func (m Map[K, V]) Len() int { return m.entries.Root.Len() }

func (m Map[K, V]) at(i int) *rope.Entry[K, V] { return (*rope.Entry[K, V])(m.entries.Root.At(i)) }

// find returns the range of a key's entry, which is empty if there is none.
func (m Map[K, V]) find(key K) (from, to int) {
	i, found := sort.Find(m.Len(), func(i int) int { return cmp.Compare(key, m.at(i).Key) })
	if found {
		return i, i + 1
	}
	return i, i
}

// Get returns a key's value, and whether it has one.
func (m Map[K, V]) Get(key K) (value V, ok bool) {
	from, to := m.find(key)
	if from == to {
		return value, false
	}
	return m.at(from).Value, true
}

// All yields the entries by ascending key, as they were when it was called.
func (m Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for item := range m.entries.Root.Range(0, m.Len()) {
			if entry := (*rope.Entry[K, V])(item); !yield(entry.Key, entry.Value) {
				return
			}
		}
	}
}

// Set gives a key a value.
func (m *Map[K, V]) Set(key K, value V) {
	from, to := m.find(key)
	m.entries.Splice(from, to, rope.Slice[rope.Entry[K, V]]{{Key: key, Value: value}})
}

// Delete removes a key's entry, if there is one.
func (m *Map[K, V]) Delete(key K) {
	if from, to := m.find(key); from < to {
		m.entries.Splice(from, to, nil)
	}
}

// Pending is as [List.Pending].
func (m Map[K, V]) Pending() bool { return m.entries.Pending }

// Same is as [List.Same].
func (m Map[K, V]) Same(earlier Map[K, V]) bool { return m.entries.Root == earlier.entries.Root }

// MarshalJSON writes an object, as for a Go map.
func (m Map[K, V]) MarshalJSON() ([]byte, error) { return json.Marshal(maps.Collect(m.All())) }

// UnmarshalJSON reads an object.
func (m *Map[K, V]) UnmarshalJSON(text []byte) error {
	var values map[K]V
	err := json.Unmarshal(text, &values)
	var entries rope.Slice[rope.Entry[K, V]]
	for _, key := range slices.Sorted(maps.Keys(values)) {
		entries = append(entries, rope.Entry[K, V]{Key: key, Value: values[key]})
	}
	*m = Map[K, V]{}
	m.entries.Splice(0, 0, entries)
	return err
}
