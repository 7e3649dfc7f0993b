//go:build newcomer

package scaffold

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

func TestTheStartersPageDrawsTheRulesHillAndSaysThatItsProcessesHaveDied(t *testing.T) {
	sh := testshell.Shell{T: t, Dir: filepath.Join(t.TempDir(), "hill")}
	if err := checkout(t).Write(sh.Dir, "", starterName); err != nil {
		t.Fatal(err)
	}
	rules := patch(t, sh.Run("cat", "game/game.go"), "-\tHillRadius   = 4\n+\tHillRadius   = 10\n")
	if err := os.WriteFile(filepath.Join(sh.Dir, "game/game.go"), []byte(rules), 0o666); err != nil {
		t.Fatal(err)
	}
	binary, etcd := filepath.Join(t.TempDir(), "game"), testport.Reserve(t)
	sh.Run("go", "build", "-o", binary, ".")
	lobby, _ := sh.Dev(binary, "--bots", "0", "--sessions", "0", "--etcd-listen", etcd)
	life, kill := context.WithCancel(t.Context())
	defer kill()
	for _, name := range []string{"one", "two"} {
		process := exec.CommandContext(life, binary, "session", "--name", name, "--listen", "127.0.0.1:0", "--etcd", etcd)
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = process.Wait() }) // it is killed
	}

	ctx := openBrowser(t)
	await := func(expression string) string {
		t.Helper()
		text, err := chromedp.Run(ctx, chromedp.Poll[string](expression, chromedp.WithPollingTimeout(0)))
		if err != nil {
			t.Fatalf("%s: %v", expression, err)
		}
		return text
	}
	err := chromedp.Do(ctx, chromedp.Navigate("http://"+lobby), chromedp.Evaluate[chromedp.Void](`
		globalThis.radii = new Set();
		globalThis.told = new Set();
		CanvasRenderingContext2D.prototype.arc = (x, y, radius) => radii.add(radius)`))
	if err != nil {
		t.Fatal(err)
	}
	// The smallest disc is a runner, of 0.7 m.
	if hill := await(`radii.size > 1 && (0.7 * Math.max(...radii) / Math.min(...radii)).toFixed(1)`); hill != "10.0" {
		t.Errorf("the hill is drawn with a radius of %s m", hill)
	}

	await(`new MutationObserver(() => told.add(document.querySelector(".notices p").textContent))
		.observe(document.querySelector(".notices"), {subtree: true, childList: true, characterData: true}) ?? "observing"`)
	kill()
	told := await(`document.querySelector(".notices button")?.textContent === "Play again" && [...told].filter(Boolean).join("|")`)
	if !regexp.MustCompile(`^[^|]*Reconnecting…\nTrying for \d+ s more\.\|(?s:.*)\.$`).MatchString(told) || strings.Contains(told, "Error") {
		t.Errorf("the page has said %q", told)
	}
}
