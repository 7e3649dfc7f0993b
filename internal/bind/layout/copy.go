package layout

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"unicode/utf8"
	"unsafe"
)

// step moves one part of a Go value to its place in a shape. Numbers are copied as they lie, since every CPU that
// engines run on is little-endian, and neighbours are copied together. A frame of many entities then needs no reflection.
type step struct {
	from, to, size int
	// indirect is the shape of a string, a slice or a collection, and nil for plain bytes.
	indirect *Shape
}

// plan works out the steps of a shape whose parts have theirs.
func (s *Shape) plan() {
	switch s.Kind {
	case Struct:
		for _, f := range s.Fields {
			s.include(f.Shape, int(s.Type.Field(f.index).Offset), f.Offset)
		}
	case Array:
		for i := range s.Length {
			s.include(s.Item, i*int(s.Item.Type.Size()), i*s.Item.Size)
		}
	case Text, List, Collection:
		s.steps = []step{{size: s.Size, indirect: s}}
	default:
		s.steps = []step{{size: s.Size}}
	}
}

func (s *Shape) include(part *Shape, from, to int) {
	for _, next := range part.steps {
		next.from += from
		next.to += to
		if n := len(s.steps); n > 0 && s.steps[n-1].runsInto(next) {
			s.steps[n-1].size += next.size
		} else {
			s.steps = append(s.steps, next)
		}
	}
}

func (s step) runsInto(next step) bool {
	return s.indirect == nil && next.indirect == nil && s.from+s.size == next.from && s.to+s.size == next.to
}

// Write puts the value at v, which has the shape's type, in p, which is zero. Collections are left to [Contents].
func (s *Shape) Write(p []byte, v unsafe.Pointer) {
	for _, step := range s.steps {
		from, to := unsafe.Add(v, step.from), p[step.to:step.to+step.size]
		switch {
		case step.indirect == nil:
			copy(to, unsafe.Slice((*byte)(from), step.size))
		case step.indirect.Kind == Text:
			PutText(to, *(*string)(from))
		case step.indirect.Kind == List:
			step.indirect.writeList(to, reflect.NewAt(step.indirect.Type, from).Elem())
		}
	}
}

func (s *Shape) writeList(p []byte, list reflect.Value) {
	n := min(list.Len(), s.Length)
	binary.LittleEndian.PutUint32(p, uint32(n))
	for i := range n {
		s.Item.Write(p[s.Align+i*s.Item.Size:], list.Index(i).Addr().UnsafePointer())
	}
}

// Read sets the value at v, which has the shape's type and holds no slice, from any bytes of the shape's size.
func (s *Shape) Read(p []byte, v unsafe.Pointer) {
	switch s.Kind {
	case Struct:
		for _, f := range s.Fields {
			f.Read(p[f.Offset:], unsafe.Add(v, s.Type.Field(f.index).Offset))
		}
	case Array:
		for i := range s.Length {
			s.Item.Read(p[i*s.Item.Size:], unsafe.Add(v, i*int(s.Item.Type.Size())))
		}
	case Text:
		text, _, _ := bytes.Cut(p[:s.Length], []byte{0})
		*(*string)(v) = string(text)
	case Bool:
		*(*bool)(v) = p[0] != 0
	default:
		copy(unsafe.Slice((*byte)(v), s.Size), p)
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
