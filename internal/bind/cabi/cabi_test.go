package cabi

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/awkward"
	"github.com/tickhall/tickhall/sessioncore"
)

var awkwardGame = awkward.Game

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

func TestTheSchemaTellsLayoutsApartThatTheWireDoesNot(t *testing.T) {
	narrow := sessioncore.NewInput[struct {
		N uint8 `net:"max=3"`
	}]()
	wide := sessioncore.NewInput[struct {
		N uint32 `net:"max=3"`
	}]()
	if schemaOf(narrow) == schemaOf(wide) {
		t.Error("both have the schema", schemaOf(wide))
	}
}

func TestTheSchemaTellsApartAnotherOrderOfFields(t *testing.T) {
	if schemaOf(sessioncore.NewInput[struct{ A, B uint8 }]()) == schemaOf(sessioncore.NewInput[struct{ B, A uint8 }]()) {
		t.Error("both have the same schema")
	}
}

func schemaOf(input sessioncore.Part) string {
	return New(sessioncore.MustGame(sessioncore.Rules{Name: "g", Version: "1", Parts: []sessioncore.Part{input}})).Schema
}
