// Package schema turns tagged structs into rows of integers, and back.
//
// Reflection runs once, in [Compile]. After that a value is a pointer from [Layout.New], and its fields are
// reached by their offsets. Deltas, history, rollback checks and checkpoints all work on rows.
package schema

import (
	"fmt"
	"math/bits"
	"reflect"
	"unsafe"
)

// Row is a value as integers. Its cells are ordered by audience, so each audience knows a prefix.
type Row = []int32

// Audience is who may know a cell.
type Audience uint8

// Each audience also knows the cells of those before it.
const (
	Everyone Audience = iota
	Owner
	Server
)

func (a Audience) String() string { return [...]string{"everyone", "owner", "server"}[a] }

// AudienceOf returns the audience that a client is in for an entity.
func AudienceOf(owned bool) Audience {
	if owned {
		return Owner
	}
	return Everyone
}

// Nature tells a codec how a cell tends to change.
type Nature uint8

// The natures of cells.
const (
	Opaque  Nature = iota // its next value has nothing to do with its last
	Counter               // it steps by small amounts
	Smooth                // it follows a curve
	Largest               // it names a rotation's omitted component; the other three follow it
)

// Cell describes one integer of a row.
type Cell struct {
	Min, Max int32
	Nature   Nature
	Width    uint8 // the bits that tell its values apart
	spare    uint8 // the bits beyond Width if its range is a circle, and otherwise 0
}

// Wrap takes a value, or a difference of two, round an angle's circle into its range. Other cells leave it as it is.
func (c *Cell) Wrap(v int32) int32 { return v << (c.spare & 31) >> (c.spare & 31) }

func newCell(lo, hi int32, nature Nature) Cell {
	return Cell{Min: lo, Max: hi, Nature: nature, Width: uint8(bits.Len32(uint32(hi - lo)))}
}

// Root is one of the structs that make up a value.
type Root struct {
	Name     string // the start of its fields' names; may be empty
	Type     reflect.Type
	Audience Audience
	// Reference, if set, is the type of the fields that name an entity.
	Reference reflect.Type
}

// Layout is the compiled form of some roots.
type Layout struct {
	Cells []Cell
	// Ends holds the length of each audience's prefix.
	Ends [Server + 1]int
	// Zero is the row of the zero value.
	Zero Row
	// Offsets holds where each root lies in a value.
	Offsets []uintptr
	// PoseLen is the length of a [Pose].
	PoseLen int
	// References holds the cells that name an entity, in order.
	References []int
	// Collections holds the large lists and maps, in the order of their cells.
	Collections []*Collection

	fields   []field
	blended  []*field // those tagged interpolate
	position []*field // two or three coordinates, or none
	rotation *field   // or nil
	parent   *field   // or nil
	storage  reflect.Type
}

// New allocates a zero value.
func (l *Layout) New() unsafe.Pointer { return reflect.New(l.storage).UnsafePointer() }

// NewRow allocates a row of the zero value.
func (l *Layout) NewRow() Row { return append(Row{}, l.Zero...) }

// CellsFor returns the cells that an audience may know.
func (l *Layout) CellsFor(audience Audience) []Cell { return l.Cells[:l.Ends[audience]] }

// HasLists reports whether any field is a list.
func (l *Layout) HasLists() bool { return l.storage.NumField() > len(l.Offsets) }

// Describe returns a line for each field, holding all that two programs must agree on.
func (l *Layout) Describe() []string {
	var lines []string
	for i := range l.fields {
		f := &l.fields[i]
		lines = append(lines, fmt.Sprintf("%s: %s, for %s", f.name, f.describe(), f.audience))
		for j := range f.element {
			lines = append(lines, fmt.Sprintf("%s: %s", f.element[j].name, f.element[j].describe()))
		}
	}
	return lines
}

// FieldAt returns the name of the field that holds a cell.
func (l *Layout) FieldAt(cell int) string { return l.fieldAt(cell).name }

// ValueAt returns the value in row of the field that holds a cell.
func (l *Layout) ValueAt(row Row, cell int) any { return l.fieldAt(cell).value(row) }

// Values returns the fields of a row, or of a prefix of one, by name.
func (l *Layout) Values(row Row) map[string]any {
	values := map[string]any{}
	for i := range l.fields {
		if f := &l.fields[i]; f.cell < len(row) {
			values[f.name] = f.value(row)
		}
	}
	return values
}

func (l *Layout) fieldAt(cell int) *field {
	i := len(l.fields) - 1
	for l.fields[i].cell > cell {
		i--
	}
	return &l.fields[i]
}

// DifferenceFrom is [FirstDifference] among the fields of one root and those after it.
func (l *Layout) DifferenceFrom(root int, a, b Row) int {
	for cell := range min(len(a), len(b)) {
		if a[cell] != b[cell] && l.fieldAt(cell).offset >= l.Offsets[root] {
			return cell
		}
	}
	return -1
}

// FirstDifference returns the first cell that a and b both have and differ in, or -1.
func FirstDifference(a, b Row) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return i
		}
	}
	return -1
}

// Valid reports whether a row from outside has these cells, each within its range. Only then is it safe to store.
func Valid(cells []Cell, row Row) bool {
	if len(row) != len(cells) {
		return false
	}
	for i, v := range row {
		if v < cells[i].Min || v > cells[i].Max {
			return false
		}
	}
	return true
}
