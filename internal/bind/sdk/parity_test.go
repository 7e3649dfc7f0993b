package sdk

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/cabi"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
)

func features(m *model.Model) (all []Feature) {
	for _, call := range m.Calls {
		all = append(all, Feature{Kind: "call", Name: call.Name, Waits: call.Waits})
	}
	for _, notice := range m.Notices {
		all = append(all, Feature{Kind: "notice", Name: notice.Name})
	}
	for _, field := range m.Head.Fields {
		all = append(all, Feature{Kind: "frame", Name: field.Name})
	}
	return all
}

// handWritten are the bindings that are not generated from the bridge.
func handWritten(t *testing.T) []Language {
	return []Language{{
		Name: "C",
		Files: func(*model.Model) map[string][]byte {
			return map[string][]byte{"tickhall.h": []byte(cabi.LibraryHeader)}
		},
		Spell: func(f Feature) string {
			if f.Kind == "frame" {
				return " " + model.Snake(f.Name)
			}
			if function, ok := map[string]string{"setting": "th_read_setting(", "requestEncoded": "th_request("}[f.Name]; ok {
				return function
			}
			return "#define TH_" + strings.ToUpper(f.Kind+"_"+model.Snake(f.Name)) + ` "` + f.Name + `"`
		},
	}, {
		Name:  "JavaScript",
		Files: fileAt(t, "cli/internal/site/files/tickhall.js"),
		Spell: spellInJavaScript,
	}, {
		Name:  "The protocol's page",
		Files: fileAt(t, "docs/contributors/bridge.md"),
		Spell: func(f Feature) string {
			if f.Kind == "frame" {
				return "" // schema.json lists them
			}
			return "`" + f.Name + "`"
		},
	}}
}

func fileAt(t *testing.T, path string) func(*model.Model) map[string][]byte {
	text, err := os.ReadFile("../../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return func(*model.Model) map[string][]byte { return map[string][]byte{path: text} }
}

// notForAPage gives the reason for each feature that tickhall.js leaves out.
var notForAPage = map[string]string{
	"host joinAsHeir invite serve kickFromServer awaitServer stopServer": "a page cannot listen on a port",
	"pings":                       "a page cannot time a TCP handshake",
	"requestEncoded":              "a page has the JSON form",
	"over lost":                   "a frame has its result and its failure",
	"Ticks Rearranged":            "a page is asked for each tick's input, and has no records",
	"RTTSeconds Loss Corrections": "they are in stats",
}

func spellInJavaScript(f Feature) string {
	for names := range notForAPage {
		if slices.Contains(strings.Fields(names), f.Name) {
			return ""
		}
	}
	switch {
	case f.Kind == "call" && f.Waits:
		return `.later("` + f.Name + `"`
	case f.Kind == "call":
		return `.now("` + f.Name + `"`
	case f.Kind == "notice":
		return " " + f.Name + ":"
	}
	return strings.ToLower(f.Name[:1]) + f.Name[1:]
}

func TestEveryBindingHasEveryFeatureOfTheBridge(t *testing.T) {
	m := model.Of(testgame.Game)
	for _, language := range append(handWritten(t), Languages...) {
		text := bytes.Join(slices.Collect(maps.Values(language.Files(m))), nil)
		for _, feature := range features(m) {
			if spelling := language.Spell(feature); !bytes.Contains(text, []byte(spelling)) {
				t.Errorf("%s lacks the %s %s: its files have no %q", language.Name, feature.Kind, feature.Name, spelling)
			}
		}
	}
}
