package schema

import (
	"fmt"
	"math"
	"strings"
)

type kind uint8

const (
	kindStepped kind = iota // a float, as a count of steps
	kindBool
	kindInt      // an integer whose range fits one cell
	kindWideInt  // all 64 bits of an integer
	kindFloat    // all the bits of a float
	kindRotation // a geom.Quat
	kindString
	kindList
	kindAngle      // a float, as a count of steps that wraps
	kindCollection // a large list or a map, as the digest of its items
)

// field is a leaf of a struct, and its place in a row.
type field struct {
	kind     kind
	size     uint8 // of a number, in bytes
	unsigned bool
	offset   uintptr
	cell     int
	lo, hi   int64   // the range of an integer, of a count of steps or of a length
	perUnit  float64 // steps in one unit

	name        string
	audience    Audience
	interpolate bool
	position    bool
	facing      bool // it is tagged rotation
	parent      bool
	blendedAt   int // where it starts in a Pose, if it is interpolated
	reference   bool
	least, most float64 // the range of a float

	// A list's cells are its length and then hi elements. The offsets and cells in element are relative.
	element []field
	stride  uintptr
	blank   Row     // an element beyond the length
	backing uintptr // the offset of the array that the value owns for the list

	collection *Collection
}

// cells returns the field's part of a row.
func (f *field) cells() []Cell {
	whole := func(nature Nature) Cell { return newCell(math.MinInt32, math.MaxInt32, nature) }
	own := func(nature Nature) Cell { return newCell(int32(f.lo), int32(f.hi), nature) }
	switch f.kind {
	case kindStepped:
		return []Cell{own(Smooth)}
	case kindAngle:
		cell := own(Smooth)
		cell.spare = 32 - cell.Width
		return []Cell{cell}
	case kindBool:
		return []Cell{newCell(0, 1, Opaque)}
	case kindInt:
		if f.hi > math.MaxInt32 {
			return []Cell{whole(Counter)}
		}
		return []Cell{own(Counter)}
	case kindWideInt:
		return []Cell{whole(Counter), whole(Counter)}
	case kindFloat:
		return []Cell{whole(Opaque), whole(Opaque)}[:f.size/4]
	case kindCollection:
		return []Cell{whole(Opaque)}
	case kindRotation:
		return []Cell{newCell(0, 3, Largest), own(Smooth), own(Smooth), own(Smooth)}
	}
	each := []Cell{newCell(0, math.MaxUint8, Opaque)}
	if f.kind == kindList {
		each = cellsOf(f.element)
	}
	cells := []Cell{own(Opaque)}
	for range f.hi {
		cells = append(cells, each...)
	}
	return cells
}

// cellsOf gives the fields their places in a row, and returns that row's cells.
func cellsOf(fields []field) []Cell {
	var cells []Cell
	for i := range fields {
		fields[i].cell = len(cells)
		cells = append(cells, fields[i].cells()...)
	}
	return cells
}

// referencesIn returns the cells of the fields that name an entity, in a row where the fields start at the cell start.
func referencesIn(fields []field, start int) (cells []int) {
	for i := range fields {
		switch f := &fields[i]; {
		case f.reference:
			cells = append(cells, start+f.cell)
		case f.kind == kindList:
			for j := range int(f.hi) {
				cells = append(cells, referencesIn(f.element, start+f.cell+1+j*len(f.blank))...)
			}
		}
	}
	return cells
}

func (f *field) describe() string {
	switch f.kind {
	case kindStepped:
		return fmt.Sprintf("float%d from %d to %d steps of 1/%v", f.size*8, f.lo, f.hi, f.perUnit)
	case kindAngle:
		return fmt.Sprintf("float%d angle from %d to %d", f.size*8, f.lo, f.hi)
	case kindBool:
		return "bool"
	case kindInt:
		if f.parent {
			return "parent"
		}
		return fmt.Sprintf("integer from %d to %d", f.lo, f.hi)
	case kindWideInt:
		if f.unsigned {
			return "uint64"
		}
		return "int64"
	case kindFloat:
		return fmt.Sprintf("float%d", f.size*8)
	case kindRotation:
		return fmt.Sprintf("rotation from %d to %d", f.lo, f.hi)
	case kindString:
		return fmt.Sprintf("string of %d bytes", f.hi)
	case kindCollection:
		return f.collection.describe()
	}
	return fmt.Sprintf("list of %d", f.hi)
}

// value returns the field as people read it.
func (f *field) value(row Row) any {
	cells := row[f.cell:]
	switch f.kind {
	case kindStepped, kindAngle, kindFloat:
		return f.float(row)
	case kindBool:
		return cells[0] != 0
	case kindInt:
		return f.integer(cells[0])
	case kindWideInt:
		if f.unsigned {
			return join(cells)
		}
		return int64(join(cells))
	case kindRotation:
		return f.rotation(cells)
	case kindString:
		return text(cells, "")
	case kindCollection:
		return fmt.Sprintf("items with the digest %08x", uint32(cells[0]))
	}
	list := make([]any, cells[0])
	for i := range list {
		list[i] = elementValue(f.name, f.element, cells[1+i*len(f.blank):])
	}
	return list
}

// elementValue returns an element of the list with some name, as people read it.
func elementValue(name string, fields []field, row Row) any {
	values := map[string]any{}
	for i := range fields {
		values[strings.TrimPrefix(fields[i].name[len(name+"[]"):], ".")] = fields[i].value(row)
	}
	if values[""] != nil {
		return values[""]
	}
	return values
}

// float returns a field of kindStepped, kindAngle or kindFloat.
func (f *field) float(row Row) float64 {
	switch {
	case f.kind != kindFloat:
		return float64(row[f.cell]) / f.perUnit
	case f.size == 4:
		return float64(math.Float32frombits(uint32(row[f.cell])))
	}
	return math.Float64frombits(join(row[f.cell:]))
}

func (f *field) integer(cell int32) int64 {
	if f.unsigned {
		return int64(uint32(cell))
	}
	return int64(cell)
}

func join(cells Row) uint64 { return uint64(uint32(cells[0])) | uint64(cells[1])<<32 }

func split(cells Row, v uint64) { cells[0], cells[1] = int32(v), int32(v>>32) }

// text returns the string in cells. It returns old, and allocates nothing, if that is the same.
func text(cells Row, old string) string {
	cells = cells[1 : 1+cells[0]]
	same := len(old) == len(cells)
	for i := 0; same && i < len(cells); i++ {
		same = old[i] == byte(cells[i])
	}
	if same {
		return old
	}
	var s strings.Builder
	s.Grow(len(cells))
	for _, c := range cells {
		s.WriteByte(byte(c))
	}
	return s.String()
}
