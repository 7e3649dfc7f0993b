package schema

import (
	"fmt"
	"math"
	"unicode/utf8"
	"unsafe"

	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// sliceHeader is how Go holds a slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Flatten rounds a value into row. Numbers are clamped to their ranges, NaN becomes zero, and strings and
// lists are cut to their lengths. A collection must have been sealed.
func (l *Layout) Flatten(value unsafe.Pointer, row Row) { flatten(l.fields, value, row) }

// Store sets a value from a row whose cells are within their ranges. Flattening it gives that row back.
func (l *Layout) Store(value unsafe.Pointer, row Row) { store(l.fields, value, row) }

func flatten(fields []field, value unsafe.Pointer, row Row) {
	for i := range fields {
		f := &fields[i]
		p := unsafe.Add(value, f.offset)
		switch f.kind {
		case kindStepped:
			row[f.cell] = f.steps(f.loadFloat(p))
		case kindAngle:
			row[f.cell] = f.angleSteps(f.loadFloat(p))
		case kindBool:
			row[f.cell] = 0
			if *(*bool)(p) {
				row[f.cell] = 1
			}
		case kindInt:
			row[f.cell] = int32(min(max(f.loadInt(p), f.lo), f.hi))
		case kindWideInt:
			split(row[f.cell:], *(*uint64)(p))
		case kindFloat:
			if v := f.loadFloat(p); f.size == 4 {
				row[f.cell] = int32(math.Float32bits(float32(bound(v, math.MaxFloat32))))
			} else {
				split(row[f.cell:], math.Float64bits(bound(v, math.MaxFloat64)))
			}
		case kindRotation:
			f.flattenRotation(*(*geom.Quat)(p), row[f.cell:])
		case kindString:
			f.flattenString(*(*string)(p), row[f.cell:])
		case kindList:
			f.flattenList(*(*sliceHeader)(p), row[f.cell:])
		case kindCollection:
			row[f.cell] = (*rope.Value)(p).Digest
		}
	}
}

func store(fields []field, value unsafe.Pointer, row Row) {
	for i := range fields {
		f := &fields[i]
		p := unsafe.Add(value, f.offset)
		switch f.kind {
		case kindStepped, kindAngle:
			f.storeFloat(p, float64(row[f.cell])/f.perUnit)
		case kindBool:
			*(*bool)(p) = row[f.cell] != 0
		case kindInt:
			f.storeInt(p, f.integer(row[f.cell]))
		case kindWideInt:
			*(*uint64)(p) = join(row[f.cell:])
		case kindFloat:
			f.storeFloat(p, f.float(row))
		case kindRotation:
			*(*geom.Quat)(p) = f.rotation(row[f.cell:])
		case kindString:
			*(*string)(p) = text(row[f.cell:], *(*string)(p))
		case kindList:
			// Game code may have put a slice there that others share, so the elements go to the value's own array.
			list := sliceHeader{unsafe.Add(value, f.backing), int(row[f.cell]), int(f.hi)}
			for j := range list.cap { // beyond the length too, which a reslice can reach
				store(f.element, unsafe.Add(list.data, uintptr(j)*f.stride), row[f.cell+1+j*len(f.blank):])
			}
			*(*sliceHeader)(p) = list
		case kindCollection:
			storeDigest((*rope.Value)(p), row[f.cell])
		}
	}
}

// steps returns the count of steps within the field's range that is nearest to v.
func (f *field) steps(v float64) int32 {
	v *= f.perUnit
	if !(math.Abs(v) < 1<<31) {
		v = bound(v, 1<<31)
	}
	// Adding 1.5 × 2^52 rounds to the nearest integer, ties to even, and leaves that in the float's lowest bits.
	const shift = 3 << 51
	return int32(min(max(int64(math.Float64bits(float64(v)+shift)-math.Float64bits(shift)), f.lo), f.hi))
}

func bound(v, limit float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return min(max(v, -limit), limit)
}

func (f *field) flattenString(s string, cells Row) {
	n := min(len(s), int(f.hi))
	for n > 0 && n < len(s) && !utf8.RuneStart(s[n]) {
		n--
	}
	cells[0] = int32(n)
	for i := range n {
		cells[1+i] = int32(s[i])
	}
	clear(cells[1+n : 1+f.hi])
}

func (f *field) flattenList(list sliceHeader, cells Row) {
	cells[0] = int32(min(list.len, int(f.hi)))
	for i := range int(f.hi) {
		if element := cells[1+i*len(f.blank):]; i < list.len {
			flatten(f.element, unsafe.Add(list.data, uintptr(i)*f.stride), element)
		} else {
			copy(element, f.blank)
		}
	}
}

func (f *field) loadFloat(p unsafe.Pointer) float64 {
	if f.size == 4 {
		return float64(*(*float32)(p))
	}
	return *(*float64)(p)
}

func (f *field) storeFloat(p unsafe.Pointer, v float64) {
	if f.size == 4 {
		*(*float32)(p) = float32(v)
	} else {
		*(*float64)(p) = v
	}
}

func (f *field) loadInt(p unsafe.Pointer) int64 {
	var v uint64
	switch f.size {
	case 1:
		v = uint64(*(*uint8)(p))
	case 2:
		v = uint64(*(*uint16)(p))
	case 4:
		v = uint64(*(*uint32)(p))
	default:
		v = *(*uint64)(p)
	}
	if f.unsigned {
		return int64(min(v, math.MaxInt64))
	}
	unused := 64 - f.size*8
	return int64(v<<unused) >> unused
}

func (f *field) storeInt(p unsafe.Pointer, v int64) {
	switch f.size {
	case 1:
		*(*uint8)(p) = uint8(v)
	case 2:
		*(*uint16)(p) = uint16(v)
	case 4:
		*(*uint32)(p) = uint32(v)
	default:
		*(*int64)(p) = v
	}
}

// Floats calls visit with each rounded float of a value outside lists, and its cell. The float becomes what
// visit returns.
func (l *Layout) Floats(value unsafe.Pointer, visit func(cell int, v float64) float64) {
	for i := range l.fields {
		if f := &l.fields[i]; f.kind == kindStepped || f.kind == kindAngle {
			p := unsafe.Add(value, f.offset)
			f.storeFloat(p, visit(f.cell, f.loadFloat(p)))
		}
	}
}

// Misuse returns an error that names the first field of a value that Flatten would spoil: a string or list that is
// too long, an angle in degrees, or a collection's edit that is lost.
func (l *Layout) Misuse(value unsafe.Pointer) error { return misuse(l.fields, value) }

func misuse(fields []field, value unsafe.Pointer) error {
	for i := range fields {
		f := &fields[i]
		p, length := unsafe.Add(value, f.offset), 0
		switch f.kind {
		case kindAngle:
			if err := f.checkAngle(f.loadFloat(p)); err != nil {
				return err
			}
		case kindCollection:
			if err := f.collection.misuse((*rope.Value)(p)); err != nil {
				return err
			}
		case kindString:
			length = len(*(*string)(p))
		case kindList:
			list := *(*sliceHeader)(p)
			length = list.len
			for j := range list.len {
				if err := misuse(f.element, unsafe.Add(list.data, uintptr(j)*f.stride)); err != nil {
					return err
				}
			}
		default:
			continue
		}
		if length > int(f.hi) {
			return errTooLong(f.name, length, int(f.hi))
		}
	}
	return nil
}

func errTooLong(name string, length, longest int) error {
	return fmt.Errorf("field %s: its length is %d and its tag says len=%d, so the rest is lost: raise len, or shorten it yourself", name, length, longest)
}
