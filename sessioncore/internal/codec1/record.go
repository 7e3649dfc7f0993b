package codec1

import (
	"math/bits"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// MaxBases is the most rows that a record is coded against.
const MaxBases = 3

// Ages says how many ticks old each base is, newest first. Zero means that there is no such base, so the zero Ages
// is none at all. They share one word because they are compared for every record of every client.
type Ages uint64

// At returns the age of the ith base.
func (a Ages) At(i int) uint32 { return uint32(uint16(a >> (16 * i))) }

// With returns a with another age for the ith base.
func (a Ages) With(i int, age uint32) Ages { return a&^(0xffff<<(16*i)) | Ages(uint16(age))<<(16*i) }

// Len returns the number of bases.
func (a Ages) Len() int { return (bits.Len64(uint64(a)) + 15) / 16 }

// Bases are the rows that a record is coded against. Without a base, Rows[0] is the layout's zero row.
type Bases struct {
	Rows [MaxBases]schema.Row
	Ages Ages
}

// NoBase is what a full record is coded against.
func NoBase(layout *schema.Layout) *Bases {
	return &Bases{Rows: [MaxBases]schema.Row{layout.Zero}}
}

// AdjacentInput is what an input is coded against, given the input of the tick next to it: the one before in a
// journal, and the one after in an upload.
func AdjacentInput(row schema.Row) *Bases {
	return &Bases{Rows: [MaxBases]schema.Row{row}, Ages: 1}
}

// Coder holds the memory that coding needs. The zero Coder is ready.
type Coder struct {
	forecast
	guesses []guess
}

// guess is where a moving cell is expected, and the order of the code for the error.
type guess struct {
	cell  int32
	value int32
	order int32
}

// Encode writes the cells of row that cells describes.
func (c *Coder) Encode(w *bitio.Writer, cells []schema.Cell, row schema.Row, bases *Bases) {
	c.start(bases)
	guesses, next := c.guesses[:0], 0
	row = row[:len(cells)]
	newest, older, oldest := c.rows(len(cells))
	for i, v := range row {
		a, b, earliest := newest[i], older[i], oldest[i]
		if (v^a)|(a^b)|(b^earliest) == 0 {
			continue
		}
		cell := &cells[i]
		if moving(cell.Nature, a, b, earliest) {
			guesses = append(guesses, c.guess(i, cell, a, b, earliest))
			continue
		}
		if v != a {
			w.Bool(true)
			w.Golomb(uint32(i-next), 0)
			c.writeChange(w, cell, a, v)
			next = i + 1
		}
		if cell.Nature == schema.Largest {
			c.reorient(cells, i, v)
			newest, older, oldest = c.rows(len(cells))
		}
	}
	w.Bool(false)
	var boost int32
	for _, g := range guesses {
		residual := cells[g.cell].Wrap(row[g.cell] - g.value)
		w.Signed(residual, uint(g.order+boost))
		boost = g.boost(residual)
	}
	c.guesses = guesses
}

// Decode reads into row what Encode wrote, clamping each cell to its range. If spent is not nil, the bits
// that each cell took are added to it.
func (c *Coder) Decode(r *bitio.Reader, cells []schema.Cell, row schema.Row, bases *Bases, spent []uint64) {
	c.start(bases)
	mark := r.Position()
	set := func(i int, v int32) {
		row[i] = min(max(cells[i].Wrap(v), cells[i].Min), cells[i].Max)
		if spent != nil {
			spent[i] += uint64(r.Position() - mark)
			mark = r.Position()
		}
	}
	guesses, changed := c.guesses[:0], nextChange(r, 0)
	for i := range cells {
		cell := &cells[i]
		if a, b, older := c.a[i], c.b[i], c.c[i]; moving(cell.Nature, a, b, older) {
			guesses = append(guesses, c.guess(i, cell, a, b, older))
			continue
		}
		row[i] = c.a[i]
		if int64(i) == changed {
			set(i, c.readChange(r, cell, c.a[i]))
			changed = nextChange(r, i+1)
		} else if cell.Nature == schema.Smooth {
			row[i] = min(max(row[i], cell.Min), cell.Max) // a reoriented base can lie outside
		}
		if cell.Nature == schema.Largest {
			c.reorient(cells, i, row[i])
		}
	}
	if changed >= 0 {
		r.Fail()
	}
	mark = r.Position()
	var boost int32
	for _, g := range guesses {
		residual := r.Signed(uint(g.order + boost))
		boost = g.boost(residual)
		set(int(g.cell), g.value+residual)
	}
	c.guesses = guesses
}

// nextChange returns the next still cell that has changed, or -1.
func nextChange(r *bitio.Reader, from int) int64 {
	if !r.Bool() {
		return -1
	}
	return int64(from) + int64(r.Golomb(0))
}

// absolute reports whether a changed cell is written whole, instead of as a difference.
func (c *Coder) absolute(cell *schema.Cell) bool {
	if cell.Nature == schema.Smooth {
		return c.ages == 0 || cell.Width <= 4
	}
	return cell.Nature != schema.Counter || cell.Width <= 8
}

func (c *Coder) writeChange(w *bitio.Writer, cell *schema.Cell, from, to int32) {
	if c.absolute(cell) {
		w.Low(uint32(to-cell.Min), uint(cell.Width))
	} else {
		w.Signed(cell.Wrap(to-from), c.startOrder(cell))
	}
}

func (c *Coder) readChange(r *bitio.Reader, cell *schema.Cell, from int32) int32 {
	if c.absolute(cell) {
		return cell.Min + int32(r.Bits(uint(cell.Width)))
	}
	return from + r.Signed(c.startOrder(cell))
}

// WorstCaseBits returns the most that a record without a base can take.
func WorstCaseBits(cells []schema.Cell) int {
	total := 1
	for _, cell := range cells {
		total += 2 + int(cell.Width)
		if cell.Nature == schema.Counter && cell.Width > 8 {
			total += 33
		}
	}
	return total
}
