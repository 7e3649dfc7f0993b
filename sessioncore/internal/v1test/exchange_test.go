package v1test

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/untyped"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// exchanges has each protocol's recording.
var exchanges = []struct {
	protocol uint32
	file     string
	game     *sc.Game
}{{1, "v1.exchange.jsonl", game}, {2, "v2.exchange.jsonl", game2}}

// vector is one line of the recorded exchange. docs/contributors/protocol.md describes the file.
type vector struct {
	Tick     uint32  `json:"tick"`
	Baseline payload `json:"baseline,omitempty"`
	Datagram payload `json:"datagram,omitempty"`
	Lost     bool    `json:"lost,omitempty"`
	// Changed has the fields that differ from before, by entity, and null for an entity that has gone.
	Changed json.RawMessage `json:"changed,omitempty"`
	Events  []string        `json:"events,omitempty"`
	Rewound bool            `json:"rewound,omitempty"`

	Upload payload      `json:"upload,omitempty"`
	Header []uint32     `json:"header,omitempty"`
	Inputs []schema.Row `json:"inputs,omitempty"`
}

func (v vector) String() string {
	text, _ := json.Marshal(v)
	return string(text)
}

// decoder is a client that only decodes, and says what each payload changed.
type decoder struct {
	stage  *sc.Stage
	client *sc.Client
	known  map[sc.EntityID]map[string]any
	result vector
}

func newDecoder(game *sc.Game) *decoder {
	d := &decoder{stage: sc.NewStage(game)}
	d.stage.NoPrediction, d.stage.NoInterpolation = true, true
	d.stage.OnGap = func(gap sc.Gap) { d.result.Rewound = gap.Rewound }
	untyped.StageOf(d.stage).OnEvent(func(name string, _ uint32, value reflect.Value) {
		fields, _ := json.Marshal(value.Interface())
		d.result.Events = append(d.result.Events, name+" "+string(fields))
	})
	d.client = sc.NewClient(d.stage, func([]byte) {})
	return d
}

// decode returns the line for v's baseline or datagram.
func (d *decoder) decode(t *testing.T, v vector) vector {
	d.result = vector{Tick: v.Tick, Baseline: v.Baseline, Datagram: v.Datagram, Lost: v.Lost}
	if v.Baseline != nil {
		baseline, err := d.stage.Game().OpenBaseline(v.Baseline)
		must(t, err)
		d.client.Apply(baseline)
	} else if !v.Lost {
		must(t, d.client.Receive(v.Datagram))
	}
	d.client.Update(time.Second / 30)
	now, changed := map[sc.EntityID]map[string]any{}, map[sc.EntityID]map[string]any{}
	for _, record := range d.stage.Records() {
		fields := map[string]any{}
		now[record.ID] = record.Fields()
		for name, value := range now[record.ID] {
			if !reflect.DeepEqual(d.known[record.ID][name], value) {
				fields[name], changed[record.ID] = value, fields
			}
		}
	}
	for id := range d.known {
		if now[id] == nil {
			changed[id] = nil
		}
	}
	d.known = now
	if len(changed) > 0 {
		d.result.Changed, _ = json.Marshal(changed)
	}
	return d.result
}

func TestAClientUnderstandsAReleasedServer(t *testing.T) {
	for _, exchange := range exchanges {
		d := newDecoder(exchange.game)
		for i, want := range readLines[vector](t, exchange.file) {
			if want.Upload != nil {
				continue
			}
			if got := d.decode(t, want); got.String() != want.String() {
				t.Fatalf("%s:%d:\ngot  %s\nwant %s", exchange.file, i+1, got, want)
			}
		}
	}
}

// decodeUpload returns the line for v's upload.
func decodeUpload(t *testing.T, protocol uint32, v vector) vector {
	layout, err := schema.Compile(schema.Root{Type: reflect.TypeFor[struct {
		Input input
		Lag   uint16
	}]()})
	must(t, err)
	r := bitio.NewReader(v.Upload)
	u := codec2.UploadFormat(protocol).Read(&r)
	v.Header, v.Inputs = []uint32{u.Generation, u.Serial, u.Ack, u.AckMask, u.NextEvent, u.Inputs, u.InputTick}, nil
	if protocol >= 2 {
		v.Header = append(v.Header, map[bool]uint32{true: 1}[u.Broken])
	}
	bases := codec1.Bases{Rows: [3]schema.Row{layout.Zero}}
	for range u.Inputs {
		row := layout.NewRow()
		new(codec1.Coder).Decode(&r, layout.Cells, row, &bases, nil)
		v.Inputs, bases = append(v.Inputs, row), codec1.Bases{Rows: [3]schema.Row{row}, Ages: 1}
	}
	return v
}

func TestAReleasedClientsUploadsDecodeAsRecorded(t *testing.T) {
	for _, exchange := range exchanges {
		for i, want := range readLines[vector](t, exchange.file) {
			if want.Upload == nil {
				continue
			}
			if got := decodeUpload(t, exchange.protocol, want); got.String() != want.String() {
				t.Fatalf("%s:%d:\ngot  %s\nwant %s", exchange.file, i+1, got, want)
			}
		}
	}
}
