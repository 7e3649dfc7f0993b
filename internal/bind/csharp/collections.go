package csharp

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/bind/layout"
)

// typeArguments are those of a collection's items. A map whose values are empty has true for each key.
func (g *generator) typeArguments(s *layout.Shape) string {
	switch fields := s.Item.Fields; {
	case !s.Keyed:
		return g.recordType(s.Item)
	case len(fields) == 1:
		return g.recordType(fields[0].Shape) + ", bool"
	default:
		return g.recordType(fields[0].Shape) + ", " + g.recordType(fields[1].Shape)
	}
}

func (g *generator) itemsType(s *layout.Shape) string {
	if s.Keyed {
		return collections + "IReadOnlyDictionary<" + g.typeArguments(s) + ">"
	}
	return collections + "IReadOnlyList<" + g.typeArguments(s) + ">"
}

// readCollection is read for a large list or a map, whose items are read only in the frame that changes them.
func (g *generator) readCollection(w *writer, s *layout.Shape, p place) {
	w.block(fmt.Sprintf("if (%s.ReadHead(record.Slice(%s)))", p.value, p.at()), func() {
		w.line("%s.Items = %sGameItems.Read%d(contents.Of(%[1]s.Version));", p.value, gameSpace, len(g.largeShapes))
	})
	g.largeShapes = append(g.largeShapes, s)
}

// itemReaders writes the functions that readCollection has called.
func (g *generator) itemReaders(w *writer) {
	if g.largeShapes == nil {
		return
	}
	w.gap()
	w.block("static class GameItems", func() {
		for i, s := range g.largeShapes {
			w.gap()
			w.block(fmt.Sprintf("public static %s Read%d(%s)", g.itemsType(s), i, readOnlyRecord), func() { g.readItems(w, s) })
		}
	})
}

func (g *generator) readItems(w *writer, s *layout.Shape) {
	container := map[bool]string{false: "List", true: "Dictionary"}[s.Keyed]
	w.line("int count = record.Length / %d;", s.Item.Size)
	w.line("var items = new %s%s<%s>(count);", collections, container, g.typeArguments(s))
	place{}.each(w, "count", 0, s.Item.Size, func(item place) {
		local := func(name string, shape *layout.Shape, offset int) string {
			w.line("var %s = %s.Unread<%s>();", name, bytesClass, g.recordType(shape))
			g.read(w, shape, place{name, offset, item.strides, item.loops})
			return name
		}
		if !s.Keyed {
			w.line("items.Add(%s);", local("item", s.Item, 0))
			return
		}
		key, value := local("key", s.Item.Fields[0].Shape, 0), "true"
		for _, field := range s.Item.Fields[1:] {
			value = local("value", field.Shape, field.Offset)
		}
		w.line("items[%s] = %s;", key, value)
	})
	w.line("return items;")
}
