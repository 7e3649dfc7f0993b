package cabi

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Shape is how a Go type lies in C memory. A string is an array of char with room for a NUL, and a slice is a
// struct of a count and an array.
type Shape struct {
	Size int

	align   int
	typ     reflect.Type
	members []member // of a struct
	item    *Shape   // of an array or a slice
	length  int      // of an array, or the most of a slice or a string
}

type member struct {
	*Shape
	name          string
	index, offset int
}

// builtIn are the types that tickhall.h declares.
var builtIn = map[reflect.Type]string{
	reflect.TypeFor[geom.Vec2](): "th_vec2", reflect.TypeFor[geom.Vec3](): "th_vec3", reflect.TypeFor[geom.Quat](): "th_quat",
}

// shapeOf lays out a type that sessioncore has accepted. longest is the len option that it inherits.
func shapeOf(t reflect.Type, longest int) *Shape {
	s := &Shape{typ: t, align: 1}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if length, hidden := readTag(t.Field(i).Tag.Get("net"), longest); !hidden {
				s.add(t.Field(i).Name, i, shapeOf(t.Field(i).Type, length))
			}
		}
		s.Size = roundUp(s.Size, s.align)
	case reflect.Array:
		s.item, s.length = shapeOf(t.Elem(), longest), t.Len()
		s.Size, s.align = s.length*s.item.Size, s.item.align
	case reflect.Slice:
		s.item, s.length = shapeOf(t.Elem(), 0), longest
		s.align = max(4, s.item.align)
		s.Size = roundUp(s.align+s.length*s.item.Size, s.align)
	case reflect.String:
		s.Size, s.length = longest+1, longest
	default:
		s.Size, s.align = int(t.Size()), int(t.Size())
	}
	return s
}

// add appends a member, unless it is empty, which C does not allow.
func (s *Shape) add(name string, index int, shape *Shape) {
	if shape.Size > 0 {
		offset := roundUp(s.Size, shape.align)
		s.members = append(s.members, member{shape, name, index, offset})
		s.Size, s.align = offset+shape.Size, max(s.align, shape.align)
	}
}

func roundUp(n, align int) int { return (n + align - 1) / align * align }

// readTag returns the two options that bear on a layout.
func readTag(tag string, inherited int) (length int, hidden bool) {
	length = inherited
	for option := range strings.SplitSeq(tag, ",") {
		switch key, value, _ := strings.Cut(option, "="); strings.TrimSpace(key) {
		case "server":
			hidden = true
		case "len":
			above, below, _ := strings.Cut(value, "/")
			n, _ := strconv.ParseFloat(strings.TrimSpace(above), 64)
			if divisor, err := strconv.ParseFloat(strings.TrimSpace(below), 64); err == nil {
				n /= divisor
			}
			length = int(n)
		}
	}
	return length, hidden
}

// scalar returns the C type of a number or a bool.
func (s *Shape) scalar() string {
	switch value := reflect.Zero(s.typ); {
	case value.CanInt():
		return fmt.Sprintf("int%d_t", s.Size*8)
	case value.CanUint():
		return fmt.Sprintf("uint%d_t", s.Size*8)
	case value.CanFloat() && s.Size == 4:
		return "float"
	case value.CanFloat():
		return "double"
	}
	return "bool"
}

// write puts v in p, which is zero. Every CPU that Go builds a C library for and engines run on is little-endian.
func (s *Shape) write(p []byte, v reflect.Value) {
	var bits uint64
	switch {
	case v.Kind() == reflect.Struct:
		for _, m := range s.members {
			m.write(p[m.offset:], v.Field(m.index))
		}
		return
	case s.item != nil:
		n := min(v.Len(), s.length)
		if v.Kind() == reflect.Slice {
			binary.LittleEndian.PutUint32(p, uint32(n))
			p = p[s.align:]
		}
		for i := range n {
			s.item.write(p[i*s.item.Size:], v.Index(i))
		}
		return
	case v.Kind() == reflect.String:
		PutText(p[:s.Size], v.String())
		return
	case v.CanInt():
		bits = uint64(v.Int())
	case v.CanUint():
		bits = v.Uint()
	case v.CanFloat() && s.Size == 4:
		bits = uint64(math.Float32bits(float32(v.Float())))
	case v.CanFloat():
		bits = math.Float64bits(v.Float())
	case v.Bool():
		bits = 1
	}
	for i := range s.Size {
		p[i] = byte(bits >> (8 * i))
	}
}

// Read sets v, which is addressable and holds no slice, from any bytes of the shape's size.
func (s *Shape) Read(p []byte, v reflect.Value) {
	v = reflect.NewAt(s.typ, v.Addr().UnsafePointer()).Elem() // an unexported field is replicated too
	var word [8]byte
	copy(word[:], p[:s.Size])
	switch bits := binary.LittleEndian.Uint64(word[:]); {
	case v.Kind() == reflect.Struct:
		for _, m := range s.members {
			m.Read(p[m.offset:], v.Field(m.index))
		}
	case v.Kind() == reflect.Array:
		for i := range s.length {
			s.item.Read(p[i*s.item.Size:], v.Index(i))
		}
	case v.Kind() == reflect.String:
		text, _, _ := bytes.Cut(p[:s.length], []byte{0})
		v.SetString(string(text))
	case v.CanInt():
		v.SetInt(int64(bits))
	case v.CanUint():
		v.SetUint(bits)
	case v.CanFloat() && s.Size == 4:
		v.SetFloat(float64(math.Float32frombits(uint32(bits))))
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(bits))
	default:
		v.SetBool(bits != 0)
	}
}

// PutText copies as many whole characters of text as fit in p, and a NUL.
func PutText(p []byte, text string) {
	if len(p) == 0 {
		return
	}
	n := min(len(text), len(p)-1)
	for n > 0 && n < len(text) && !utf8.RuneStart(text[n]) {
		n--
	}
	p[copy(p, text[:n])] = 0
}
