package arena_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestAMapReadsTheSameHoweverItWasSaved(t *testing.T) {
	for _, file := range []string{"#A.\n.B#\n", "\ufeff#A.\r\n.B#", "#A.\r.B#\r", "\n  #a. \n\n\t.b#\n\n"} {
		if level, err := arena.ParseLevel([]byte(file)); err != nil || !slices.Equal(level.Rows, []string{"#A.", ".B#"}) {
			t.Errorf("%q: got %v, %v", file, level, err)
		}
	}
}

func TestABadMapIsRefusedWithItsCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                   "no spawn point",
		"A..":                "tile B",
		"My map\nA.B":        "line 1: 'M' is not a tile",
		"\xff\xfeA\x00B\x00": "UTF-8",
		"A.B\n\n..":          "line 3: it has 2 tiles",
	} {
		if _, err := arena.ParseLevel([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", file, err, want)
		}
	}
}

func TestASettingChoosesOnlyAmongTheGamesMaps(t *testing.T) {
	_, err := sessioncore.NewServer(arena.Game, sessioncore.ServerConfig{Settings: map[string]string{"map": "../queues"}})
	if err == nil || !strings.Contains(err.Error(), "there is no map") {
		t.Errorf("got %v", err)
	}
}
