//go:build browser

package e2e

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// patience is for the whole test, in which dev builds the client and Chromium draws with no GPU.
const patience = 6 * time.Minute

// probe notes the page's errors, its shots, and the most colours that it has drawn on one frame.
const probe = `
	Object.assign(globalThis, {errors: "", fired: false, colours: 0, text: (id) => document.getElementById(id).textContent});
	addEventListener("error", ({message}) => (errors += message));
	addEventListener("gameframe", ({detail: {frame}}) => {
		fired ||= frame.events.some(({name}) => name === "fired");
		if (colours < 100) {
			const pen = new OffscreenCanvas(32, 32).getContext("2d");
			pen.drawImage(document.getElementById("view"), 0, 0, 32, 32);
			colours = new Set(new Uint32Array(pen.getImageData(0, 0, 32, 32).data.buffer)).size;
		}
	})`

// The first gem lies straight ahead, so a held key reaches it at any frame rate.
func TestANewcomerSeesTheDepotShootsAndPicksUpAGem(t *testing.T) {
	const name = "<b>Ann</b> & co"
	binary := filepath.Join(t.TempDir(), "raid")
	sh := testshell.Shell{T: t, Dir: ".."}
	sh.Run("go", "build", "-o", binary, ".")
	lobby, _ := sh.Dev(binary, "--bots", "0", "--sessions", "1")

	ctx := chromium(t)
	do := func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatal(err)
		}
	}
	until := func(condition string) {
		t.Helper()
		for says := ""; ; time.Sleep(100 * time.Millisecond) {
			now, err := chromedp.Run(ctx, chromedp.Evaluate[string](`!errors && (`+condition+`) ? "yes" : errors + document.body.innerText`))
			if err != nil {
				t.Fatalf("never true: %s: %v\nthe page says: %s", condition, err, says)
			}
			if says = now; says == "yes" {
				return
			}
		}
	}

	do(chromedp.EmulateViewport(320, 240), chromedp.Navigate("http://"+lobby+"/?name="+url.QueryEscape(name)))
	do(chromedp.Evaluate[chromedp.Void](probe))
	until(`text("stash") === "Your stash: ◆ 0, from 0 escapes"`)
	do(chromedp.Click("[value=practice]"))
	until(fmt.Sprintf(`text("squad") === %q && text("goal") === "Take the cores: 0 of 3" && colours >= 100`, name))
	do(chromedp.Evaluate[chromedp.Void](`dispatchEvent(new KeyboardEvent("keydown", {code: "KeyW"}))`))
	until(`text("gems") !== "◆ 0"`)
	do(chromedp.Evaluate[chromedp.Void](`dispatchEvent(new KeyboardEvent("keydown", {code: "KeyF"}))`))
	until(`fired`)
}

func chromium(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("enable-unsafe-swiftshader", true))
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}
