package scaffold

import (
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
	if err := source.Write(dir, ""); err != nil || read(files, dir, ".") != nil {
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

func TestAMistakeIsRefusedAndWritesNothing(t *testing.T) {
	source, dir := checkout(t), t.TempDir()
	mine := filepath.Join(dir, ".gitignore")
	if err := os.WriteFile(mine, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	_, notACheckout := Find(t.Context(), dir)
	_, missing := Find(t.Context(), "../nowhere")
	for words, err := range map[string]error{
		".gitignore in it already": source.Write(dir, ""),
		"new or empty directory":   source.Write(mine, ""),
		"--module":                 source.Write(filepath.Join(dir, "game"), "my game"),
		"has no go.mod":            notACheckout,
		"--tickhall DIR":           missing,
	} {
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v; want an error with %q", err, words)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the directory has %v", entries)
	}
}
