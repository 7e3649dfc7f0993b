package sessioncore_test

import (
	"encoding/hex"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/untyped"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

var update = flag.Bool("update", false, "rewrite testdata from the present code, which breaks with what is released")

const (
	vectorsFile    = "testdata/exchange.jsonl"
	checkpointFile = "testdata/v1.checkpoint"
)

// vector is one line of the recorded exchange. docs/protocol.md describes the file.
type vector struct {
	Schema   []string `json:"schema,omitempty"`
	Tick     uint32   `json:"tick,omitempty"`
	Upload   string   `json:"upload,omitempty"`
	Baseline string   `json:"baseline,omitempty"`
	Datagram string   `json:"datagram,omitempty"`
	Lost     bool     `json:"lost,omitempty"`
	// Changed has the fields that differ from before, by entity, and null for an entity that has gone.
	Changed map[sc.EntityID]map[string]any `json:"changed,omitempty"`
	Events  []string                       `json:"events,omitempty"`
	// Hash is that of the checkpoint beside the file, which was taken on the last tick.
	Hash uint64 `json:"hash,omitempty,string"`
}

const vectorTicks = 90

func vectorGame() *sc.Game {
	return variant{Rules: sc.Rules{Tick: func(server *sc.Authority) {
		if churn(server); server.Number%25 == 0 {
			noted.Send(server, sc.ToAll(), note{server.Number, "héllo"})
		}
	}}}.game()
}

// decoder is a client that only decodes, and says what each payload changed.
type decoder struct {
	stage  *sc.Stage
	client *sc.Client
	known  map[sc.EntityID]map[string]any
	events []string
}

func newDecoder(game *sc.Game) *decoder {
	d := &decoder{stage: sc.NewStage(game)}
	d.stage.NoPrediction, d.stage.NoInterpolation = true, true
	untyped.StageOf(d.stage).OnEvent(func(name string, _ uint32, value reflect.Value) {
		fields, _ := json.Marshal(value.Interface())
		d.events = append(d.events, name+" "+string(fields))
	})
	d.client = sc.NewClient(d.stage, func([]byte) {})
	return d
}

func (d *decoder) decode(t *testing.T, v vector) vector {
	if p, _ := hex.DecodeString(v.Baseline); len(p) > 0 {
		baseline, err := d.stage.Game().OpenBaseline(p)
		if err != nil {
			t.Fatal(err)
		}
		d.client.Apply(baseline)
	} else if p, _ := hex.DecodeString(v.Datagram); len(p) > 0 && !v.Lost && d.client.Receive(p) != nil {
		t.Fatalf("the datagram of tick %d is malformed", v.Tick)
	}
	d.client.Update(time.Second / 30)
	v.Events, d.events, v.Changed = d.events, nil, map[sc.EntityID]map[string]any{}
	now := map[sc.EntityID]map[string]any{}
	for _, record := range d.stage.Records() {
		now[record.ID] = record.Fields()
		for name, value := range now[record.ID] {
			if !reflect.DeepEqual(d.known[record.ID][name], value) {
				if v.Changed[record.ID] == nil {
					v.Changed[record.ID] = map[string]any{}
				}
				v.Changed[record.ID][name] = value
			}
		}
	}
	for id := range d.known {
		if now[id] == nil {
			v.Changed[id] = nil
		}
	}
	d.known = now
	return v
}

func line(v vector) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func writeVectors(t *testing.T) {
	game := vectorGame()
	w, d, lines := play(t, game, 4), newDecoder(game), []string{line(vector{Schema: strings.Split(game.Schema(), "\n")})}
	controls.Collect(w.stage, func() input { return input{Move: geom.Vec2{X: 0.75, Y: -0.5}, Fire: w.server.Tick()%30 < 8, Life: 20} })
	w.tamper = func(p []byte) []byte {
		lines = append(lines, line(vector{Tick: w.server.Tick() + w.delay, Upload: hex.EncodeToString(p)}))
		return p
	}
	w.lose = func(p []byte) bool {
		v := vector{Tick: w.server.Tick(), Datagram: hex.EncodeToString(p), Lost: w.server.Tick()%22 == 0}
		lines = append(lines, line(d.decode(t, v)))
		return v.Lost
	}
	w.run(1)
	lines = append(lines, line(d.decode(t, vector{Tick: 1, Baseline: hex.EncodeToString(w.baseline)})))
	w.run(vectorTicks - 1)
	lines = append(lines, line(vector{Hash: w.server.Hash()}), "")
	if os.WriteFile(vectorsFile, []byte(strings.Join(lines, "\n")), 0o644) != nil || os.WriteFile(checkpointFile, w.server.Checkpoint(), 0o644) != nil {
		t.Fatal("testdata could not be written")
	}
}

func readVectors(t *testing.T) (lines []string, vectors []vector) {
	text, err := os.ReadFile(vectorsFile)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.Lines(string(text)) {
		var v vector
		if err := json.Unmarshal([]byte(text), &v); err != nil {
			t.Fatal(err)
		}
		lines, vectors = append(lines, strings.TrimSpace(text)), append(vectors, v)
	}
	return lines, vectors
}

func TestAClientDecodesTheRecordedExchange(t *testing.T) {
	if *update {
		writeVectors(t)
	}
	lines, vectors := readVectors(t)
	d := newDecoder(vectorGame())
	if err := d.stage.Game().CheckSchema(strings.Join(vectors[0].Schema, "\n")); err != nil {
		t.Fatal(err)
	}
	for i, v := range vectors {
		if v.Datagram == "" && v.Baseline == "" {
			continue
		}
		if got := line(d.decode(t, v)); got != lines[i] {
			t.Fatalf("line %d:\ngot  %s\nwant %s", i+1, got, lines[i])
		}
	}
}

func TestAServerAnswersTheRecordedUploadsWithTheRecordedDatagrams(t *testing.T) {
	_, vectors := readVectors(t)
	w := play(t, vectorGame(), 1)
	var got, want []string
	w.lose = func(p []byte) bool {
		got = append(got, hex.EncodeToString(p))
		return true
	}
	for w.server.Tick() < vectorTicks {
		for _, v := range vectors {
			if p, _ := hex.DecodeString(v.Upload); v.Tick == w.server.Tick()+1 && len(p) > 0 {
				w.upload(p)
			} else if v.Tick == w.server.Tick()+1 && v.Datagram != "" {
				want = append(want, v.Datagram)
			}
		}
		if err := w.server.Step(); err != nil || !slices.Equal(got, want) {
			t.Fatalf("on tick %d the datagrams differ (%v)", w.server.Tick(), err)
		}
	}
}

func TestACheckpointOfFormat1Opens(t *testing.T) {
	_, vectors := readVectors(t)
	checkpoint, err := os.ReadFile(checkpointFile)
	if err != nil {
		t.Fatal(err)
	}
	server, err := sc.Restore(vectorGame(), checkpoint, sc.RestoreConfig{})
	if err != nil || server.Hash() != vectors[len(vectors)-1].Hash || server.Step() != nil {
		t.Fatalf("it opens as another match, or not at all: %v", err)
	}
}
