package cabi

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/tickhall/tickhall/internal/base/untyped"
)

// HeaderName returns the file name of the game's header.
func (a *ABI) HeaderName() string { return a.prefix() + ".h" }

func (a *ABI) prefix() string {
	name := snake(a.Game.Name())
	if name == "th" || name == "tickhall" {
		name += "_game"
	}
	return name
}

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
#endif
`, strings.ToUpper(a.prefix()), a.Schema, a.declarations)
}

// header writes declarations.
type header struct {
	strings.Builder
	prefix string
	names  scope
}

func declare(a *ABI) string {
	h := &header{prefix: a.prefix() + "_", names: scope{}}
	input, event := h.name("input"), h.name("event")
	h.constant("schema")
	h.methods(untyped.TypesOf(a.Game).MethodNames())
	if a.Input.Size > 0 {
		h.structure(input, a.Input)
		h.printf("\nstatic inline th_status %s(th_client client, const %s *input) {\n", h.name("set_input"), input)
		h.printf("    return th_set_input(client, input, sizeof *input);\n}\n")
	}
	for kind, class := range a.Classes {
		name := snake(strings.TrimPrefix(class.Name, "tickhall."))
		typ, constant := h.name(name), h.constant("class_"+name)
		h.structure(typ, class.Shape)
		h.printf("\nenum { %s = %d };\n", constant, kind)
		h.reader(h.name("read_"+name), typ, "th_read_entities(client, "+constant)
	}
	h.events(event, a)
	return h.String()
}

func (h *header) printf(format string, args ...any) { fmt.Fprintf(h, format, args...) }

func (h *header) name(name string) string { return h.names.claim(h.prefix + name) }

func (h *header) constant(name string) string { return h.names.claim(strings.ToUpper(h.prefix + name)) }

func (h *header) methods(methods []string) {
	if len(methods) > 0 {
		h.printf("\n/* For th_request. */\n")
	}
	for _, method := range methods {
		h.printf("#define %s %q\n", h.constant("method_"+snake(method[strings.LastIndex(method, "/")+1:])), method)
	}
}

func (h *header) events(typ string, a *ABI) {
	var kinds, union string
	members := scope{"event": true}
	for kind, e := range a.events {
		name := snake(e.name)
		kinds += fmt.Sprintf("    %s = %d,\n", h.constant("event_"+name), kind)
		if e.Size > 0 {
			union += "        " + h.declarator(h.prefix+name+"_event", members.claim(name), e.Shape) + ";\n"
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
func (h *header) structure(typ string, s *Shape) {
	var body string
	if s.item != nil {
		body = "    uint32_t count;\n"
		if s.item.Size > 0 {
			body += "    " + h.declarator(typ+"_item", fmt.Sprintf("items[%d]", s.length), s.item) + ";\n"
		}
	}
	members := scope{}
	for _, m := range s.members {
		body += "    " + h.declarator(typ+"_"+snake(m.name), members.claim(snake(m.name)), m.Shape) + ";\n"
	}
	h.typedef(typ, body, s.Size)
}

func (h *header) typedef(typ, body string, size int) {
	h.printf("\ntypedef struct %[1]s {\n%[2]s} %[1]s;\n", typ, body)
	h.printf("static_assert(sizeof(%s) == %d, \"use the compiler's default packing, for a 64-bit target\");\n", typ, size)
}

// declarator returns the declaration of a member. If that needs a new type, it is named after path.
func (h *header) declarator(path, name string, s *Shape) string {
	switch kind := s.typ.Kind(); {
	case s == entityShape:
		return "th_entity " + name
	case builtIn[s.typ] != "":
		return builtIn[s.typ] + " " + name
	case kind == reflect.Array:
		return h.declarator(path, fmt.Sprintf("%s[%d]", name, s.length), s.item)
	case kind == reflect.String:
		return fmt.Sprintf("char %s[%d]", name, s.Size)
	case kind == reflect.Struct || kind == reflect.Slice:
		typ := h.names.claim(path)
		h.structure(typ, s)
		return typ + " " + name
	}
	return s.scalar() + " " + name
}

// scope is the names in use in one namespace of C.
type scope map[string]bool

// claim returns name, with underscores added until it is free.
func (s scope) claim(name string) string {
	for s[name] || strings.Contains(reserved, " "+name+" ") {
		name += "_"
	}
	s[name] = true
	return name
}

// reserved has the words of C and C++, and the macros of common system headers.
const reserved = " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return" +
	" co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete do double" +
	" dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace" +
	" new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires" +
	" restrict return short signed sizeof static static_assert static_cast struct switch template this thread_local" +
	" throw true try typedef typeid typename typeof union unsigned using virtual void volatile while xor xor_eq" +
	" complex errno far interface linux near small stderr stdin stdout unix "

var (
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
)

// snake turns any name into an identifier: DashCharges and dash-charges both become dash_charges.
func snake(name string) string {
	name = strings.ToLower(wordStart.ReplaceAllString(name, "$1${3}_$2$4"))
	name = strings.Trim(notInName.ReplaceAllString(name, "_"), "_")
	if name == "" || name[0] <= '9' {
		return "x" + name
	}
	return name
}
