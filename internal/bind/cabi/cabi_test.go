package cabi

import (
	"encoding/binary"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type awkwardInput struct {
	Int    int8
	Aim    float32
	Names  [2]string `net:"len=3"`
	hidden int16
	On     bool
}

type awkward struct {
	Default  bool
	Rotation geom.Quat
	Items    []struct {
		Label string `net:"len=2"`
		Count int64
	} `net:"len=2"`
	Grid         [2][3]uint16
	Nothing      struct{}
	Secret       uint32 `net:"server"`
	UserID       uint32
	UserId       uint8 //nolint:revive // it collides with UserID in C
	HTTPFailures int8
}

// awkwardGame has every kind of field, and names that C does not allow or cannot tell apart.
var awkwardGame = sessioncore.MustGame(sessioncore.Rules{Name: "3d-odds", Version: "1", Parts: []sessioncore.Part{
	sessioncore.NewInput[awkwardInput](),
	sessioncore.NewClass[awkward, struct{ Ammo uint8 }]("input"),
	sessioncore.NewEvent[struct{}]("ping"),
	sessioncore.NewEvent[awkward]("event"),
}})

func TestTheHeaderMendsNamesAndLeavesOutWhatClientsLack(t *testing.T) {
	header := New(awkwardGame).Header()
	for _, want := range []string{
		"int8_t int_;", "char names[2][4];", "bool default_;", "th_quat rotation;", "uint16_t grid[2][3];", "uint32_t user_id;",
		"uint8_t user_id_;", "int8_t http_failures;", "} x3d_odds_input;", "} x3d_odds_input_;", "X3D_ODDS_EVENT_PING = 0", " event_;",
	} {
		if !strings.Contains(header, want) {
			t.Errorf("the header lacks %q", want)
		}
	}
	if strings.Contains(header, "secret") || strings.Contains(header, "nothing") {
		t.Errorf("the header has a server's field or an empty one:\n%s", header)
	}
}

func TestAnInputSurvivesTheRoundTrip(t *testing.T) {
	shape := New(awkwardGame).Input
	sent, p := awkwardInput{Int: -3, Aim: 0.5, Names: [2]string{"abc", "é"}, hidden: -300, On: true}, make([]byte, shape.Size)
	shape.write(p, reflect.ValueOf(sent))
	var got awkwardInput
	if shape.Read(p, reflect.ValueOf(&got).Elem()); got != sent {
		t.Errorf("got %+v; want %+v", got, sent)
	}
	shape.Read([]byte(strings.Repeat("x", shape.Size)), reflect.ValueOf(&got).Elem())
	if got.Names != [2]string{"xxx", "xxx"} {
		t.Errorf("text without a NUL was read as %q", got.Names)
	}
}

func TestAnEntityLiesWhereCExpectsIt(t *testing.T) {
	class := New(awkwardGame).Classes[0]
	state := awkward{Rotation: geom.Quat{W: 1}}
	reflect.ValueOf(&state.Items).Elem().Grow(1)
	state.Items = state.Items[:1]
	state.Items[0].Label, state.Items[0].Count = "aé", 7
	p := make([]byte, class.Size)
	class.Write(p, untyped.Shown{ID: 9, Global: reflect.ValueOf(state), Internal: reflect.ValueOf(struct{ Ammo uint8 }{5})})
	word := func(at int) uint64 { return binary.LittleEndian.Uint64(p[at:]) }
	// The id; rotation.w; items.count; a label that is cut between characters; its count; another player's ammo.
	got := [...]uint64{word(8), word(56), word(64), word(72), word(80), word(class.Size - 8)}
	if want := [...]uint64{9, math.Float64bits(1), 1, 'a', 7, 0}; got != want {
		t.Errorf("got %v; want %v", got, want)
	}
}

func TestTheSchemaTellsLayoutsApartThatTheWireDoesNot(t *testing.T) {
	narrow := sessioncore.NewInput[struct {
		N uint8 `net:"max=3"`
	}]()
	wide := sessioncore.NewInput[struct {
		N uint32 `net:"max=3"`
	}]()
	schema := func(input sessioncore.Part) string {
		return New(sessioncore.MustGame(sessioncore.Rules{Name: "g", Version: "1", Parts: []sessioncore.Part{input}})).Schema
	}
	if schema(narrow) == schema(wide) {
		t.Error("both have the schema", schema(wide))
	}
}

func TestLimitOfTextForC(t *testing.T) {
	const size = 256 // TH_MAX_REASON
	most := strings.Repeat("x", size-3) + "é"
	for text, want := range map[string]string{most: most, most + "x": most, "x" + most: strings.Repeat("x", size-2)} {
		buffer := []byte(strings.Repeat("?", size))
		PutText(buffer, text)
		if got, _, ended := strings.Cut(string(buffer), "\x00"); got != want || !ended {
			t.Errorf("%d bytes became %q", len(text), buffer)
		}
	}
}
