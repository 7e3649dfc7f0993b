//go:build browser

package consoletest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/internal/testkit/testbrowser"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the console")

// browser has a window of 1,024 px, and no mouse.
type browser struct {
	t   *testing.T
	ctx context.Context
}

// newBrowser fails the test on an exception, and on anything that the page's security policy has to stop.
func newBrowser(t *testing.T) browser {
	ctx := testbrowser.Open(context.Background(), t, func(message chromedp.ConsoleMessage) {
		if message.Type == chromedp.ConsoleException || strings.Contains(message.Text, "Content Security Policy") {
			t.Errorf("on the console: %v", message)
		}
	})
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1024, 768)); err != nil {
		t.Fatal(err)
	}
	return browser{t, ctx}
}

func (b browser) do(step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, step); err != nil {
		b.t.Fatal(err)
	}
}

// open loads the page anew, also where only the fragment differs.
func (b browser) open(url string) {
	b.do(chromedp.Navigate("about:blank"))
	b.do(chromedp.Navigate("http://" + url))
}

func (b browser) keys(keys string) { b.do(chromedp.KeyEvent(keys)) }

// text evaluates a script, and gives "" if that throws.
func (b browser) text(script string) string {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	const wrapped = `{ const $ = (selector) => document.querySelector(selector); try { String(%s) } catch { "" } }`
	return must(chromedp.Run(ctx, chromedp.Evaluate[string](fmt.Sprintf(wrapped, script))))
}

func (b browser) until(condition string) {
	b.t.Helper()
	for end := time.Now().Add(patience); b.text("Boolean("+condition+")") != "true"; time.Sleep(25 * time.Millisecond) {
		if time.Now().After(end) {
			b.t.Fatalf("never true: %s\nthe page says: %s", condition, b.text("document.body.innerText"))
		}
	}
}

// shows waits until an element's text, with its white space collapsed, matches a pattern.
func (b browser) shows(selector, pattern string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`new RegExp(%q).test($(%q).innerText.replace(/\s+/g, " "))`, pattern, selector))
}

// tabTo presses Tab until a control with a label, inside what a selector picks, has the focus.
func (b browser) tabTo(within, label string) {
	b.t.Helper()
	isIt := fmt.Sprintf(`((e) => e.matches("a, button, input") && e.closest(%q) && (e.labels?.[0] ?? e).innerText.startsWith(%q))`, within, label)
	b.until(`[...document.querySelectorAll("*")].some(` + isIt + `)`)
	for range 200 {
		if b.text(isIt+`(document.activeElement)`) == "true" {
			return
		}
		b.keys("\t")
	}
	b.t.Fatalf("Tab never reaches %q in %s", label, within)
}

func (b browser) press(within, label string) {
	b.t.Helper()
	b.tabTo(within, label)
	b.keys("\r")
}

func (b browser) search(text string) {
	b.t.Helper()
	b.until(`$("main input")`)
	b.text(`document.activeElement.blur()`)
	// KeyEvent would type the slash in an event of its own, which a page cannot prevent as it can a real key's.
	must(chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"}))
	b.keys(text + "\r")
}

// confirm goes ahead with the order that is being asked about.
func (b browser) confirm(verb, reason string) {
	b.t.Helper()
	if reason != "" {
		b.tabTo("dialog", "Reason")
		b.keys(reason)
	}
	b.press("dialog", verb)
	b.until(`!$("dialog").open`)
}

// look checks what holds for every view, and saves a picture of it.
func (b browser) look(name string) {
	b.t.Helper()
	if b.text(`document.documentElement.scrollWidth > document.documentElement.clientWidth`) != "false" {
		b.t.Errorf("%s scrolls sideways", name)
	}
	if b.text(`$("img, u")`) != "null" {
		b.t.Errorf("in %s, a user's text has become markup", name)
	}
	if *screenshots != "" {
		png := must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))
		if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}
