package godot

import (
	"bytes"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
)

// Only Godot 3 runs in the tests, so these guard what it cannot see.

func TestTheVersionsMatchLineForLine(t *testing.T) {
	m := model.Of(awkward.Worse)
	older := V3.Files(m)
	functions := regexp.MustCompile(`static func \w+`)
	for name, newer := range V4.Files(m) {
		old := older[path.Join(V3.Dir(), path.Base(name))]
		if path.Base(name) == "platform.gd" {
			if a, b := bytes.Join(functions.FindAll(old, -1), nil), bytes.Join(functions.FindAll(newer, -1), nil); !bytes.Equal(a, b) {
				t.Errorf("platform.gd has %s in one version, and %s in the other", a, b)
			}
		} else if bytes.Count(old, []byte("\n")) != bytes.Count(newer, []byte("\n")) {
			t.Errorf("the two versions of %s differ in length", name)
		}
	}
}

func TestGodot4IsGivenNothingThatItDropped(t *testing.T) {
	dropped := regexp.MustCompile(`\b(Reference|Pool\w+Array|Quat|TYPE_REAL|setget|yield|onready|funcref|parse_json|to_json|File|Directory)\b|` +
		`(?m)^export|\.(empty|plus_file|to_utf8|subarray|invert|remove|instance)\(|OS\.(get_ticks|execute)|\.connect\("`)
	for name, text := range V4.Files(model.Of(awkward.Worse)) {
		for line := range strings.Lines(string(text)) {
			if word := dropped.FindString(line); word != "" && !strings.HasPrefix(strings.TrimSpace(line), "#") {
				t.Errorf("%s has %q in: %s", name, word, line)
			}
		}
	}
}

func TestAGamesTextStaysText(t *testing.T) {
	for _, text := range []string{"RefCounted", "a\"\\\n%s", "x: Variant; Time.now", "真\u202e"} {
		literal := string(V3.translate([]byte(quote(text))))
		if back, err := strconv.Unquote(literal); err != nil || back != text {
			t.Errorf("%q has become %s", text, literal)
		}
	}
}
