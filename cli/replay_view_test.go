package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testgame/frozen"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/sessioncore"
)

// fetch takes a header's name and value, or neither.
func fetch(t *testing.T, url string, header ...string) (status int, body string) {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	request.RequestURI, request.Close = "", true
	if header != nil {
		request.Header.Set(header[0], header[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func fetchJSON[T any](t *testing.T, url string) (value T) {
	t.Helper()
	if status, body := fetch(t, url); status != http.StatusOK || json.Unmarshal([]byte(body), &value) != nil {
		t.Fatalf("%s: %d %s", url, status, body)
	}
	return value
}

func awaitPort(t *testing.T, address string) {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		if conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address); err == nil {
			_ = conn.Close()
			return
		}
	}
}

func startViewer(t *testing.T, app App, file string) (api string) {
	return startApp(t, app, "replay --view "+file).shows(`watch +(\S+)/replay\n`) + "/tickhall/replays/"
}

type clip []struct {
	Tick     uint32
	Payloads []engine.Payload
	Places   []engine.Place
}

func TestAViewerIsSentEveryTickAndEachEventOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	recordMatch(t, testApp.Game, dir, "m", 4*time.Second)
	api := startViewer(t, testApp, filepath.Join(dir, "m.1.replay"))
	stage := sessioncore.NewStage(testApp.Game)
	stage.NoPrediction, stage.NoInterpolation = true, true
	client := sessioncore.NewClient(stage, func([]byte) {})
	var beats []uint32
	testgame.Beats.On(stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, beat testgame.Beat) {
		beats = append(beats, beat.Number)
	})
	places := fetchJSON[clip](t, api+"clip?tick=61&plain=1&everything=1")
	for i, moment := range fetchJSON[clip](t, api+"clip?tick=61&player=2") {
		for _, payload := range moment.Payloads {
			if baseline, err := testApp.Game.OpenBaseline(payload.Baseline); err == nil {
				client.Apply(baseline)
			} else if err := client.Receive(payload.Datagram); err != nil {
				t.Fatal(err)
			}
		}
		client.Update(time.Second / 60)
		for _, want := range places[i].Places {
			if got, _ := testgame.Pawns.Get(stage, sessioncore.EntityID(want.ID)); got.Position.X != want.X || got.Position.Y != want.Z || stage.Self() != 2 {
				t.Fatalf("at tick %d, player %d is shown %+v for %+v", moment.Tick, stage.Self(), got, want)
			}
		}
	}
	if len(beats) != 20 || beats[0] != 11 || beats[19] != 30 || len(places[0].Places) != 2 {
		t.Errorf("the beats are %v, and the places %v", beats, places[0].Places)
	}
}

func TestAViewerSeesEverythingOrWhatOnePlayerMay(t *testing.T) {
	t.Parallel()
	type plan struct {
		Known  uint8
		Hidden uint8 `net:"server"`
	}
	spies := sessioncore.NewClass[testgame.Body, plan]("spy")
	app := App{Game: sessioncore.MustGame(sessioncore.Rules{
		Name: "spies", Version: "1",
		Parts: []sessioncore.Part{testgame.Controls, spies.With(sessioncore.Behavior[testgame.Body, plan]{VisibleTo: sessioncore.OwnerTeam})},
		Join: func(server *sessioncore.Authority, id sessioncore.PlayerID) {
			spies.Spawn(server, id, testgame.Body{}, plan{7, 9})
		},
	})}
	dir := t.TempDir()
	recordMatch(t, app.Game, dir, "m", time.Second)
	api := startViewer(t, app, filepath.Join(dir, "m.1.replay"))
	for view, want := range map[string]string{
		"player=2":              "[2 7 <nil>] and 1 places",
		"player=2&everything=1": "[1 7 9 2 7 9] and 2 places",
		"player=3":              "[] and 0 places",
	} {
		var seen []any
		for _, s := range fetchJSON[[]state](t, api+"state?tick=30&"+view) {
			if s.Class == "spy" {
				seen = append(seen, s.Fields["entity.Owner"], s.Fields["internal.Known"], s.Fields["internal.Hidden"])
			}
		}
		if got := fmt.Sprint(seen, " and ", len(fetchJSON[clip](t, api+"clip?tick=30&plain=1&"+view)[0].Places), " places"); got != want {
			t.Errorf("%s shows %s, want %s", view, got, want)
		}
	}
	for query, want := range map[string]string{"state?tick=9999": "ends at tick", "clip?tick=-1": "whole numbers"} {
		if status, body := fetch(t, api+query); status == http.StatusOK || !strings.Contains(body, want) {
			t.Errorf("%s: %d %s", query, status, body)
		}
	}
	if status, _ := fetch(t, api+"outline", "X-Forwarded-For", "192.0.2.1"); status != http.StatusForbidden {
		t.Errorf("a call through a proxy gets %d", status)
	}
	start(t, "replay --view replay_view_test.go").fails(1, "not a Tickhall replay")
}

func TestAReplayOfTheFirstReleaseOpensInTheViewer(t *testing.T) {
	t.Parallel()
	api := startViewer(t, App{Game: frozen.Game}, "../internal/match/replay/testdata/v1.1.replay")
	if moments := fetchJSON[clip](t, api+"clip?tick=100&player=1"); len(moments) != 77 || moments[0].Payloads[0].Baseline == nil {
		t.Errorf("the clip across its hand-off has %d ticks", len(moments))
	}
	if !slices.ContainsFunc(fetchJSON[[]state](t, api+"state?tick=176&player=1"), func(s state) bool { return s.Fields["Steps"] == 324.0 }) {
		t.Error("its last state is not shown")
	}
}

func TestOutsideDevAReplayNeedsTheOperatorsKey(t *testing.T) {
	t.Parallel()
	const key = "a-key-of-some-length"
	dir := t.TempDir()
	recordMatch(t, testApp.Game, dir, "m", time.Second)
	_, _, etcd := dev(t, "--bots 0 --sessions 0")
	for _, c := range []struct{ flags, key, match, want string }{
		{"--replays " + dir + " --operator-key " + key, key, "m", `"tick":30`},
		{"--replays " + dir + " --operator-key " + key, "wrong", "m", "need the lobby's --operator-key"},
		{"--replays " + dir + " --operator-key " + key, key, "../m", `no replay of the match "../m"`},
		{"--replays " + dir, "", "m", "has no operator key"},
		{"--operator-key " + key, key, "m", "give it --replays"},
	} {
		address := testport.Reserve(t)
		lobby := start(t, "lobby --guests --listen "+address+" --etcd "+etcd+" "+c.flags)
		awaitPort(t, address)
		if _, body := fetch(t, "http://"+address+"/tickhall/replays/state?tick=30&everything=1&match="+c.match, "Authorization", "Bearer "+c.key); !strings.Contains(body, c.want) {
			t.Errorf("with %s, the key %q gets %s", c.flags, c.key, body)
		}
		lobby.interrupt()
	}
}

func TestLimitOfAClip(t *testing.T) {
	t.Parallel()
	// A place counts as 60 bytes, so 35 ticks of 1,000 are just over 2 MiB.
	for count, want := range map[int]int{1: 1 + 120, 1000: 35} {
		stones := sessioncore.NewClass[testgame.Body, struct{}]("stone")
		app := App{Game: sessioncore.MustGame(sessioncore.Rules{
			Name: "stones", Version: "1", Parts: []sessioncore.Part{testgame.Controls, stones},
			Start: func(server *sessioncore.Authority) {
				for range count {
					stones.Spawn(server, 0, testgame.Body{}, struct{}{})
				}
			},
		})}
		dir := t.TempDir()
		recordMatch(t, app.Game, dir, "m", 3*time.Second)
		api := startViewer(t, app, filepath.Join(dir, "m.1.replay"))
		if got := len(fetchJSON[clip](t, api+"clip?tick=10&plain=1&everything=1")); got != want {
			t.Errorf("a clip of %d entities has %d ticks, want %d", count, got, want)
		}
	}
}
