package cli

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// startSite returns the origin of a dev whose game has these files and no client to build.
func startSite(t *testing.T, page fstest.MapFS) string {
	app := testApp
	app.Page, app.Queues = page, []byte(`queues: {default: {teams: 2, team_size: 3}}`)
	dev := startApp(t, app, "dev --listen 127.0.0.1:0 --etcd-listen 127.0.0.1:0 --bots 0")
	return dev.shows(`play +(\S+)/`)
}

// ask sends pairs of headers.
func ask(t *testing.T, method, url, body string, headers ...string) (status int, text string, header http.Header) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host, request.Close = request.Header.Get("Host"), true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(content), response.Header
}

func TestTheLobbyServesThePageAndTheClientThatItCarries(t *testing.T) {
	t.Parallel()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte("the client"))
	packer.Close()
	origin := startSite(t, fstest.MapFS{
		"index.html": {Data: []byte("the page")}, "game.wasm.gz": {Data: packed.Bytes()}, "wasm_exec.js": {Data: []byte("the glue")},
	})
	for path, want := range map[string]string{
		"/": "the page", "/game.wasm": "the client", "/wasm_exec.js": "the glue",
		"/tickhall.js": "export async function load", "/netcode.js": "export class NetcodePanel",
		"/fleet": "Open the console", "/fleet/": "Open the console", "/nothing": "not found",
	} {
		for _, encoding := range []string{"", "identity"} { // with none, the client asks for gzip and unpacks it
			if _, text, _ := ask(t, "GET", origin+path, "", "Accept-Encoding", encoding); !strings.Contains(text, want) {
				t.Errorf("%s: got %.80q", path, text)
			}
		}
	}
	if status, _, _ := ask(t, "GET", origin+"/game.wasm", "", "Host", "rebound.example"); status != http.StatusForbidden {
		t.Errorf("a site that points its name at dev gets status %d", status)
	}
	_, _, header := ask(t, "GET", origin+"/game.wasm", "")
	if status, _, _ := ask(t, "GET", origin+"/game.wasm", "", "If-None-Match", header.Get("ETag")); status != http.StatusNotModified {
		t.Errorf("a second download has status %d", status)
	}
	if _, _, header := ask(t, "GET", origin+"/fleet", ""); !strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
		t.Error("another site can frame the fleet page")
	}
}

func TestWithoutAClientTheLobbySaysHowToGetOne(t *testing.T) {
	t.Parallel()
	origin := startSite(t, fstest.MapFS{})
	if status, text, _ := ask(t, "GET", origin+"/game.wasm", ""); status != http.StatusServiceUnavailable || !strings.Contains(text, "go generate") {
		t.Errorf("got %d: %s", status, text)
	}
}

func TestOnlyDevsOwnPagesKillItsProcesses(t *testing.T) {
	t.Parallel()
	origin := startSite(t, fstest.MapFS{})
	const order = `{"name": "session-1"}`
	for _, c := range []struct {
		body    string
		headers []string
		want    int
	}{
		{order, []string{"Sec-Fetch-Site", "same-site"}, http.StatusForbidden},
		{order, []string{"Origin", "https://other.example"}, http.StatusForbidden},
		{order, []string{"Host", "other.example", "Sec-Fetch-Site", "same-origin"}, http.StatusForbidden},
		{`{"name": "session-9"}`, nil, http.StatusNotFound},
		{`session-1`, nil, http.StatusBadRequest},
		{order, []string{"Sec-Fetch-Site", "same-origin"}, http.StatusOK},
	} {
		if status, text, _ := ask(t, "POST", origin+"/dev/kill", c.body, c.headers...); status != c.want {
			t.Errorf("%s with %v: got %d %s, want %d", c.body, c.headers, status, text, c.want)
		}
	}
}

func TestDevFillsAWaitingPlayersMatchWithBots(t *testing.T) {
	t.Parallel()
	origin := startSite(t, fstest.MapFS{})
	lobby, err := clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: []string{origin}, Game: testgame.Game.Name(), Version: testgame.Game.Version()})
	if err != nil {
		t.Fatal(err)
	}
	defer lobby.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	call := sync.OnceFunc(func() { ask(t, "POST", origin+"/dev/bots", `{"queue": "default"}`) })
	if _, err := lobby.Queue(ctx, clientsdk.QueueOptions{OnStatus: func(*tickhallv1.Ticket) { call() }}); err != nil {
		t.Fatal(err)
	}
}
