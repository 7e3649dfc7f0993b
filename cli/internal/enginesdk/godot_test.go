//go:build engines

package enginesdk

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/godot"
	"github.com/tickhall/tickhall/internal/bind/sdk"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testgodot"
	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

//go:embed testdata/hill.gd
var godotTests string

// exportPreset is what the editor's Export dialog saves, less its options.
const exportPreset = `[preset.0]
name="Linux"
platform="Linux/X11"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
patch_list=PoolStringArray()
[preset.0.options]
`

func testGodot(t *testing.T, s studio) {
	project := testgodot.NewProject(t, godotTests)
	testshell.Shell{T: t, Dir: s.sdk}.Run("cp", "-r", filepath.Dir(godot.V3.Dir()), project.Dir)
	project.Write(t, "player.gd", godotQuickStart(t, s.lobby))
	helper := filepath.Join(s.sdk, godot.V3.HelperDir(), sdk.HelperName(runtime.GOOS, runtime.GOARCH))
	lobby := "LOBBY=" + s.lobby

	for _, test := range regexp.MustCompile(`(?m)^func (test_\w+)`).FindAllStringSubmatch(godotTests, -1) {
		t.Run(test[1], func(t *testing.T) { project.Run(t, test[1], lobby) })
	}

	t.Run("the helper dies with the engine", func(t *testing.T) {
		engine := project.Start(t, "play_for_ever", lobby)
		stat := fmt.Sprintf("/proc/%s/stat", engine.Await("helper "))
		if err := engine.Kill(); err != nil {
			t.Fatal(err)
		}
		testgame.Eventually(t, "the helper has ended", func() bool {
			text, err := os.ReadFile(stat)
			return err != nil || strings.Contains(string(text), ") Z ")
		})
	})

	t.Run("an export finds the helper beside its executable", func(t *testing.T) {
		engine, err := exec.LookPath(testgodot.Program)
		if err != nil {
			t.Fatal(err)
		}
		sh := testshell.Shell{T: t, Dir: t.TempDir()}
		sh.Env = []string{"XDG_DATA_HOME=" + sh.Dir, "XDG_CONFIG_HOME=" + sh.Dir, "XDG_CACHE_HOME=" + sh.Dir}
		program := filepath.Join(sh.Dir, "Игра 1")
		project.Write(t, "export_presets.cfg", exportPreset)
		sh.Run(engine, "--path", project.Dir, "--export-pack", "Linux", program+".pck")
		// The engine stands in for an export template, which loads the pack of its own name.
		sh.Run("cp", engine, program)
		exported := testgodot.Project{Command: []string{program}}
		exported.Run(t, "miss_the_helper", lobby)
		sh.Run("cp", helper, sh.Dir)
		exported.Run(t, "sign_in", lobby)
	})
}

// godotQuickStart returns the script for Godot 3 in the docs.
func godotQuickStart(t *testing.T, lobby string) string {
	page, err := os.ReadFile("../../../docs/engines/godot.md")
	if err != nil {
		t.Fatal(err)
	}
	script := regexp.MustCompile("(?s)```gdscript\n(# Godot 3\n.*?)```").FindSubmatch(page)[1]
	return strings.Replace(string(script), "127.0.0.1:7700", lobby, 1)
}
