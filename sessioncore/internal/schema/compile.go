package schema

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// MaxCells limits a row.
const MaxCells = 1 << 16

var errTooLarge = fmt.Errorf("it has over %d numbers: use shorter arrays, or several entities", MaxCells)

// Compile lays out a value that is made of the roots. An error names the field that cannot be replicated.
func Compile(roots ...Root) (*Layout, error) {
	var c compiler
	l := &Layout{}
	for _, root := range roots {
		if root.Type.Kind() != reflect.Struct {
			return nil, fmt.Errorf("%s is not a struct: wrap it in one", root.Type)
		}
		l.Offsets = append(l.Offsets, c.reserve(root.Type))
	}
	for i, root := range roots {
		c.reference = root.Reference
		at := field{name: root.Name, offset: l.Offsets[i], audience: root.Audience}
		if err := c.walk(root.Type, at, emptyTag()); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(c.fields, func(a, b field) int { return cmp.Compare(a.audience, b.audience) })
	l.fields, l.storage = c.fields, reflect.StructOf(c.storage)
	l.Cells = cellsOf(l.fields)
	l.References = referencesIn(l.fields, 0)
	l.Collections = collectionsIn(l.fields)
	l.Ends = [...]int{len(l.Cells), len(l.Cells), len(l.Cells)}
	for _, f := range l.fields {
		for audience := range f.audience {
			l.Ends[audience] = min(l.Ends[audience], f.cell)
		}
	}
	l.Zero = make(Row, len(l.Cells))
	l.Flatten(l.New(), l.Zero)
	l.findBlended()
	return l, l.findPlace()
}

type compiler struct {
	fields  []field
	cells   int
	storage []reflect.StructField // the roots, then an array for each list
	inList  bool

	reference reflect.Type
}

// reserve adds room for a t to every value, and returns its offset.
func (c *compiler) reserve(t reflect.Type) uintptr {
	n := len(c.storage)
	c.storage = append(c.storage, reflect.StructField{Name: fmt.Sprint("F", n), Type: t})
	return reflect.StructOf(c.storage).Field(n).Offset
}

// walk adds the leaves of a t, whose name, offset and audience are those of at.
func (c *compiler) walk(t reflect.Type, at field, options tag) error {
	switch {
	case t.Kind() == reflect.Struct && t != reflect.TypeFor[geom.Quat]() && !isCollection(t):
		return c.walkStruct(t, at, options)
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			item := at
			item.name, item.offset = fmt.Sprintf("%s[%d]", at.name, i), at.offset+uintptr(i)*t.Elem().Size()
			if err := c.walk(t.Elem(), item, options); err != nil {
				return err
			}
		}
		return nil
	}
	err := c.leaf(t, &at, options)
	if err == nil {
		c.fields = append(c.fields, at)
		c.cells += len(at.cells())
		if c.cells > MaxCells {
			err = errTooLarge
		}
	}
	if err != nil {
		return fmt.Errorf("field %s: %w", at.name, err)
	}
	return nil
}

func (c *compiler) walkStruct(t reflect.Type, at field, options tag) error {
	for i := range t.NumField() {
		member, inner := t.Field(i), at
		inner.name, inner.offset = strings.TrimPrefix(at.name+"."+member.Name, "."), at.offset+member.Offset
		text, tagged := member.Tag.Lookup("net")
		own, err := options.with(text)
		if !tagged && strings.Contains(string(member.Tag), "net:") {
			err = errors.New(`its tag is not of the form net:"…"`)
		}
		if member.Anonymous && isCollection(member.Type) { // its methods would make the whole struct a list in JSON
			err = errors.New("a List or a Map cannot be embedded: give the field a name")
		}
		if err != nil {
			return fmt.Errorf("field %s: %w", inner.name, err)
		}
		if err := c.walk(member.Type, inner, own); err != nil {
			return err
		}
	}
	return nil
}

func (c *compiler) leaf(t reflect.Type, f *field, options tag) error {
	if c.inList && (options.server || options.interpolate || options.position || options.rotation || options.parent) {
		return errors.New("a list's elements take no interpolate, position, rotation, parent or server option: use an array")
	}
	if options.server {
		f.audience, options.server = Server, false
	}
	f.size, f.interpolate, f.position = uint8(t.Size()), options.interpolate, options.position
	f.facing, f.parent = options.rotation, options.parent
	switch value := reflect.Zero(t); {
	case isCollection(t):
		return c.collection(t, f, options)
	case value.CanFloat() && options.angle:
		return f.asAngle(options)
	case options.angle && t.Kind() != reflect.Slice:
		return fmt.Errorf("%s cannot be an angle: use a float, in radians", t)
	case value.CanFloat():
		return f.asFloat(options)
	case t.Kind() == reflect.Struct:
		return f.asRotation(options)
	case options.interpolate || options.position:
		return fmt.Errorf("%s cannot be interpolated or be a position: use a float, a vector or a rotation", t)
	case t.Kind() == reflect.Bool:
		f.kind = kindBool
		return nil
	case value.CanInt() || value.CanUint():
		f.unsigned, f.reference = value.CanUint(), t == c.reference
		return f.asInteger(options)
	case t.Kind() == reflect.String:
		f.kind = kindString
		return f.setLength(options)
	case t.Kind() == reflect.Slice:
		return c.list(t, f, options)
	}
	return fmt.Errorf("%s cannot be replicated: use a number, bool, string, struct, array, slice, List or Map, and an EntityID for a reference", t)
}

func (c *compiler) list(t reflect.Type, f *field, options tag) error {
	if c.inList {
		return errors.New("a list cannot hold a list: use an array inside it")
	}
	if err := f.setLength(options); err != nil {
		return err
	}
	options.len = math.NaN()
	inner := compiler{inList: true, reference: c.reference}
	if err := inner.walk(t.Elem(), field{name: f.name + "[]"}, options); err != nil {
		return err
	}
	if int64(inner.cells)*f.hi > MaxCells {
		return errTooLarge
	}
	f.kind, f.element, f.stride = kindList, inner.fields, t.Elem().Size()
	f.backing = c.reserve(reflect.ArrayOf(int(f.hi), t.Elem()))
	f.blank = make(Row, len(cellsOf(f.element)))
	flatten(f.element, reflect.New(t.Elem()).UnsafePointer(), f.blank)
	return nil
}

func (f *field) setLength(options tag) error {
	if !(options.len >= 1 && options.len <= MaxCells) {
		return errors.New(`it needs a longest length, such as net:"len=16"; for a list of strings, wrap the string in a struct`)
	}
	f.hi = int64(options.len)
	return nil
}

func (f *field) asFloat(options tag) error {
	if !given(options.min) && !given(options.max) && !given(options.step) {
		f.kind, f.most = kindFloat, math.MaxFloat64
		if f.size == 4 {
			f.most = math.MaxFloat32
		}
		f.least = -f.most
		if given(options.bits) {
			return errors.New("bits is for rotations and angles: give a float min, max and step")
		}
		return nil
	}
	if !(options.min < options.max && options.step > 0) {
		return errors.New(`a float needs min below max and a positive step, such as net:"min=-128,max=128,step=1/256"`)
	}
	const slack = 1e-9 // so that max=0.3,step=0.1 includes 0.3
	f.kind, f.perUnit = kindStepped, 1/options.step
	lo := math.Ceil(geom.Mul(options.min, f.perUnit) - slack)
	hi := math.Floor(geom.Mul(options.max, f.perUnit) + slack)
	limit := float64(1 << 30)
	if f.size == 4 {
		limit = 1 << 22
	}
	if lo >= hi || -lo > limit || hi > limit {
		return fmt.Errorf("its range must hold two steps, and reach at most %.0f steps from zero: change the step or the range", limit)
	}
	f.lo, f.hi = int64(lo), int64(hi)
	f.least, f.most = lo/f.perUnit, hi/f.perUnit
	return nil
}

func (f *field) asRotation(options tag) error {
	if !given(options.bits) {
		options.bits = 16
	}
	if options.bits < 6 || options.bits > 20 || options.position {
		return errors.New("a rotation takes 6 to 20 bits, and is no position")
	}
	f.kind, f.hi = kindRotation, 1<<(int(options.bits)-1)-1
	f.lo, f.perUnit = -f.hi, float64(f.hi)*math.Sqrt2
	return nil
}

func (f *field) asInteger(options tag) error {
	if given(options.bits) || given(options.step) {
		return errors.New("an integer takes min and max, and no bits or step")
	}
	if f.size == 8 && !given(options.min) && !given(options.max) {
		f.kind = kindWideInt
		return nil
	}
	width := min(f.size, 4) * 8
	f.kind, f.lo, f.hi = kindInt, -1<<(width-1), 1<<(width-1)-1
	if f.unsigned {
		f.lo, f.hi = 0, 1<<width-1
	}
	lo, hi := float64(f.lo), float64(f.hi)
	if given(options.min) {
		lo = math.Ceil(options.min)
	}
	if given(options.max) {
		hi = math.Floor(options.max)
	}
	if lo >= hi || lo < float64(f.lo) || hi > float64(f.hi) {
		return fmt.Errorf("min must be below max, and both from %d to %d", f.lo, f.hi)
	}
	f.lo, f.hi = int64(lo), int64(hi)
	return nil
}
