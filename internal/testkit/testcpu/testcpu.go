// Package testcpu checks that a game's rules compute the same bits on every CPU. It needs Node.js and qemu-aarch64.
package testcpu

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var replayPath = flag.String("replay", "", "a recording to replay, in place of making one")

type recording struct {
	Checkpoint []byte
	Journal    [][]byte
	Hashes     []uint64
}

// Compare records the match that play plays. It then runs the calling test again on each CPU, where it replays that
// and compares each tick's hash. The tests that are named in also run there too.
func Compare(t *testing.T, game *sessioncore.Game, play func(*simtest.Match), also ...string) {
	if *replayPath != "" {
		replay(t, game, *replayPath)
		return
	}
	path := filepath.Join(t.TempDir(), "match.json")
	record(t, game, play, path)
	root, err := exec.Command("go", "env", "GOROOT").Output()
	must(t, err)
	tests := strings.Join(append(also, t.Name()), "|")
	// A build for another CPU has the flags of a release, so that the two share their compiled packages.
	const cross = " CGO_ENABLED=0 GOFLAGS=-trimpath"
	for _, cpu := range []struct{ env, runner string }{
		{"GOARCH=amd64 GOAMD64=v1", ""},
		{"GOARCH=amd64 GOAMD64=v3", ""},
		{"GOARCH=arm64" + cross, "qemu-aarch64"},
		{"GOARCH=wasm GOOS=js" + cross, filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/go_js_wasm_exec")},
	} {
		test := exec.Command("go", "test", "-tags=cpus", "-vet=off", "-exec="+cpu.runner, "-run="+tests, ".", "-replay="+path)
		test.Env = append(os.Environ(), strings.Fields(cpu.env)...)
		output, err := test.CombinedOutput()
		t.Logf("%s: %s", cpu.env, output)
		if err != nil {
			t.Errorf("%s: %v", cpu.env, err)
		}
	}
}

func record(t *testing.T, game *sessioncore.Game, play func(*simtest.Match), path string) {
	m := simtest.New(t, game, simtest.Config{Seed: 7})
	match := recording{Checkpoint: m.Checkpoint()}
	m.Server.SetJournal(func(entry []byte) { match.Journal = append(match.Journal, slices.Clone(entry)) })
	m.AfterTick = func() { match.Hashes = append(match.Hashes, m.Server.Hash()) }
	play(m)
	encoded, err := json.Marshal(match)
	must(t, err)
	must(t, os.WriteFile(path, encoded, 0o600))
}

func replay(t *testing.T, game *sessioncore.Game, path string) {
	encoded, err := os.ReadFile(path)
	must(t, err)
	var match recording
	must(t, json.Unmarshal(encoded, &match))
	server, err := sessioncore.Restore(game, match.Checkpoint, sessioncore.RestoreConfig{})
	must(t, err)
	for i, entry := range match.Journal {
		must(t, server.Replay(entry))
		if server.Hash() != match.Hashes[i] {
			t.Fatalf("the state differs on tick %d", server.Tick())
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
