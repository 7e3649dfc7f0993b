//go:build upgrade && linux

package upgrade

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// printVersion is a program beside the game. It links far quicker than the game's own command.
const printVersion = `package main

import (
	"fmt"

	"example.com/hill/game"
)

func main() { fmt.Print(game.Game.Version()) }
`

// This test keeps every core busy, so it does not run beside those that play in real time.
func TestAReleasesScaffoldedGameWorksUnchanged(t *testing.T) {
	for _, release := range releases {
		t.Run(release.name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "hill")
			release.run(t, "new", dir, "--module", "example.com/hill", "--tickhall", release.source)
			program := filepath.Join(t.TempDir(), "version.go")
			must(t, os.WriteFile(program, []byte(printVersion), 0o600))
			sh := testshell.Shell{T: t, Dir: dir, Env: []string{"GOFLAGS=-mod=mod -buildvcs=false"}}
			before := sh.Run("go", "run", program)

			// As in any upgrade, go.mod and go.sum change, and nothing else does.
			sh.Run("go", "mod", "edit", "-replace", "github.com/tickhall/tickhall="+present.source)
			sums := sh.Run("cat", "go.sum", filepath.Join(present.source, "go.sum"))
			must(t, os.WriteFile(filepath.Join(dir, "go.sum"), []byte(sums), 0o600))

			sh.Run("go", "build", "./...")
			sh.Run("go", "test", "./...")
			sh.Run("env", "GOOS=js", "GOARCH=wasm", "go", "build", "./web/...")
			if after := sh.Run("go", "run", program); after == "" || after != before {
				t.Errorf("the game's version was %q, and is %q on the present code", before, after)
			}
		})
	}
}
