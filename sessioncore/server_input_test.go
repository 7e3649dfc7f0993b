package sessioncore_test

import (
	"math"
	"reflect"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

type laggedInput struct {
	Input input
	Lag   uint16
}

// forge returns a tamper function that keeps an upload's acknowledgements, and gives it the one input in.
func forge(in laggedInput, ticksLater uint32) func([]byte) []byte {
	layout, _ := schema.Compile(schema.Root{Type: reflect.TypeFor[laggedInput]()})
	value, row := layout.New(), layout.NewRow()
	*(*laggedInput)(value) = in
	layout.Flatten(value, row)
	return func(honest []byte) []byte {
		var w bitio.Writer
		r := bitio.NewReader(honest)
		u := codec2.Upload{}.Read(&r)
		u.Inputs, u.InputTick = 1, u.InputTick+ticksLater
		codec2.Upload{}.Write(&w, u)
		new(codec1.Coder).Encode(&w, layout.Cells, row, &codec1.Bases{Rows: [3]schema.Row{layout.Zero}})
		return w.AppendTo(nil)
	}
}

func TestANearClientCannotClaimALongRewind(t *testing.T) {
	t.Parallel()
	var rewound float64
	w := play(t, clockGame(&rewound).game(), 1) // a round trip of 17 ms
	w.run(120)
	honest := rewound
	w.tamper = forge(laggedInput{Lag: 30 * 64}, 0)
	w.run(120)
	if honest > 7 || rewound < 10 || rewound > 11 {
		t.Errorf("it was rewound by %v ticks, and by %v when it claimed 30; twice its round trip and four snapshots are 10", honest, rewound)
	}
}

func TestInputsForTheFarFutureMoveNobody(t *testing.T) {
	t.Parallel()
	for _, ticksLater := range []uint32{0, 100, 20_000, 40_000} {
		w := play(t, variant{}.game(), 3)
		w.run(60)
		w.tamper = forge(laggedInput{Input: input{Move: geom.Vec2{Y: 1}}}, ticksLater)
		w.run(150)
		if _, b := fighterOf(t, w.server, 1); (b.Position.Y > 0) != (ticksLater == 0) || w.server.Stats().Malformed != 0 {
			t.Errorf("inputs %d ticks early took it to %v", ticksLater, b.Position)
		}
	}
}

func TestMalformedDatagramsAreCountedAndChangeNothing(t *testing.T) {
	t.Parallel()
	w, cut := play(t, variant{Rules: sc.Rules{Tick: churn}}.game(), 3), uint64(0)
	w.run(60)
	w.lose = func(p []byte) bool {
		for n := range p {
			cut++
			if w.client.Receive(p[:n]) == nil {
				t.Fatalf("%d of %d bytes were accepted", n, len(p))
			}
		}
		return false
	}
	w.tamper = func(p []byte) []byte {
		if w.server.Tick()%2 == 0 {
			return p[:len(p)-1]
		}
		return p
	}
	w.run(200)
	for _, got := range w.stage.Records() {
		if want, _ := w.server.RecordAt(got.ID, got.Tick); got.Diff(want) != "" {
			t.Error(got.Diff(want))
		}
	}
	if down, up := w.stage.Stats().Malformed, w.server.Stats().Malformed; down != cut || up < 95 {
		t.Errorf("the client counted %d of %d, and the server %d of 100", down, cut, up)
	}
}

func TestCheckIsGivenNoNaN(t *testing.T) {
	t.Parallel()
	type look struct{ Yaw, Pitch float32 }
	var last look
	check := func(in look) look { last = in; return in }
	w := play(t, sc.MustGame(sc.Rules{Name: "test", Version: "1", Parts: []sc.Part{sc.NewInput[look]().With(sc.InputRules[look]{Check: check})}}), 1)
	w.run(10)
	var forged bitio.Writer
	codec2.Upload{}.Write(&forged, codec1.Upload{Inputs: 1, InputTick: w.server.Tick() + 10})
	for _, v := range []float32{float32(math.NaN()), 2} {
		forged.Bool(true)
		forged.Golomb(0, 0)
		forged.Low(math.Float32bits(v)^1<<31, 32)
	}
	forged.Bool(false)
	w.upload(forged.AppendTo(nil))
	if w.server.Update(200*time.Millisecond) != nil || last != (look{0, 2}) {
		t.Errorf("Check was given %+v", last)
	}
}
