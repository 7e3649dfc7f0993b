//go:build engines

// These tests need Debian's godot3-server. Those with a lobby are in cli/internal/enginesdk.

package godot

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/helper"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
	"github.com/tickhall/tickhall/internal/testkit/testgodot"
	"github.com/tickhall/tickhall/sessioncore"
)

//go:embed testdata/mirror.gd
var mirrorTests string

// The test program is also the helper.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "helper" {
		if err := helper.Run(context.Background(), mirrorGame, os.Args[3], os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		return
	}
	m.Run()
}

func projectFor(t testing.TB, game *sessioncore.Game, script string) testgodot.Project {
	project := testgodot.NewProject(t, script)
	for name, text := range V3.Files(model.Of(game)) {
		project.Write(t, strings.TrimPrefix(name, "godot/3/"), string(text))
	}
	return project
}

func thisHelper(t testing.TB) string {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return "HELPER=" + program
}

func TestGodotPlays(t *testing.T) {
	project := projectFor(t, mirrorGame, mirrorTests)
	for _, test := range regexp.MustCompile(`(?m)^func (test_\w+)`).FindAllStringSubmatch(mirrorTests, -1) {
		t.Run(test[1], func(t *testing.T) { project.Run(t, test[1], thisHelper(t)) })
	}
}

func TestGodotLoadsAnAwkwardGameAndRefusesAnotherGamesHelper(t *testing.T) {
	const script = `extends "suite.gd"
func test():
	var error = yield(error_of(new_client().sign_in()), "completed")
	same("the kind", error.kind, "wrongSchema")
	has("the message", error.message, 'the helper is from the game "mirror", and this code from ' + %s)
`
	for _, game := range []*sessioncore.Game{awkward.Game, awkward.Worse} {
		projectFor(t, game, fmt.Sprintf(script, quote(strconv.Quote(game.Name())))).Run(t, "test", thisHelper(t))
	}
}

// BenchmarkFrame times update_frame in a guest that sees 200 moving entities, at 60 frames a second. Run it with -benchtime 1x.
func BenchmarkFrame(b *testing.B) {
	project := projectFor(b, mirrorGame, mirrorTests)
	for b.Loop() {
		engine := project.Start(b, "measure_frames", thisHelper(b))
		for _, unit := range []string{"poll-p50-µs", "halves-p50-µs", "read-p50-µs"} {
			figure, err := strconv.ParseFloat(engine.Await("figure "), 64)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(figure, unit)
		}
	}
}
