package store

import (
	"slices"
	"unsafe"

	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// Version is a collection's content from one tick on.
type Version struct {
	Tick uint32
	rope.Value
}

// Collection is the recent content of one of an entity's large lists or maps. A row names its content by a digest, and
// this is where that is looked up.
type Collection struct {
	committed versions // by this side's simulation
	// The rest is a client's.
	confirmed versions // one for each digest that the server's rows have had, pending until its content is known
	arrived   Version  // the newest content from the server, which may have overtaken its row
}

// versions are in the order of their ticks, and each holds until the next.
type versions []Version

func (vs versions) newest() Version {
	if len(vs) == 0 {
		return Version{}
	}
	return vs[len(vs)-1]
}

// cut forgets the versions from a tick on.
func (vs *versions) cut(tick uint32) {
	for len(*vs) > 0 && vs.newest().Tick >= tick {
		*vs = slices.Delete(*vs, len(*vs)-1, len(*vs))
	}
}

// add appends a version, and forgets those that no tick within window of it needs.
func (vs *versions) add(v Version, window uint32) {
	*vs = append(*vs, v)
	expired := 0
	for expired+1 < len(*vs) && (*vs)[expired+1].Tick+window <= v.Tick {
		expired++
	}
	*vs = slices.Delete(*vs, 0, expired)
}

// Find returns the content with a digest, or else what stands in for it. Should two share a digest, the newer wins, so
// the present is always right.
func (c *Collection) Find(digest int32) rope.Value {
	found := rope.Value{Digest: digest, Pending: digest != 0}
	for _, list := range [...]versions{c.confirmed, c.committed} {
		for _, v := range slices.Backward(list) {
			if !found.Pending {
				return found
			}
			if v.Digest == digest {
				found = v.Value
			}
		}
	}
	return found
}

// Current returns the content as of the last commit, and the tick on which it was made.
func (c *Collection) Current() Version { return c.committed.newest() }

// commit rounds what a tick has done to a collection, and reports whether its content has changed.
func (c *Collection) commit(field *schema.Collection, v *rope.Value, tick, window uint32) (changed bool) {
	v.Strayed = false
	if v.Pending && v.Digest != 0 { // it stands in untouched, so the row keeps the digest of the true content
		return false
	}
	c.committed.cut(tick)
	last, root := c.Current(), field.Seal(v.Root)
	if field.Equal(last.Root, root) && last.Pending == v.Pending {
		*v = last.Value
		return false
	}
	v.Root, v.Digest = root, root.Digest()
	c.committed.add(Version{tick, *v}, window)
	return true
}

// Confirm notes the digest in the server's row of a tick. Until its content arrives, the newest before it stands in.
func (c *Collection) Confirm(tick uint32, digest int32, window uint32) {
	last := c.confirmed.newest()
	if last.Digest == digest && last.Tick <= tick {
		return
	}
	v := Version{tick, c.Find(digest)}
	switch {
	case c.arrived.Digest == digest:
		v.Value = c.arrived.Value
	case v.Pending && c.arrived.Tick > last.Tick && c.arrived.Tick <= tick:
		v.Root = c.arrived.Root
	case v.Pending:
		v.Root = last.Root
	}
	c.confirmed.cut(tick) // a recovery turns time back
	c.confirmed.add(v, window)
}

// Arrive takes the server's sealed content of a tick, and reports whether any row now has other content than before.
func (c *Collection) Arrive(tick uint32, root *rope.Node) (changed bool) {
	c.arrived = Version{tick, rope.Value{Root: root, Digest: root.Digest()}}
	for i := range c.confirmed {
		switch v := &c.confirmed[i]; {
		case v.Digest == c.arrived.Digest:
			changed = changed || v.Pending || v.Root != root
			v.Value = c.arrived.Value
		case v.Pending && v.Tick >= tick:
			v.Root, changed = root, true
		}
	}
	return changed
}

// collections is behind a pointer so that it costs the many entities that have none a single word.
type collections struct{ each []Collection }

func newCollections(layout *schema.Layout) *collections {
	if layout.Collections == nil {
		return nil
	}
	return &collections{make([]Collection, len(layout.Collections))}
}

// Collection returns the content of one of the collections in the entity's layout.
func (e *Entity) Collection(i int) *Collection { return &e.collections.each[i] }

// CollectionIn returns the content that one of the entity's rows names.
func (e *Entity) CollectionIn(row schema.Row, i int) rope.Value {
	return e.Collection(i).Find(row[e.layout.Collections[i].Cell])
}

// ShareCollections lets the entity be set to the rows of another of its class.
func (e *Entity) ShareCollections(other *Entity) { e.collections = other.collections }

// FillCollections gives a value of the entity's class the content that one of the entity's rows names.
func (e *Entity) FillCollections(value unsafe.Pointer, row schema.Row) {
	for i, field := range e.layout.Collections {
		*field.In(value) = e.CollectionIn(row, i)
	}
}

func (s *Store) commitCollections(e *Entity, tick, window uint32) {
	for i, field := range e.layout.Collections {
		changed := e.Collection(i).commit(field, field.In(e.value), tick, window)
		if changed && s.observer != nil {
			s.observer.CollectionChanged(e, i)
		}
	}
}

// Between returns the versions that hold on any tick from one to another. They never change, so any goroutine may
// read them.
func (c *Collection) Between(since, until uint32) []Version {
	list := slices.Clone(c.committed)
	list.cut(until + 1)
	for len(list) > 1 && list[1].Tick <= since {
		list = list[1:]
	}
	return list
}

// Restore adds a sealed version from a checkpoint, after those of earlier ticks.
func (c *Collection) Restore(tick uint32, root *rope.Node) {
	c.committed = append(c.committed, Version{tick, rope.Value{Root: root, Digest: root.Digest()}})
}
