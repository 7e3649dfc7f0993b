package physics

import (
	"cmp"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore"
)

// field is a place in a class's state, found once by reflection.
type field struct {
	found    bool
	internal bool
	offset   uintptr
	typ      reflect.Type
	options  map[string]string // of its tag, and those that it is handed down
}

// search returns the first field of a struct, at any depth, that is wanted.
func search(in field, wanted func(name string, f field) bool) field {
	if in.typ.Kind() != reflect.Struct { // sessioncore refuses the class
		return field{}
	}
	for member := range in.typ.Fields() {
		f := field{found: true, internal: in.internal, offset: in.offset + member.Offset, typ: member.Type, options: map[string]string{}}
		f.options["step"] = in.options["step"]
		for option := range strings.SplitSeq(member.Tag.Get("net"), ",") {
			key, value, _ := strings.Cut(option, "=")
			f.options[strings.TrimSpace(key)] = strings.ReplaceAll(value, " ", "")
		}
		name := member.Name
		if in.found { // only a field at the top is known by its name
			name = "." + name
		}
		if wanted(name, f) {
			return f
		}
		if inner := search(f, wanted); inner.found {
			return inner
		}
	}
	return field{}
}

// fieldTagged returns the global field that has an option, or else the one with a name.
func fieldTagged[G any](option, name string) field {
	global := field{typ: reflect.TypeFor[G]()}
	tagged := search(global, func(_ string, f field) bool {
		_, has := f.options[option]
		return has
	})
	if tagged.found {
		return tagged
	}
	return search(global, func(own string, _ field) bool { return own == name })
}

// fieldOfType returns the global field of type T, or else the internal one.
func fieldOfType[T, G, I any]() field {
	isT := func(_ string, f field) bool { return f.typ == reflect.TypeFor[T]() }
	if global := search(field{typ: reflect.TypeFor[G]()}, isT); global.found {
		return global
	}
	return search(field{typ: reflect.TypeFor[I](), internal: true}, isT)
}

func (f field) holds(example any) bool { return f.typ == reflect.TypeOf(example) }

// onGrid reports whether the field keeps multiples of 1/1024 as they are.
func (f field) onGrid() bool {
	above, below, _ := strings.Cut(f.options["step"], "/")
	numerator, errAbove := strconv.ParseFloat(above, 64)
	denominator, errBelow := strconv.ParseFloat(cmp.Or(below, "1"), 64)
	if errAbove != nil || errBelow != nil { // it is exact, or sessioncore refuses it
		return true
	}
	return math.Mod(denominator/numerator, 1024) == 0
}

func fieldIn[T, S any](f field, state *S) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(state), f.offset))
}

func stateIn[T, G, I any](f field, e sessioncore.Entity[G, I]) *T {
	if f.internal {
		return fieldIn[T](f, e.Internal)
	}
	return fieldIn[T](f, e.Global)
}
