package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
)

func TestDevKeepsAnAccountAcrossARestartUntilItIsErased(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "game.db")
	first, lobby, _ := dev(t, "--bots 2 --store "+file)
	run := func(line string) *command { return start(t, line+" --lobby "+lobby) }
	seatedBot := func() (match, account string) {
		match = run("status --watch").shows(`(\w{20}) +default +session-\d +2/2 .* running`)
		return match, run("status " + match).shows(`(guest:\w+) +\w+ +"bot-1"`)
	}
	first.shows(`data +\S+game\.db`)
	match, account := seatedBot()
	run("end " + match).succeeds()
	testgame.Eventually(t, "the match is in the store", func() bool {
		export := run("export " + account)
		export.succeeds()
		return strings.Count(export.stdout.String(), match) == 2 // in its history, and in its recent results
	})
	first.interrupt()
	first.succeeds()

	_, lobby, _ = dev(t, "--bots 2 --store "+file)
	if _, again := seatedBot(); again != account {
		t.Errorf("the bot was %s, and is now %s", account, again)
	}
	run("export " + account).shows(match)
	run("erase "+account).fails(2, "--yes")
	run("erase --yes " + account).shows("is erased")
	run("erase --yes nobody").shows("nothing was stored about nobody")
	export := run("export " + account)
	export.succeeds()
	if strings.Contains(export.stdout.String(), match) {
		t.Errorf("the export is still %s", &export.stdout)
	}
}

func TestDevsSideBySideShareNoDataAndGitSeesNone(t *testing.T) {
	t.Chdir(t.TempDir())
	choose := func(listen string) string {
		address, _ := (&devCommand{Listen: listen}).chooseStore("my/game")
		return address
	}
	if choose("127.0.0.1:0") != store.Memory {
		t.Error("a dev on any free port has a file")
	}
	if _, err := os.Stat(devData); err == nil {
		t.Error("it has left a folder")
	}
	usual := choose("127.0.0.1:7700")
	if usual != choose("0.0.0.0:7700") || usual == choose("127.0.0.1:7701") || filepath.Base(filepath.Dir(usual)) != devData {
		t.Errorf("the usual store is %s, and another port's %s", usual, choose("127.0.0.1:7701"))
	}
	if ignored, _ := os.ReadFile(filepath.Join(devData, ".gitignore")); string(ignored) != "*\n" {
		t.Errorf("the folder's .gitignore is %q", ignored)
	}
}
