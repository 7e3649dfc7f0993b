package sdk

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

var pin = flag.Bool("pin", false, "add new public names to the files in testdata")

// Stats has the name of one of the SDK's types, as the class room does.
type Stats struct {
	Position geom.Vec2
	Tiles    sessioncore.List[uint8] `net:"len=100"`
}

// pinnedGame has one of each thing that a binding makes names for. Never change it.
var pinnedGame = sessioncore.MustGame(sessioncore.Rules{Name: "pinned", Version: "1", Parts: []sessioncore.Part{
	sessioncore.NewInput[struct{ Jump bool }](),
	sessioncore.NewClass[Stats, struct{ Ammo uint8 }]("room"),
	sessioncore.NewEvent[struct{ Damage uint8 }]("hit"),
	sessioncore.NewMethod[*emptypb.Empty, *wrapperspb.BoolValue]("/pinned.Game/Knock").With(
		func(*sessioncore.Authority, sessioncore.PlayerID, *emptypb.Empty) (*wrapperspb.BoolValue, error) {
			return wrapperspb.Bool(true), nil
		}),
}})

func TestThePublicNamesAreThoseThatArePinned(t *testing.T) {
	m := model.Of(pinnedGame)
	for language, names := range map[string][]string{
		"bridge": bridgeNames(m), "csharp": csharpNames(m), "godot": godotNames(m), "javascript": javaScriptNames(t),
	} {
		t.Run(language, func(t *testing.T) { holdToPin(t, "testdata/"+language+".txt", names) })
	}
}

// holdToPin never takes a line out of the file, as each is a promise.
func holdToPin(t *testing.T, path string, names []string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	if *pin {
		pinned = slices.Compact(slices.Sorted(slices.Values(slices.Concat(pinned, names))))
		if err := os.WriteFile(path, []byte(strings.Join(pinned, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range pinned {
		if !slices.Contains(names, name) {
			t.Errorf("this was promised, and is gone or changed: %s", name)
		}
	}
	for _, name := range names {
		if !slices.Contains(pinned, name) {
			t.Errorf("this is public and not pinned; hide it, or promise it for good with -pin: %s", name)
		}
	}
}

// bridgeNames are what a C program spells as paths, and the other bindings are made from.
func bridgeNames(m *model.Model) (names []string) {
	m = m.Without("requestEncoded") // no binding publishes it
	add := func(format string, args ...any) { names = append(names, fmt.Sprintf(format, args...)) }
	for _, call := range m.Calls {
		add("call %s(%s) %s, waits: %t", call.Name, formName(call.Args), formName(call.Result), call.Waits)
	}
	for _, notice := range m.Notices {
		add("notice %s(%s)", notice.Name, formName(notice.Value))
	}
	for _, t := range m.Types {
		if t.Game {
			continue
		}
		for _, field := range t.Fields {
			add("field %s.%s %s, optional: %t", t.ID, field.Name, formName(field.Form), field.Optional)
		}
		for _, value := range t.Values {
			add("value %s.%s = %d", t.ID, value.Name, value.Number)
		}
		for _, word := range t.Words {
			add("word %s.%s", t.ID, word)
		}
	}
	return names
}

func formName(form model.Form) string {
	switch {
	case form.Item != nil:
		return fmt.Sprintf("%s of %s", form.Kind, formName(*form.Item))
	case form.Type != "":
		return form.Type
	}
	return string(form.Kind)
}

func TestACallsArgumentsAreNamedAfterIt(t *testing.T) {
	m := model.Of(pinnedGame)
	for _, call := range m.Calls {
		if got, want := m.TypeOf(call.Args).Name, model.Pascal(call.Name)+"Options"; got != want && !m.IsEmpty(call.Args) {
			t.Errorf("%s takes a %s; name that %s", call.Name, got, want)
		}
	}
}

// In Godot the SDK and the game share one scope, in which the game's name would have to give way.
func TestTheSDKTakesNoNameThatAGameCouldHave(t *testing.T) {
	m := model.Of(pinnedGame).Without("requestEncoded")
	for _, declared := range m.Types {
		if !declared.Game && strings.HasPrefix(declared.Name, "Game") {
			t.Errorf("the type %s is in the game's scope; rename it", declared.Name)
		}
	}
	gamesMember := regexp.MustCompile(`^request_|_(entities|spawned|despawned|event)$`)
	for _, feature := range features(m) {
		if gamesMember.MatchString(model.Snake(feature.Name)) {
			t.Errorf("the %s %s is in the game's scope; rename it", feature.Kind, feature.Name)
		}
	}
}
