package csharp

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// structs are the C# types of the game's Go structs.
type structs struct {
	structNames map[reflect.Type]string
	// declared are those that the game's file must declare, in order.
	declared []*layout.Shape
	// entityNames are by class.
	entityNames []string
	// largeShapes are the collections, each of which has a function that reads its items.
	largeShapes []*layout.Shape
}

// builtIn are the types that the package always has.
var builtIn = map[reflect.Type]string{
	reflect.TypeFor[geom.Vec2](): "Vec2", reflect.TypeFor[geom.Vec3](): "Vec3", reflect.TypeFor[geom.Quat](): "Quat",
}

func (g *generator) nameStructs() {
	g.structNames = map[reflect.Type]string{}
	g.declare(g.Records.Input, "GameInput")
	for _, class := range g.Records.Classes {
		name := "PlayerEntity"
		if class.Name != layout.PlayerClass {
			name = g.gameNames.Claim(model.Pascal(class.Name) + "Entity")
		}
		g.entityNames = append(g.entityNames, name)
	}
	for _, class := range g.Records.Classes {
		for _, part := range class.Fields[1:] {
			g.name(part.Shape, model.Pascal(class.Name)+model.Pascal(part.Name))
		}
	}
	for _, event := range g.Records.Events {
		g.name(event.Shape, model.Pascal(event.Name)+"Event")
	}
}

// name gives each struct in a shape its Go name, or else one from the path to it.
func (g *generator) name(s *layout.Shape, path string) {
	switch {
	case s.Keyed:
		for _, field := range s.Item.Fields {
			g.name(field.Shape, path+field.Name)
		}
	case s.Item != nil:
		g.name(s.Item, path+"Item")
	case s.Kind != layout.Struct || builtIn[s.Type] != "" || g.structNames[s.Type] != "":
	case s.Type == reflect.TypeFor[sessioncore.Player]():
		g.declare(s, "Player")
	default:
		generic, _, _ := strings.Cut(s.Type.Name(), "[")
		g.declare(s, g.gameNames.Claim(identifier(cmp.Or(generic, path))))
	}
}

func (g *generator) declare(s *layout.Shape, name string) {
	g.structNames[s.Type] = name
	g.declared = append(g.declared, s)
	for _, field := range s.Fields {
		g.name(field.Shape, name+identifier(field.Name))
	}
}

func scalar(s *layout.Shape) string {
	if s.Kind == layout.Bool {
		return "bool"
	}
	return map[layout.Kind]map[int]string{
		layout.Int:   {1: "sbyte", 2: "short", 4: "int", 8: "long"},
		layout.Uint:  {1: "byte", 2: "ushort", 4: "uint", 8: "ulong"},
		layout.Float: {4: "float", 8: "double"},
	}[s.Kind][s.Size]
}

func (g *generator) recordType(s *layout.Shape) string {
	switch {
	case builtIn[s.Type] != "":
		return sdkSpace + builtIn[s.Type]
	case s.Kind == layout.Struct:
		return gameSpace + g.structNames[s.Type]
	case s.Kind == layout.Array:
		return g.recordType(s.Item) + "[]"
	case s.Kind == layout.List:
		return collections + "List<" + g.recordType(s.Item) + ">"
	case s.Kind == layout.Collection:
		return sdkSpace + "Large<" + g.itemsType(s) + ">"
	case s.Kind == layout.Text:
		return "string"
	}
	return scalar(s)
}

func (g *generator) fieldNames(s *layout.Shape) (names []string) {
	scope := members(g.structNames[s.Type])
	for _, field := range s.Fields {
		names = append(names, scope.Claim(identifier(field.Name)))
	}
	return names
}

func (g *generator) structure(w *writer, s *layout.Shape) {
	w.gap()
	w.block("public struct "+g.structNames[s.Type], func() {
		for i, name := range g.fieldNames(s) {
			w.line("public %s %s;", g.recordType(s.Fields[i].Shape), name)
		}
	})
}

// place is a value in C#, and its offset in the span named record.
type place struct {
	value  string
	offset int
	// strides has a term for each loop that the value is in.
	strides string
	loops   int
}

func (p place) at() string { return fmt.Sprint(p.offset, p.strides) }

func (p place) field(name string, offset int) place {
	return place{p.value + "." + name, p.offset + offset, p.strides, p.loops}
}

// each writes a loop over the items of an array or a list, which start at an offset.
func (p place) each(w *writer, count string, start, size int, body func(item place)) {
	i := fmt.Sprint("i", p.loops)
	w.block(fmt.Sprintf("for (int %[1]s = 0; %[1]s < %[2]s; %[1]s++)", i, count), func() {
		body(place{p.value + "[" + i + "]", p.offset + start, fmt.Sprintf("%s + %s * %d", p.strides, i, size), p.loops + 1})
	})
}

const bytesClass = sdkSpace + "Bytes"

// read writes statements that fill a value in place. They keep its strings, arrays and lists where they can, so that
// a steady frame makes no garbage.
func (g *generator) read(w *writer, s *layout.Shape, p place) {
	switch s.Kind {
	case layout.Struct:
		for i, name := range g.fieldNames(s) {
			g.read(w, s.Fields[i].Shape, p.field(name, s.Fields[i].Offset))
		}
	case layout.Array:
		w.line("%s.Resize(ref %s, %d);", bytesClass, p.value, s.Length)
		p.each(w, fmt.Sprint(s.Length), 0, s.Item.Size, func(item place) { g.read(w, s.Item, item) })
	case layout.List:
		w.line("%s.Resize(ref %s, %[1]s.Read<int>(record, %[3]s), %d);", bytesClass, p.value, p.at(), s.Length)
		p.each(w, p.value+".Count", s.Align, s.Item.Size, func(item place) {
			// A list hands out copies of its items.
			listed := item.value
			item.value = fmt.Sprint("item", p.loops)
			w.line("var %s = %s;", item.value, listed)
			g.read(w, s.Item, item)
			w.line("%s = %s;", listed, item.value)
		})
	case layout.Collection:
		g.readCollection(w, s, p)
	case layout.Text:
		w.line("%s.ReadText(record, %s, ref %s);", bytesClass, p.at(), p.value)
	default:
		w.line("%s = %s.Read<%s>(record, %s);", p.value, bytesClass, scalar(s), p.at())
	}
}

// write is the reverse of read for an input, which has no list. The record is zero.
func (g *generator) write(w *writer, s *layout.Shape, p place) {
	switch s.Kind {
	case layout.Struct:
		for i, name := range g.fieldNames(s) {
			g.write(w, s.Fields[i].Shape, p.field(name, s.Fields[i].Offset))
		}
	case layout.Array:
		count := fmt.Sprintf("%d && %s != null && i%d < %[2]s.Length", s.Length, p.value, p.loops)
		p.each(w, count, 0, s.Item.Size, func(item place) { g.write(w, s.Item, item) })
	case layout.Text:
		w.line("%s.WriteText(record, %s, %d, %s);", bytesClass, p.at(), s.Length, p.value)
	default:
		w.line("%s.Write(record, %s, %s);", bytesClass, p.at(), p.value)
	}
}
