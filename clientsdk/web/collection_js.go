package web

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/internal/base/untyped"
)

// collection is a large list or a map in a frame. It has Items only if the frame before had another version.
type collection struct {
	Path    []string `json:"path"` // from the frame's entities
	Version uint32   `json:"version"`
	Pending bool     `json:"pending"`
	Items   any      `json:"items,omitempty"`
}

// collectionField is where a state has a collection, in memory and in its JSON.
type collectionField struct {
	typ    reflect.Type
	offset uintptr
	path   []string
}

// sentCollections knows which items the page has.
type sentCollections struct {
	fields       map[string][2][]collectionField // by class: of the global and of the internal state
	now, earlier map[sentPlace]sentItems
	versions     uint32
}

type sentPlace struct {
	serial uint64
	field  *collectionField
}

type sentItems struct {
	root    *rope.Node
	version uint32
}

func (s *sentCollections) addClass(class untyped.Class) {
	if s.fields == nil {
		s.fields, s.now, s.earlier = map[string][2][]collectionField{}, map[sentPlace]sentItems{}, map[sentPlace]sentItems{}
	}
	s.fields[class.Name] = [2][]collectionField{findCollections(class.Global, 0, "global"), findCollections(class.Internal, 0, "internal")}
}

// findCollections names fields as encoding/json does.
func findCollections(t reflect.Type, offset uintptr, path ...string) (found []collectionField) {
	path = slices.Clip(path)
	if _, ok := rope.TypeOf(t); ok {
		return []collectionField{{t, offset, path}}
	}
	if t.Kind() == reflect.Array {
		for i := range t.Len() {
			found = append(found, findCollections(t.Elem(), offset+uintptr(i)*t.Elem().Size(), append(path, strconv.Itoa(i))...)...)
		}
	}
	if t.Kind() != reflect.Struct {
		return found
	}
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			found = append(found, findCollections(field.Type, offset+field.Offset, path...)...)
		case name != "-" && field.IsExported():
			found = append(found, findCollections(field.Type, offset+field.Offset, append(path, cmp.Or(name, field.Name))...)...)
		}
	}
	return found
}

func (s *sentCollections) nextFrame() {
	s.now, s.earlier = s.earlier, s.now
	s.forget()
}

// forget has the next frame send all items again.
func (s *sentCollections) forget() { clear(s.now) }

// takeCollections moves the collections of the entity that is about to be added to the frame's own list.
func (f *frame) takeCollections(e *entity, shown untyped.Shown) {
	fields := f.sent.fields[shown.Class]
	if fields[0] != nil {
		e.Global = f.withoutCollections(shown, shown.Global, fields[0])
	}
	if fields[1] != nil && shown.Owned {
		e.Internal = f.withoutCollections(shown, shown.Internal, fields[1])
	}
}

func (f *frame) withoutCollections(shown untyped.Shown, state reflect.Value, fields []collectionField) any {
	bare := reflect.New(state.Type())
	bare.Elem().Set(state)
	entityPath := []string{shown.Class, strconv.Itoa(len(f.Entities[shown.Class]))}
	for i := range fields {
		field := &fields[i]
		value, place := (*rope.Value)(unsafe.Add(bare.UnsafePointer(), field.offset)), sentPlace{shown.Serial, field}
		c := collection{Path: slices.Concat(entityPath, field.path), Pending: value.Pending}
		sent, known := f.sent.earlier[place]
		if !known || sent.root != value.Root {
			f.sent.versions++
			sent = sentItems{value.Root, f.sent.versions}
			c.Items = reflect.NewAt(field.typ, unsafe.Pointer(new(*value))).Interface()
		}
		f.sent.now[place], c.Version = sent, sent.version
		f.Collections = append(f.Collections, c)
		*value = rope.Value{}
	}
	return bare.Interface()
}
