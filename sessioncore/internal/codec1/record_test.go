package codec1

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
	Tiny  float64   `net:"min=0,max=1,step=1/4"`
	Turn  geom.Quat `net:"bits=10"`
	Yaw   float32   `net:"angle,bits=9"`
	Count uint32
	Small uint8
	Exact float32
}

var layout, _ = schema.Compile(schema.Root{Type: reflect.TypeFor[state]()})

func rowOf(s state) schema.Row {
	p, row := layout.New(), layout.NewRow()
	*(*state)(p) = s
	layout.Flatten(p, row)
	return row
}

func encode(row schema.Row, bases Bases) *bitio.Writer {
	var w bitio.Writer
	new(Coder).Encode(&w, layout.Cells, row, &bases)
	return &w
}

func TestAnyRowDecodesExactlyAgainstAnyBases(t *testing.T) {
	anyRow := rapid.Custom(func(t *rapid.T) (row schema.Row) {
		for _, cell := range layout.Cells {
			row = append(row, rapid.Int32Range(cell.Min, cell.Max).Draw(t, "cell"))
		}
		return row
	})
	rapid.Check(t, func(t *rapid.T) {
		row, bases, age := anyRow.Draw(t, "row"), Bases{Rows: [3]schema.Row{layout.Zero}}, uint32(0)
		for i := range rapid.IntRange(0, MaxBases).Draw(t, "bases") {
			age += rapid.Uint32Range(1, 240).Draw(t, "span")
			bases.Rows[i], bases.Ages = anyRow.Draw(t, "base"), bases.Ages.With(i, age)
		}
		w, got := encode(row, bases), layout.NewRow()
		r := bitio.NewReader(w.AppendTo(nil))
		new(Coder).Decode(&r, layout.Cells, got, &bases, nil)
		if !slices.Equal(got, row) || r.Position() != w.Len() || bases.Ages == 0 && w.Len() > WorstCaseBits(layout.Cells) {
			t.Fatalf("decoded %v from %d of %d bits", got, r.Position(), w.Len())
		}
	})
}

func TestSteadyMotionTakesFewBits(t *testing.T) {
	at := func(tick float64) schema.Row {
		return rowOf(state{X: tick * 0.437, Turn: geom.FromYaw(tick * 0.01), Count: uint32(tick)})
	}
	for tick := 100.0; tick < 800; tick++ { // through each change of the rotation's largest component
		bases := Bases{Rows: [3]schema.Row{at(tick - 4), at(tick - 6), at(tick - 12)}, Ages: Ages(4).With(1, 6).With(2, 12)}
		if bits := encode(at(tick), bases).Len(); bits > 24 {
			t.Fatalf("tick %v takes %d bits", tick, bits)
		}
	}
}
