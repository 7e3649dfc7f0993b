package godot

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/bind/layout"
)

// declareCollection declares the class of a large list or a map.
func (g *generator) declareCollection(class, hint string, shape *layout.Shape) {
	container, doc := "Array", "Up to %d of %s."
	var item string
	if shape.Keyed {
		container, doc, item = "Dictionary", "Up to %d of %s, by ascending key.", "true"
		for _, value := range shape.Item.Fields[1:] {
			item = g.typeOf(value.Shape, hint+"_value")
		}
	} else {
		item = g.typeOf(shape.Item, hint+"_item")
	}
	var s script
	s.define("", "class "+class+" extends RefCounted", func() {
		s.doc(fmt.Sprintf(doc, shape.Length, item) + " Do not change them.")
		s.line("var items: %s = %s", container, zeros[container])
		s.doc("It changes with the items. Keep the one that was last drawn, to know when to draw again.")
		s.line("var version: int = 0")
		s.doc("The items that belong with the entity's other fields are on their way, and these are earlier ones.")
		s.line("var pending: bool = false")
		s.define("", "func _read(_buffer: StreamPeerBuffer, _count: int) -> void", func() {
			if shape.Keyed {
				g.readEntries(&s, shape.Item)
			} else {
				items := g.readItems(&s, shape.Item, "_buffer", "0", "_count")
				s.line("items = %s", items)
			}
		})
	})
	g.classes.Write(s.Bytes())
}

func (g *generator) readEntries(s *script, entry *layout.Shape) {
	s.block("for _entry in range(_count)", func() {
		at := fmt.Sprintf("_entry * %d", entry.Size)
		key := g.read(s, entry.Fields[0].Shape, "_buffer", at)
		s.line("var _key: %s = %s", g.typeOf(entry.Fields[0].Shape, ""), key)
		value := "true"
		for _, field := range entry.Fields[1:] {
			value = g.read(s, field.Shape, "_buffer", plus(at, field.Offset))
		}
		s.line("items[_key] = %s", value)
	})
}

// readCollection is read for the collection at the buffer's position. Its items are read once, when first asked for.
func (g *generator) readCollection(s *script, shape *layout.Shape, buffer string) string {
	class := g.typeOf(shape, "")
	known, version, count := s.local("known"), s.local("version"), s.local("count")
	fresh, collection := s.local("fresh"), s.local("collection")
	s.line(`var %s: Dictionary = %s.get_meta("collections")`, known, buffer)
	s.line("var %s: int = %s.get_u32()", version, buffer)
	s.line("var %s: int = %s.get_u32()", count, buffer)
	s.block(fmt.Sprintf("if %s[%s] is StreamPeerBuffer", known, version), func() {
		s.line("var %s := %s.new()", fresh, class)
		s.line("%s.version = %s", fresh, version)
		s.line("%s._read(%s[%s], %s)", fresh, known, version, count)
		s.line("%s[%s] = %s", known, version, fresh)
	})
	s.line("var %s: %s = %s[%s]", collection, class, known, version)
	s.line("%s.pending = %s.get_u8() != 0", collection, buffer)
	return collection
}
