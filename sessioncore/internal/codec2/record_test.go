package codec2

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

type state struct {
	X     float64   `net:"min=-1000000,max=1000000,step=1/1024"`
	Yaw   float32   `net:"angle,bits=9"`
	Turn  geom.Quat `net:"bits=10"`
	Lean  float64   `net:"min=0,max=1,step=1/8"`
	Count uint32
	Ammo  uint8
	Exact float32
}

var layout, _ = schema.Compile(schema.Root{Type: reflect.TypeFor[state]()})

// encode returns a block of one member, and the bits that it takes.
func encode(row schema.Row, past *Past) ([]byte, int) {
	var record Record
	new(Coder).Encode(&record, layout.Cells, row, past)
	var e Encoder
	e.Reset()
	e.Put(record.Fate.Token(Moved))
	e.Put(record.Tokens...)
	var w bitio.Writer
	e.End(&w)
	return w.AppendTo(nil), w.Len()
}

func decode(block []byte, past *Past) (schema.Row, bitio.Reader) {
	var d Decoder
	r, row := bitio.NewReader(block), layout.NewRow()
	d.Begin(&r)
	new(Coder).Decode(&d, d.Fate(Moved), layout.Cells, row, past, make([]uint64, len(row)))
	d.End(&r)
	return row, r
}

// drawRows returns a row and its past. Each cell stays, takes a small step, or jumps.
func drawRows(t *rapid.T) (schema.Row, *Past) {
	past, row := &Past{Depth: rapid.IntRange(1, MaxDepth).Draw(t, "depth")}, layout.Zero
	for age := past.Depth; age >= 0; age-- {
		row = slices.Clone(row)
		for i, cell := range layout.Cells {
			step := min(max(int64(row[i])+rapid.Int64Range(-3, 3).Draw(t, "step"), int64(cell.Min)), int64(cell.Max))
			row[i] = rapid.OneOf(rapid.Just(row[i]), rapid.Just(int32(step)), rapid.Int32Range(cell.Min, cell.Max)).Draw(t, "cell")
		}
		if age > 0 {
			past.Rows[age-1] = row
		}
	}
	return row, past
}

func TestAnyRowDecodesExactlyAgainstAnyPast(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		row, past := drawRows(t)
		block, bits := encode(row, past)
		if got, r := decode(block, past); !slices.Equal(got, row) || r.Position() != bits || r.Failed() {
			t.Fatalf("decoded %v from %d of %d bits, want %v", got, r.Position(), bits, row)
		}
	})
}

func TestAnyBytesDecodeToCellsInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, past := drawRows(t)
		row, _ := decode(rapid.SliceOf(rapid.Byte()).Draw(t, "block"), past)
		for i, cell := range layout.Cells {
			if row[i] < cell.Min || row[i] > cell.Max {
				t.Fatalf("cell %d is %d", i, row[i])
			}
		}
	})
}

func TestSteadyMotionTakesFewBits(t *testing.T) {
	at := func(tick float64) schema.Row {
		p, row := layout.New(), layout.NewRow()
		*(*state)(p) = state{X: tick * 0.437, Turn: geom.FromYaw(tick * 0.01), Count: uint32(tick)}
		layout.Flatten(p, row)
		return row
	}
	sum := 0
	for tick := 100.0; tick < 800; tick++ { // through each change of the rotation's largest component
		_, bits := encode(at(tick), &Past{Rows: [MaxDepth]schema.Row{at(tick - 2), at(tick - 4), at(tick - 6), at(tick - 8)}, Depth: MaxDepth})
		sum += bits
	}
	if sum > 700*7 {
		t.Errorf("a block of one takes %.1f bits", float64(sum)/700)
	}
}
