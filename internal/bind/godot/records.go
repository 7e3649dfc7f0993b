package godot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// vectors are the structs that Godot has types for. Their fields are float64, in the order of its constructors.
var vectors = map[reflect.Type]string{
	reflect.TypeFor[geom.Vec2](): "Vector2", reflect.TypeFor[geom.Vec3](): "Vector3", reflect.TypeFor[geom.Quat](): "Quaternion",
}

func isRecord(shape *layout.Shape) bool {
	return shape.Kind == layout.Struct && vectors[shape.Type] == ""
}

// recordKey tells apart the shapes that one Go type has under different lengths.
type recordKey struct {
	goType reflect.Type
	layout string
}

// typeOf returns a shape's type, and declares the classes that it needs. The hint names a struct that has no name.
func (g *generator) typeOf(shape *layout.Shape, hint string) string {
	switch shape.Kind {
	case layout.Bool, layout.Float:
		return string(shape.Kind)
	case layout.Int, layout.Uint:
		return "int"
	case layout.Text:
		return "String"
	case layout.Array, layout.List:
		g.typeOf(shape.Item, hint+"_item")
		return "Array"
	}
	if vectors[shape.Type] != "" {
		return vectors[shape.Type]
	}
	text, _ := json.Marshal(shape) // it has only strings and integers
	key := recordKey{shape.Type, string(text)}
	if g.records[key] == "" {
		name, _, _ := strings.Cut(cmp.Or(shape.Type.Name(), hint), "[")
		declare := g.declareRecord
		if shape.Kind == layout.Collection {
			name, declare = hint, g.declareCollection
		}
		g.records[key] = g.claimType(name)
		declare(g.records[key], name, shape)
	}
	return g.records[key]
}

// zero returns the value that a variable of a shape starts with.
func (g *generator) zero(shape *layout.Shape) string {
	switch name := g.typeOf(shape, ""); {
	case shape.Kind == layout.Array:
		return "[" + strings.TrimSuffix(strings.Repeat(g.zero(shape.Item)+", ", shape.Length), ", ") + "]"
	case isRecord(shape), shape.Kind == layout.Collection:
		return name + ".new()"
	case shape.Kind == layout.Struct:
		return name + "()"
	default:
		return zeros[name]
	}
}

var zeros = map[string]string{
	"bool": "false", "int": "0", "float": "0.0", "String": `""`, "Array": "[]", "Dictionary": "{}", "PackedByteArray": "PackedByteArray()",
}

// contents says what an array holds, which its type cannot in Godot 3.
func (g *generator) contents(shape *layout.Shape) string {
	switch shape.Kind {
	case layout.Array:
		return fmt.Sprintf("%d of %s.", shape.Length, g.typeOf(shape.Item, ""))
	case layout.List:
		return fmt.Sprintf("Up to %d of %s.", shape.Length, g.typeOf(shape.Item, ""))
	}
	return ""
}

func (g *generator) declareRecord(class, hint string, shape *layout.Shape) {
	var s script
	scope := model.NewScope(reserved)
	var members []string
	s.define("", "class "+class+" extends RefCounted", func() {
		for i, f := range shape.Fields {
			members = append(members, scope.Claim(model.Snake(f.Name)))
			name := g.typeOf(f.Shape, hint+"_"+f.Name)
			s.doc(g.contents(f.Shape))
			s.line("var %s: %s = %s", members[i], name, g.zero(f.Shape))
		}
		s.define("", "func _read(_buffer: StreamPeerBuffer, _at: int) -> void", func() {
			for i, f := range shape.Fields {
				value := g.read(&s, f.Shape, "_buffer", plus("_at", f.Offset))
				s.line("%s = %s", members[i], value)
			}
		})
		s.define("", "func _write(_buffer: StreamPeerBuffer, _at: int) -> void", func() {
			for i, f := range shape.Fields {
				g.write(&s, f.Shape, plus("_at", f.Offset), members[i])
			}
		})
	})
	g.classes.Write(s.Bytes())
}

func plus(at string, offset int) string {
	if offset == 0 {
		return at
	}
	return fmt.Sprintf("%s + %d", at, offset)
}

// accessor returns how the names of StreamPeer's functions for a scalar end.
func accessor(shape *layout.Shape) string {
	switch {
	case shape.Kind == layout.Int:
		return fmt.Sprint(8 * shape.Size)
	case shape.Kind != layout.Float:
		return fmt.Sprint("u", 8*shape.Size)
	case shape.Size == 4:
		return "float"
	}
	return "double"
}

// read writes the statements that lead up to an expression for the value at an offset. That must be used at once.
func (g *generator) read(s *script, shape *layout.Shape, buffer, at string) string {
	if isRecord(shape) {
		record := s.local("record")
		s.line("var %s := %s.new()", record, g.typeOf(shape, ""))
		s.line("%s._read(%s, %s)", record, buffer, at)
		return record
	}
	if shape.Kind != layout.Array {
		s.line("%s.seek(%s)", buffer, at)
	}
	switch shape.Kind {
	case layout.Array:
		return g.readItems(s, shape.Item, buffer, at, fmt.Sprint(shape.Length))
	case layout.List:
		return g.readItems(s, shape.Item, buffer, plus(at, shape.Align), buffer+".get_u32()")
	case layout.Collection:
		return g.readCollection(s, shape, buffer)
	case layout.Text:
		return fmt.Sprintf("%s.get_utf8_string(%d)", buffer, shape.Size)
	case layout.Bool:
		return buffer + ".get_u8() != 0"
	case layout.Struct:
		parts := strings.Repeat(buffer+".get_double(), ", len(shape.Fields))
		return vectors[shape.Type] + "(" + strings.TrimSuffix(parts, ", ") + ")"
	}
	return fmt.Sprintf("%s.get_%s()", buffer, accessor(shape))
}

func (g *generator) readItems(s *script, item *layout.Shape, buffer, at, count string) string {
	items, i := s.local("items"), s.local("i")
	s.line("var %s: Array = []", items)
	s.block(fmt.Sprintf("for %s in range(%s)", i, count), func() {
		value := g.read(s, item, buffer, fmt.Sprintf("%s + %s * %d", at, i, item.Size))
		s.line("%s.append(%s)", items, value)
	})
	return items
}

// write writes the statements that put a value at an offset of _buffer. What is too long is cut.
func (g *generator) write(s *script, shape *layout.Shape, at, value string) {
	if isRecord(shape) {
		s.line("%s._write(_buffer, %s)", value, at)
		return
	}
	if shape.Kind != layout.Array {
		s.line("_buffer.seek(%s)", at)
	}
	switch shape.Kind {
	case layout.Array, layout.List:
		count, i := s.local("count"), s.local("i")
		s.line("var %s: int = int(min(%s.size(), %d))", count, value, shape.Length)
		if shape.Kind == layout.List {
			s.line("_buffer.put_u32(%s)", count)
			at = plus(at, shape.Align)
		}
		s.block(fmt.Sprintf("for %s in range(%s)", i, count), func() {
			g.write(s, shape.Item, fmt.Sprintf("%s + %s * %d", at, i, shape.Item.Size), value+"["+i+"]")
		})
	case layout.Collection: // only an input is ever written, and it has none
	case layout.Text:
		text := s.local("text")
		s.line("var %s: String = %s.substr(0, %d)", text, value, shape.Length)
		s.block(fmt.Sprintf("while %s.to_utf8_buffer().size() > %d", text, shape.Length), func() {
			s.line("%[1]s = %[1]s.substr(0, %[1]s.length() - 1)", text)
		})
		s.line("_buffer.put_data(%s.to_utf8_buffer())", text)
		s.line("_buffer.put_u8(0)")
	case layout.Bool:
		s.line("_buffer.put_u8(1 if %s else 0)", value)
	case layout.Struct:
		for _, f := range shape.Fields {
			s.line("_buffer.put_double(%s.%s)", value, strings.ToLower(f.Name))
		}
	default:
		s.line("_buffer.put_%s(%s)", accessor(shape), value)
	}
}

// property is a value that is read from the frame when it is asked for.
type property struct {
	name, doc, at string
	shape         *layout.Shape
}

func (g *generator) declareProperties(s *script, hint string, properties []property) {
	for _, p := range properties {
		name := g.typeOf(p.shape, hint+"_"+p.name)
		s.doc(strings.TrimSpace(g.contents(p.shape) + " " + p.doc))
		s.line("var %s: %s: get = _read_%s", p.name, name, p.name)
	}
}

func (g *generator) defineGetters(s *script, properties []property) {
	for _, p := range properties {
		s.define("", fmt.Sprintf("func _read_%s() -> %s", p.name, g.typeOf(p.shape, "")), func() {
			value := g.read(s, p.shape, "_records", p.at)
			s.line("return %s", value)
		})
	}
}

// declareEntity makes properties of the fields of both parts of an entity's state.
func (g *generator) declareEntity(class, hint string, shape *layout.Shape) {
	scope := model.NewScope(reserved + entityMembers)
	var properties []property
	for _, part := range shape.Fields[1:] {
		doc := map[string]string{"internal": "It is zero unless the entity is owned."}[part.Name]
		fields := part.Fields
		if !isRecord(part.Shape) {
			fields = []layout.Field{{Name: part.Name, Shape: part.Shape}}
		}
		for _, f := range fields {
			properties = append(properties, property{scope.Claim(model.Snake(f.Name)), doc, plus("_at", part.Offset+f.Offset), f.Shape})
		}
	}
	var s script
	s.define("", "class "+class+` extends "entity.gd"`, func() {
		g.declareProperties(&s, hint, properties)
		g.defineGetters(&s, properties)
	})
	g.classes.Write(s.Bytes())
}
