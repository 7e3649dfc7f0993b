//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/clientsdk/hosting"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// The arena has no large list or map, so this plays another game on a bare page.
func TestAPageReadsLargeListsAndMaps(t *testing.T) {
	dir, sh := t.TempDir(), testshell.Shell{T: t, Env: []string{"GOOS=js", "GOARCH=wasm"}}
	sh.Run("go", "build", "-trimpath", "-o", filepath.Join(dir, "game.wasm"), "./testdata/attic")
	runtime := filepath.Join(strings.TrimSpace(sh.Run("go", "env", "GOROOT")), "lib/wasm/wasm_exec.js")
	sh.Run("cp", runtime, "../../../cli/internal/site/files/tickhall.js", dir)
	must(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte(`<link rel="icon" href="data:,">`), 0o666))
	site := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer site.Close()
	server, err := hosting.Serve(awkward.Attic, hosting.Config{Listen: "127.0.0.1:0", KeepEmpty: true})
	must(t, err)
	defer server.Close()

	b := open(t, site.URL)
	b.run(fmt.Sprintf(`
		const game = await (await import("/tickhall.js")).load();
		globalThis.match = await game.joinInvite({invite: %q});
		globalThis.next = () => (globalThis.chest = match.update().entities.chest[0])`, server.Invite()))
	b.until(`!next().global.Ground.pending`)
	const state = `JSON.stringify([chest.global.Ground.items.length, chest.global.Ground.items[7],
		chest.global.Shelves.Bags.map((bag) => bag.items), Object.keys(chest.internal.Seen.items).sort()])`
	if got, want := eval[string](b, state), `[20000,7,[{},{"меч":{"Label":"é","Pair":[1,-2]}}],["-3","4"]]`; got != want {
		t.Errorf("the page has %s; want %s", got, want)
	}
	if !eval[bool](b, `globalThis.first = chest.global.Ground; next().global.Ground.items === first.items`) {
		t.Error("items that have not changed are made anew")
	}
	b.run(`match.setInput({On: true})`)
	b.until(`next().global.Ground.version !== first.version`)
	if got, want := eval[string](b, state), `[20000,200,[{},{}],["-3","0","4"]]`; got != want {
		t.Errorf("after an edit the page has %s; want %s", got, want)
	}
}
