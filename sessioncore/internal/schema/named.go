package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// A row means nothing to another layout. These functions pass a value by the names of its fields, in the shapes that
// JSON has, so that it outlives changes to its structs.

// fieldsOf returns the fields of the roots from first to last.
func (l *Layout) fieldsOf(first, last int) (fields []*field) {
	for i := range l.fields {
		f := &l.fields[i]
		if f.offset >= l.Offsets[first] && (last+1 == len(l.Offsets) || f.offset < l.Offsets[last+1]) {
			fields = append(fields, f)
		}
	}
	return fields
}

// Export returns the fields of the roots from first to last, by name. row is the value's own.
func (l *Layout) Export(value unsafe.Pointer, row Row, first, last int) map[string]any {
	named := map[string]any{}
	for _, f := range l.fieldsOf(first, last) {
		if f.kind == kindCollection {
			named[f.name] = f.collection.Values(f.collection.In(value).Root)
		} else {
			named[f.name] = f.value(row)
		}
	}
	return named
}

// Import undoes [Layout.Export], perhaps that of another layout, once it has been through JSON. Fields that named lacks
// stay as they are, and what no field has a name for is dropped. It fails rather than change a value.
func (l *Layout) Import(value unsafe.Pointer, named map[string]any, first, last int) error {
	for _, f := range l.fieldsOf(first, last) {
		if err := f.set(value, named[f.name]); err != nil {
			return err
		}
	}
	return nil
}

func (f *field) set(value unsafe.Pointer, v any) error {
	if v == nil {
		return nil
	}
	p, fits := unsafe.Add(value, f.offset), false
	switch f.kind {
	case kindList, kindCollection:
		if items, ok := v.([]any); ok && len(items) <= int(f.hi) {
			return f.setItems(value, items)
		}
	case kindBool:
		*(*bool)(p), fits = v.(bool)
	case kindString:
		text, ok := v.(string)
		*(*string)(p), fits = text, ok && len(text) <= int(f.hi)
	case kindRotation:
		*(*geom.Quat)(p), fits = rotationOf(v)
	case kindInt, kindWideInt:
		fits = f.setInt(p, v)
	default:
		fits = f.setFloat(p, v)
	}
	if !fits {
		shown, _ := json.Marshal(v)
		return fmt.Errorf("field %s cannot hold %.60s, as it is now: %s", f.name, shown, f.describe())
	}
	return nil
}

// numberText returns "" for what is no number.
func numberText(v any) string {
	switch v := v.(type) {
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case json.Number, int, int64, uint64:
		return fmt.Sprint(v)
	}
	return ""
}

func (f *field) setInt(p unsafe.Pointer, v any) bool {
	if f.kind == kindWideInt && f.unsigned {
		n, err := strconv.ParseUint(numberText(v), 10, 64)
		*(*uint64)(p) = n
		return err == nil
	}
	n, err := strconv.ParseInt(numberText(v), 10, 64)
	f.storeInt(p, n)
	return err == nil && (f.kind == kindWideInt || n >= f.lo && n <= f.hi)
}

func floatOf(v any) (float64, bool) {
	if x, ok := v.(float64); ok {
		return x, true
	}
	x, err := strconv.ParseFloat(numberText(v), 64)
	return x, err == nil
}

func (f *field) setFloat(p unsafe.Pointer, v any) bool {
	x, ok := floatOf(v)
	f.storeFloat(p, x)
	steps := math.Round(x * f.perUnit)
	return ok && (f.kind != kindStepped || steps >= float64(f.lo) && steps <= float64(f.hi))
}

func rotationOf(v any) (q geom.Quat, ok bool) {
	parts, _ := v.(map[string]any)
	for name, part := range map[string]*float64{"X": &q.X, "Y": &q.Y, "Z": &q.Z, "W": &q.W} {
		*part, ok = floatOf(parts[name])
		if !ok {
			break
		}
	}
	return q, ok
}

func (f *field) setItems(value unsafe.Pointer, items []any) error {
	at := func(i int) unsafe.Pointer { return unsafe.Add(value, f.backing+uintptr(i)*f.stride) }
	var made rope.Items
	if f.kind == kindCollection {
		made = f.collection.Make(len(items))
		at = made.At
	}
	for i, item := range items {
		if err := f.setItem(at(i), item); err != nil {
			return err
		}
		if i > 0 && made != nil && f.collection.Keyed && f.element[0].compare(at(i-1), at(i)) >= 0 {
			return fmt.Errorf("field %s is a map, and its entries are not in the order of their keys", f.name)
		}
	}
	if made != nil {
		f.collection.In(value).Splice(0, 0, made)
	} else {
		*(*sliceHeader)(unsafe.Add(value, f.offset)) = sliceHeader{at(0), len(items), int(f.hi)}
	}
	return nil
}

// setItem undoes elementValue.
func (f *field) setItem(p unsafe.Pointer, item any) error {
	parts, isStruct := item.(map[string]any)
	for i := range f.element {
		part := &f.element[i]
		name, v := strings.TrimPrefix(part.name[len(f.name+"[]"):], "."), item
		if name != "" && !isStruct {
			return fmt.Errorf("the items of field %s are now structs, and cannot hold %v", f.name, item)
		} else if name != "" {
			v = parts[name]
		}
		if err := part.set(p, v); err != nil {
			return err
		}
	}
	return nil
}

// compare orders two items by the field, which is a map's key.
func (f *field) compare(a, b unsafe.Pointer) int {
	switch {
	case f.kind == kindString:
		return cmp.Compare(*(*string)(a), *(*string)(b))
	case f.kind == kindWideInt && f.unsigned:
		return cmp.Compare(*(*uint64)(a), *(*uint64)(b))
	case f.kind == kindInt, f.kind == kindWideInt:
		return cmp.Compare(f.loadInt(a), f.loadInt(b))
	}
	return cmp.Compare(f.loadFloat(a), f.loadFloat(b))
}
