package enginesdk

import (
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/csharp"
	"github.com/tickhall/tickhall/internal/bind/sdk"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
)

func TestTheGamesVariableIsFoundInMain(t *testing.T) {
	const (
		arena  = "github.com/tickhall/tickhall/examples/arena"
		header = `package main; import ("os"; "` + arena + `"; rules "example.com/v2"); var other struct{}; var _ = `
	)
	for app, want := range map[string]string{
		`cli.App{Queues: arena.Queues, Game: arena.Game}`: arena + " Game",
		`&command.App{Game: rules.Chess}`:                 "example.com/v2 Chess",
		`cli.App{Game: other.Game}`:                       " Game",
		`cli.App{Game: arena.New()}`:                      " ",
		`cli.App{Game: game}`:                             " ",
		`session.Config{Game: arena.Game}`:                " ",
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", header+app, 0)
		if err != nil {
			t.Fatal(err)
		}
		qualifier, name := gameOfApp(file)
		if got := importOf(t.Context(), file, qualifier) + " " + name; got != want {
			t.Errorf("in %s, found %q; want %q", app, got, want)
		}
	}
}

func TestWithNoSourceTheHelperIsThisProgramAndOtherBuildsAreRefused(t *testing.T) {
	t.Setenv("PATH", "")
	var log strings.Builder
	dir := t.TempDir()
	if err := Write(t.Context(), Config{Game: testgame.Game, Dir: dir, Log: &log}); err != nil {
		t.Fatal(err)
	}
	self, errSelf := os.Stat(os.Args[0])
	helper, err := os.Stat(filepath.Join(dir, csharp.HelperDir, sdk.HelperName(Here.OS, Here.Arch)))
	if errSelf != nil || err != nil || helper.Size() != self.Size() || !strings.Contains(log.String(), "with the backend in it") {
		t.Errorf("got %v, %v and %q", errSelf, err, &log)
	}

	for want, config := range map[string]Config{
		"helper for plan9/arm64: that needs Go": {Targets: []Target{{"plan9", "arm64"}}},
		"library: that needs Go":                {Library: true},
		"names no variable":                     {Variable: "game.Game()"},
	} {
		config.Game, config.Dir, config.Log = testgame.Game, t.TempDir(), io.Discard
		if err := Write(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
		if left, _ := os.ReadDir(config.Dir); len(left) > 0 {
			t.Errorf("a failure has left %v", left)
		}
	}
}

func TestOnlyATargetThatTheRecordsFitIsTaken(t *testing.T) {
	for text, ok := range map[string]bool{"windows/amd64": true, "darwin/arm64": true, "linux/386": false, "js/wasm": false, "windows": false} {
		if target, err := ParseTarget(text); (err == nil) != ok || ok && target.String() != text {
			t.Errorf("%s gave %v, %v", text, target, err)
		}
	}
}
