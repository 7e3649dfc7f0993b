package codec1

import (
	"math/bits"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// Forecasts are in fixed point, so that they are the same on every CPU.
const (
	fractionBits = 12
	one          = 1 << fractionBits
)

// forecast tells from the bases a, b and c, newest first, where each cell is heading.
type forecast struct {
	a, b, c schema.Row // a missing base is the same as the one before it
	ages    Ages

	// Ratios between spans of time, which change only with ages.
	shortReach int64 // a to now, over b to a
	longReach  int64 // a to now, over c to a
	midway     int64 // b to a, over c to a

	copies [MaxBases]schema.Row // of bases that had to be reoriented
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
	if f.ages.At(1) == 0 { // nothing is moving
		return
	}
	ahead := int64(f.ages.At(0))
	short := max(1, int64(f.ages.At(1))-ahead)
	long := max(short, int64(f.ages.At(2))-ahead)
	f.shortReach, f.longReach, f.midway = ahead*one/short, ahead*one/long, short*one/long
}

func (f *forecast) rows(cells int) (a, b, c schema.Row) { return f.a[:cells], f.b[:cells], f.c[:cells] }

// moving reports whether a cell with these values in a, b and c is expected to change.
func moving(nature schema.Nature, a, b, c int32) bool {
	if nature == schema.Smooth {
		return a != b || b != c
	}
	return nature == schema.Counter && a != b && b != c
}

// guess extends a line through two bases. Where all three lie on one line, but for rounding, the oldest gives the
// truer slope. Otherwise some of the bend is taken to go on, and its size says how wrong the guess is likely to be.
func (f *forecast) guess(index int, cell *schema.Cell, a, b, c int32) guess {
	recent := cell.Wrap(a - b)
	short, long := int64(recent), int64(recent+cell.Wrap(b-c))
	bend := short*one - long*f.midway
	step, uncertainty := long*f.longReach, f.longReach>>1
	if size := max(bend, -bend); size > one*3/4 {
		step = (short*one + bend>>1) * f.shortReach >> fractionBits
		uncertainty = (size>>2 + one) * f.shortReach >> fractionBits
	}
	return guess{cell: int32(index), value: a + int32((step+one/2)>>fractionBits), order: int32(min(bits.Len64(uint64(uncertainty>>fractionBits)), maxOrder))}
}

const maxOrder = 16

// startOrder returns the order of the code for a cell that starts to move. With one base, it may have been moving
// at any speed all along.
func (f *forecast) startOrder(cell *schema.Cell) uint {
	if cell.Nature != schema.Smooth {
		return 3
	}
	order := uint(bits.Len32(f.ages.At(0) >> 1))
	if f.ages.Len() == 1 {
		order += uint(cell.Width) / 3
	}
	return order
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

// boost returns how much to raise the next cell's order: when one is far from its guess, the next tends to be too.
func (g guess) boost(residual int32) int32 {
	return max(0, int32(bits.Len32(uint32(residual<<1^residual>>31)))-g.order-1) >> 1
}
