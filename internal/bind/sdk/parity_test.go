package sdk

import (
	"bytes"
	"maps"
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
func handWritten() []Language {
	return []Language{{
		Name: "C",
		Files: func(*model.Model) map[string][]byte {
			return map[string][]byte{"tickhall.h": []byte(cabi.LibraryHeader)}
		},
		Spell: func(f Feature) string {
			if f.Kind == "frame" {
				return " " + model.Snake(f.Name)
			}
			return "#define TH_" + strings.ToUpper(f.Kind+"_"+model.Snake(f.Name)) + ` "` + f.Name + `"`
		},
	}}
}

func TestEveryBindingHasEveryFeatureOfTheBridge(t *testing.T) {
	m := model.Of(testgame.Game)
	for _, language := range append(handWritten(), Languages...) {
		text := bytes.Join(slices.Collect(maps.Values(language.Files(m))), nil)
		for _, feature := range features(m) {
			if spelling := language.Spell(feature); !bytes.Contains(text, []byte(spelling)) {
				t.Errorf("%s lacks the %s %s: its files have no %q", language.Name, feature.Kind, feature.Name, spelling)
			}
		}
	}
}
