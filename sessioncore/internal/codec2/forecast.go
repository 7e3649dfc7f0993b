package codec2

import (
	"math/bits"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// MaxDepth is how many of its last snapshots a member is coded against.
const MaxDepth = 4

// Past is a member's rows in the last snapshots, newest first. Those beyond Depth are ignored.
type Past struct {
	Rows  [MaxDepth]schema.Row
	Depth int
}

// forecast is where a moving cell is expected.
type forecast struct {
	cell int32
	// last is its newest value, and quarters how far it should go from there.
	last     int32
	quarters int64
	// spread is how wrong that is likely to be, in eighths of a step.
	spread int64
}

// forecaster holds the past of the record being coded. A rotation in it may have been reoriented.
type forecaster struct {
	Past
	copies [MaxDepth]schema.Row
	moving []forecast
}

func (f *forecaster) start(past *Past) {
	f.Past, f.moving = *past, f.moving[:0]
	for i := f.Depth; i < MaxDepth; i++ {
		f.Rows[i] = f.Rows[i-1]
	}
}

// moves reports whether a cell is expected to change, and if so adds its forecast. It is for a cell that has changed in
// one of the last two snapshots.
func (f *forecaster) moves(i int, cell *schema.Cell) bool {
	if cell.Nature != schema.Smooth && cell.Nature != schema.Counter {
		return false
	}
	a, b, c, d := f.Rows[0][i], f.Rows[1][i], f.Rows[2][i], f.Rows[3][i]
	v1, v2, v3 := int64(cell.Wrap(a-b)), int64(cell.Wrap(b-c)), int64(cell.Wrap(c-d))
	if cell.Nature == schema.Counter && (v1 == 0 || v2 == 0) || v1 == 0 && abs(v2) > 1 {
		return false // a counter has taken a single step, or a motion has come to a stop
	}
	if f.Depth < 3 {
		v2 = v1
	}
	if f.Depth < 4 {
		v3 = v2
	}
	// On a straight line the speed varies only by rounding, and this is the least-squares fit.
	next := forecast{cell: int32(i), last: a, quarters: 2 * (v2 + v3), spread: 3}
	if a1, a2 := v1-v2, v2-v3; max(v1, v2, v3)-min(v1, v2, v3) > 1 {
		next.quarters, next.spread = 4*v1, 8+abs(2*a1-a2)+abs(a1)*3>>1
		if abs(a1) > 1 { // less may be rounding
			next.quarters += a1 * 11 >> 2
		}
	} else if f.Depth < 3 {
		next.spread = 6
	}
	f.moving = append(f.moving, next)
	return true
}

// reorient makes the past of the rotation at cell i omit the same component as the row does.
func (f *forecaster) reorient(cells []schema.Cell, i int, omitted int32) {
	for n := range f.Rows {
		if f.Rows[n][i] != omitted {
			f.copies[n] = append(f.copies[n][:0], f.Rows[n]...)
			f.Rows[n] = f.copies[n]
			schema.Reorient(f.Rows[n][i:], omitted, cells[i+1].Max)
		}
	}
}

// code is how one moving cell is coded.
type code struct {
	guess  int32
	spread int64
	// uncoded is how many low bits of the distance follow its symbol.
	uncoded uint
	table   table
}

// code widens the spread by surprise, which is how far the record's earlier cells were beyond theirs.
func (f *forecast) code(surprise int64) code {
	c := code{guess: f.last + int32((f.quarters+2)>>2), spread: min(f.spread+surprise>>1, 1<<30)}
	c.uncoded = uint(max(bits.Len64(uint64(c.spread))-spreadBits, 0))
	quarter := (f.quarters + 2) & 3
	if c.uncoded > 0 {
		quarter = 0 // dropping the low bits rounds down
	}
	c.table = distances[c.spread>>c.uncoded][quarter][:]
	return c
}

// surprise returns that for the next cell. It fades quickly, so that a turn of the head says little about the feet.
func (c *code) surprise(before int64, distance int32) int64 {
	return before>>2 + max(8*abs(int64(distance))-c.spread-4, 0)
}

func abs(v int64) int64 { return max(v, -v) }
