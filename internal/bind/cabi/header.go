package cabi

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// HeaderName returns the file name of the game's header.
func (a *ABI) HeaderName() string { return a.prefix() + ".h" }

func (a *ABI) prefix() string { return model.Stem(a.Rules.Name()) }

// Header returns the game's header.
func (a *ABI) Header() string {
	return fmt.Sprintf(`/* Generated from the game's Go types by its "headers" command. DO NOT EDIT. */
#ifndef %[1]s_TICKHALL_H
#define %[1]s_TICKHALL_H

#include <assert.h>

#include "tickhall.h"

/* For th_config.schema. */
#define %[1]s_SCHEMA %[2]q
%[3]s
/* A member that has been moved, or that the compiler has put elsewhere, would read another's bytes. */
%[4]s
#endif
`, strings.ToUpper(a.prefix()), a.Schema, a.declarations, a.offsets)
}

// header writes declarations.
type header struct {
	strings.Builder
	prefix string
	names  model.Scope
	// offsets asserts where each member lies.
	offsets strings.Builder
}

func declare(a *ABI) (declarations, offsets string) {
	h := &header{prefix: a.prefix() + "_", names: model.NewScope(reserved)}
	input, event := h.name("input"), h.name("event")
	h.constant("schema")
	h.methods(untyped.TypesOf(a.Rules).MethodNames())
	if a.Input.Size > 0 {
		h.structure(input, a.Input)
		h.printf("\nstatic inline th_status %s(th_client client, const %s *input) {\n", h.name("set_input"), input)
		h.printf("    return th_set_input(client, input, sizeof *input);\n}\n")
	}
	for kind, class := range a.Classes {
		name := model.Snake(strings.TrimPrefix(class.Name, "tickhall."))
		typ, constant := h.name(name), h.constant("class_"+name)
		h.structure(typ, class.Shape)
		h.printf("\nenum { %s = %d };\n", constant, kind)
		h.reader(h.name("read_"+name), typ, "th_read_entities(client, "+constant)
	}
	h.events(event, a)
	return h.String(), h.offsets.String()
}

func (h *header) printf(format string, args ...any) { fmt.Fprintf(h, format, args...) }

func (h *header) name(name string) string { return h.names.Claim(h.prefix + name) }

func (h *header) constant(name string) string { return h.names.Claim(strings.ToUpper(h.prefix + name)) }

func (h *header) methods(methods []string) {
	if len(methods) > 0 {
		h.printf("\n/* For th_request. */\n")
	}
	for _, method := range methods {
		h.printf("#define %s %q\n", h.constant("method_"+model.Snake(method[strings.LastIndex(method, "/")+1:])), method)
	}
}

func (h *header) events(typ string, a *ABI) {
	var kinds, union string
	members := model.NewScope(reserved + "event")
	for kind, e := range a.Events {
		name := model.Snake(e.Name)
		kinds += fmt.Sprintf("    %s = %d,\n", h.constant("event_"+name), kind)
		if e.Size > 0 {
			union += "        " + h.declarator(h.prefix+name+"_event", members.Claim(name), e.Shape) + ";\n"
		}
	}
	if kinds != "" {
		h.printf("\n/* For th_event.kind. */\nenum {\n%s};\n", kinds)
	}
	if union != "" {
		union = "    union {\n" + union + "    };\n"
	}
	h.typedef(typ, "    th_event event;\n"+union, a.EventSize)
	h.reader(h.name("read_events"), typ, "th_read_events(client")
}

func (h *header) reader(name, typ, call string) {
	h.printf("\nstatic inline th_status %s(th_client client, %s *out, size_t capacity, size_t *count) {\n", name, typ)
	h.printf("    return %s, out, sizeof *out, capacity, count);\n}\n", call)
}

// structure declares a struct or a slice, after the types that it needs.
func (h *header) structure(typ string, s *layout.Shape) {
	var body string
	if s.Item != nil {
		body = "    uint32_t count;\n"
		if s.Item.Size > 0 {
			body += "    " + h.declarator(typ+"_item", fmt.Sprintf("items[%d]", s.Length), s.Item) + ";\n"
		}
	}
	members := model.NewScope(reserved)
	for _, m := range s.Fields {
		name := members.Claim(model.Snake(m.Name))
		body += "    " + h.declarator(typ+"_"+model.Snake(m.Name), name, m.Shape) + ";\n"
		fmt.Fprintf(&h.offsets, "static_assert(offsetof(%s, %s) == %d, \"generate this header again\");\n", typ, name, m.Offset)
	}
	h.typedef(typ, body, s.Size)
}

// collection declares a large list or a map, its item and the function that reads those, and returns its type.
func (h *header) collection(path string, s *layout.Shape) string {
	typ, item := h.names.Claim(path), h.names.Claim(path+"_item")
	if s.Item.Kind == layout.Struct && builtIn[s.Item.Type] == "" {
		h.structure(item, s.Item)
	} else {
		h.printf("\ntypedef %s;\n", h.declarator(item+"_part", item, s.Item))
	}
	h.typedef(typ, "    uint32_t version;\n    uint32_t count;\n    bool pending;\n", s.Size)
	h.printf("\nenum { %s = %d };\n", h.names.Claim(strings.ToUpper(typ+"_max")), s.Length)
	h.printf("\nstatic inline th_status %s(th_client client, %s from, %s *out, size_t capacity, size_t *count) {\n",
		h.name("read_"+strings.TrimPrefix(typ, h.prefix)), typ, item)
	h.printf("    return th_read_items(client, from.version, out, sizeof *out, capacity, count);\n}\n")
	return typ
}

func (h *header) typedef(typ, body string, size int) {
	h.printf("\ntypedef struct %[1]s {\n%[2]s} %[1]s;\n", typ, body)
	h.printf("static_assert(sizeof(%s) == %d, \"use the compiler's default packing, for a 64-bit target\");\n", typ, size)
}

// declarator returns the declaration of a member. If that needs a new type, it is named after path.
func (h *header) declarator(path, name string, s *layout.Shape) string {
	switch kind := s.Kind; {
	case s == layout.EntityHead:
		return "th_entity " + name
	case builtIn[s.Type] != "":
		return builtIn[s.Type] + " " + name
	case kind == layout.Array:
		return h.declarator(path, fmt.Sprintf("%s[%d]", name, s.Length), s.Item)
	case kind == layout.Text:
		return fmt.Sprintf("char %s[%d]", name, s.Size)
	case kind == layout.Collection:
		return h.collection(path, s) + " " + name
	case kind == layout.Struct || kind == layout.List:
		typ := h.names.Claim(path)
		h.structure(typ, s)
		return typ + " " + name
	}
	return scalar(s) + " " + name
}

// reserved has the words of C and C++, and the macros of common system headers.
const reserved = " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return" +
	" co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete do double" +
	" dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace" +
	" new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires" +
	" restrict return short signed sizeof static static_assert static_cast struct switch template this thread_local" +
	" throw true try typedef typeid typename typeof union unsigned using virtual void volatile while xor xor_eq" +
	" complex errno far interface linux near small stderr stdin stdout unix "

// builtIn are the types that tickhall.h declares.
var builtIn = map[reflect.Type]string{
	reflect.TypeFor[geom.Vec2](): "th_vec2", reflect.TypeFor[geom.Vec3](): "th_vec3", reflect.TypeFor[geom.Quat](): "th_quat",
}

// scalar returns the C type of a number or a bool.
func scalar(s *layout.Shape) string {
	switch {
	case s.Kind == layout.Bool:
		return "bool"
	case s.Kind != layout.Float:
		return fmt.Sprintf("%s%d_t", s.Kind, s.Size*8)
	case s.Size == 4:
		return "float"
	}
	return "double"
}
