package site

import (
	"os"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/examples/arena"
)

// tsc checks the arena's page against this file, and so checks the types in their turn.
func TestTheArenasTypesAreCurrent(t *testing.T) {
	const path = "examples/arena/web/page/schema.d.ts"
	committed, err := os.ReadFile("../../../" + path)
	if err != nil || strings.ReplaceAll(string(committed), "\r\n", "\n") != TypeScript(arena.Game) {
		t.Errorf("%s is out of date (%v): run go run ./cmd/tickhall web types > %[1]s", path, err)
	}
}
