package helper

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestAnEngineWritesAndReadsSavedData(t *testing.T) {
	// The lobby takes the rules from any version of the game.
	motto := sessioncore.NewDocument[string]("motto").With(sessioncore.DocumentRules[string]{OwnerWrites: true, Public: true})
	address := startFleetOf(t, sessioncore.MustGame(sessioncore.Rules{Name: testgame.Game.Name(), Version: "2", Parts: []sessioncore.Part{motto}}), store.Memory)
	ann, bob := guest(t, address), guest(t, address)
	ann.do("putDocument", `{"name": "motto", "json": "\"onward\"", "ifVersion": 0}`)
	ann.crashAndRestart()
	read := bob.do("documents", `{"account": %q, "names": ["motto"]}`, ann.do("signIn", "{}")["account"])["documents"].([]any)
	if document := read[0].(map[string]any); document["json"] != `"onward"` || document["version"] != "1" {
		t.Errorf("another player reads %v", document)
	}
	for _, mistake := range []struct{ call, args, want string }{
		{"putDocument", `{"name": "motto", "json": "1", "ifVersion": 0}`, "has version 1, and not 0"},
		{"putDocument", `{"name": "motto", "json": "1", "ifVersion": 9007199254740993}`, "has version 1, and not 9007199254740993"},
		{"linkGuest", `{"guestSecret": "a guest's long secret", "keep": "both"}`, "give account or guest"},
		{"linkGuest", `{"guestSecret": "a guest's long secret", "keep": "guest"}`, "sign in with the account"},
	} {
		if failure := ann.answer(ann.begin(mistake.call, "%s", mistake.args)).Error; failure == nil || !strings.Contains(failure.Message, mistake.want) {
			t.Errorf("%s %s gave %v", mistake.call, mistake.args, failure)
		}
	}
	if version := ann.do("putDocument", `{"name": "motto", "json": "\"anyway\""}`)["version"]; version != "2" {
		t.Errorf("a write with no condition gives the version %v", version)
	}
}
