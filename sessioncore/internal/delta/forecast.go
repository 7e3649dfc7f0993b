package delta

import (
	"math/bits"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// one is 1 in the fixed point that forecasts use, so that they are the same on every CPU.
const one = 1 << 12

// forecast tells from the bases a, b and c, newest first, where each cell is heading.
type forecast struct {
	a, b, c schema.Row // a missing base is the same as the one before it
	ages    Ages

	// Ratios between spans of time, which change only with ages.
	shortReach int64 // a to now, over b to a
	longReach  int64 // a to now, over c to a
	midway     int64 // b to a, over c to a

	copies [3]schema.Row // of bases that had to be reoriented
}

func (f *forecast) start(bases *Bases) {
	f.a, f.b, f.c = bases.Rows[0], bases.Rows[1], bases.Rows[2]
	if bases.Ages.At(1) == 0 {
		f.b = f.a
	}
	if bases.Ages.At(2) == 0 {
		f.c = f.b
	}
	if bases.Ages == f.ages {
		return
	}
	f.ages = bases.Ages
	ahead := int64(f.ages.At(0))
	short := max(1, int64(f.ages.At(1))-ahead)
	long := max(short, int64(f.ages.At(2))-ahead)
	f.shortReach, f.longReach, f.midway = ahead*one/short, ahead*one/long, short*one/long
}

// moving reports whether a cell is expected to change. A counter must have changed twice.
func (f *forecast) moving(cell *schema.Cell, i int) bool {
	return f.a[i] != f.b[i] && (cell.Nature == schema.Smooth || cell.Nature == schema.Counter && f.b[i] != f.c[i])
}

// guess extends a line through two bases. Where all three lie on one line, the oldest gives the truer slope.
// Otherwise the bend says how wrong the line is likely to be.
func (f *forecast) guess(i int) guess {
	short, long := int64(f.a[i]-f.b[i]), int64(f.a[i]-f.c[i])
	bend := abs(short*one - long*f.midway)
	step, doubt := short*f.shortReach, (bend+one)/one*f.shortReach
	switch {
	case f.ages.At(2) == 0:
		doubt = f.shortReach
	case bend <= one:
		step, doubt = long*f.longReach, f.longReach
	}
	return guess{
		cell:  int32(i),
		value: f.a[i] + int32((step+one/2)>>12),
		order: uint8(min(bits.Len64(uint64(doubt/one)), 16)),
	}
}

// startOrder returns the order of the code for a cell that starts to move.
func (f *forecast) startOrder(cell *schema.Cell) uint {
	if cell.Nature != schema.Smooth {
		return 3
	}
	return uint(bits.Len32(f.ages.At(0)))
}

// reorient makes the bases of the rotation at cell i omit the same component as the row does, so that a
// turn looks as smooth as it is.
func (f *forecast) reorient(cells []schema.Cell, i int, omitted int32) {
	if f.ages == 0 || f.a[i] == omitted && f.b[i] == omitted && f.c[i] == omitted {
		return
	}
	for n, base := range [...]*schema.Row{&f.a, &f.b, &f.c} {
		f.copies[n] = append(f.copies[n][:0], *base...)
		*base = f.copies[n]
		schema.Reorient((*base)[i:], omitted, cells[i+1].Max)
	}
}

// surprise adapts the code within a record: when one cell is far from its guess, the next tends to be too.
type surprise int

func (s surprise) order(g guess) uint { return uint(max(0, int(g.order)+int(s))) }

func (s *surprise) note(g guess, miss int32) {}

func abs(v int64) int64 { return max(v, -v) }
