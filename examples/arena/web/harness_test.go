//go:build browser

package web_test

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/internal/testkit/testbrowser"
)

const (
	command  = "github.com/tickhall/tickhall/cmd/tickhall"
	patience = time.Minute
)

var (
	screenshots = flag.String("screenshots", "", "a folder for pictures of the pages")
	// binary is the tickhall command, which carries no client.
	binary string
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "arena-web")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "tickhall")
	if output, err := exec.Command("go", "build", "-o", binary, command).CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func devCommand(program string, args ...string) *exec.Cmd {
	return exec.Command(program, append([]string{"dev", "--listen=127.0.0.1:0", "--etcd-listen=127.0.0.1:0", "--bots=0"}, args...)...)
}

// start runs a command until the test ends, and returns the rest of the first line that it prints with a prefix.
func start(t *testing.T, cmd *exec.Cmd, prefix string) string {
	return awaitLine(t, launch(t, cmd), prefix)
}

func awaitLine(t *testing.T, output io.Reader, prefix string) string {
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if rest, found := strings.CutPrefix(lines.Text(), prefix); found {
			return strings.TrimSpace(rest)
		}
	}
	t.Fatalf("the command printed no %q", prefix)
	return ""
}

// launch leaves the command's output in a pipe, which has room for many minutes of it.
func launch(t *testing.T, cmd *exec.Cmd) io.Reader {
	output, err := cmd.StdoutPipe()
	must(t, err)
	cmd.Stderr = t.Output()
	must(t, cmd.Start())
	t.Cleanup(func() {
		must(t, cmd.Process.Signal(os.Interrupt))
		must(t, cmd.Wait())
	})
	return output
}

// startDev returns the address of dev's page, once its client is built.
func startDev(t *testing.T, args ...string) string {
	url := start(t, devCommand(binary, args...), "play")
	response, err := http.Get(url + "game.wasm")
	must(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(response.Body)
		t.Fatalf("%s: %s", response.Status, text)
	}
	return url
}

// tab is a page in a Chromium of its own.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu sync.Mutex
	// excused is part of an error that the test expects on the console.
	excused string
}

// probe gives the tests' scripts the latest frame.
const probe = `
	addEventListener("arenaframe", ({detail}) => Object.assign(globalThis, detail));
	globalThis.me = () => frame.entities.fighter.find((f) => f.owner === frame.self);
	globalThis.other = () => frame.entities.fighter.find((f) => f.owner !== frame.self);
	globalThis.$ = (selector) => document.querySelector(selector);
	globalThis.nextFrame = () => new Promise((resolve) => addEventListener("arenaframe", resolve, {once: true}));
	globalThis.slide = (name, value) => Object.assign($("[name=" + name + "]"), {value}).dispatchEvent(new Event("input"));`

// newTab fails the test on any error in the page's console.
func newTab(t *testing.T) *tab {
	b := &tab{t: t}
	hear := func(message chromedp.ConsoleMessage) {
		b.mu.Lock()
		defer b.mu.Unlock()
		if (message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException) && (b.excused == "" || !strings.Contains(message.Text, b.excused)) {
			t.Errorf("on the console: %v", message)
		}
	}
	// A hidden tab is to be throttled as a person's is.
	b.ctx = testbrowser.Open(context.Background(), t, hear, chromedp.Flag("disable-background-timer-throttling", false),
		chromedp.Flag("disable-renderer-backgrounding", false), chromedp.Flag("disable-backgrounding-occluded-windows", false))
	b.beforeLoad(probe)
	b.do(chromedp.EmulateViewport(1280, 720))
	return b
}

func open(t *testing.T, url string) *tab {
	b := newTab(t)
	b.do(chromedp.Navigate(url))
	return b
}

// play returns a tab that is in a match.
func play(t *testing.T, url string) *tab {
	b := open(t, url)
	b.until(`me()`)
	return b
}

func (b *tab) excuse(text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.excused = text
}

func (b *tab) beforeLoad(script string) {
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	result, err := chromedp.Call(b.ctx, command, params)
	must(b.t, err)
	return result
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, steps...))
}

func eval[T any](b *tab, script string) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	must(b.t, err)
	return value
}

func (b *tab) run(script string) {
	b.t.Helper()
	eval[bool](b, "(async () => {"+script+"; return true})()")
}

// until waits for a condition, which may throw meanwhile.
func (b *tab) until(condition string) {
	b.t.Helper()
	for end := time.Now().Add(patience); !eval[bool](b, "try { !!("+condition+") } catch { false }"); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(end) {
			b.t.Fatalf("never true: %s\nthe page says: %s", condition, eval[string](b, "document.body.innerText"))
		}
	}
}

// hold presses a key, and returns what lets it go.
func (b *tab) hold(code string) (release func()) {
	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Code: code})
	return func() { call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Code: code}) }
}

// responds checks that the server hears the player: it takes a request, and confirms a move.
func (b *tab) responds(key string, direction int) {
	b.t.Helper()
	b.run(`await match.request("Say", {text: "still here"}); globalThis.from = match.query("confirmed")[0].Y`)
	defer b.hold(key)()
	b.until(fmt.Sprintf(`(match.query("confirmed")[0].Y - from) * %d > 1`, direction))
}

func (b *tab) screenshot(name string) {
	if *screenshots != "" {
		png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		must(b.t, err)
		must(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o644))
	}
}

// awaitText waits until what a URL serves matches a pattern.
func awaitText(t *testing.T, url, pattern string) {
	t.Helper()
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		if response, err := http.Get(url); err == nil {
			text, _ := io.ReadAll(response.Body)
			response.Body.Close()
			if regexp.MustCompile(pattern).Match(text) {
				return
			}
		}
	}
	t.Fatalf("%s never had %s", url, pattern)
}
