//go:build browser

package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/examples/arena/web"
)

func runCommand(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	cmd.Stderr = t.Output()
	output, err := cmd.Output()
	must(t, err)
	return output
}

// stranded has dev run with no Go and no checkout.
func stranded(t *testing.T, program string) *exec.Cmd {
	cmd := devCommand(program)
	cmd.Dir, cmd.Env = t.TempDir(), []string{"PATH="}
	return cmd
}

func TestAReleaseCarriesASmallClient(t *testing.T) {
	dir := t.TempDir()
	t.Logf("%s", runCommand(t, exec.Command(binary, "web", "build", dir)))
	packed, err := os.Stat(filepath.Join(dir, "game.wasm.gz"))
	must(t, err)
	if packed.Size() > 3_000_000 {
		t.Errorf("the client takes %d bytes gzipped", packed.Size())
	}
	list := exec.Command("go", "list", "-deps", web.Client)
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if heavy := regexp.MustCompile(`(?m)^(net/http|google.golang.org/grpc)$`).Find(runCommand(t, list)); heavy != nil {
		t.Errorf("the client links %s", heavy)
	}

	// The overlay shows the compiler the two files in the page's folder, and leaves the checkout as it is.
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {
		"page/game.wasm.gz": filepath.Join(dir, "game.wasm.gz"), "page/wasm_exec.js": filepath.Join(dir, "wasm_exec.js"),
	}})
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	release := filepath.Join(dir, "tickhall")
	runCommand(t, exec.Command("go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "-o", release, command))
	play(t, start(t, stranded(t, release), "play")+"?queue=practice").responds("KeyS", 1)
}

func TestWithoutAClientThePageSaysHowToGetOne(t *testing.T) {
	overlay := filepath.Join(t.TempDir(), "overlay.json")
	must(t, os.WriteFile(overlay, []byte(`{"Replace": {"page/game.wasm.gz": ""}}`), 0o600)) // in case a release was built here
	bare := filepath.Join(t.TempDir(), "tickhall")
	runCommand(t, exec.Command("go", "build", "-overlay", overlay, "-o", bare, command))
	b := newTab(t)
	b.excuse("status of 503")
	b.do(chromedp.Navigate(start(t, stranded(t, bare), "play")))
	b.until(`$("#status").innerText.includes("go generate")`)
	b.screenshot("no-client")
}

func TestAnExportedClientPlaysFromAnotherOrigin(t *testing.T) {
	dir := t.TempDir()
	runCommand(t, exec.Command(binary, "web", "export", dir))
	must(t, os.WriteFile(filepath.Join(dir, "blank.html"), []byte(`<!doctype html><link rel="icon" href="data:,">`), 0o600))
	host := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer host.Close()
	lobby := start(t, devCommand(binary), "play")
	b := open(t, host.URL+"/blank.html")
	b.run(`
		const game = await (await import("./tickhall.js")).load();
		const signIn = (name) => game.signIn({displayName: name, addresses: ["` + lobby + `"], guestSecret: crypto.randomUUID()});
		const creator = await (await signIn("Ann")).play({private: {map: "pit"}});
		const guest = await (await signIn("Bob")).play({code: creator.code});
		setInterval(() => globalThis.both = [creator.update(), guest.update()], 16)`)
	b.until(`both.every((frame) => frame.players.map((p) => p.name).join() === "Ann,Bob" && frame.entities.card.length === 2)`)
}

func TestTheScriptInTheDocsPlays(t *testing.T) {
	page, err := os.ReadFile("../../../docs/engines/web.md")
	must(t, err)
	script := regexp.MustCompile("(?s)```js(.*?)```").FindSubmatch(page)[1]
	withModule(t, script).until(`/^[2-8] fighters in sight/.test(document.title)`)
}

func TestAPageOfTheFirstVersionPlays(t *testing.T) {
	script, err := os.ReadFile("testdata/page-v1.js")
	must(t, err)
	withModule(t, script).until(`document.title === "all there"`)
}

func withModule(t *testing.T, script []byte) *tab {
	b := blank(t)
	b.run(fmt.Sprintf(`document.head.append(Object.assign(document.createElement("script"), {type: "module", text: %q}))`, script))
	return b
}

// blank returns a tab with an empty document of dev's origin.
func blank(t *testing.T) *tab {
	b := newTab(t)
	b.excuse("status of 404") // it has no icon
	b.do(chromedp.Navigate(startDev(t) + "tickhall.js"))
	return b
}

func TestAPageJoinsAHostByInvite(t *testing.T) {
	b := blank(t)
	invite := start(t, exec.Command(binary, "host", "--listen=127.0.0.1:0"), "")
	b.run(fmt.Sprintf(`
		const game = await (await import("./tickhall.js")).load();
		globalThis.match = await game.joinInvite({invite: %q, displayName: "Ann"});
		match.setInput(() => ({Move: {Y: 1}}));
		setInterval(() => globalThis.frame = match.update(), 16)`, invite))
	b.until(`me().internal.Velocity.Y === 8`)
}

// The host has one seat, and would keep it for an hour if it did not hear the farewell.
func TestClosingAMatchFreesTheSeatAndDoesNotHoldThePageUp(t *testing.T) {
	b := blank(t)
	invite := start(t, exec.Command(binary, "host", "--listen=127.0.0.1:0", "--players=1", "--grace=1h"), "")
	b.run(fmt.Sprintf(`
		const game = await (await import("./tickhall.js")).load();
		globalThis.join = () => game.joinInvite({invite: %q});
		globalThis.match = await join()`, invite))
	if ms := eval[float64](b, `{ const began = performance.now(); match.close(); performance.now() - began }`); ms > 900 {
		t.Errorf("closing took %.0f ms", ms)
	}
	b.run(`while (!await join().catch(() => new Promise((again) => setTimeout(again, 100))));`)
}
