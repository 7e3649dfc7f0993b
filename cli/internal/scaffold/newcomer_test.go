//go:build newcomer

// These tests need git, kubectl, ps and Chromium.

package scaffold

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/cli/internal/bots"
	"github.com/tickhall/tickhall/internal/testkit/testbrowser"
	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// install builds the tickhall command, and returns a shell in an empty directory outside the checkout.
func install(t *testing.T) (sh testshell.Shell, command string) {
	command = filepath.Join(t.TempDir(), "tickhall")
	testshell.Shell{T: t, Dir: checkout(t).Dir}.Run("go", "build", "-o", command, "./cmd/tickhall")
	return testshell.Shell{T: t, Dir: t.TempDir()}, command
}

func play(sh testshell.Shell, binary, lobby string, flags ...string) (report bots.Report) {
	sh.T.Helper()
	output := sh.Run(append([]string{binary, "bots", "--json", "--duration", "8s", "--lobby", lobby}, flags...)...)
	if err := json.Unmarshal([]byte(output), &report); err != nil || report.Snapshots == 0 || report.RequestsOK == 0 || report.RequestsFailed > 0 {
		sh.T.Fatalf("the bots report %s", output)
	}
	return report
}

// start builds the game in the shell's directory, and runs its dev.
func start(sh testshell.Shell) (binary, lobby string, stop func()) {
	binary = filepath.Join(sh.T.TempDir(), "game")
	sh.Run("go", "build", "-o", binary, ".")
	lobby, stop = sh.Dev(binary, "--bots", "0")
	return binary, lobby, stop
}

func TestFromAnEmptyDirectoryThroughTheTutorial(t *testing.T) {
	sh, command := install(t)
	sh.Run(command, "new", "hill")
	sh.Dir = filepath.Join(sh.Dir, "hill")
	sh.Run("go", "test", "./...")
	binary, lobby, stop := start(sh)
	if report := play(sh, binary, lobby, "--count", "8"); report.Matches != 1 {
		t.Errorf("eight bots played %d matches", report.Matches)
	}
	stop()
	shipped := sh.Run("cat", "game/game.pb.go", "web/page/schema.d.ts")
	sh.Run("go", "generate", "./game")
	if sh.Run("cat", "game/game.pb.go")+sh.Run(binary, "web", "types") != shipped {
		t.Error("the starter's game.pb.go or schema.d.ts is out of date")
	}

	followTutorial(sh)
	sh.Run("go", "vet", "./...")
	if unformatted := sh.Run("gofmt", "-l", "."); unformatted != "" {
		t.Errorf("not formatted: %s", unformatted)
	}
	binary, lobby, _ = start(sh)
	if report := play(sh, binary, lobby, "--count", "2", "--queue", "duel"); report.Joined != 2 {
		t.Errorf("%d bots joined a duel", report.Joined)
	}
	playInBrowser(t, "http://"+lobby+"/?queue=duel")
	for overlay, image := range map[string]string{"local": "localhost/hill:dev", "production": "registry.example/hill:1"} {
		if n := strings.Count(sh.Run("kubectl", "kustomize", "deploy/"+overlay), "image: "+image); n != 2 {
			t.Errorf("the overlay %s has %s %d times; want it for the lobby and the session process", overlay, image, n)
		}
	}
}

func TestACopyOfTheRaidPassesItsTestsAndPlays(t *testing.T) {
	sh, command := install(t)
	sh.Run(command, "new", "heist", "--from", "raid")
	sh.Dir = filepath.Join(sh.Dir, "heist")
	sh.Run("go", "test", "./...")
	binary, lobby, _ := start(sh)
	var report bots.Report
	output := sh.Run(binary, "bots", "--json", "--duration", "8s", "--lobby", lobby, "--count", "4")
	if err := json.Unmarshal([]byte(output), &report); err != nil || report.Matches != 1 || report.Snapshots == 0 {
		t.Errorf("the bots report %s", output)
	}
	if sh.Run(binary, "web", "types") != sh.Run("cat", "web/page/schema.d.ts") {
		t.Error("the raid's schema.d.ts is out of date")
	}
}

// block matches the code of the tutorial that names a file, or is to be run.
var block = regexp.MustCompile("(?ms)^```(go|diff|sh) (\\S+)\n(.*?)^```$")

func followTutorial(sh testshell.Shell) {
	for _, step := range strings.Split(sh.Run("cat", checkout(sh.T).Manual(starterName)), "\n## ") {
		blocks := block.FindAllStringSubmatch(step, -1)
		for _, b := range blocks {
			kind, file, code := b[1], b[2], b[3]
			if kind == "sh" {
				sh.Run("sh", "-ec", code)
				continue
			}
			if kind == "diff" {
				code = patch(sh.T, sh.Run("cat", file), code)
			}
			if err := os.WriteFile(filepath.Join(sh.Dir, file), []byte(code), 0o666); err != nil {
				sh.T.Fatal(err)
			}
		}
		if len(blocks) > 0 {
			sh.Run("go", "test", "./game", "./bot")
		}
	}
}

// patch applies hunks that have no line numbers. As for a reader, each must fit in exactly one place.
func patch(t testing.TB, text, diff string) string {
	for hunk := range strings.SplitSeq(diff, "@@\n") {
		before, after := "\n", "\n"
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if n := strings.Count(text, before); n != 1 {
			t.Fatalf("this change fits in %d places:\n%s", n, hunk)
		}
		text = strings.Replace(text, before, after, 1)
	}
	return text
}

func openBrowser(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute) // dev builds the client first
	t.Cleanup(cancel)
	return testbrowser.Open(ctx, t, nil)
}

// playInBrowser holds the space bar through a match. It fails unless the page draws a beam and shows a rank.
func playInBrowser(t *testing.T, url string) {
	ctx := openBrowser(t)
	err := chromedp.Do(ctx, chromedp.Navigate(url), chromedp.Evaluate[chromedp.Void](`
		CanvasRenderingContext2D.prototype.stroke = () => (window.beamed = true);
		dispatchEvent(new KeyboardEvent("keydown", {code: "Space"}))`))
	if err != nil {
		t.Fatal(err)
	}
	const ended = `(text => /again/.test(text) && text + " " + window.beamed)(document.querySelector(".notices")?.textContent)`
	outcome, err := chromedp.Run(ctx, chromedp.Poll[string](ended, chromedp.WithPollingTimeout(0)))
	if err != nil || !regexp.MustCompile(`You ranked [12]\..* true`).MatchString(outcome) {
		t.Errorf("the page ends with %q: %v", outcome, err)
	}
}

func TestAModuleGetsTickhallFromAGitURLAndPlays(t *testing.T) {
	sh, command := install(t)
	repository := t.TempDir()
	git := testshell.Shell{T: t, Dir: checkout(t).Dir, Env: []string{
		"GIT_DIR=" + repository, "GIT_WORK_TREE=.",
		// The same files then make the same version, and take room in the module cache once.
		"GIT_AUTHOR_DATE=2026-01-01T00:00:00Z", "GIT_COMMITTER_DATE=2026-01-01T00:00:00Z",
	}}
	testshell.Shell{T: t}.Run("git", "init", "--quiet", "--bare", repository)
	git.Run("git", "add", "--all")
	git.Run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--no-verify", "--no-gpg-sign", "-m", "all")
	sh.Env = []string{
		"GOPRIVATE=" + tickhall, "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + tickhall,
	}
	sh.Run(command, "new", ".", "--module", "studio.example/game", "--tickhall", strings.TrimSpace(git.Run("git", "rev-parse", "HEAD")))
	if mod := sh.Run("cat", "go.mod"); strings.Contains(mod, "replace") {
		t.Errorf("go.mod has a replace:\n%s", mod)
	}
	binary, lobby, _ := start(sh)
	play(sh, binary, lobby, "--count", "8")
	if said := sh.Run(binary, "new", t.TempDir()); !strings.Contains(said, "builds on Tickhall v0.0.0-") {
		t.Errorf("a program that Go fetched Tickhall for says: %s", said)
	}
}

func TestTheCommandPlaysOutsideTheCheckout(t *testing.T) {
	sh, command := install(t)
	sh.Env = []string{"PATH="}
	lobby, _ := sh.Dev(command, "--bots", "0")
	play(sh, command, lobby, "--count", "8")
}
