//go:build engines

package enginesdk

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

func testPython(t *testing.T, s studio) {
	passed(t, testshell.Shell{T: t}.Run("python3", "testdata/play.py", s.sdkWithLibrary(t), s.lobby))
}

func passed(t *testing.T, output string) {
	t.Helper()
	if !strings.HasSuffix(output, "passed\n") {
		t.Errorf("the program says:\n%s", output)
	}
}

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return found
}

func testWindows(t *testing.T, s studio) {
	sh, sdk := testshell.Shell{T: t, Dir: s.game, Env: []string{"CC=x86_64-w64-mingw32-gcc"}}, t.TempDir()
	sh.Run(s.binary, "sdk", sdk, "--library", "--target", "windows/amd64")
	declared := matches(`(?m)^(?:th_status |uint32_t |const char \*)(th_\w+)\(`, sh.Run("cat", filepath.Join(sdk, "c/tickhall.h")))
	dll := sh.Run("x86_64-w64-mingw32-objdump", "-p", filepath.Join(sdk, "c/windows-amd64/hill.dll"))
	withCSharps := slices.Sorted(slices.Values(append([]string{"th_open", "th_exchange"}, declared...)))
	if exported := matches(`(?m)^\s+\[\s*\d+\] (th_\w+)$`, dll); len(declared) < 20 || !slices.Equal(exported, withCSharps) {
		t.Errorf("the DLL exports %v, and the header declares %v", exported, declared)
	}
	if listed := matches(`(th_\w+)`, sh.Run("cat", filepath.Join(sdk, "c/windows-amd64/hill.def"))); !slices.Equal(listed, declared) {
		t.Errorf("hill.def lists %v", listed)
	}
	helper := sh.Run("x86_64-w64-mingw32-objdump", "-p", filepath.Join(sdk, "csharp/Helper~/tickhall-helper-windows-amd64.exe"))
	imported := matches(`DLL Name: (\S+)`, dll+helper)
	for _, name := range imported {
		if !slices.Contains([]string{"kernel32.dll", "msvcrt.dll"}, strings.ToLower(name)) {
			t.Errorf("%s is imported, which Windows may lack", name)
		}
	}
	if len(imported) == 0 {
		t.Error("objdump lists no imports")
	}
}
