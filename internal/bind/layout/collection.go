package layout

import (
	"encoding/binary"
	"reflect"
	"slices"
	"unsafe"

	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/internal/base/untyped"
)

// collectionHead is what a record has of a large list or a map.
type collectionHead struct {
	// Version is never 0, and is never given out twice.
	Version, Count uint32
	Pending        bool
}

func collectionShape(t reflect.Type, collection rope.Type, longest lengths) *Shape {
	head := reflect.TypeFor[collectionHead]()
	s := &Shape{Kind: Collection, Type: t, Size: int(head.Size()), Align: head.Align(), Length: longest.value, Keyed: collection.Keyed}
	s.plan()
	if !s.Keyed {
		s.Item = shapeOf(collection.Item, lengths{})
		return s
	}
	s.Item = &Shape{Kind: Struct, Type: collection.Item, Align: 1}
	s.Item.add("Key", 0, shapeOf(collection.Item.Field(0).Type, lengths{value: longest.key}))
	s.Item.add("Value", 1, shapeOf(collection.Item.Field(1).Type, lengths{}))
	s.Item.Size = roundUp(s.Item.Size, s.Item.Align)
	s.Item.plan()
	return s
}

func (s step) isCollection() bool { return s.indirect != nil && s.indirect.Kind == Collection }

func (f Field) hasCollection() bool { return slices.ContainsFunc(f.steps, step.isCollection) }

// Content is the items that one of an entity's collections has for a while.
type Content struct {
	Item *Shape

	version uint32
	root    *rope.Node
	frame   uint64 // the last that had it
}

// AppendItems appends the items' records to p.
func (c *Content) AppendItems(p []byte) []byte {
	at := len(p)
	p = append(p, make([]byte, c.root.Len()*c.Item.Size)...)
	for item := range c.root.Range(0, c.root.Len()) {
		c.Item.Write(p[at:], item)
		at += c.Item.Size
	}
	return p
}

// Contents follows the collections of the entities that are shown, so that their items are packed only when they have
// changed. Call Begin, Add and End for each frame. The zero Contents is ready.
type Contents struct {
	byPlace   map[place]*Content
	byVersion map[uint32]*Content
	versions  uint32
	frame     uint64

	added   []*Content
	dropped []uint32
}

// place is a collection of one entity.
type place struct {
	serial uint64
	offset int // in the record
}

// Begin starts a frame.
func (c *Contents) Begin() {
	if c.byPlace == nil {
		c.byPlace, c.byVersion = map[place]*Content{}, map[uint32]*Content{}
	}
	c.frame++
	c.added, c.dropped = nil, c.dropped[:0]
}

// Add fills in the collections of the record that [Game.AppendEntity] has just appended.
func (c *Contents) Add(g *Game, byClass [][]byte, e untyped.Shown) {
	if !g.Collections {
		return
	}
	number := g.classOfName[e.Class]
	class := g.Classes[number]
	record := byClass[number][len(byClass[number])-class.Size:]
	for _, part := range class.Fields[1:] {
		state := e.Global
		if part.index == internalPart {
			state = e.Internal
		}
		for _, step := range part.steps {
			if !step.isCollection() {
				continue
			}
			var value rope.Value
			if part.index == globalPart || e.Owned {
				value = *(*rope.Value)(unsafe.Add(state.Addr().UnsafePointer(), step.from))
			}
			at := part.Offset + step.to
			head := collectionHead{c.versionOf(place{e.Serial, at}, step.indirect.Item, value.Root), uint32(value.Root.Len()), value.Pending}
			copy(record[at:], unsafe.Slice((*byte)(unsafe.Pointer(&head)), unsafe.Offsetof(head.Pending)+1))
		}
	}
}

func (c *Contents) versionOf(at place, item *Shape, root *rope.Node) uint32 {
	content := c.byPlace[at]
	if content != nil && content.root != root {
		c.drop(at)
		content = nil
	}
	if content == nil {
		c.versions++
		content = &Content{Item: item, version: c.versions, root: root}
		c.byPlace[at], c.byVersion[content.version] = content, content
		c.added = append(c.added, content)
	}
	content.frame = c.frame
	return content.version
}

func (c *Contents) drop(at place) {
	version := c.byPlace[at].version
	c.dropped = append(c.dropped, version)
	delete(c.byVersion, version)
	delete(c.byPlace, at)
}

// End forgets the collections of the entities that are gone.
func (c *Contents) End() {
	for at, content := range c.byPlace {
		if content.frame != c.frame {
			c.drop(at)
		}
	}
}

// Find returns the content with a version of this frame.
func (c *Contents) Find(version uint32) (*Content, bool) {
	content, ok := c.byVersion[version]
	return content, ok
}

// AppendChanges appends a frame's part for collections, as docs/contributors/bridge.md specifies it.
func (c *Contents) AppendChanges(p []byte) []byte {
	put := binary.LittleEndian.AppendUint32
	p = put(p, uint32(len(c.added)))
	for _, content := range c.added {
		p = put(p, content.version)
		p = put(p, uint32(content.root.Len()*content.Item.Size))
		p = content.AppendItems(p)
	}
	p = put(p, uint32(len(c.dropped)))
	for _, version := range c.dropped {
		p = put(p, version)
	}
	return p
}
