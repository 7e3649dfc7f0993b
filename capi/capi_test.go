//go:build clib

package capi_test

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// It needs cc and c++ with AddressSanitizer.
func TestCProgramsPlayAgainstDev(t *testing.T) {
	out, sh := t.TempDir(), testshell.Shell{T: t, Dir: ".."}
	tickhall := filepath.Join(out, "tickhall")
	sh.Run("go", "build", "-o", tickhall, "./cmd/tickhall")
	sh.Run("go", "build", "-trimpath", "-buildmode=c-shared", "-o", filepath.Join(out, "libarena.so"), "./examples/engine/libarena")
	sh.Run(tickhall, "headers", out)
	sh.Run("c++", "-std=c++11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-xc++", filepath.Join(out, "arena.h"))
	compile := func(source string) string {
		program := filepath.Join(out, filepath.Base(source)+".out")
		sh.Run("cc", "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-g", "-fsanitize=address,undefined",
			"-fno-sanitize-recover=all", "-I", out, "-o", program, source, "-L", out, "-Wl,-rpath,"+out, "-larena", "-lm", "-pthread")
		return program
	}
	play, misuse, party := compile("examples/engine/c/play.c"), compile("capi/testdata/misuse.c"), compile("capi/testdata/party.c")
	// The game's header includes the tickhall.h beside it.
	sh.Run("cp", "internal/bind/cabi/testdata/tickhall-v1.h", filepath.Join(out, "tickhall.h"))
	old := compile("capi/testdata/v1.c")
	lobby, _ := sh.Dev(tickhall, "--bots", "1", "--queues", "capi/testdata/queues.yaml")

	log := sh.Run(play, lobby, "default")
	for _, want := range []string{
		`map: pit`, `player: Zoë in C`, `player: bot-1`, `chat: hello`, `request 1: code 0`, `request 2: code 0`, `request 3: code 3 \w+`,
		`ran [1-9]\d* m, fired [1-9]\d* shots, and holds weapon 2`, `outcome 1, rank [12]: time is up`,
	} {
		if !regexp.MustCompile(want).MatchString(log) {
			t.Errorf("the program's output lacks %q:\n%s", want, log)
		}
	}
	sh.Run(misuse, lobby)
	sh.Run(party, lobby)
	sh.Run(old, lobby)
}
