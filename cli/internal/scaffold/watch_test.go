//go:build newcomer

package scaffold

import (
	"context"
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the pages")

// workbench is a developer's editor, terminal and browser.
type workbench struct {
	testshell.Shell
	browser context.Context

	mu       sync.Mutex
	terminal strings.Builder
}

func (w *workbench) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.terminal.Write(p)
}

func (w *workbench) printed() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.terminal.String()
}

// save writes a file as many editors do: under another name, which it then renames.
func (w *workbench) save(file, text string) {
	path := filepath.Join(w.Dir, file)
	if err := os.WriteFile(path+"~", []byte(text), 0o666); err != nil {
		w.T.Fatal(err)
	}
	if err := os.Rename(path+"~", path); err != nil {
		w.T.Fatal(err)
	}
}

func (w *workbench) edit(file, old, replacement string) {
	w.T.Helper()
	text, err := os.ReadFile(filepath.Join(w.Dir, file))
	if err != nil || !strings.Contains(string(text), old) {
		w.T.Fatalf("%s has no %q: %v", file, old, err)
	}
	w.save(file, strings.Replace(string(text), old, replacement, 1))
}

// view is what the page shows.
type view struct {
	// Scores are the labels of the last frame, by name.
	Scores      map[string]int
	Text, Alert string
	// Loaded differs after each reload.
	Loaded float64
}

const readView = `new Promise((resolve) => {
	const Scores = {};
	CanvasRenderingContext2D.prototype.fillText = new Proxy(window.fillText ??= CanvasRenderingContext2D.prototype.fillText, {
		apply(draw, pen, args) {
			const [name, score] = args[0].split(": ");
			Scores[name] = Number(score);
			draw.apply(pen, args);
		},
	});
	dispatchEvent(new KeyboardEvent("keydown", {code: "KeyD"}));
	const alert = document.querySelector("tickhall-watch")?.shadowRoot.querySelector("[role=alert]:not([hidden])");
	requestAnimationFrame(() => requestAnimationFrame(() =>
		resolve({Scores, Text: document.body.innerText, Alert: alert?.innerText ?? "", Loaded: performance.timeOrigin})));
})`

// await holds a key down until the page shows something.
func (w *workbench) await(what string, shows func(view) bool) (v view) {
	w.T.Helper()
	for began := time.Now(); w.browser.Err() == nil; time.Sleep(50 * time.Millisecond) {
		now, err := chromedp.Run(w.browser, chromedp.Evaluate[view](readView, chromedp.EvalAwaitPromise))
		if err != nil {
			continue // it is reloading
		}
		if v = now; shows(v) {
			w.T.Logf("%5.1fs  %s", time.Since(began).Seconds(), what)
			return v
		}
	}
	w.T.Fatalf("waiting until %s, the page shows %+v\n%s", what, v, w.printed())
	return v
}

// all reports whether the page shows eight runners, each with such a score.
func (v view) all(such func(name string, score int) bool) bool {
	for name, score := range v.Scores {
		if !such(name, score) {
			return false
		}
	}
	return len(v.Scores) == 8
}

func (w *workbench) screenshot(name string) {
	if dir := *screenshots; dir != "" {
		image, err := chromedp.Run(w.browser, chromedp.CaptureScreenshot())
		if err != nil || os.WriteFile(filepath.Join(dir, name+".png"), image, 0o666) != nil {
			w.T.Errorf("no screenshot: %v", err)
		}
	}
}

func TestAMatchCarriesOnWhileItsGameIsEdited(t *testing.T) {
	sh, command := install(t)
	sh.Run(command, "new", "hill")
	// A socket's path has to be short.
	temporary, err := os.MkdirTemp("", "watch")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(temporary) })
	w := &workbench{Shell: sh, browser: openBrowser(t)}
	w.Dir, w.Env, w.DevOutput = filepath.Join(sh.Dir, "hill"), []string{"TMPDIR=" + temporary}, w

	// Runners score for steering, so a score that rises shows that its player is connected.
	const rules = "game/game.go"
	w.edit(rules, "matchSeconds = 60", "matchSeconds = 3600")
	w.edit(rules, "r.Global.Position.Len() < HillRadius &&", "in.Move.Len() > 0 && r.Global.Score < 3 &&")
	binary := filepath.Join(t.TempDir(), "game")
	w.Run("go", "build", "-o", binary, ".")
	lobby, stop := w.Dev(binary, "--watch", "--bots", "0")
	if err := chromedp.Do(w.browser, chromedp.Navigate("http://"+lobby+"/")); err != nil {
		t.Fatal(err)
	}
	first := w.await("all have 3 points", func(v view) bool { return v.all(func(_ string, score int) bool { return score == 3 }) })

	w.edit(rules, "r.Global.Score < 3 &&", "r.Global.Score < 1000 &&")
	w.edit(rules, "r.Global.Score++", "r.Global.Score += bonus")
	broken := w.await("the compiler's error shows", func(v view) bool {
		return strings.Contains(v.Alert, "undefined: bonus") && strings.Contains(w.printed(), "undefined: bonus")
	})
	if broken.Loaded != first.Loaded || len(broken.Scores) != 8 {
		t.Errorf("after a compile error the page shows %+v", broken)
	}
	w.screenshot("error")

	for bonus := range 11 { // a new file, in a burst of saves
		w.save("game/bonus.go", fmt.Sprintf("package game\n\nconst bonus = %d\n", 100*bonus))
	}
	carried := w.await("all have the bonus on top of their points", func(v view) bool {
		return v.all(func(name string, score int) bool { return score == 1003 && first.Scores[name] == 3 })
	})
	if carried.Loaded == first.Loaded || carried.Alert != "" {
		t.Errorf("the page has not reloaded cleanly: %+v", carried)
	}

	w.edit("web/page/index.html", "Stand on the hill", "Keep moving")
	w.await("the new page plays", func(v view) bool { return strings.Contains(v.Text, "Keep moving") && v.Scores["You"] == 1003 })
	if builds := strings.Count(w.printed(), "runs after"); builds != 2 {
		t.Errorf("%d builds have run, and only the first and the bonus needed one:\n%s", builds, w.printed())
	}

	w.edit(rules, "	Score    uint16\n", "	Lives    uint8\n	Score    uint16\n")
	w.edit(rules, "r.Global.Score < 1000 &&", "r.Global.Score < 2000 &&")
	w.edit("game/queues.yaml", "queues:\n", "queues:\n  solo: {teams: 1, team_size: 1}\n")
	w.await("the scores outlast a new field", func(v view) bool { return v.all(func(_ string, score int) bool { return score == 2003 }) })

	w.edit(rules, "	Score    uint16\n", "	Score    uint16 `net:\"max=1000\"`\n")
	reason := regexp.MustCompile(`has started again.*runner.*Score`)
	w.await("the match has started again, and says why", func(v view) bool {
		samePlayers := v.all(func(name string, score int) bool { return score == 1000 && first.Scores[name] == 3 })
		return samePlayers && reason.MatchString(v.Alert) && reason.MatchString(w.printed())
	})
	w.screenshot("restart")

	w.edit(rules, "max=1000", "most=1000")
	w.await("a build that panics is refused", func(v view) bool { return strings.Contains(v.Alert, "cannot start") && len(v.Scores) == 8 })
	w.screenshot("panic")

	if err := chromedp.Do(w.browser, chromedp.Evaluate[chromedp.Void](`sessionStorage.clear()`), chromedp.Navigate("http://"+lobby+"/?queue=solo")); err != nil {
		t.Fatal(err)
	}
	w.await("the new queue has a match", func(v view) bool { return len(v.Scores) == 1 })
	w.watchReplay(lobby)

	stop()
	t.Log(strings.Join(regexp.MustCompile(`.*runs after.*`).FindAllString(w.printed(), -1), "\n"))
	if conn, err := net.Dial("tcp", lobby); err == nil {
		conn.Close()
		t.Error("the lobby's port is still open")
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("dev has left %v behind", left)
	}
	if processes := w.Run("ps", "-A", "-o", "args"); strings.Contains(processes, temporary) {
		t.Errorf("dev has left a process behind:\n%s", processes)
	}
}
