package arena_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/examples/arena"
)

func TestLimitSizeOfAMap(t *testing.T) {
	row := strings.Repeat("AB", 32) + "\n"
	if _, err := arena.ParseLevel([]byte(strings.Repeat(row, 64))); err != nil {
		t.Errorf("64 by 64 tiles: %v", err)
	}
	for file, want := range map[string]string{"." + row: "line 1: the map is too large", strings.Repeat(row, 65): "line 65: the map is too large"} {
		if _, err := arena.ParseLevel([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
