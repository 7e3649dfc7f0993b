package enginesdk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/base/release"
)

// Target is a system and a CPU, in Go's words.
type Target struct{ OS, Arch string }

// Here is this machine.
var Here = Target{runtime.GOOS, runtime.GOARCH}

// ParseTarget reads OS/ARCH. Only these CPUs are 64-bit and little-endian, as the records need, and run engines.
func ParseTarget(text string) (Target, error) {
	system, cpu, _ := strings.Cut(text, "/")
	if !slices.Contains([]string{"linux", "windows", "darwin"}, system) || !slices.Contains([]string{"amd64", "arm64"}, cpu) {
		return Target{}, fmt.Errorf("%q is no target; give linux, windows or darwin, and amd64 or arm64, as in windows/amd64", text)
	}
	return Target{system, cpu}, nil
}

func (t Target) String() string { return t.OS + "/" + t.Arch }

func (t Target) env(cgo string) []string {
	return []string{"GOOS=" + t.OS, "GOARCH=" + t.Arch, "CGO_ENABLED=" + cgo}
}

// The programs that are built around a game. Each is given its package's path and its variable's name.
const (
	helperProgram = `package main

import (
	game %q
	"` + release.Module + `/clientsdk/helper"
)

func main() { helper.Main(game.%s) }
`
	libraryProgram = `package main

import (
	game %q
	"` + release.Module + `/capi"
)

func init() { capi.Export(game.%s) }

func main() {}
`
)

// The flags keep the paths of this machine out of a program that players get.
var shipping = []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w"}

// build compiles one of the programs. An overlay puts it below the game's package, where it may import that even if
// it is internal, and leaves the source as it is.
func (s source) build(ctx context.Context, program, out string, env []string, flags ...string) error {
	game, err := list(ctx, s.gamePackage)
	if err != nil {
		return fmt.Errorf("%w (%w)", errNoSource, err)
	}
	work, err := os.MkdirTemp("", "tickhall")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	// Go refuses an overlay in its module cache, where a game that is another module's dependency lies.
	dir := game.Dir
	if !strings.Contains(s.gamePackage+"/", "/internal/") {
		dir = work
	}
	written, seen, overlay := filepath.Join(work, "main.go"), filepath.Join(dir, "tickhall_sdk", "main.go"), filepath.Join(work, "overlay.json")
	replacements, _ := json.Marshal(map[string]any{"Replace": map[string]string{seen: written}}) // it has only strings
	err = errors.Join(os.WriteFile(written, fmt.Appendf(nil, program, s.gamePackage, s.gameName), 0o666), os.WriteFile(overlay, replacements, 0o666))
	if err != nil {
		return err
	}
	_, err = goTool(ctx, env, slices.Concat(shipping, flags, []string{"-overlay", overlay, "-o", out, seen})...)
	return err
}

// buildWhole compiles this very program, whose command "helper" does the same as the small one.
func (s source) buildWhole(ctx context.Context, out string, target Target) error {
	_, err := goTool(ctx, target.env("0"), slices.Concat(shipping, []string{"-o", out, s.main})...)
	return err
}

// BuildHelper compiles the helper for this machine alone, from the source as it is now.
func BuildHelper(ctx context.Context, out string) error {
	s, err := findSource(ctx, os.Getenv("TICKHALL_GAME"))
	if err != nil {
		return err
	}
	if s.gamePackage == "" {
		return errors.New("cannot find the game for the helper; name the exported variable that holds it in TICKHALL_GAME, as in example.com/mygame/game.Game")
	}
	return s.build(ctx, helperProgram, out, Here.env("0"))
}
