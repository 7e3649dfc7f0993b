package layout

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/base/rope"
)

// Kind is what a shape holds.
type Kind string

// Numbers are little-endian, and have the shape's size.
const (
	Bool  Kind = "bool" // one byte, 0 or 1
	Int   Kind = "int"
	Uint  Kind = "uint"
	Float Kind = "float"
	// Text is up to Length bytes of UTF-8, and a NUL.
	Text Kind = "text"
	// Array is Length items.
	Array Kind = "array"
	// List is a uint32 count, and from the offset Align on, room for Length items.
	List   Kind = "list"
	Struct Kind = "struct"
	// Collection is a [collectionHead]. Its items, up to Length, are outside the record: see [Contents].
	Collection Kind = "collection"
)

// Shape is how a Go type lies in memory that another language reads. It is what a C compiler would make of it.
type Shape struct {
	Kind   Kind    `json:"kind"`
	Size   int     `json:"size"`
	Align  int     `json:"align"`
	Fields []Field `json:"fields,omitempty"`
	Item   *Shape  `json:"item,omitempty"`
	Length int     `json:"length,omitempty"`
	// Keyed says that a collection is a map. Its item then has the field Key, and Value unless that is empty.
	Keyed bool `json:"keyed,omitempty"`
	// Type is the Go type. One type has two shapes if its strings inherit two lengths.
	Type reflect.Type `json:"-"`

	steps []step
}

// Field is a member of a struct. An empty one is left out, as C does not allow it.
type Field struct {
	Name   string `json:"name"`
	Offset int    `json:"offset"`
	*Shape

	index int // among the Go struct's fields
}

// ShapeOf lays out a type that sessioncore would accept as state.
func ShapeOf(t reflect.Type) *Shape { return shapeOf(t, lengths{}) }

// lengths are the options len and keylen.
type lengths struct{ value, key int }

// shapeOf is given the options that the type inherits.
func shapeOf(t reflect.Type, longest lengths) *Shape {
	if collection, ok := rope.TypeOf(t); ok {
		return collectionShape(t, collection, longest)
	}
	s := &Shape{Type: t, Align: 1}
	switch t.Kind() {
	case reflect.Struct:
		s.Kind = Struct
		for i := range t.NumField() {
			if length, hidden := readTag(t.Field(i).Tag.Get("net"), longest); !hidden {
				s.add(t.Field(i).Name, i, shapeOf(t.Field(i).Type, length))
			}
		}
		s.Size = roundUp(s.Size, s.Align)
	case reflect.Array:
		s.Kind, s.Item, s.Length = Array, shapeOf(t.Elem(), longest), t.Len()
		s.Size, s.Align = s.Length*s.Item.Size, s.Item.Align
	case reflect.Slice:
		s.Kind, s.Item, s.Length = List, shapeOf(t.Elem(), lengths{}), longest.value
		s.Align = max(4, s.Item.Align)
		s.Size = roundUp(s.Align+s.Length*s.Item.Size, s.Align)
	case reflect.String:
		s.Kind, s.Size, s.Length = Text, longest.value+1, longest.value
	default:
		s.Kind, s.Size, s.Align = scalarKind(t), int(t.Size()), int(t.Size())
	}
	s.plan()
	return s
}

func scalarKind(t reflect.Type) Kind {
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		return Int
	case zero.CanUint():
		return Uint
	case zero.CanFloat():
		return Float
	}
	return Bool
}

func (s *Shape) add(name string, index int, shape *Shape) {
	if shape.Size > 0 {
		offset := roundUp(s.Size, shape.Align)
		s.Fields = append(s.Fields, Field{name, offset, shape, index})
		s.Size, s.Align = offset+shape.Size, max(s.Align, shape.Align)
	}
}

func roundUp(n, align int) int { return (n + align - 1) / align * align }

// readTag returns the options that bear on a layout.
func readTag(tag string, inherited lengths) (length lengths, hidden bool) {
	length = inherited
	for option := range strings.SplitSeq(tag, ",") {
		switch key, value, _ := strings.Cut(option, "="); strings.TrimSpace(key) {
		case "server":
			hidden = true
		case "len":
			length.value = readLength(value)
		case "keylen":
			length.key = readLength(value)
		}
	}
	return length, hidden
}

func readLength(text string) int {
	above, below, _ := strings.Cut(text, "/")
	n, _ := strconv.ParseFloat(strings.TrimSpace(above), 64)
	if divisor, err := strconv.ParseFloat(strings.TrimSpace(below), 64); err == nil {
		n /= divisor
	}
	return int(n)
}
