package model

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/tickhall/tickhall/internal/bind/bridge"
)

// Kind is what a piece of JSON holds.
type Kind string

// A reader must take a missing value or null as the kind's zero, and a number of any kind in quotes too.
const (
	Bool   Kind = "bool"
	Int32  Kind = "int32"
	Uint32 Kind = "uint32"
	Int64  Kind = "int64"
	Uint64 Kind = "uint64"
	Float  Kind = "float"
	String Kind = "string"
	// Bytes is a string in base64.
	Bytes Kind = "bytes"
	// Duration is a string such as "1.5s", and Timestamp one in RFC 3339.
	Duration  Kind = "duration"
	Timestamp Kind = "timestamp"
	// Enum is the name of a value, or the number of one that this build does not know.
	Enum Kind = "enum"
	List Kind = "list"
	// Map is an object whose keys are the user's.
	Map    Kind = "map"
	Object Kind = "object"
	// Any is JSON that has no fixed form.
	Any Kind = "any"
)

// Form is the type of a piece of JSON.
type Form struct {
	Kind Kind `json:"kind"`
	// Type is the ID of the [Type] of an object, an enum, or a string that is one of a few words.
	Type string `json:"type,omitempty"`
	Item *Form  `json:"item,omitempty"`
}

// Type is an object, an enum or a choice of words.
type Type struct {
	// ID is unique. Name is short, and two of a game's types may share it.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Fields are an object's, Values an enum's, and Words a string's.
	Fields []Field  `json:"fields,omitempty"`
	Values []Value  `json:"values,omitempty"`
	Words  []string `json:"words,omitempty"`
	// Game says that only the game's methods use the type, and not the SDK.
	Game bool `json:"game,omitempty"`
}

// Field is a key of an object.
type Field struct {
	Name string `json:"name"`
	Doc  string `json:"-"`
	Form
	// Optional says that being absent differs from being zero, so that a writer must leave an unset one out.
	Optional bool `json:"optional,omitempty"`
}

// Value is one of an enum's.
type Value struct {
	Name   string `json:"name"`
	Number int32  `json:"number"`
}

// TypeOf returns the type of a form, or nil if it has none.
func (m *Model) TypeOf(form Form) *Type {
	i := slices.IndexFunc(m.Types, func(t *Type) bool { return t.ID == form.Type })
	if i < 0 {
		return nil
	}
	return m.Types[i]
}

// declare returns a form, and its new type unless that was declared before.
func (m *Model) declare(kind Kind, id, name string) (Form, *Type) {
	form := Form{Kind: kind, Type: id}
	if m.TypeOf(form) != nil {
		return form, nil
	}
	t := &Type{ID: id, Name: name}
	m.Types = append(m.Types, t)
	return form, t
}

var goKinds = map[reflect.Kind]Kind{
	reflect.Bool: Bool, reflect.Int: Int32, reflect.Int32: Int32, reflect.Uint32: Uint32, reflect.Int64: Int64, reflect.Uint64: Uint64,
	reflect.Float64: Float, reflect.String: String,
}

// goForm describes what the bridge makes of one of its types.
func (m *Model) goForm(t reflect.Type) Form {
	if message, ok := reflect.Zero(t).Interface().(proto.Message); ok {
		return m.messageForm(message.ProtoReflect().Descriptor())
	}
	switch {
	case t == reflect.TypeFor[json.RawMessage]():
		return Form{Kind: Any}
	case t == reflect.TypeFor[[]byte]():
		return Form{Kind: Bytes}
	case bridge.Words[t] != nil:
		form, choice := m.declare(String, t.String(), t.Name())
		if choice != nil {
			choice.Words = bridge.Words[t]
		}
		return form
	case t.Kind() == reflect.Pointer:
		return m.goForm(t.Elem())
	case t.Kind() == reflect.Slice:
		return Form{Kind: List, Item: new(m.goForm(t.Elem()))}
	case t.Kind() == reflect.Map:
		return Form{Kind: Map, Item: new(m.goForm(t.Elem()))}
	case t.Kind() == reflect.Struct:
		return m.structForm(t)
	case goKinds[t.Kind()] == "":
		panic(fmt.Sprintf("the bridge uses a %v, which the bindings have no form for", t))
	}
	return Form{Kind: goKinds[t.Kind()]}
}

func (m *Model) structForm(t reflect.Type) Form {
	form, object := m.declare(Object, t.String(), t.Name())
	if object == nil {
		return form
	}
	for _, f := range reflect.VisibleFields(t) {
		if !f.Anonymous {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			object.Fields = append(object.Fields, Field{
				Name: name, Doc: f.Tag.Get("doc"), Form: m.goForm(f.Type), Optional: f.Type.Kind() == reflect.Pointer,
			})
		}
	}
	return form
}

func shortName(d protoreflect.Descriptor) string {
	name := strings.TrimPrefix(string(d.FullName()), string(d.ParentFile().Package())+".")
	return strings.ReplaceAll(name, ".", "")
}

// messageForm describes what protojson makes of a message.
func (m *Model) messageForm(message protoreflect.MessageDescriptor) Form {
	switch name := message.FullName(); {
	case name == "google.protobuf.Duration":
		return Form{Kind: Duration}
	case name == "google.protobuf.Timestamp":
		return Form{Kind: Timestamp}
	case message.ParentFile().Path() == "google/protobuf/wrappers.proto":
		return m.valueForm(message.Fields().Get(0))
	case name.Parent() == "google.protobuf" && name != "google.protobuf.Empty":
		return Form{Kind: Any}
	}
	form, object := m.declare(Object, string(message.FullName()), shortName(message))
	if object == nil {
		return form
	}
	for i := range message.Fields().Len() {
		f := message.Fields().Get(i)
		object.Fields = append(object.Fields, Field{Name: f.JSONName(), Form: m.fieldForm(f), Optional: f.HasPresence()})
	}
	return form
}

func (m *Model) fieldForm(f protoreflect.FieldDescriptor) Form {
	switch {
	case f.IsMap():
		return Form{Kind: Map, Item: new(m.valueForm(f.MapValue()))}
	case f.IsList():
		return Form{Kind: List, Item: new(m.valueForm(f))}
	}
	return m.valueForm(f)
}

func (m *Model) valueForm(f protoreflect.FieldDescriptor) Form {
	switch f.Kind() {
	case protoreflect.MessageKind, protoreflect.GroupKind:
		return m.messageForm(f.Message())
	case protoreflect.EnumKind:
		return m.enumForm(f.Enum())
	}
	return Form{Kind: protoKinds[f.Kind()]}
}

var protoKinds = map[protoreflect.Kind]Kind{
	protoreflect.BoolKind: Bool, protoreflect.StringKind: String, protoreflect.BytesKind: Bytes,
	protoreflect.FloatKind: Float, protoreflect.DoubleKind: Float,
	protoreflect.Int32Kind: Int32, protoreflect.Sint32Kind: Int32, protoreflect.Sfixed32Kind: Int32,
	protoreflect.Int64Kind: Int64, protoreflect.Sint64Kind: Int64, protoreflect.Sfixed64Kind: Int64,
	protoreflect.Uint32Kind: Uint32, protoreflect.Fixed32Kind: Uint32,
	protoreflect.Uint64Kind: Uint64, protoreflect.Fixed64Kind: Uint64,
}

func (m *Model) enumForm(enum protoreflect.EnumDescriptor) Form {
	if enum.FullName() == "google.protobuf.NullValue" {
		return Form{Kind: Any}
	}
	form, t := m.declare(Enum, string(enum.FullName()), shortName(enum))
	if t == nil {
		return form
	}
	for i := range enum.Values().Len() {
		value := enum.Values().Get(i)
		t.Values = append(t.Values, Value{string(value.Name()), int32(value.Number())})
	}
	return form
}
