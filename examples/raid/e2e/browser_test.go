//go:build browser

package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/internal/testkit/testbrowser"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// patience is for the whole test, in which dev builds the client and Chromium draws with no GPU.
const patience = 6 * time.Minute

var (
	screenshots = flag.String("screenshots", "", "a folder to save screenshots in")
	width       = flag.Int("width", 320, "that of the window")
)

// greeter presses E whenever a condition holds, looking every two seconds.
const greeter = `globalThis.when = (due) => void setInterval(() => {
	for (const kind of due() && !moves ? ["keydown", "keyup"] : []) dispatchEvent(new KeyboardEvent(kind, {code: "KeyE"}));
}, 2000);`

// probe notes the page's errors, its shots, some of its last frame, and the most colours that it has drawn on one.
const probe = `
	Object.assign(globalThis, {errors: "", fired: false, colours: 0, raiders: 0, hoard: 0, moves: 0, inviting: false,
		text: (id) => document.getElementById(id).textContent});
	addEventListener("error", ({message}) => (errors += message));
	addEventListener("gameframe", ({detail: {frame, match}}) => {
		[raiders, hoard, moves] = [frame.entities.raider.length, frame.entities.hoard[0]?.global.Gems, match.stats().moves];
		inviting = frame.entities.raider.some(({global}) => global.Inviting > 0);
		fired ||= frame.events.some(({name}) => name === "fired");
		if (colours < 100) {
			const pen = new OffscreenCanvas(32, 32).getContext("2d");
			pen.drawImage(document.getElementById("view"), 0, 0, 32, 32);
			colours = new Set(new Uint32Array(pen.getImageData(0, 0, 32, 32).data.buffer)).size;
		}
	})`

// tab is a page in a browser of its own, so that it is never hidden behind another.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) open(lobby, query string) {
	p.do(chromedp.EmulateViewport(int64(*width), int64(*width*9/16)), chromedp.Navigate("http://"+lobby+"/?"+query))
	p.do(chromedp.Evaluate[chromedp.Void](probe))
}

// key sends a keydown or a keyup.
func (p tab) key(kind, code string) {
	p.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`dispatchEvent(new KeyboardEvent(%q, {code: %q}))`, kind, code)))
}

func (p tab) until(condition string) {
	p.t.Helper()
	for says := ""; ; time.Sleep(100 * time.Millisecond) {
		now, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](`!errors && (`+condition+`) ? "yes" : errors + document.body.innerText`))
		if err != nil {
			p.t.Fatalf("never true: %s: %v\nthe page says: %s", condition, err, says)
		}
		if says = now; says == "yes" {
			return
		}
	}
}

func (p tab) screenshot(name string) {
	if *screenshots == "" {
		return
	}
	image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err = errors.Join(err, os.WriteFile(filepath.Join(*screenshots, name+".png"), image, 0o666)); err != nil {
		p.t.Fatal(err)
	}
}

func buildRaid(t *testing.T) (sh testshell.Shell, binary string) {
	sh, binary = testshell.Shell{T: t, Dir: ".."}, filepath.Join(t.TempDir(), "raid")
	sh.Run("go", "build", "-o", binary, ".")
	return sh, binary
}

// The first gem lies straight ahead, so a held key reaches it at any frame rate.
func TestANewcomerSeesTheDepotShootsAndPicksUpAGem(t *testing.T) {
	const name = "<b>Ann</b> & co"
	sh, binary := buildRaid(t)
	lobby, _ := sh.Dev(binary, "--bots", "0", "--sessions", "1")
	p := tab{t, chromium(t)}
	p.open(lobby, "name="+url.QueryEscape(name))
	p.until(`text("stash") === "Your stash: ◆ 0, from 0 escapes"`)
	p.screenshot("menu")
	p.do(chromedp.Click("[value=practice]"))
	p.until(fmt.Sprintf(`text("squad") === %q && text("goal") === "Take the cores: 0 of 3" && colours >= 100`, name))
	p.key("keydown", "KeyW")
	p.until(`text("gems") !== "◆ 0"`)
	p.key("keydown", "KeyF")
	p.until(`fired`)
	p.screenshot("depot")
}

// In the camp and in the shed, all that matters lies straight ahead.
func TestAPartyLeavesTheCampComesBackWithLootAndFindsItAfterARestart(t *testing.T) {
	sh, binary := buildRaid(t)
	flags := []string{"--bots", "0", "--listen", testport.Reserve(t), "--store", filepath.Join(t.TempDir(), "raid.db")}
	lobby, stop := sh.Dev(binary, flags...)
	ann, bob := tab{t, chromium(t)}, tab{t, chromium(t)}
	both := func(do func(tab)) { do(ann); do(bob) }
	enter := func() {
		ann.open(lobby, "queue=tour&name=Ann")
		bob.open(lobby, "queue=tour&name=Bob")
		both(func(p tab) { p.until(`text("goal").startsWith("Press E") && raiders === 2`) })
	}
	enter()
	// An invitation lasts some seconds, which a slow machine can let pass.
	ann.do(chromedp.Evaluate[chromedp.Void](greeter + `when(() => text("goal").startsWith("Press E"))`))
	bob.do(chromedp.Evaluate[chromedp.Void](greeter + `when(() => inviting && text("goal").startsWith("Press E"))`))
	both(func(p tab) { p.until(`text("goal").startsWith("A party of 2")`) })
	ann.screenshot("party")

	both(func(p tab) { p.key("keydown", "KeyW") })
	both(func(p tab) { p.until(`text("goal") === "Take the cores: 0 of 1"`) })
	ann.screenshot("shed")
	both(func(p tab) { p.key("keydown", "KeyW") })
	// Each has found a gem, and has five for the core.
	both(func(p tab) {
		p.until(`text("notice") === "You are back with ◆ 6." && text("stashed") === "◆ 6" && hoard === 12`)
	})
	ann.screenshot("home")

	stop()
	sh.Dev(binary, flags...)
	enter()
	both(func(p tab) { p.until(`text("stashed") === "◆ 6" && hoard === 12`) })
}

func chromium(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	return testbrowser.Open(ctx, t, nil, chromedp.Flag("enable-unsafe-swiftshader", true))
}
