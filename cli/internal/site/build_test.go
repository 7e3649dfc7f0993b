package site

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestDevBuildsOnFirstUseAndAgainAfterAMistake(t *testing.T) {
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	// get asks as tickhall.js does.
	get := func(site *Site) (int, string) {
		for {
			request, response := httptest.NewRequest(http.MethodGet, "/game.wasm", nil), httptest.NewRecorder()
			request.Header.Set("Prefer", "respond-async")
			site.ServeHTTP(response, request)
			if response.Code != http.StatusAccepted {
				return response.Code, response.Body.String()
			} else if !strings.HasPrefix(response.Body.String(), `{"progress":0`) {
				t.Fatalf("the progress is %s", response.Body)
			}
		}
	}
	write("go.mod", "module example.com/client\n")
	write("main_js.go", "package main\nfunc main() { oops() }\n")
	site := NewDev(t.Context(), nil, "example.com/client")
	if status, text := get(site); status != http.StatusServiceUnavailable || !strings.Contains(text, "undefined: oops") {
		t.Errorf("got %d: %.200s", status, text)
	}
	for _, word := range []string{"the first edition", "the second edition"} {
		write("main_js.go", "package main\nfunc main() { println(`"+word+"`) }\n")
		if status, wasm := get(site); status != http.StatusOK || !strings.HasPrefix(wasm, "\x00asm") || !strings.Contains(wasm, word) {
			t.Errorf("for %s, got %d: %.40q", word, status, wasm)
		}
		site = NewDev(t.Context(), nil, "example.com/client")
	}
}
