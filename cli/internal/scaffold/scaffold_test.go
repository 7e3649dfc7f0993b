package scaffold

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
)

func checkout(t testing.TB) Source {
	source, err := Find(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestTheModuleIsNamedAfterItsDirectoryAndStandsAlone(t *testing.T) {
	source, dir := checkout(t), filepath.Join(t.TempDir(), "My Game (2)")
	if err := os.MkdirAll(filepath.Join(dir, ".git"), 0o777); err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	if err := source.Write(dir, "", starterName); err != nil || read(files, dir, ".") != nil {
		t.Fatal(err)
	}
	for file, text := range files {
		if strings.Contains(text, starterName) {
			t.Errorf("%s still names the template", file)
		}
	}
	rules := files["game/game.go"]
	if lines := strings.Count(rules, "\n"); lines >= 150 || !strings.Contains(rules, `"my-game-2"`) {
		t.Errorf("the rules have %d lines:\n%s", lines, rules)
	}
	mod, err := modfile.Parse("go.mod", []byte(files["go.mod"]), nil)
	if err != nil || mod.Module.Mod.Path != "example.com/my-game-2" || mod.Replace[0].New.Path != source.Dir {
		t.Errorf("got %v and this go.mod:\n%s", err, files["go.mod"])
	}
}

func TestACopyOfTheRaidHasItsOwnNameAndTheLibraryAsItIs(t *testing.T) {
	source, dir := checkout(t), filepath.Join(t.TempDir(), "heist")
	files, original := map[string]string{}, map[string]string{}
	if err := errors.Join(source.Write(dir, "", raidName), read(files, dir, "."), read(original, source.Dir, "examples/raid")); err != nil {
		t.Fatal(err)
	}
	for file, words := range map[string]string{
		"game/game.go": `"heist"`, "main.go": `"example.com/heist/game"`, "web/page/index.html": "<title>heist<", "README.md": "# heist\n",
		".gitignore": "/heist\n", "Dockerfile": "localhost/heist", "deploy/local/kustomization.yaml": "localhost/heist",
		"game/raider.go": `("raider")`, "web/page/lib/three.LICENSE.txt": "MIT License",
	} {
		if !strings.Contains(files[file], words) {
			t.Errorf("%s lacks %q", file, words)
		}
	}
	for _, file := range []string{"web/page/lib/three.js", "game/depot.gltf"} {
		if files[file] != original["examples/raid/"+file] {
			t.Errorf("%s has changed", file)
		}
	}
	for file, text := range files {
		if strings.Contains(text, tickhall+"/examples") || strings.Contains(text, tickhall+"/internal") || strings.Contains(text, starterName) {
			t.Errorf("%s depends on the checkout, or names the starter", file)
		}
	}
}

func TestAMistakeIsRefusedAndWritesNothing(t *testing.T) {
	source, dir := checkout(t), t.TempDir()
	mine := filepath.Join(dir, ".gitignore")
	if err := os.WriteFile(mine, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	_, notACheckout := Find(t.Context(), dir)
	_, missing := Find(t.Context(), "../nowhere")
	_, url := Find(t.Context(), "file:///srv/tickhall.git")
	_, scp := Find(t.Context(), "git@git.example:tickhall.git")
	for words, err := range map[string]error{
		".gitignore in it already": source.Write(dir, "", starterName),
		"new or empty directory":   source.Write(mine, "", starterName),
		"--module":                 source.Write(filepath.Join(dir, "game"), "my game", starterName),
		"--from starter or raid":   source.Write(filepath.Join(dir, "game"), "", "arena"),
		"has no go.mod":            notACheckout,
		"--tickhall DIR":           missing,

		"url.file:///srv/tickhall.git.insteadOf":     url,
		"url.git@git.example:tickhall.git.insteadOf": scp,
	} {
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v; want an error with %q", err, words)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the directory has %v", entries)
	}
}
