//go:build clib

package cabi

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// The header asserts each struct's size, so compiling it checks the layout too.
func TestAnAwkwardHeaderCompiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.h")
	if err := os.WriteFile(path, []byte(New(awkwardGame).Header()), 0o666); err != nil {
		t.Fatal(err)
	}
	sh := testshell.Shell{T: t}
	sh.Run("cc", "-std=c11", "-Wall", "-Wpedantic", "-Werror", "-fsyntax-only", "-I.", "-xc", path)
	sh.Run("c++", "-std=c++11", "-Wall", "-Wpedantic", "-Werror", "-fsyntax-only", "-I.", "-xc++", path)
}
