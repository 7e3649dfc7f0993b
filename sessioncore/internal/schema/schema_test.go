package schema

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

type item struct {
	Kind uint8  `net:"min=1,max=9"`
	Name string `net:"len=3"`
}

type everything struct {
	Flag   bool
	Small  int8
	Ranged int `net:"min=-5,max=1000"`
	Word   uint32
	Wide   int64
	Huge   uint64
	Exact  float64
	Single float32
	Tenths float32      `net:"min=-0.3,max=1000,step=0.1"`
	Points [2]geom.Vec2 `net:"min=-128,max=128,step=1/256"`
	Turn   geom.Quat    `net:"bits=7"`
	Text   string       `net:"len=5"`
	Items  []item       `net:"len=2"`
	Hidden uint16       `net:"server"`
}

func compile[T any](t *testing.T) *Layout {
	l, err := Compile(Root{Type: reflect.TypeFor[T]()})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// round returns the row of v, and the value that the row gives.
func round[T any](l *Layout, v T) (Row, T) {
	p, row := l.New(), l.NewRow()
	*(*T)(p) = v
	l.Flatten(p, row)
	l.Store(p, row)
	return row, *(*T)(p)
}

func TestRoundingTwiceChangesNothing(t *testing.T) {
	l := compile[everything](t)
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.Make[everything]().Draw(t, "value")
		row, once := round(l, v)
		if again, twice := round(l, once); !slices.Equal(row, again) || !reflect.DeepEqual(once, twice) {
			t.Fatalf("%+v became %+v", once, twice)
		}
		for i, cell := range l.Cells {
			if row[i] < cell.Min || row[i] > cell.Max {
				t.Fatalf("%s is out of its range", l.FieldAt(i))
			}
		}
		if once.Flag != v.Flag || once.Small != v.Small || once.Word != v.Word || once.Wide != v.Wide || once.Huge != v.Huge || once.Exact != v.Exact || once.Single != v.Single {
			t.Fatalf("the untagged numbers of %+v became %+v", v, once)
		}
	})
}

func TestWhatIsOutOfRangeHasADefinedResult(t *testing.T) {
	l, nan := compile[everything](t), math.NaN()
	row, got := round(l, everything{
		Ranged: math.MinInt, Exact: nan, Single: float32(math.Inf(1)), Tenths: -7,
		Points: [2]geom.Vec2{{X: nan, Y: math.Inf(-1)}, {X: 1e300, Y: 0.501 / 256}},
		Turn:   geom.Quat{X: nan}, Text: "abcdé", Items: []item{{0, "x"}, {200, "long"}, {3, "y"}}, Hidden: 9,
	})
	want := everything{
		Ranged: -5, Single: math.MaxFloat32, Tenths: -0.3, Points: [2]geom.Vec2{{Y: -128}, {X: 128, Y: 1.0 / 256}},
		Turn: geom.Quat{W: 1}, Text: "abcd", Items: []item{{1, "x"}, {9, "lon"}}, Hidden: 9,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	values := l.Values(row[:l.Ends[Owner]])
	if values["Hidden"] != nil || values["Points[1].X"] != 128.0 || values["Items"].([]any)[1].(map[string]any)["Name"] != "lon" {
		t.Errorf("the owner's values are %v", values)
	}
}

func TestRotationsNearATieKeepTheirRows(t *testing.T) {
	type turn struct {
		Q geom.Quat `net:"bits=10"`
	}
	const seed = 1
	l, r := compile[turn](t), rand.New(rand.NewPCG(seed, 0))
	for i := range 100_000 {
		part := func() float64 {
			return [...]float64{1, -1, 0, r.Float64()}[r.IntN(4)] + r.NormFloat64()*0.001*float64(i%4)
		}
		q := geom.Quat{X: part(), Y: part(), Z: part(), W: part()}.Normalize()
		row, once := round(l, turn{q})
		if again, _ := round(l, once); !slices.Equal(row, again) || once.Q.AngleTo(q) > 0.005 {
			t.Fatalf("seed %d: %v has the row %v, and then %v, %v away", seed, q, row, again, once.Q.AngleTo(q))
		}
	}
}
