package codec2

import (
	"math/bits"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

const (
	// BlockBits is the length at which a block ends, before its class's members do.
	BlockBits = 4000
	// maxRecordBits keeps a block within a datagram.
	maxRecordBits = 3000
)

// Record is a member's row, coded against its past.
type Record struct {
	Tokens []Token
	// Fate is Steady or Changed, or Released for a row that would take too much of a block.
	Fate Fate
	// Phase is Moved or Rested.
	Phase Phase
}

// Coder holds the memory that coding needs. The zero Coder is ready.
type Coder struct{ forecaster }

// Encode codes the cells of row that cells describes.
func (c *Coder) Encode(into *Record, cells []schema.Cell, row schema.Row, past *Past) {
	c.start(past)
	row = row[:len(cells)]
	into.Fate, into.Phase = Steady, PhaseOf(row, past)
	tokens, change := into.Tokens[:0], newChanges(past)
	for i, v := range row {
		a, b := c.Rows[0][i], c.Rows[1][i]
		cell := &cells[i]
		if (a != b || b != c.Rows[2][i]) && c.moves(i, cell) {
			continue
		}
		if v != a {
			if into.Fate == Changed {
				tokens = append(tokens, raw(1, 1))
			}
			tokens, into.Fate = change.append(tokens, cell, a, v), Changed
		} else {
			change.skipped++
		}
		if cell.Nature == schema.Largest {
			c.reorient(cells, i, v)
		}
	}
	if into.Fate == Changed {
		tokens = append(tokens, raw(0, 1))
	}
	var surprise int64
	for i := range c.moving {
		f := &c.moving[i]
		code := f.code(surprise)
		distance := cells[f.cell].Wrap(row[f.cell] - code.guess)
		switch symbol := int64(distance>>code.uncoded) + reach; {
		case row[f.cell] == f.last && 4*abs(int64(distance)) > code.spread+4:
			tokens = append(tokens, code.table.token(stopped))
		case symbol >= 0 && symbol < stopped:
			tokens = appendBits(append(tokens, code.table.token(int(symbol))), uint32(distance), code.uncoded)
		default:
			tokens = appendGolomb(append(tokens, code.table.token(escape)), zigzag(distance), escapeOrder+code.uncoded)
		}
		surprise = code.surprise(surprise, distance)
	}
	into.Tokens = tokens
	if len(tokens) > maxRecordBits/totalBits && mostBits(tokens) > maxRecordBits {
		into.Fate = Released
	}
}

func mostBits(tokens []Token) (sum int) {
	for _, t := range tokens {
		sum += totalBits + 1 - bits.Len16(t.size)
	}
	return sum
}

// PhaseOf returns that of a member which has just had a row. It compares only the cells that the row has.
func PhaseOf(row schema.Row, past *Past) Phase {
	if slices.Equal(row, past.Rows[0][:len(row)]) {
		return Rested
	}
	return Moved
}

// Decode reads into row the record that follows a fate, clamping each cell to its range. The bits that each cell took
// are added to spent.
func (c *Coder) Decode(d *Decoder, fate Fate, cells []schema.Cell, row schema.Row, past *Past, spent []uint64) {
	c.start(past)
	mark := d.Len()
	set := func(i int, v int32) {
		row[i] = min(max(cells[i].Wrap(v), cells[i].Min), cells[i].Max)
		spent[i] += uint64(d.Len() - mark)
		mark = d.Len()
	}
	// unchanged counts down the still cells before the next that changes.
	change, unchanged := newChanges(past), int64(-1)
	if fate == Changed {
		unchanged = int64(d.golomb(0))
	}
	for i := range cells {
		a, b := c.Rows[0][i], c.Rows[1][i]
		cell := &cells[i]
		if (a != b || b != c.Rows[2][i]) && c.moves(i, cell) {
			continue
		}
		row[i] = min(max(a, cell.Min), cell.Max) // a reoriented row can lie outside
		if unchanged == 0 {
			set(i, change.read(d, cell, a))
			if d.bits(1) == 1 {
				unchanged = int64(d.golomb(0)) + 1
			}
		}
		unchanged--
		if cell.Nature == schema.Largest {
			c.reorient(cells, i, row[i])
		}
	}
	if unchanged >= 0 {
		d.Fail()
	}
	var surprise int64
	for i := range c.moving {
		f := &c.moving[i]
		code := f.code(surprise)
		var distance int32
		switch symbol := d.symbol(code.table); symbol {
		case stopped:
			distance = cells[f.cell].Wrap(f.last - code.guess)
		case escape:
			distance = unzigzag(d.golomb(escapeOrder + code.uncoded))
		default:
			distance = int32(symbol-reach)<<code.uncoded | int32(d.bits(code.uncoded))
		}
		set(int(f.cell), code.guess+distance)
		surprise = code.surprise(surprise, distance)
	}
}

// changes codes the still cells of one record that have changed.
type changes struct {
	// skipped counts those since the last that have not.
	skipped uint32
	// order is that of the next smooth cell's code, or 0 for the first.
	order uint
	// justJoined means that the member may have been moving at any speed all along.
	justJoined bool
}

func newChanges(past *Past) changes { return changes{justJoined: past.Depth == 1} }

// whole reports whether a cell's new value is written as it is, and not as a difference.
func whole(cell *schema.Cell) bool {
	if cell.Nature == schema.Smooth {
		return cell.Width <= 4
	}
	return cell.Nature != schema.Counter || cell.Width <= 8
}

func (c *changes) orderOf(cell *schema.Cell) uint {
	switch {
	case cell.Nature == schema.Counter:
		return 3
	case c.justJoined:
		return max(c.order, uint(cell.Width)/3)
	}
	return max(c.order, 2)
}

// note lets one smooth cell's first step size the next one's code, since the cells of a position start together.
func (c *changes) note(cell *schema.Cell, difference uint32) {
	if cell.Nature == schema.Smooth {
		c.order = uint(max(bits.Len32(difference)-2, 0))
	}
}

func (c *changes) append(tokens []Token, cell *schema.Cell, from, to int32) []Token {
	tokens, c.skipped = appendGolomb(tokens, c.skipped, 0), 0
	if whole(cell) {
		return appendBits(tokens, uint32(to-cell.Min), uint(cell.Width))
	}
	difference := zigzag(cell.Wrap(to - from))
	tokens = appendGolomb(tokens, difference, c.orderOf(cell))
	c.note(cell, difference)
	return tokens
}

func (c *changes) read(d *Decoder, cell *schema.Cell, from int32) int32 {
	if whole(cell) {
		return cell.Min + int32(d.bits(uint(cell.Width)))
	}
	difference := d.golomb(c.orderOf(cell))
	c.note(cell, difference)
	return from + unzigzag(difference)
}
